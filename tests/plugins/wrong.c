/* The shortest useful heuristic, with nothing but `estimate`. */
#include <psolve/heuristic.h>

static double estimate(const psolve_puzzle *puzzle, const psolve_tile *tiles, const void *self)
{
    int wrong = 0;
    for (int cell = 0; cell < puzzle->cells; cell++)
        wrong += tiles[cell] != 0 && tiles[cell] != puzzle->goal[cell];
    return wrong;
}

PSOLVE_HEURISTIC(.summary = "Tiles out of place", .admissible = true, .consistent = true,
                 .estimate = estimate);
