/* A strategy that expands one node for each thread that it is given. */
#include <psolve/strategy.h>
#include <stdatomic.h>
#include <unistd.h>

/* The pause lets every thread have a turn. */
static void turn(psolve_search *search, size_t index, void *threads)
{
    static _Thread_local bool is_counted;
    *(atomic_uint *)threads += !is_counted;
    is_counted = true;
    usleep(20000);
}

static void run(psolve_search *search)
{
    atomic_uint threads = 0;
    psolve_share(search, 64, turn, &threads);
    psolve_count(search, (psolve_counts){threads, 0});
}

PSOLVE_STRATEGY(.summary = "Counts threads", .run = run);
