/* Beam search with a guide of its own, for boards too large for a proof. The guides are in guide.h
 * and tables.h, one step of the beam in layer.h, and what is built of beams in beam.h. */
#include "beam.h"

#include <stdlib.h>

typedef struct {
    int64_t width, stages, passes, window, window_width;
    bool backward, learned;
    psolve_value weight_list;
    double weights[WEIGHT_COUNT];
} Options;

static bool prepare(psolve_setup *setup, void *self)
{
    Options *options = self;
    const psolve_value *list = &options->weight_list;
    bool valid = !list->text && (list->count == 0 || list->count == WEIGHT_COUNT);
    for (int i = 0; valid && i < list->count; i++) {
        char *end = NULL;
        const char *text = list->items[i].text;
        double weight = options->weights[i] = text ? strtod(text, &end) : 0;
        Range range = term_range(i % TERM_COUNT);
        valid = end != text && !*end && weight >= range.least && weight <= range.most;
    }
    _Static_assert(WEIGHT_COUNT == 42, "the reason says so");
    return valid || psolve_decline(setup, "weights must be 42 numbers, each within its range in "
                                          "plugins/guided/terms.h");
}

static bool find_path(psolve_search *search, const Options *options, Path *path)
{
    const psolve_puzzle *puzzle = search->puzzle;
    Board board;
    if (!board_open(search, &board, puzzle->width, puzzle->height,
                    options->backward ? puzzle->goal_cell[0] : psolve_blank(search->start)))
        return false;
    for (int cell = 0; cell < puzzle->cells; cell++) {
        uint16_t home = puzzle->goal_cell[search->start[cell]];
        board.homes[options->backward ? home : cell] = options->backward ? (uint16_t)cell : home;
    }
    Effort effort = {(size_t)options->width, options->weight_list.count ? options->weights : NULL,
                     options->passes > 0 ? SIZE_MAX : (size_t)search->settings->depth_limit,
                     options->learned};
    if (!solve_in_stages(search, effort, (int)options->stages, &board, path))
        return false;
    if (options->backward)
        reverse_moves(path->moves, path->length);
    return true;
}

static void offer(psolve_search *search, const Path *path)
{
    if (path->length <= (size_t)search->settings->depth_limit)
        psolve_offer(search, path->moves, path->length);
}

static void run(psolve_search *search)
{
    const Options *options = search->self;
    Path path = {0};
    if (!find_path(search, options, &path))
        return;
    offer(search, &path);
    size_t window = (size_t)options->window;
    for (size_t pass = 0; pass < (size_t)options->passes && !search->stopped; pass++) {
        /* The golden ratio spreads the cuts of any number of passes evenly. */
        size_t offset = pass * window * 618 / 1000 % window;
        shorten(search, (size_t)options->window_width, window, offset, &path);
        offer(search, &path);
    }
}

static void review(psolve_review *run, const void *self)
{
    run->complete = run->settings->depth_limit == PSOLVE_NO_DEPTH_LIMIT;
}

static const psolve_option options[] = {
    {.name = "width",
     .type = PSOLVE_INTEGER,
     .offset = offsetof(Options, width),
     .default_value = "10000",
     .help = "About how many nodes of each depth are kept",
     .minimum = 1,
     .maximum = 1e7},
    {.name = "backward",
     .type = PSOLVE_FLAG,
     .offset = offsetof(Options, backward),
     .default_value = "false",
     .help = "Search from the goal to the start"},
    {.name = "stages",
     .type = PSOLVE_INTEGER,
     .offset = offsetof(Options, stages),
     .default_value = "256",
     .help = "How many beams may run, each from where the last was lost; rows does the rest",
     .maximum = 2 * PSOLVE_MAX_SIDE},
    {.name = "passes",
     .type = PSOLVE_INTEGER,
     .offset = offsetof(Options, passes),
     .default_value = "0",
     .help = "How often the solution is cut into windows, which are searched for shorter ways",
     .maximum = 1e6},
    {.name = "window",
     .type = PSOLVE_INTEGER,
     .offset = offsetof(Options, window),
     .default_value = "60",
     .help = "The moves in a window",
     .minimum = 2,
     .maximum = 1e9},
    {.name = "window_width",
     .type = PSOLVE_INTEGER,
     .offset = offsetof(Options, window_width),
     .default_value = "100",
     .help = "The width of the beam that searches one",
     .minimum = 1,
     .maximum = 1e7},
    {.name = "weights",
     .type = PSOLVE_LIST,
     .offset = offsetof(Options, weight_list),
     .default_value = "[]",
     .help = "The guide's weights, in place of the fitted ones"},
    {.name = "learned",
     .type = PSOLVE_FLAG,
     .offset = offsetof(Options, learned),
     .default_value = "false",
     .help = "Use learned tables as the guide, on square boards from 5x5 to 8x8",
     .added_later = true},
    {0},
};

PSOLVE_STRATEGY(.summary = "A beam with a fitted guide: short solutions to large boards",
                .complete = true, .duplicates_allowed = 1 << PSOLVE_PARENT, .run = run,
                .review = review, .self_size = sizeof(Options), .options = options,
                .prepare = prepare);
