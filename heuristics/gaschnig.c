/* Gaschnig's heuristic: the exact cost of an easier puzzle, in which any tile may jump into the
 * blank. Misplaced tiles form cycles, each tile sitting in the home of the next. Every one of them
 * needs a jump, and a cycle without the blank needs one more, to let the blank in. */
#include <psolve/heuristic.h>
#include <string.h>

static double estimate(const psolve_puzzle *puzzle, const psolve_tile *tiles, const void *self)
{
    bool seen[PSOLVE_MAX_CELLS];
    memset(seen, 0, (size_t)puzzle->cells);
    int jumps = 0;
    for (int first = 0; first < puzzle->cells; first++) {
        if (seen[first] || tiles[first] == puzzle->goal[first])
            continue;
        bool has_blank = false;
        for (int cell = first; !seen[cell]; cell = puzzle->goal_cell[tiles[cell]]) {
            seen[cell] = true;
            has_blank |= tiles[cell] == 0;
            jumps += tiles[cell] != 0;
        }
        jumps += !has_blank;
    }
    return jumps;
}

PSOLVE_HEURISTIC(.summary = "Moves needed if any tile could jump into the blank",
                 .admissible = true, .consistent = true, .thread_safe = true, .estimate = estimate);
