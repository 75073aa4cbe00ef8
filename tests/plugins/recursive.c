/* IDA* as in a textbook, which asks for each estimate from scratch. For boards of up to 25 cells.
 */
#include <psolve/strategy.h>
#include <string.h>

static psolve_tile tiles[25];
static psolve_move moves[256];

static bool descend(psolve_search *search, int blank, int depth, int bound)
{
    double estimate = psolve_estimate(search, tiles);
    if (depth + estimate > bound)
        return false;
    if (estimate == 0) {
        psolve_solved(search, moves, (size_t)depth);
        return true;
    }
    for (int turn = 0; turn < 4; turn++) {
        psolve_move move = moves[depth] = search->settings->move_order[turn];
        bool undoes = depth > 0 && move == psolve_opposite(moves[depth - 1]);
        int target = undoes ? -1 : psolve_slide(search->puzzle, tiles, blank, move);
        if (target < 0)
            continue;
        if (!psolve_count(search, (psolve_counts){0, 1}) ||
            descend(search, target, depth + 1, bound))
            return true;
        psolve_slide(search->puzzle, tiles, target, psolve_opposite(move));
    }
    return false;
}

static void run(psolve_search *search)
{
    memcpy(tiles, search->start, (size_t)search->puzzle->cells * sizeof *tiles);
    for (int bound = (int)psolve_estimate(search, tiles);
         !descend(search, psolve_blank(tiles), 0, bound);)
        bound += 2;
}

PSOLVE_STRATEGY(.summary = "Plain IDA*", .uses = PSOLVE_USES_HEURISTIC, .run = run);
