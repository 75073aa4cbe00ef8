/* Recursive best-first search (Korf, 1993). It follows the best child until every f below it is
 * worse than an alternative higher up. It then forgets that subtree, keeping only its least f, and
 * turns to the alternative. The recursion is an array of frames, so no path is too long for it. */
#include <math.h>
#include <psolve/costs.h>
#include <psolve/strategy.h>
#include <string.h>

#define DEAD_END ((double)INFINITY)

typedef struct {
    double g;
    double limit; /* the f of the best alternative above */
    int count, chosen;
    psolve_move moves[4];
    double own_f[4];
    double f[4]; /* of each child: the least that is still open below it */
} Frame;

typedef struct {
    psolve_search *search;
    psolve_tile *tiles;
    int blank, depth, capacity;
    Frame *frames;
    psolve_move *path;
    bool cut_off;
} Descent;

/* In units of 1 / weight_scale. */
static double f_of(psolve_search *search, const psolve_tile *tiles, double g)
{
    double h = psolve_estimate(search, tiles);
    return (double)search->settings->g_weight * g +
           (double)search->settings->h_weight * (search->puzzle->costs ? h : psolve_whole_moves(h));
}

/* Makes the frame of the node that the descent is at. No child's f is less than `inherited`. */
static bool expand(Descent *descent, double g, double inherited, double limit)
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
    *frame = (Frame){g, limit};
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
        double own =
            f_of(search, descent->tiles,
                 g + psolve_move_cost(search->puzzle, descent->tiles[descent->blank], move));
        psolve_slide(search->puzzle, descent->tiles, blank, psolve_opposite(move));
        frame->moves[frame->count] = move;
        frame->own_f[frame->count] = own;
        frame->f[frame->count++] = own > inherited ? own : inherited;
    }
    return psolve_count(search, (psolve_counts){1, (uint64_t)frame->count});
}

/* Returns the best child's f, and lowers `alternative` to that of the second best. */
static double choose(Frame *frame, double *alternative)
{
    double best = DEAD_END;
    for (int i = 0; i < frame->count; i++) {
        double loser = frame->f[i] < best ? best : frame->f[i];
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

    /* If h weighs more than g, f may fall along a path. Then only a node that has been expanded
     * before hands its f down. */
    const psolve_settings *settings = search->settings;
    bool f_falls = settings->h_weight > settings->g_weight;
    bool going = expand(&descent, 0, f_falls ? 0 : f_of(search, search->start, 0), DEAD_END);
    while (going && psolve_poll(search)) {
        Frame *frame = &descent.frames[descent.depth];
        double alternative = frame->limit, best = choose(frame, &alternative);
        if (best != DEAD_END && !psolve_is_less(frame->limit, best)) {
            if (search->optimal && best / (double)settings->g_weight > settings->depth_limit &&
                !puzzle->costs)
                return;
            if (search->optimal)
                psolve_prove(search, best / (double)settings->g_weight);
            psolve_move move = descent.path[descent.depth++] = frame->moves[frame->chosen];
            int blank = descent.blank;
            descent.blank = psolve_slide(puzzle, descent.tiles, blank, move);
            if (memcmp(descent.tiles, puzzle->goal, bytes) == 0)
                psolve_solved(search, descent.path, (size_t)descent.depth);
            bool is_new = frame->own_f[frame->chosen] == best;
            going =
                !search->stopped &&
                expand(&descent, frame->g + psolve_move_cost(puzzle, descent.tiles[blank], move),
                       f_falls && is_new ? 0 : best, alternative);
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

static void review(psolve_review *run, const void *self)
{
    const psolve_settings *settings = run->settings;
    run->optimal =
        settings->g_weight > 0 && settings->h_weight <= (run->admissible ? settings->g_weight : 0);
    if (settings->g_weight == 0 && settings->depth_limit == PSOLVE_NO_DEPTH_LIMIT) {
        run->complete = false;
        run->endless = "with g: 0 and no depth_limit, it may follow one path for ever";
    }
}

PSOLVE_STRATEGY(.summary = "Recursive best-first search: best-first in linear memory",
                .optimal = true, .complete = true,
                .uses = PSOLVE_USES_HEURISTIC | PSOLVE_USES_WEIGHTS, .duplicates = PSOLVE_PARENT,
                .duplicates_allowed = 1 << PSOLVE_PARENT, .run = run, .review = review,
                .knows_costs = true, .uses_added_later = PSOLVE_USES_WEIGHTS);
