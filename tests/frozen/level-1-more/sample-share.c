/* Estimates the start in a thousand shared turns, and counts the sum as generated nodes. */
#include <psolve/strategy.h>

enum { TURNS = 1000 };

static void estimate(psolve_search *search, size_t index, void *estimates)
{
    ((double *)estimates)[index] += psolve_estimate(search, search->start);
}

static void run(psolve_search *search)
{
    double estimates[TURNS] = {0};
    if (psolve_share(search, TURNS, estimate, estimates))
        for (int turn = 0; turn < TURNS; turn++)
            psolve_count(search, (psolve_counts){1, (uint64_t)estimates[turn]});
}

PSOLVE_STRATEGY(.summary = "Shares a loop", .uses = PSOLVE_USES_HEURISTIC, .run = run);
