/* A side keeps no paths, so the one to a board is searched for again. That is quick, since each
 * estimate must be able to reach its value at that board in the moves that are left. */
#include "side.h"

#include <string.h>

typedef struct {
    psolve_search *search;
    const Side *side;
    psolve_tile tiles[25];
    int end_cell[25];               /* by tile */
    int length, to_target, to_root; /* at the end */
    psolve_move *moves;
} Retracing;

static bool is_hopeless(const Retracing *retracing, int blank, int left)
{
    psolve_search *search = retracing->search;
    const Side *side = retracing->side;
    psolve_packed board = psolve_pack(search->puzzle, retracing->tiles);
    return estimate_one(search, side->to_target, board, blank, NULL) - left >
               retracing->to_target ||
           estimate_one(search, side->to_root, board, blank, NULL) + left < retracing->to_root;
}

/* `distance` is the Manhattan distance to the end. */
static bool descend(Retracing *retracing, int blank, int state, int distance, int left)
{
    const psolve_puzzle *puzzle = retracing->search->puzzle;
    if (left == 0 || distance > left)
        return distance == 0;
    if (is_hopeless(retracing, blank, left) || !psolve_poll(retracing->search))
        return false;
    for (psolve_move move = 0; move < 4; move++) {
        int next = retracing->side->automaton[state].next[move];
        int target = next ? psolve_slide(puzzle, retracing->tiles, blank, move) : -1;
        if (target < 0)
            continue;
        int home = retracing->end_cell[retracing->tiles[blank]];
        int change = psolve_distance(puzzle, blank, home) - psolve_distance(puzzle, target, home);
        retracing->moves[retracing->length - left] = move;
        if (descend(retracing, target, next, distance + change, left - 1))
            return true;
        psolve_slide(puzzle, retracing->tiles, target, psolve_opposite(move));
    }
    return false;
}

bool retrace(psolve_search *search, const Side *side, psolve_packed end, int length,
             psolve_move *moves)
{
    const psolve_puzzle *puzzle = search->puzzle;
    Retracing retracing = {search, side, .length = length, .moves = moves};
    memcpy(retracing.tiles, side->root, (size_t)puzzle->cells * sizeof(psolve_tile));
    for (int cell = 0; cell < puzzle->cells; cell++)
        retracing.end_cell[psolve_packed_tile(puzzle, end, cell)] = cell;
    retracing.to_target = estimate_one(search, side->to_target, end, retracing.end_cell[0], NULL);
    retracing.to_root = estimate_one(search, side->to_root, end, retracing.end_cell[0], NULL);
    int distance = 0;
    for (int cell = 0; cell < puzzle->cells; cell++)
        if (side->root[cell])
            distance += psolve_distance(puzzle, cell, retracing.end_cell[side->root[cell]]);
    return descend(&retracing, psolve_blank(side->root), 1, distance, length);
}
