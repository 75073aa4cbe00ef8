/* psolve-learn-guide: learns the tables of the strategy `guided` from the beam's own solutions to
 * seeded boards. Each board on a solution should have scored less than the others of its layer.
 * The tables depend only on the arguments. scripts/fit-guide runs it. */
#include "../../plugins/guided/beam.h"
#include "../../plugins/guided/layer.h"
#include "model.h"

#include "base/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    RIVALS = 7,    /* of a board on the solution */
    LAYER_GAP = 3, /* between those that are learned from, since neighbours are much alike */
    BOARDS_PER_STEP = 16,
    MOST_MOVES = 900,
    REPORTS = 10,
};

typedef uint8_t TabledBoard[2 * MOST_TABLED_CELLS];

static Random randomness = {1};
static Tables tables;
static int16_t *weights;
static float *slopes;                              /* of the loss, by weight */
static TabledBoard rivals[MOST_MOVES + 1][RIVALS]; /* by depth */
static size_t first_layer;                         /* that is learned from */

/* ---- All that a beam needs of a host ---- */

const int16_t *learned_weights(int side)
{
    return weights;
}

/* Each block begins with its size, so that what is added to it can be zeros. */
static void *resize(psolve_search *search, void *memory, size_t bytes)
{
    size_t *old = memory ? (size_t *)memory - 2 : NULL;
    size_t *block = bytes ? allocate(1, bytes + 2 * sizeof *block) : NULL;
    if (block && old)
        memcpy(block + 2, memory, *old < bytes ? *old : bytes);
    free(old);
    if (!block)
        return NULL;
    *block = bytes;
    return block + 2;
}

static bool count(psolve_search *search, psolve_counts counts)
{
    return true;
}

static bool share(psolve_search *search, size_t turns, psolve_turn *turn, void *context)
{
    for (size_t index = 0; index < turns; index++)
        turn(search, index, context);
    return true;
}

/* ---- Learning ---- */

static void pick_rivals(const Beam *beam)
{
    for (int i = 0; i < RIVALS && beam->depth % LAYER_GAP == first_layer; i++)
        memcpy(
            rivals[beam->depth][i],
            tabled_board(node_at(beam, &beam->layer, random_below(&randomness, beam->layer.count))),
            2 * (size_t)tables.cells);
}

/* About exp(-excess / TABLE_UNIT), and the same with any C library. */
static float likelihood(int excess)
{
    float value =
        1 / (1 + (float)(excess < 20 * TABLE_UNIT ? excess : 20 * TABLE_UNIT) / (256 * TABLE_UNIT));
    for (int i = 0; i < 8; i++)
        value *= value;
    return value;
}

/* Adds the slope of the softmax loss for choosing the board among its rivals. */
static void compare(const Board *board, size_t depth)
{
    TabledBoard chosen;
    int entries[1 + RIVALS][ENTRIES_PER_CELL * MOST_TABLED_CELLS], scores[1 + RIVALS] = {0};
    int least = INT32_MAX, length = ENTRIES_PER_CELL * tables.cells;
    tables_write(&tables, board->homes, chosen);
    for (int i = 0; i <= RIVALS; i++) {
        tables_list(&tables, i == 0 ? chosen : rivals[depth][i - 1], entries[i]);
        for (int k = 0; k < length; k++)
            scores[i] += weights[entries[i][k]];
        least = scores[i] < least ? scores[i] : least;
    }
    float sum = 0;
    for (int i = 0; i <= RIVALS; i++)
        sum += likelihood(scores[i] - least);
    for (int i = 1; i <= RIVALS; i++) {
        float chance = likelihood(scores[i] - least) / sum;
        int differing[ENTRIES_PER_CELL * MOST_TABLED_CELLS], found = 0;
        for (int k = 0; k < length; k++) {
            differing[found] = k;
            found += entries[i][k] != entries[0][k];
        }
        while (found-- > 0) {
            slopes[entries[0][differing[found]]] += chance;
            slopes[entries[i][differing[found]]] -= chance;
        }
    }
}

/* A random walk: sometimes short, but mostly long enough to leave little order. */
static void scramble(Board *board)
{
    uint64_t cells = (uint64_t)tables.cells;
    for (int cell = 0; cell < tables.cells; cell++)
        board->homes[cell] = (uint16_t)cell;
    for (uint64_t left = cells * (10 + random_below(&randomness, 6 * cells)); left > 0; left--) {
        psolve_move move = random_next(&randomness) & 3;
        if (can_move(board->width, board->height, board->blank, move))
            board_play(board, &move, 1);
    }
}

/* Solves a new board and learns from it. Returns the length, or 0 if the beam was lost. */
static size_t practise(psolve_search *search, size_t width)
{
    uint16_t homes[2][MOST_TABLED_CELLS] = {0};
    Board start = {tables.side, tables.side, 0, homes[0]};
    scramble(&start);
    Board end = {tables.side, tables.side, start.blank, memcpy(homes[1], homes[0], sizeof *homes)};
    Path path = {0};
    first_layer = random_below(&randomness, LAYER_GAP);
    run_beam(search, (Effort){width, NULL, MOST_MOVES, true, pick_rivals}, &end, &path);
    size_t length = board_distance(&end) == 0 ? path.length : 0;
    for (size_t depth = 1; depth <= length; depth++) {
        board_play(&start, &path.moves[depth - 1], 1);
        if (depth % LAYER_GAP == first_layer)
            compare(&start, depth);
    }
    psolve_resize(search, path.moves, 0);
    return length;
}

/* The rate falls to 0, and the beam widens to `width` from a quarter of it. */
static void learn(Model *model, long steps, long width, float rate)
{
    psolve_search search = {
        .calls = &(struct psolve_search_calls){.resize = resize, .count = count, .share = share}};
    size_t moves = 0, solved = 0, lost = 0;
    for (long step = 0; step < steps; step++) {
        memset(slopes, 0, weight_count(tables.cells) * sizeof *slopes);
        for (int board = 0; board < BOARDS_PER_STEP; board++) {
            size_t length = practise(&search, (size_t)(width + 3 * width * step / steps) / 4);
            moves += length;
            *(length ? &solved : &lost) += 1;
        }
        model_step(model, slopes, rate * (float)(steps - step) / (float)steps);
        model_write(model, weights);
        if ((step + 1) * REPORTS / steps > step * REPORTS / steps) {
            printf("%dx%d: %.1f moves, and lost on %zu of %zu\n", tables.side, tables.side,
                   (double)moves / (double)(solved + !solved), lost, lost + solved);
            fflush(stdout);
            moves = solved = lost = 0;
        }
    }
}

static bool save(const char *folder)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%dx%d.bin", folder, tables.side, tables.side);
    FILE *file = fopen(path, "wb");
    size_t length = weight_count(tables.cells);
    bool is_written = file && fwrite(weights, sizeof *weights, length, file) == length;
    if (file && fclose(file) == 0 && is_written)
        return true;
    perror(path);
    return false;
}

int main(int word_count, char **words)
{
    bool is_well = word_count >= 6 && word_count % 4 == 2;
    Model *model = model_new();
    weights = allocate(weight_count(MOST_TABLED_CELLS), sizeof *weights);
    slopes = allocate(weight_count(MOST_TABLED_CELLS), sizeof *slopes);
    for (char **course = words + 2; is_well && *course; course += 4) {
        long side = strtol(course[0], NULL, 10), width = strtol(course[2], NULL, 10);
        is_well = side >= LEAST_TABLED_SIDE && side <= MOST_TABLED_SIDE && width >= 4;
        if (!is_well)
            break;
        tables = tables_of((int)side, weights, 0);
        model_set_side(model, tables.side);
        model_write(model, weights);
        learn(model, strtol(course[1], NULL, 10), width, strtof(course[3], NULL));
        if (!save(words[1]))
            exit(2);
    }
    if (!is_well)
        fputs("Usage: psolve-learn-guide FOLDER [SIDE STEPS WIDTH RATE]...\n"
              "Each course goes on from the last, and writes the tables for its side, of 5 to 8\n",
              stderr);
    model_free(model);
    return is_well ? 0 : 2;
}
