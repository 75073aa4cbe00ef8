/* Short solutions to boards that may be too hard for a proof: ever wider guided beams. Work is
 * counted in nodes of a wide beam on a small board. */
#include "auto.h"

#include <stdio.h>
#include <string.h>

/* The work of each beam in turn. The last ends at about ten seconds, on two cores. */
#define FIRST_BEAM 5e5
#define SECOND_BEAM 3e6
#define THIRD_BEAM 2e7
#define FOURTH_BEAM 2e8
#define LAST_BEAM 3.5e8

/* A beam's work for each move is CHILDREN_PER_NODE * (width + LAYER_OVERHEAD), and that much again
 * for each SLOWING_CELLS. */
#define CHILDREN_PER_NODE 2.4
#define LAYER_OVERHEAD 100
#define SLOWING_CELLS 400.0

/* Moves for an n x n board, in units of n^3; and for any board, in units of its lower bound. */
#define BEAM_MOVES 1.2
#define ROWS_MOVES 2.0
#define MOVES_PER_BOUND 2.0

#define LEAST_GAIN 0.02 /* of the lower bound, for a corner to be worth a beam */

enum { LEAST_WIDTH = 64, MOST_WIDTH = 6 << 20 };
enum { WINDOW = 120, WINDOW_NARROWING = 8, MOST_CELLS_WITHOUT_WINDOWS = 64 };
enum { LEAST_CORNER = 8, MOST_CORNER = 48, CORNER_STEP = 4 };
enum { NEAR_PROOF_GAP = 8 };

/* The width of a beam that would do that much work over that many moves, or 0. Widths are 4, 5 or
 * 6 times a power of two, since the host keeps each different run. */
static int width_for(int cells, double work, double moves)
{
    double exact =
        work / (CHILDREN_PER_NODE * moves * (1 + cells / SLOWING_CELLS)) - LAYER_OVERHEAD;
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
    double likely = MOVES_PER_BOUND * progress->bound;
    int width = width_for(cells, work, progress->shortest < likely ? progress->shortest : likely);
    return 2 * width >= cells || width >= progress->bound ? width : 0;
}

/* Beams from the two ends go wrong in different places, so the better of two is shorter than one of
 * twice the width. */
static RunText guided(const Progress *progress, int width, bool backward, bool has_windows)
{
    RunText run;
    snprintf(run.text, sizeof run.text,
             "{strategy: {name: guided, width: %d, backward: %s, passes: %d, window: %d, "
             "window_width: %d, learned: %s}}",
             width, backward ? "true" : "false", has_windows, WINDOW, width / WINDOW_NARROWING,
             has_learned_guide(progress->search->puzzle) ? "true" : "false");
    return run;
}

/* On a long path, a pass over windows gains more than the same work would in the beam. */
static bool wants_windows(const Progress *progress)
{
    return progress->search->puzzle->cells > MOST_CELLS_WITHOUT_WINDOWS;
}

/* For a board too large for a beam: `rows`, as far as the largest corner that is not. */
static void try_corner(Progress *progress, double work, double least_gain)
{
    for (int side = MOST_CORNER; side >= LEAST_CORNER; side -= CORNER_STEP) {
        double cube = side * side * side;
        int width = width_for(side * side, work, BEAM_MOVES * cube);
        if (width >= side * side) {
            RunText run;
            snprintf(run.text, sizeof run.text,
                     "{strategy: {name: rows, corner: %d, finish: '{strategy: {name: guided, "
                     "width: %d}}'}}",
                     side, width);
            if ((ROWS_MOVES - BEAM_MOVES) * cube >= least_gain)
                attempt(progress, run.text, UNLIMITED);
            return;
        }
    }
}

bool try_beam(Progress *progress, double work, bool backward)
{
    int before = progress->shortest, width = whole_width(progress, work);
    if (width > 0)
        attempt(progress, guided(progress, width, backward, wants_windows(progress)).text,
                UNLIMITED);
    else
        try_corner(progress, work, LEAST_GAIN * progress->bound);
    return progress->shortest < before;
}

void improve(Progress *progress)
{
    int cells = progress->search->puzzle->cells;
    bool learned = has_learned_guide(progress->search->puzzle);
    try_beam(progress, FIRST_BEAM, false);
    try_beam(progress, SECOND_BEAM, true);
    prove_if_near(progress);
    bool gained = try_beam(progress, THIRD_BEAM, false);
    if (cells > TABLED_CELLS && learned)
        prove_if_easy(progress); /* for its bound, which may have been put off */
    /* With tables, a proof that is near is the cheaper way to a shorter solution. */
    bool is_proof_near =
        cells <= SOON_PROVED_CELLS || (cells <= TABLED_CELLS && gap_of(progress) <= NEAR_PROOF_GAP);
    if (options_of(progress->search)->optimal || is_proof_near)
        return;
    /* The learned guide is the quicker, so there is time for the widest beam from both ends. */
    gained |= try_beam(progress, learned ? LAST_BEAM : FOURTH_BEAM, true);
    if (learned || (gained && cells > TABLED_CELLS && whole_width(progress, LAST_BEAM) > 0))
        try_beam(progress, LAST_BEAM, false);
}

/* ---- For as long as there is time ---- */

/* The work of a round, and its growth: with a beam over the whole board, and with only a corner. */
#define FIRST_WHOLE_ROUND 5e8
#define WHOLE_ROUND_GROWTH 1.5
#define FIRST_CORNER_ROUND 1e6
#define CORNER_ROUND_GROWTH 4
#define LARGEST_ROUND 2e10
#define STRETCHES_SHARE 0.25

enum { LEAST_STRETCH = 60, USUAL_STRETCH = 150, MOST_STRETCH = 250 };
enum { LEAST_STRETCHES = 4, MOVES_PER_STRETCH = 100, MOVES_PER_SKIPPED_MOVE = 20 };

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

/* Stretches at random, for about that much work. */
static void try_stretches(Progress *progress, double work)
{
    psolve_search *search = progress->search;
    int turns = LEAST_STRETCHES + progress->shortest / MOVES_PER_STRETCH;
    int width = width_for(search->puzzle->cells, work / turns, USUAL_STRETCH);
    for (; width > 0 && turns > 0 && progress->shortest > 2 && !is_settled(progress); turns--) {
        int count = LEAST_STRETCH + random_below(search, MOST_STRETCH - LEAST_STRETCH + 1);
        count = count < progress->shortest ? count : progress->shortest - 1;
        try_stretch(progress, guided(progress, width, turns % 2, false).text,
                    random_below(search, progress->shortest - count + 1), count);
    }
}

void persist(Progress *progress)
{
    double most = LARGEST_ROUND, work = whole_width(progress, FIRST_WHOLE_ROUND) > 0
                                            ? FIRST_WHOLE_ROUND
                                            : FIRST_CORNER_ROUND;
    for (int round = 0; progress->best && !is_settled(progress); round++) {
        int width = whole_width(progress, work);
        if (width == 0)
            try_corner(progress, work, 0);
        try_stretches(progress, work * STRETCHES_SHARE);
        /* A beam that starts a few moves along the path is a new one, even at an old width. */
        int first = random_below(progress->search, progress->shortest / MOVES_PER_SKIPPED_MOVE);
        RunText run = guided(progress, width, round % 2 == 0, wants_windows(progress));
        if (width > 0 && !is_settled(progress) &&
            try_stretch(progress, run.text, first, progress->shortest - first) == PSOLVE_AT_LIMIT)
            most = work / 2; /* it lacked memory */
        work *= width > 0 ? WHOLE_ROUND_GROWTH : CORNER_ROUND_GROWTH;
        work = work < most ? work : most;
    }
}
