#include "check/truth.h"

#include "check/findings.h"
#include "puzzle/generate.h"
#include "puzzle/layers.h"
#include "puzzle/puzzle.h"
#include "puzzle/read/words.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_EXHAUSTIVE_CELLS = 10,
    SAMPLE_TILES = 1 << 21, /* of a larger puzzle, in all */
    SOLVED_WALKS = 48,
    MAX_TRUTHS = 5,
};

/* NULL if it is full. */
static psolve_tile *add_board(Truth *truth, int distance)
{
    if (truth->count == truth->capacity)
        return NULL;
    truth->distances[truth->count] = distance;
    return truth->tiles + truth->count++ * (size_t)size_cells(truth->goal.size);
}

/* Adds whole layers, for as long as they fit in `room`. Sets `whole` if no board is left. */
static bool add_layers(Truth *truth, size_t room, bool *whole, Error *error)
{
    Layers layers;
    bool valid = layers_open(&layers, truth->goal, SIZE_MAX, error);
    while (valid && layers.current.count > 0 && truth->count + layers.current.count <= room) {
        for (size_t i = 0; i < layers.current.count; i++)
            layers_board(&layers, i, add_board(truth, layers.depth));
        valid = layers_advance(&layers, layers.depth + 1, (Place){0}, error);
    }
    *whole = layers.current.count == 0;
    layers_close(&layers);
    return valid;
}

/* Every board on a shortest path has a known distance. */
static bool add_path(json_t *record, const Outcome *outcome, void *context)
{
    Truth *truth = context;
    Arena arena = {0};
    Board start;
    Error error;
    const char *moves = member_text(record, "moves");
    psolve_puzzle *puzzle = puzzle_new(truth->goal);
    if (!outcome->lost && puzzle && member_flag(record, "optimal") &&
        board_parse(member_text(record, "board"), truth->goal.size, (Place){0}, &arena, &start,
                    &error)) {
        psolve_tile *tiles = add_board(truth, (int)strlen(moves));
        for (const psolve_tile *last = start.tiles; tiles;
             last = tiles, tiles = add_board(truth, (int)strlen(++moves))) {
            memcpy(tiles, last, size_bytes(start.size));
            if (last != start.tiles)
                puzzle_replay(puzzle, tiles, &(psolve_move){move_from_letter(moves[-1])}, 1);
            if (!*moves)
                break;
        }
    }
    free(puzzle);
    arena_free(&arena);
    return true;
}

static bool add_sample(const Checker *checker, Truth *truth, Error *error)
{
    Size size = truth->goal.size;
    char *goal = board_text(truth->goal);
    json_t *config =
        json_pack("{s:{s:i, s:[i, i, i]}, s:s, s:s, s:i}", "boards", "random", SOLVED_WALKS / 3,
                  "walk", 24, 40, 64, "goal", goal, "strategy", checker->solver, "node_limit",
                  size_cells(size) <= 25 ? 20000000 : 4000000 / size_cells(size));
    free(goal);
    if (!run_experiment(checker, config, add_path, truth, error))
        return false;

    /* Boards far from the goal show the other faults, whatever their distance. */
    Random random = {1};
    for (size_t left = truth->capacity / 16; left > 0 && truth->count < truth->capacity; left--)
        generate_uniform(truth->goal, &random, add_board(truth, UNKNOWN_DISTANCE));
    return true;
}

static bool add_truth(Checker *checker, Size size, const Goal *goal, Error *error)
{
    Truth *truth = &checker->truths[checker->truth_count++];
    size_t cells = (size_t)size_cells(size);
    truth->capacity = cells > MAX_EXHAUSTIVE_CELLS ? SAMPLE_TILES / cells : 2;
    for (size_t factor = 3; factor <= cells && cells <= MAX_EXHAUSTIVE_CELLS; factor++)
        truth->capacity *= factor;
    psolve_tile *tiles = arena_allocate(checker->arena, size_bytes(size));
    truth->tiles = arena_allocate(checker->arena, truth->capacity * size_bytes(size));
    truth->distances = arena_allocate(checker->arena, truth->capacity * sizeof(int32_t));
    if (!tiles || !truth->tiles || !truth->distances)
        return fail_memory(error);
    truth->goal = (Board){size, tiles};

    if (goal) {
        goal_tiles(goal, size, tiles);
    } else { /* no order at all, with the blank on a side */
        for (size_t cell = 0; cell < cells; cell++)
            tiles[cell] = (psolve_tile)((cells + 1 - cell) % cells);
    }
    bool whole;
    return add_layers(truth, cells > MAX_EXHAUSTIVE_CELLS ? truth->capacity / 2 : truth->capacity,
                      &whole, error) &&
           (whole || add_sample(checker, truth, error));
}

bool truths_prepare(Checker *checker, Error *error)
{
    if (checker->truths)
        return true;
    if (!(checker->truths = arena_allocate(checker->arena, MAX_TRUTHS * sizeof(Truth))))
        return fail_memory(error);
    Size size = checker->size.width ? checker->size : (Size){3, 3};
    if (checker->goal)
        return add_truth(checker, size, checker->goal, error);

    const Goal last = {.kind = GOAL_BLANK_LAST}, first = {.kind = GOAL_BLANK_FIRST},
               spiral = {.kind = GOAL_SPIRAL};
    if (!add_truth(checker, size, &last, error))
        return false;
    if (size_cells(size) > 9)
        return add_truth(checker, size, &first, error);
    return add_truth(checker, size, &spiral, error) && add_truth(checker, size, NULL, error) &&
           (checker->size.width || (add_truth(checker, (Size){4, 2}, &last, error) &&
                                    add_truth(checker, (Size){2, 3}, &first, error)));
}
