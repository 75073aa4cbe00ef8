/* @NAME@: a heuristic for psolve. psolve/heuristic.h explains every field.
 *
 * Keep helper functions `static`, or one named like a library's (`index`, `select`) may lose to it.
 */
#include <psolve/heuristic.h>

/* How many moves the board seems to be from the goal. tiles[cell] is the tile in a cell, row by
 * row, and 0 is the blank. For a start, this counts the tiles outside their row and those outside
 * their column. Put your own idea here. */
static double estimate(const psolve_puzzle *puzzle, const psolve_tile *tiles, const void *self)
{
    int moves = 0;
    for (int cell = 0; cell < puzzle->cells; cell++) {
        if (tiles[cell] == 0)
            continue;
        int home = puzzle->goal_cell[tiles[cell]];
        moves += puzzle->row[cell] != puzzle->row[home];
        moves += puzzle->column[cell] != puzzle->column[home];
    }
    return moves;
}

/* Claim only what is true: `psolve check` tests each claim. */
PSOLVE_HEURISTIC(.summary = "Tiles out of their row, plus tiles out of their column",
                 .admissible = true, .consistent = true, .estimate = estimate);
