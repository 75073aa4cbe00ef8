/* Linear conflict when moves differ in cost. The tiles that stay in a line are not the most that
 * are in order, but those that it would cost most to move aside. */
#include "conflict.h"

#include <psolve/costs.h>

static double line_cost(const psolve_puzzle *puzzle, const psolve_tile *tiles, int first,
                        bool is_row)
{
    const uint8_t *line = is_row ? puzzle->row : puzzle->column;
    psolve_move aside = is_row ? PSOLVE_UP : PSOLVE_LEFT;
    int length = is_row ? puzzle->width : puzzle->height, stride = is_row ? 1 : puzzle->width;
    int homes[PSOLVE_MAX_SIDE], count = 0;
    double saved[PSOLVE_MAX_SIDE]; /* by the best tiles in order that end with this one */
    double all = 0, most_saved = 0;
    for (int cell = first; length > 0; cell += stride, length--) {
        int home = puzzle->goal_cell[tiles[cell]];
        if (tiles[cell] == 0 || line[home] != line[first])
            continue;
        double before = 0, detour = psolve_move_cost(puzzle, tiles[cell], aside) +
                                    psolve_move_cost(puzzle, tiles[cell], psolve_opposite(aside));
        for (int i = 0; i < count; i++)
            before = homes[i] < home && saved[i] > before ? saved[i] : before;
        homes[count] = home;
        saved[count++] = before + detour;
        most_saved = before + detour > most_saved ? before + detour : most_saved;
        all += detour;
    }
    return all - most_saved;
}

double conflict_estimate_cost(const psolve_puzzle *puzzle, const psolve_tile *tiles)
{
    double sum = 0;
    for (int cell = 0; cell < puzzle->cells; cell++)
        if (tiles[cell] != 0)
            sum += psolve_cost_home(puzzle, tiles[cell], cell);
    for (int row = 0; row < puzzle->height; row++)
        sum += line_cost(puzzle, tiles, row * puzzle->width, true);
    for (int column = 0; column < puzzle->width; column++)
        sum += line_cost(puzzle, tiles, column, false);
    return sum;
}
