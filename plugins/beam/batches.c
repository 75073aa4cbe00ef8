/* For a heuristic that estimates many boards at once, such as a learned one. Its values are not
 * rounded: a rank is the bits of a float, which are in the order of the numbers. */
#include "beam.h"

#include <string.h>

/* Each parent has a child or more, so a full batch has over 10,000 boards. */
enum { BATCH_CHUNKS = 80, DIGIT_BITS = 16, DIGITS = 1 << DIGIT_BITS };

typedef struct {
    psolve_tile *boards;
    double *values;
} Batch;

static void score_chunks(psolve_search *search, const Layer *layer, Chunk *first, const Chunk *end,
                         Batch batch)
{
    const psolve_puzzle *puzzle = search->puzzle;
    size_t cells = (size_t)puzzle->cells, count = 0;
    for (Chunk *chunk = first; chunk < end; chunk++) {
        for (Node *child = chunk->children; child < chunk->children + chunk->count; child++) {
            psolve_tile *tiles = batch.boards + count++ * cells;
            int blank = layer->blanks[child->link >> 2];
            memcpy(tiles, board_in(puzzle, layer, child->link >> 2), cells * sizeof *tiles);
            psolve_slide(puzzle, tiles, blank, child->link & 3);
            if (puzzle->costs)
                child->cost += psolve_move_cost(puzzle, tiles[blank], child->link & 3);
        }
    }
    psolve_estimate_many(search, batch.boards, count, batch.values);
    const double *value = batch.values;
    for (Chunk *chunk = first; chunk < end; chunk++) {
        for (Node *child = chunk->children; child < chunk->children + chunk->count; child++) {
            float rank = (float)(*value++ + (puzzle->costs ? SHARE_OF_COST * child->cost : 0));
            memcpy(&child->rank, &rank, sizeof rank);
        }
    }
}

bool expand_layer_in_batches(psolve_search *search, const Layer *layer, Chunk *chunks)
{
    size_t count = chunks_for(layer->count),
           batches = count / BATCH_CHUNKS + (count < BATCH_CHUNKS);
    size_t room = (count / batches + 1) * CHUNK_CHILDREN;
    room = room < 4 * layer->count ? room : 4 * layer->count;
    Batch batch = {
        psolve_resize(search, NULL, room * (size_t)search->puzzle->cells * sizeof(psolve_tile)),
        psolve_resize(search, NULL, room * sizeof(double))};
    for (size_t i = 0; i < batches && psolve_poll(search); i++) {
        size_t first = count * i / batches, end = count * (i + 1) / batches;
        for (size_t index = first; index < end; index++)
            make_children(search, layer, index, &chunks[index]);
        score_chunks(search, layer, chunks + first, chunks + end, batch);
    }
    psolve_resize(search, batch.boards, 0);
    psolve_resize(search, batch.values, 0);
    return !search->stopped;
}

static void sort_by_digit(const Node *from, Node *to, size_t count, int shift, uint32_t *next)
{
    memset(next, 0, (DIGITS + 1) * sizeof *next);
    for (size_t i = 0; i < count; i++)
        next[((uint32_t)from[i].rank >> shift) % DIGITS + 1]++;
    for (size_t digit = 1; digit < DIGITS; digit++)
        next[digit] += next[digit - 1];
    for (size_t i = 0; i < count; i++)
        to[next[((uint32_t)from[i].rank >> shift) % DIGITS]++] = from[i];
}

bool sort_by_radix(psolve_search *search, const Chunk *chunks, size_t count, Node *sorted)
{
    Node *spare =
        psolve_resize(search, NULL, count * sizeof *spare + (DIGITS + 1) * sizeof(uint32_t));
    if (!spare)
        return false;
    for (size_t copied = 0; copied < count; copied += chunks++->count)
        memcpy(sorted + copied, chunks->children, chunks->count * sizeof *sorted);
    sort_by_digit(sorted, spare, count, 0, (uint32_t *)(spare + count));
    sort_by_digit(spare, sorted, count, DIGIT_BITS, (uint32_t *)(spare + count));
    psolve_resize(search, spare, 0);
    return true;
}
