#include "puzzle/layers.h"

#include "base/quantity.h"
#include "puzzle/puzzle.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool layers_open(Layers *layers, Board goal, size_t memory_limit, Error *error)
{
    *layers = (Layers){.puzzle = puzzle_new(goal), .encoding = encoding_for(size_cells(goal.size))};
    layers->budget.limit = memory_limit;
    layers->account.budget = &layers->budget;
    layers->current =
        (Layer){account_resize(&layers->account, NULL, state_bytes(layers->encoding)), 1};
    if (!layers->puzzle || !layers->current.states)
        return fail_memory(error);
    encode(layers->encoding, goal.tiles, layers->current.states);
    return true;
}

static int compare(const void *a, const void *b, void *encoding)
{
    const uint64_t *first = a, *second = b;
    for (int word = 0; word < ((const Encoding *)encoding)->words; word++)
        if (first[word] != second[word])
            return first[word] < second[word] ? -1 : 1;
    return 0;
}

static uint64_t *state_at(const Layers *layers, Layer layer, size_t index)
{
    return layer.states + index * (size_t)layers->encoding.words;
}

/* Every neighbour of a board is one layer up or one layer down. So the next layer is the current
 * one's neighbours, sorted, less repeats and less the previous layer. */
static bool step(Layers *layers)
{
    Encoding encoding = layers->encoding;
    size_t bytes = state_bytes(encoding);
    Layer next = {account_resize(&layers->account, NULL, 4 * layers->current.count * bytes), 0};
    if (!next.states)
        return false;
    for (size_t i = 0; i < layers->current.count; i++) {
        const uint64_t *state = state_at(layers, layers->current, i);
        int blank = 0;
        while (state_tile(encoding, state, blank) != 0)
            blank++;
        for (int move = 0; move < 4; move++)
            if (layers->puzzle->neighbour[blank][move] >= 0)
                state_slide(encoding, memcpy(state_at(layers, next, next.count++), state, bytes),
                            blank, layers->puzzle->neighbour[blank][move]);
    }
    qsort_r(next.states, next.count, bytes, compare, &encoding);

    size_t kept = 0, old = 0;
    for (size_t i = 0; i < next.count; i++) {
        const uint64_t *state = state_at(layers, next, i);
        int order = 1;
        while (old < layers->previous.count &&
               (order = compare(state_at(layers, layers->previous, old), state, &encoding)) < 0)
            old++;
        if (order != 0 &&
            (kept == 0 || memcmp(state_at(layers, next, kept - 1), state, bytes) != 0))
            memmove(state_at(layers, next, kept++), state, bytes);
    }
    account_resize(&layers->account, layers->previous.states, 0);
    layers->previous = layers->current;
    layers->current = (Layer){next.states, kept};
    layers->depth++;
    return true;
}

/* The bytes that reaching a depth is likely to take, if layers go on growing a little more slowly
 * than now, until they hold a twentieth of all boards. */
static double forecast(const Layers *layers, int depth)
{
    double count = (double)layers->current.count;
    if (count < 1e4)
        return 0;
    double growth = 0.93 * count / (double)layers->previous.count;
    double widest = tgamma(layers->encoding.cells + 1) / 40;
    count = fmin(count * pow(fmax(growth, 1), depth - 1 - layers->depth), fmax(widest, count));
    return 10 * count * (double)state_bytes(layers->encoding); /* with room to sort */
}

bool layers_advance(Layers *layers, int depth, Place place, Error *error)
{
    while (layers->depth < depth && layers->current.count > 0) {
        if (forecast(layers, depth) > (double)layers->budget.limit)
            return fail_at(error, place,
                           "the %dx%d boards at depth %d do not fit in %s of memory; `walk` "
                           "scrambles to any depth, though not an exact one",
                           layers->puzzle->width, layers->puzzle->height, depth,
                           format_bytes(layers->budget.limit).text);
        if (!step(layers))
            return fail_memory(error);
    }
    return true;
}

void layers_board(const Layers *layers, size_t index, psolve_tile *tiles)
{
    decode(layers->encoding, state_at(layers, layers->current, index), tiles);
}

void layers_close(Layers *layers)
{
    account_close(&layers->account);
    free(layers->puzzle);
}
