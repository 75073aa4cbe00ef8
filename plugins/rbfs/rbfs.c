/* Recursive best-first search (Korf, 1993). It follows the best child until every f below it is
 * worse than an alternative higher up. It then forgets that subtree, keeping only its least f, and
 * turns to the alternative. The recursion is an array of frames, so no path is too long for it. */
#include <psolve/strategy.h>
#include <string.h>

#define DEAD_END INT32_MAX

typedef struct {
    int limit; /* the f of the best alternative above */
    int count, chosen;
    psolve_move moves[4];
    int f[4]; /* of each child: the least that is still open below it */
} Frame;

typedef struct {
    psolve_search *search;
    psolve_tile *tiles;
    int blank, depth, capacity;
    Frame *frames;
    psolve_move *path;
    bool cut_off;
} Descent;

/* Makes the frame of the node that the descent is at, whose own f is `f`. */
static bool expand(Descent *descent, int f, int limit)
{
    psolve_search *search = descent->search;
    int depth = descent->depth;
    if (depth == descent->capacity) {
        descent->capacity = 2 * depth + 64;
        descent->frames =
            psolve_resize(search, descent->frames, (size_t)descent->capacity * sizeof(Frame));
        descent->path = psolve_resize(search, descent->path, (size_t)descent->capacity);
        if (!descent->frames || !descent->path)
            return false;
    }
    Frame *frame = &descent->frames[depth];
    *frame = (Frame){.limit = limit};
    if (depth == search->settings->depth_limit) {
        descent->cut_off = true;
        return true;
    }
    for (int turn = 0; turn < 4; turn++) {
        psolve_move move = search->settings->move_order[turn];
        if (depth > 0 && move == psolve_opposite(descent->path[depth - 1]))
            continue;
        int blank = psolve_slide(search->puzzle, descent->tiles, descent->blank, move);
        if (blank < 0)
            continue;
        int own = depth + 1 + psolve_whole_moves(psolve_estimate(search, descent->tiles));
        psolve_slide(search->puzzle, descent->tiles, blank, psolve_opposite(move));
        frame->moves[frame->count] = move;
        frame->f[frame->count++] = own > f ? own : f;
    }
    return psolve_count(search, (psolve_counts){1, (uint64_t)frame->count});
}

/* Returns the best child's f, and lowers `alternative` to that of the second best. */
static int choose(Frame *frame, int *alternative)
{
    int best = DEAD_END;
    for (int i = 0; i < frame->count; i++) {
        int loser = frame->f[i] < best ? best : frame->f[i];
        *alternative = loser < *alternative ? loser : *alternative;
        if (frame->f[i] < best) {
            best = frame->f[i];
            frame->chosen = i;
        }
    }
    return best;
}

static void run(psolve_search *search)
{
    const psolve_puzzle *puzzle = search->puzzle;
    size_t bytes = (size_t)puzzle->cells * sizeof(psolve_tile);
    Descent descent = {search, psolve_resize(search, NULL, bytes), psolve_blank(search->start)};
    if (!descent.tiles)
        return;
    memcpy(descent.tiles, search->start, bytes);

    bool going =
        expand(&descent, psolve_whole_moves(psolve_estimate(search, search->start)), DEAD_END);
    while (going && psolve_poll(search)) {
        Frame *frame = &descent.frames[descent.depth];
        int alternative = frame->limit, best = choose(frame, &alternative);
        if (best != DEAD_END && best <= frame->limit) {
            if (search->optimal && best > search->settings->depth_limit)
                return;
            if (search->optimal)
                psolve_prove(search, best);
            psolve_move move = descent.path[descent.depth++] = frame->moves[frame->chosen];
            descent.blank = psolve_slide(puzzle, descent.tiles, descent.blank, move);
            if (memcmp(descent.tiles, puzzle->goal, bytes) == 0)
                psolve_solved(search, descent.path, (size_t)descent.depth);
            going = !search->stopped && expand(&descent, best, alternative);
        } else if (descent.depth > 0) {
            psolve_move back = psolve_opposite(descent.path[--descent.depth]);
            descent.blank = psolve_slide(puzzle, descent.tiles, descent.blank, back);
            frame[-1].f[frame[-1].chosen] = best;
        } else {
            if (!descent.cut_off)
                psolve_exhausted(search);
            return;
        }
    }
}

PSOLVE_STRATEGY(.summary = "Recursive best-first search: best-first in linear memory",
                .optimal = true, .complete = true, .uses = PSOLVE_USES_HEURISTIC,
                .duplicates = PSOLVE_PARENT, .duplicates_allowed = 1 << PSOLVE_PARENT, .run = run);
