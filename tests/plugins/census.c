/* A strategy whose tasks say which process did them. It expands one node for each process that it
 * hears from, and generates one for each result that comes in order and right. */
#include <psolve/strategy.h>
#include <unistd.h>

enum { TASKS = 300, MOST_PROCESSES = 16 };

static void work(psolve_search *search, const void *task, void *result)
{
    int *answer = result;
    usleep(2000);
    answer[0] = *(const int *)task * 7;
    answer[1] = getpid();
}

static bool collect(psolve_search *search, size_t index, const void *result, void *context)
{
    const int *answer = result;
    int *seen = context;
    while (*seen && *seen != answer[1])
        seen++;
    psolve_counts counts = {*seen == 0,
                            answer[0] == (int)index * 7 && index + 1 == search->counts.generated};
    *seen = answer[1];
    return psolve_count(search, counts);
}

static void run(psolve_search *search)
{
    int tasks[TASKS], seen[MOST_PROCESSES] = {0};
    for (int i = 0; i < TASKS; i++)
        tasks[i] = i;
    psolve_run_tasks(search, &(psolve_tasks){tasks, TASKS, sizeof(int), 2 * sizeof(int), collect,
                                             seen, 1000000000});
}

PSOLVE_STRATEGY(.summary = "Counts processes", .run = run, .work = work);
