/* Iterative deepening as a `run` strategy, with each limit a task. */
#include <psolve/strategy.h>
#include <string.h>

enum { DEEPEST = 12 };

typedef struct {
    psolve_counts counts;
    bool solved;
    psolve_move moves[DEEPEST];
} Result;

static void work(psolve_search *search, const void *task, void *result)
{
    Result *own = result;
    psolve_walk *walk = psolve_new_walk(search, NULL);
    while (walk && !own->solved && psolve_step(walk, walk->depth < *(const int *)task))
        if ((own->solved = walk->at_goal))
            memcpy(own->moves, walk->moves, (size_t)walk->depth);
    own->counts = search->counts;
}

static bool collect(psolve_search *search, size_t index, const void *result, void *context)
{
    const Result *own = result;
    psolve_prove(search, (double)index + 1);
    if (psolve_count(search, own->counts) && own->solved)
        psolve_solved(search, own->moves, index + 1);
    return !own->solved;
}

static void run(psolve_search *search)
{
    int *limits = psolve_resize(search, NULL, DEEPEST * sizeof *limits);
    for (int i = 0; limits && i < DEEPEST; i++)
        limits[i] = i + 1;
    psolve_run_tasks(search,
                     &(psolve_tasks){limits, DEEPEST, sizeof *limits, sizeof(Result), collect});
}

static void review(psolve_review *run, const void *self)
{
    run->optimal = true;
}

PSOLVE_STRATEGY(.summary = "Iterative deepening", .duplicates = PSOLVE_PARENT, .run = run,
                .work = work, .review = review);
