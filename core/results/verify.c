#include "results/verify.h"

#include "puzzle/parity.h"
#include "puzzle/puzzle.h"

#include <stdlib.h>
#include <string.h>

static bool check_solution(const Case *board, const Run *run, const Outcome *outcome,
                           Verdict *verdict)
{
    psolve_puzzle *puzzle = puzzle_new(board->goal);
    if (!puzzle)
        return false;
    psolve_tile tiles[MAX_CELLS];
    memcpy(tiles, board->start.tiles, size_bytes(board->start.size));
    size_t made = puzzle_replay(puzzle, tiles, outcome->moves, outcome->length);
    free(puzzle);

    const char *name = run->strategy.plugin->name;
    if (made < outcome->length)
        (void)conclude(verdict, STATUS_PLUGIN_ERROR,
                       "strategy '%s' handed in a path whose move %zu is not legal; moves are "
                       "PSOLVE_LEFT and so on, and name the direction of the blank",
                       name, made + 1);
    else if (!board_equal((Board){board->start.size, tiles}, board->goal))
        (void)conclude(verdict, STATUS_PLUGIN_ERROR,
                       "strategy '%s' handed in a path that does not reach the goal; it must have "
                       "every move from the start, first to last",
                       name);
    else if (made > (size_t)run->settings.shared.depth_limit)
        (void)conclude(verdict, STATUS_PLUGIN_ERROR,
                       "strategy '%s' handed in %zu moves, though settings->depth_limit is %d",
                       name, made, run->settings.shared.depth_limit);
    return true;
}

bool verify_outcome(const Case *board, const Run *run, const Outcome *outcome, Verdict *verdict)
{
    *verdict = outcome->verdict;
    if (verdict->status == STATUS_UNSOLVABLE && can_reach(board->start, board->goal))
        (void)conclude(verdict, STATUS_PLUGIN_ERROR,
                       "strategy '%s' called a solvable board unsolvable; to give up, just return",
                       run->strategy.plugin->name);
    return verdict->status != STATUS_SOLVED || check_solution(board, run, outcome, verdict);
}
