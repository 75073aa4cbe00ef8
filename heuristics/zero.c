/* No information at all: the baseline that other heuristics are measured against. */
#include <psolve/heuristic.h>

static double estimate(const psolve_puzzle *puzzle, const psolve_tile *tiles, const void *self)
{
    return 0;
}

PSOLVE_HEURISTIC(.summary = "Always 0", .admissible = true, .consistent = true, .thread_safe = true,
                 .estimate = estimate);
