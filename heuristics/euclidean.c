/* The straight-line distance from each tile to its home, summed. It is never more than the
 * Manhattan distance, so it is admissible too, but weaker. */
#include <math.h>
#include <psolve/costs.h>
#include <psolve/heuristic.h>

static double estimate(const psolve_puzzle *puzzle, const psolve_tile *tiles, const void *self)
{
    double sum = 0;
    for (int cell = 0; cell < puzzle->cells; cell++) {
        int home = puzzle->goal_cell[tiles[cell]];
        int rows = puzzle->row[cell] - puzzle->row[home];
        int columns = puzzle->column[cell] - puzzle->column[home];
        if (tiles[cell] != 0)
            sum += sqrt(rows * rows + columns * columns) *
                   psolve_cheapest_move_of(puzzle, tiles[cell]);
    }
    return sum;
}

PSOLVE_HEURISTIC(.summary = "Straight-line distance from each tile to its home", .admissible = true,
                 .consistent = true, .thread_safe = true, .estimate = estimate,
                 .knows_costs = true);
