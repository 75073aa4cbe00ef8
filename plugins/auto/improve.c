/* Short solutions to boards that may be too hard for a proof: ever wider guided beams. Work is
 * counted in nodes of a wide beam on a small board. */
#include "auto.h"

#include <stdio.h>
#include <string.h>

enum { LEAST_WIDTH = 64, MOST_WIDTH = 6 << 20 };

/* The width of a beam that would do that much work over that many moves, or 0. Widths come from a
 * short list, since the host keeps each different run. */
static int width_for(int cells, double work, double moves)
{
    double exact = work / (2.4 * moves * (1 + cells / 400.0)) - 100;
    int width = 0;
    for (int unit = LEAST_WIDTH / 4; unit <= MOST_WIDTH / 6; unit *= 2)
        for (int units = 4; units <= 6; units++)
            width = units * unit <= exact ? units * unit : width;
    return width;
}

/* Likewise for the whole board. A beam with much fewer nodes than the board has cells gets lost. */
static int whole_width(const Progress *progress, double work)
{
    int cells = progress->search->puzzle->cells;
    double likely = 2.0 * progress->bound;
    int width = width_for(cells, work, progress->shortest < likely ? progress->shortest : likely);
    return 2 * width >= cells || width >= progress->bound ? width : 0;
}

static RunText guided(int width, bool backward, bool has_windows)
{
    RunText run;
    snprintf(run.text, sizeof run.text,
             "{strategy: {name: guided, width: %d, backward: %s, passes: %d, window: 120, "
             "window_width: %d}}",
             width, backward ? "true" : "false", has_windows, width / 8);
    return run;
}

/* On a long path, a pass over windows gains more than the same work would in the beam. */
static bool wants_windows(const Progress *progress)
{
    return progress->search->puzzle->cells > 64;
}

/* For a board too large for a beam: `rows`, as far as the largest corner that is not. A beam takes
 * some 1.2 n^3 moves for n x n, where `rows` takes 2 n^3. */
static void try_corner(Progress *progress, double work, double least_gain)
{
    for (int side = 48; side >= 8; side -= 4) {
        double cube = side * side * side;
        int width = width_for(side * side, work, 1.2 * cube);
        if (width >= side * side) {
            RunText run;
            snprintf(run.text, sizeof run.text,
                     "{strategy: {name: rows, corner: %d, finish: '{strategy: {name: guided, "
                     "width: %d}}'}}",
                     side, width);
            if (0.8 * cube >= least_gain)
                attempt(progress, run.text, UNLIMITED);
            return;
        }
    }
}

bool try_beam(Progress *progress, double work, bool backward)
{
    int before = progress->shortest, width = whole_width(progress, work);
    if (width > 0)
        attempt(progress, guided(width, backward, wants_windows(progress)).text, UNLIMITED);
    else
        try_corner(progress, work, 0.02 * progress->bound);
    return progress->shortest < before;
}

void improve(Progress *progress)
{
    int cells = progress->search->puzzle->cells;
    try_beam(progress, 5e5, false);
    try_beam(progress, 3e6, true);
    prove_if_near(progress);
    bool gained = try_beam(progress, 2e7, false);
    /* Up to 25 cells, a proof that is near is the cheaper way to a shorter solution. */
    bool is_proof_near = cells <= 20 || (cells <= 25 && progress->shortest - progress->bound <= 8);
    if (options_of(progress->search)->optimal || is_proof_near)
        return;
    gained |= try_beam(progress, 2e8, true);
    if (gained && cells > 25 && whole_width(progress, 3.5e8) > 0)
        try_beam(progress, 3.5e8, false);
}

/* ---- For as long as there is time ---- */

static void play(const psolve_puzzle *puzzle, psolve_tile *tiles, const psolve_move *moves,
                 int count)
{
    for (int i = 0, blank = psolve_blank(tiles); i < count; i++)
        blank = psolve_slide(puzzle, tiles, blank, moves[i]);
}

/* Looks for a shorter way across `count` moves of the best solution, from the move `first` on. */
static psolve_ending try_stretch(Progress *progress, const char *run, int first, int count)
{
    psolve_search *search = progress->search;
    const psolve_puzzle *puzzle = search->puzzle;
    size_t bytes = (size_t)puzzle->cells * sizeof(psolve_tile);
    psolve_tile *start = psolve_resize(search, NULL, 2 * bytes);
    if (!start)
        return PSOLVE_AT_LIMIT;
    psolve_tile *goal = start + puzzle->cells;
    psolve_move *stretch = progress->best + first;
    play(puzzle, memcpy(start, search->start, bytes), progress->best, first);
    play(puzzle, memcpy(goal, start, bytes), stretch, count);
    psolve_subsearch subsearch = {sizeof subsearch, run, .start = start, .goal = goal,
                                  .depth_limit = count - 1};
    if (psolve_run_subsearch(search, &subsearch) == PSOLVE_SOLVED) {
        memcpy(stretch, subsearch.moves, subsearch.length);
        memmove(stretch + subsearch.length, stretch + count,
                (size_t)(progress->shortest - first - count));
        progress->shortest -= count - (int)subsearch.length;
        psolve_offer(search, progress->best, (size_t)progress->shortest);
    }
    psolve_resize(search, subsearch.moves, 0);
    psolve_resize(search, start, 0);
    return subsearch.ending;
}

static int random_below(psolve_search *search, int count)
{
    return (int)(psolve_random(search) * count);
}

/* Stretches of 60 to 250 moves, at random, for about that much work. */
static void try_stretches(Progress *progress, double work)
{
    psolve_search *search = progress->search;
    int turns = 4 + progress->shortest / 100;
    int width = width_for(search->puzzle->cells, work / turns, 150);
    for (; width > 0 && turns > 0 && progress->shortest > 2 && !is_settled(progress); turns--) {
        int count = 60 + random_below(search, 191);
        count = count < progress->shortest ? count : progress->shortest - 1;
        try_stretch(progress, guided(width, turns % 2, false).text,
                    random_below(search, progress->shortest - count + 1), count);
    }
}

void persist(Progress *progress)
{
    double most = 2e10, work = whole_width(progress, 5e8) > 0 ? 5e8 : 1e6;
    for (int round = 0; progress->best && !is_settled(progress); round++) {
        int width = whole_width(progress, work);
        if (width == 0)
            try_corner(progress, work, 0);
        try_stretches(progress, work / 4);
        /* A beam that starts a few moves along the path is a new one, even at an old width. */
        int first = random_below(progress->search, progress->shortest / 20);
        RunText run = guided(width, round % 2 == 0, wants_windows(progress));
        if (width > 0 && !is_settled(progress) &&
            try_stretch(progress, run.text, first, progress->shortest - first) == PSOLVE_AT_LIMIT)
            most = work / 2; /* it lacked memory */
        work *= width > 0 ? 1.5 : 4;
        work = work < most ? work : most;
    }
}
