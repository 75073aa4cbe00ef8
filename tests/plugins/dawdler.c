/* Manhattan distance, which is slow if there was a file named `slow` when it was set up. */
#include <psolve/heuristic.h>
#include <unistd.h>

static bool prepare(psolve_setup *setup, void *self)
{
    *(bool *)self = access("slow", F_OK) == 0;
    return true;
}

static double estimate(const psolve_puzzle *puzzle, const psolve_tile *tiles, const void *self)
{
    int sum = 0;
    for (int cell = 0; cell < puzzle->cells; cell++)
        sum += tiles[cell] ? psolve_distance(puzzle, cell, puzzle->goal_cell[tiles[cell]]) : 0;
    if (*(const bool *)self)
        usleep(1);
    return sum;
}

PSOLVE_HEURISTIC(.summary = "Takes its time", .admissible = true, .consistent = true,
                 .thread_safe = true, .estimate = estimate, .self_size = sizeof(bool),
                 .prepare = prepare);
