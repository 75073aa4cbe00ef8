/* Solving as a person does: bring home the tiles of an outer row or column, leave them alone from
 * then on, and repeat. A search finishes the corner that is left. Any board takes time in
 * proportion to its solution, which for n x n is some 2 n^3 moves. */
#include "line.h"

typedef struct {
    int64_t corner;
    const char *finish;
} Options;

/* What is still to be solved. It always holds the blank's home. */
typedef struct {
    int left, top, width, height;
} Rectangle;

/* How far the line's tiles are from home. */
static int cost_of(const Mover *mover, Line line)
{
    const psolve_puzzle *puzzle = mover->search->puzzle;
    int cost = 0;
    for (int cell = line.first; line.length > 0; line.length--, cell += line.along) {
        if (puzzle->goal[cell] == 0)
            return INT32_MAX;
        cost += psolve_distance(puzzle, mover->cell_of[puzzle->goal[cell]], cell);
    }
    return cost;
}

/* Solves the cheaper of its two shorter sides. */
static void shrink(Mover *mover, Rectangle *rest)
{
    int stride = mover->search->puzzle->width, first = rest->top * stride + rest->left;
    bool by_row = rest->height >= rest->width;
    int *edge = by_row ? &rest->top : &rest->left, *depth = by_row ? &rest->height : &rest->width;
    Line near =
        by_row ? (Line){first, rest->width, 1, stride} : (Line){first, rest->height, stride, 1};
    Line far = {first + (*depth - 1) * near.inward, near.length, near.along, -near.inward};
    bool takes_near = cost_of(mover, near) <= cost_of(mover, far);
    solve_line(mover, takes_near ? near : far);
    *edge += takes_near;
    *depth -= 1;
}

/* The corner is a small puzzle of its own, with its tiles numbered in the order of their homes. */
static bool finish(Mover *mover, Rectangle corner, const char *run)
{
    psolve_search *search = mover->search;
    const psolve_puzzle *puzzle = search->puzzle;
    int cells = corner.width * corner.height;
    psolve_tile *start =
        psolve_resize(search, NULL, (size_t)(2 * cells + puzzle->cells) * sizeof *start);
    if (!start)
        return false;
    psolve_tile *goal = start + cells, *number_of = goal + cells, count = 0;
    for (int numbered = 0; numbered < 2; numbered++) {
        for (int place = 0; place < cells; place++) {
            int cell = (corner.top + place / corner.width) * puzzle->width + corner.left +
                       place % corner.width;
            if (numbered)
                start[place] = number_of[mover->tiles[cell]];
            else if (puzzle->goal[cell] != 0)
                goal[place] = number_of[puzzle->goal[cell]] = ++count;
        }
    }
    psolve_subsearch subsearch = {sizeof subsearch, run, corner.width, corner.height, start, goal};
    if (psolve_run_subsearch(search, &subsearch) == PSOLVE_UNSOLVABLE)
        psolve_exhausted(search);
    for (size_t i = 0; i < subsearch.length; i++)
        mover_move(mover, subsearch.moves[i] & 3);
    return subsearch.ending == PSOLVE_SOLVED;
}

static void run(psolve_search *search)
{
    const Options *options = search->self;
    Mover *mover = mover_new(search);
    Rectangle rest = {0, 0, search->puzzle->width, search->puzzle->height};
    bool is_flat = rest.width == 1 || rest.height == 1;
    while (!search->stopped && !is_flat &&
           (rest.width > options->corner || rest.height > options->corner))
        shrink(mover, &rest);
    if (!search->stopped && finish(mover, rest, options->finish) &&
        mover->length <= (size_t)search->settings->depth_limit)
        psolve_solved(search, mover->moves, mover->length);
}

static void review(psolve_review *run, const void *self)
{
    run->complete = run->settings->depth_limit == PSOLVE_NO_DEPTH_LIMIT;
}

static const psolve_option options[] = {
    {.name = "corner",
     .type = PSOLVE_INTEGER,
     .offset = offsetof(Options, corner),
     .default_value = "3",
     .help = "The side of the corner that is left to a search",
     .minimum = 2,
     .maximum = PSOLVE_MAX_SIDE},
    {.name = "finish",
     .type = PSOLVE_TEXT,
     .offset = offsetof(Options, finish),
     .default_value = "{strategy: idastar, heuristic: linear-conflict}",
     .help = "That search: a run, as YAML in quotes"},
    {0},
};

PSOLVE_STRATEGY(.summary = "Row by row, as people do: solves any board quickly, in many moves",
                .complete = true, .duplicates_allowed = 1 << PSOLVE_PARENT, .run = run,
                .review = review, .self_size = sizeof(Options), .options = options);
