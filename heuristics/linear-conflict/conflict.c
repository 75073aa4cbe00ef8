/* Manhattan distance plus linear conflicts (Hansson, Mayer and Yung, 1992). Tiles that are in their
 * home row or column cannot pass each other there, so some must step out and back: two more moves
 * each. The fewest that must are those outside the longest subsequence that is already in order.
 * To add 2 for every pair in the wrong order would overestimate: one step aside can serve several.
 */
#include "conflict.h"

#include <psolve/heuristic.h>

int line_penalty(const uint8_t *homes, int count)
{
    uint8_t least_end[PSOLVE_MAX_SIDE]; /* of a subsequence in order, by its length less 1 */
    int longest = 0;
    for (int i = 0; i < count; i++) {
        int length = longest;
        while (length > 0 && least_end[length - 1] > homes[i])
            length--;
        least_end[length] = homes[i];
        longest += length == longest;
    }
    return 2 * (count - longest);
}

/* For the `length` cells from `first`, `stride` apart, which share their value in `line`. */
static int conflicts(const psolve_puzzle *puzzle, const psolve_tile *tiles, int first, int stride,
                     int length, const uint8_t *line, const uint8_t *place)
{
    uint8_t homes[PSOLVE_MAX_SIDE];
    int count = 0;
    for (int cell = first; length > 0; cell += stride, length--) {
        int home = puzzle->goal_cell[tiles[cell]];
        if (tiles[cell] != 0 && line[home] == line[first])
            homes[count++] = place[home];
    }
    return line_penalty(homes, count);
}

static double estimate(const psolve_puzzle *puzzle, const psolve_tile *tiles, const void *self)
{
    if (puzzle->costs)
        return conflict_estimate_cost(puzzle, tiles);
    int width = puzzle->width, height = puzzle->height, sum = 0;
    for (int cell = 0; cell < puzzle->cells; cell++)
        if (tiles[cell] != 0)
            sum += psolve_distance(puzzle, cell, puzzle->goal_cell[tiles[cell]]);
    for (int row = 0; row < height; row++)
        sum += conflicts(puzzle, tiles, row * width, 1, width, puzzle->row, puzzle->column);
    for (int column = 0; column < width; column++)
        sum += conflicts(puzzle, tiles, column, width, height, puzzle->column, puzzle->row);
    return sum;
}

static bool prepare(psolve_setup *setup, void *self)
{
    conflict_offer_blocks(setup, self);
    return true;
}

PSOLVE_HEURISTIC(.summary = "Manhattan distance, plus 2 for each tile that must step aside",
                 .admissible = true, .consistent = true, .thread_safe = true, .estimate = estimate,
                 .self_size = sizeof(Tables), .prepare = prepare, .knows_costs = true);
