/* The Manhattan distance as a beginner writes it, with no block form. */
#include <psolve/heuristic.h>

static double estimate(const psolve_puzzle *puzzle, const psolve_tile *tiles, const void *self)
{
    int sum = 0;
    for (int cell = 0; cell < puzzle->cells; cell++)
        sum += (tiles[cell] != 0) * psolve_distance(puzzle, cell, puzzle->goal_cell[tiles[cell]]);
    return sum;
}

PSOLVE_HEURISTIC(.summary = "Manhattan distance", .admissible = true, .estimate = estimate);
