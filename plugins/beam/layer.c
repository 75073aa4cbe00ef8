/* The work on a layer that threads share: scoring children, and making the boards of those kept. */
#include "beam.h"

#include <string.h>

/* A board's hash is the sum of these over its tiles, so a move changes two terms. */
static uint64_t hash_term(psolve_tile tile, int cell)
{
    uint64_t bits = ((uint64_t)tile << 16 | (uint64_t)cell) * 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93;
    return bits ^ bits >> 32;
}

uint64_t hash_board(const psolve_puzzle *puzzle, const psolve_tile *tiles)
{
    uint64_t hash = 0;
    for (int cell = 0; cell < puzzle->cells; cell++)
        hash += tiles[cell] ? hash_term(tiles[cell], cell) : 0;
    return hash;
}

static size_t chunk_end(const Layer *layer, size_t chunk)
{
    size_t end = (chunk + 1) * CHUNK_PARENTS;
    return end < layer->count ? end : layer->count;
}

void make_children(const psolve_search *search, const Layer *layer, size_t index, Chunk *chunk)
{
    const psolve_puzzle *puzzle = search->puzzle;
    size_t count = 0;
    for (size_t place = index * CHUNK_PARENTS; place < chunk_end(layer, index); place++) {
        const Node *parent = &layer->nodes[place];
        const psolve_tile *tiles = board_in(puzzle, layer, place);
        psolve_move back = layer->depth > 0 ? psolve_opposite(parent->link & 3) : PSOLVE_NO_MOVE;
        for (int turn = 0, blank = layer->blanks[place]; turn < 4; turn++) {
            psolve_move move = search->settings->move_order[turn];
            int target = puzzle->neighbour[blank][move];
            bool legal =
                (target >= 0) & (move != back); /* without a branch, as none can foresee it */
            psolve_tile tile = tiles[legal ? target : blank];
            chunk->children[count] =
                (Node){parent->hash - hash_term(tile, target) + hash_term(tile, blank),
                       {parent->carried},
                       .link = link_of(place, move)};
            count += legal;
        }
    }
    chunk->count = count;
}

static void score_one_by_one(psolve_search *search, const Layer *layer, Chunk *chunk)
{
    for (Node *child = chunk->children;
         child < chunk->children + chunk->count && psolve_poll(search); child++) {
        psolve_tile *tiles = board_in(search->puzzle, layer, child->link >> 2);
        psolve_move move = child->link & 3;
        int from = layer->blanks[child->link >> 2],
            blank = psolve_slide(search->puzzle, tiles, from, move);
        double value = psolve_estimate(search, tiles);
        if (search->puzzle->costs)
            value += SHARE_OF_COST *
                     (child->cost += psolve_move_cost(search->puzzle, tiles[from], move));
        child->rank = psolve_whole_moves(value / layer->quantum);
        psolve_slide(search->puzzle, tiles, blank, psolve_opposite(move));
    }
}

static void score_as_block(psolve_search *search, const psolve_blocks *blocks, const Layer *layer,
                           Chunk *chunk)
{
    __extension__ typedef unsigned __int128 Bits;
    const psolve_puzzle *puzzle = search->puzzle;
    uint64_t words[2][CHUNK_CHILDREN], carried[CHUNK_CHILDREN];
    uint8_t blanks[CHUNK_CHILDREN], parent_blanks[CHUNK_CHILDREN];
    int32_t estimates[CHUNK_CHILDREN];
    int bits = psolve_packed_bits(puzzle);
    psolve_packed parent = {{0, 0}};
    for (size_t i = 0; i < chunk->count; i++) {
        const Node *child = &chunk->children[i];
        const psolve_tile *tiles = board_in(puzzle, layer, child->link >> 2);
        if (i == 0 || child->link >> 2 != child[-1].link >> 2)
            parent = psolve_pack(puzzle, tiles);
        int blank = layer->blanks[child->link >> 2],
            target = puzzle->neighbour[blank][child->link & 3];
        Bits change = (Bits)tiles[target] << bits * blank | (Bits)tiles[target] << bits * target;
        words[0][i] = parent.words[0] ^ (uint64_t)change;
        words[1][i] = parent.words[1] ^ (uint64_t)(change >> 64);
        carried[i] = child->carried;
        blanks[i] = (uint8_t)target;
        parent_blanks[i] = (uint8_t)blank;
    }
    blocks->score(search, &(psolve_block){chunk->count,
                                          {words[0], words[1]},
                                          blanks,
                                          estimates,
                                          carried,
                                          layer->depth > 0 ? parent_blanks : NULL});
    for (size_t i = 0; i < chunk->count; i++) {
        chunk->children[i].rank = estimates[i];
        chunk->children[i].carried = carried[i];
    }
}

typedef struct {
    const Layer *parents;
    Chunk *chunks;
    Layer *kept;
} Work;

static void expand_chunk(psolve_search *search, size_t index, void *context)
{
    const Work *work = context;
    const psolve_blocks *blocks = psolve_search_blocks(search);
    make_children(search, work->parents, index, &work->chunks[index]);
    if (blocks)
        score_as_block(search, blocks, work->parents, &work->chunks[index]);
    else
        score_one_by_one(search, work->parents, &work->chunks[index]);
}

bool expand_layer(psolve_search *search, const Layer *layer, Chunk *chunks)
{
    return psolve_share(search, chunks_for(layer->count), expand_chunk, &(Work){layer, chunks});
}

static void make_chunk_of_boards(psolve_search *search, size_t index, void *context)
{
    const psolve_puzzle *puzzle = search->puzzle;
    const Layer *parents = ((Work *)context)->parents;
    Layer *layer = ((Work *)context)->kept;
    for (size_t place = index * CHUNK_PARENTS; place < chunk_end(layer, index); place++) {
        uint32_t link = layer->nodes[place].link;
        psolve_tile *tiles = board_in(puzzle, layer, place);
        memcpy(tiles, board_in(puzzle, parents, link >> 2), (size_t)puzzle->cells * sizeof *tiles);
        layer->blanks[place] =
            (uint16_t)psolve_slide(puzzle, tiles, parents->blanks[link >> 2], link & 3);
    }
}

bool make_boards(psolve_search *search, const Layer *parents, Layer *layer)
{
    return psolve_share(search, chunks_for(layer->count), make_chunk_of_boards,
                        &(Work){parents, .kept = layer});
}
