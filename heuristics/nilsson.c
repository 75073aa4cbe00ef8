/* Nilsson's sequence score for the 8-puzzle: P + 3S. P is the Manhattan distance. S adds 1 for a
 * tile in the centre, and 2 for each tile on the rim that is not followed, clockwise, by the tile
 * that follows it in the goal. It overestimates, and guides a search very well. */
#include <psolve/heuristic.h>

enum { CENTRE = 4 };

static double estimate(const psolve_puzzle *puzzle, const psolve_tile *tiles, const void *self)
{
    static const int clockwise[9] = {1, 2, 5, 0, CENTRE, 8, 3, 6, 7}; /* the next cell on the rim */
    int distance = 0, sequence = 0;
    for (int cell = 0; cell < 9; cell++) {
        if (tiles[cell] == 0)
            continue;
        int home = puzzle->goal_cell[tiles[cell]];
        distance += psolve_distance(puzzle, cell, home);
        if (cell == CENTRE)
            sequence += 1;
        else if (tiles[clockwise[cell]] != puzzle->goal[clockwise[home]])
            sequence += 2;
    }
    return distance + 3 * sequence;
}

static bool prepare(psolve_setup *setup, void *self)
{
    const psolve_puzzle *puzzle = setup->puzzle;
    if (puzzle->width != 3 || puzzle->height != 3 || puzzle->goal[CENTRE] != 0)
        return psolve_decline(setup, "it needs a 3x3 goal with the blank in the centre");
    return true;
}

PSOLVE_HEURISTIC(.summary = "Nilsson's sequence score, for 3x3 goals with the blank in the centre",
                 .thread_safe = true, .estimate = estimate, .prepare = prepare);
