/* Times the messages between two ranks of one machine. Each task spins for long enough to be lent
 * by itself. The mean microseconds between a helper's tasks are reported as the nodes generated. */
#include <psolve/strategy.h>
#include <time.h>
#include <unistd.h>

enum { TASKS = 120 };

typedef struct {
    double start, end;
    pid_t process;
} Interval;

typedef struct {
    double last_end, waited, waits;
} Tally;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void work(psolve_search *search, const void *task, void *result)
{
    Interval *interval = result;
    for (*interval = (Interval){now(), 0, getpid()}; interval->end < interval->start + 0.03;)
        interval->end = now();
}

static bool collect(psolve_search *search, size_t index, const void *result, void *context)
{
    const Interval *interval = result;
    Tally *tally = context;
    if (interval->process != getpid()) {
        tally->waited += tally->last_end > 0 ? interval->start - tally->last_end : 0;
        tally->waits += tally->last_end > 0;
        tally->last_end = interval->end;
    }
    return true;
}

static void run(psolve_search *search)
{
    static const char tasks[TASKS];
    Tally tally = {0};
    psolve_run_tasks(
        search, &(psolve_tasks){tasks, TASKS, 1, sizeof(Interval), collect, &tally, UINT64_MAX});
    if (tally.waits > 0)
        psolve_count(search, (psolve_counts){0, (uint64_t)(1e6 * tally.waited / tally.waits)});
}

PSOLVE_STRATEGY(.summary = "Times messages", .run = run, .work = work);
