/* Building a table, by a breadth-first search on whole blocks of bits.
 *
 * A move takes every order of one block to an order of another. A horizontal move leaves the order
 * as it is, so it is an OR of the two blocks. A vertical one takes a tile past a few others, which
 * is one fixed permutation of the ranks. Each block gathers from its neighbours and writes only
 * itself, so threads need no locks. */
#include "pdb.h"

#include <stdio.h>
#include <string.h>

/* What the search knows of a block. */
typedef struct {
    uint32_t reached; /* orders so far */
    uint8_t parity, source_count;
} Block;

typedef struct {
    const Table *table;
    uint32_t orders;
    size_t blocks, stride; /* the most sources that a block can have */
    int value;             /* of the layer being made */
    uint64_t *high_planes, *low_plane;
    /* A move changes a block's parity, so the latest layer and the next never share a block, and
     * one plane holds both. */
    uint64_t *visited, *frontier;
    uint32_t *permutations; /* for each move from one place in the order to another */
    uint32_t *sources;      /* a block, times 256, plus the number of a permutation */
    Block *facts;
    uint8_t *in_frontier; /* by block: whether any of its bits are */
} Builder;

Cells dark_cells(const psolve_puzzle *puzzle)
{
    Cells dark = 0;
    for (int cell = 0; cell < puzzle->cells; cell++)
        dark |= (Cells)((puzzle->row[cell] + puzzle->column[cell]) % 2) << cell;
    return dark;
}

/* ---- Permutations ---- */

/* A tile passes fewer tiles than a row has cells. */
static int reach(const Table *table)
{
    return (table->tiles < table->puzzle->width ? table->tiles : table->puzzle->width) - 1;
}

static size_t permutation_count(const Table *table)
{
    return 1 + (size_t)table->tiles * (size_t)(2 * reach(table) + 1);
}

/* 0 stands for no change. */
static uint32_t permutation_number(const Table *table, int from, int to)
{
    return from == to ? 0
                      : (uint32_t)(1 + from * (2 * reach(table) + 1) + to - from + reach(table));
}

static void permute_rank(size_t rank, void *context)
{
    const Builder *builder = context;
    int tiles = builder->table->tiles;
    uint8_t order[MAX_TILES] = {0};
    for (size_t place = 0, rest = rank; place < (size_t)tiles; rest /= ++place) {
        order[place] = (uint8_t)(rest % (place + 1));
        for (size_t earlier = 0; earlier < place; earlier++)
            if (order[earlier] >= order[place])
                order[earlier]++;
    }

    for (int from = 0; from < tiles; from++) {
        for (int step = -1; step <= 1; step += 2) {
            uint8_t moved[MAX_TILES];
            memcpy(moved, order, sizeof moved);
            for (int to = from + step;
                 to >= 0 && to < tiles && (to - from) * step <= reach(builder->table); to += step) {
                moved[to - step] = moved[to];
                moved[to] = order[from];
                builder->permutations[(size_t)permutation_number(builder->table, from, to) *
                                          builder->orders +
                                      rank] = rank_of_order(moved, tiles);
            }
        }
    }
}

/* ---- Blocks and their sources ---- */

/* Lists the moves that lead to this block: a tile has just left the blank's region. */
static void list_sources(Builder *builder, Cells occupied, Cells region, Cells dark)
{
    const Table *table = builder->table;
    size_t block = block_of(entry_of(table->directory, occupied), __builtin_ctz(region));
    Block *facts = &builder->facts[block];
    facts->parity = (uint8_t)__builtin_parity((occupied ^ table->home) & dark);
    for (Cells tiles = occupied; tiles; tiles &= tiles - 1) {
        int cell = __builtin_ctz(tiles), to = __builtin_popcount(occupied & ((1U << cell) - 1));
        for (int move = 0; move < 4; move++) {
            int origin = table->puzzle->neighbour[cell][move];
            if (origin < 0 || !(region >> origin & 1))
                continue;
            Cells before = occupied ^ 1U << cell ^ 1U << origin;
            int from = __builtin_popcount(before & ((1U << origin) - 1));
            builder->sources[block * builder->stride + facts->source_count++] =
                (uint32_t)block_of(entry_of(table->directory, before), cell) << 8 |
                permutation_number(table, from, to);
        }
    }
}

/* For all sets of cells whose bits from 13 up are `high`. */
static void list_blocks(size_t high, void *context)
{
    Builder *builder = context;
    const psolve_puzzle *puzzle = builder->table->puzzle;
    Cells dark = dark_cells(puzzle), all = (1U << puzzle->cells) - 1;
    int low_count = builder->table->tiles - __builtin_popcount((Cells)high);
    for (Cells low = low_count < 0 ? ~0U : (1U << low_count) - 1; low < 1 << 13 && low <= all;
         low = low ? next_with_as_many(low) : ~0U) {
        Cells occupied = (Cells)high << 13 | low;
        for (Cells left = all & ~occupied, region; left; left &= ~region) {
            region = region_around(puzzle, occupied, __builtin_ctz(left));
            list_sources(builder, occupied, region, dark);
        }
    }
}

/* ---- The search ---- */

/* Marks the block's frontier as visited, and writes its value. Returns how many orders it has. */
static uint32_t record_frontier(Builder *builder, size_t block)
{
    size_t words = builder->table->words;
    uint32_t count = 0;
    uint64_t has_bit[1 + HIGH_PLANES];
    for (int plane = 0; plane <= HIGH_PLANES; plane++)
        has_bit[plane] = builder->value >> (plane + 1) & 1 ? UINT64_MAX : 0;
    for (size_t word = block * words; word < (block + 1) * words; word++) {
        uint64_t fresh = builder->frontier[word] &= ~builder->visited[word];
        if (!fresh)
            continue;
        builder->visited[word] |= fresh;
        builder->low_plane[word] |= fresh & has_bit[0];
        for (int plane = 0; plane < HIGH_PLANES; plane++)
            builder->high_planes[HIGH_PLANES * word + (size_t)plane] |= fresh & has_bit[plane + 1];
        count += (uint32_t)__builtin_popcountll(fresh);
    }
    builder->facts[block].reached += count;
    builder->in_frontier[block] = count > 0;
    return count;
}

static void gather(const uint64_t *restrict from, uint64_t *restrict to, size_t words,
                   const uint32_t *permutation)
{
    for (size_t word = 0; word < words; word++, permutation += 64) {
        for (uint64_t bits = from[word]; bits; bits &= bits - 1) {
            uint32_t rank = permutation[__builtin_ctzll(bits)];
            to[rank / 64] |= UINT64_C(1) << rank % 64;
        }
    }
}

static void advance_block(size_t block, void *context)
{
    Builder *builder = context;
    const Block *facts = &builder->facts[block];
    size_t words = builder->table->words;
    if (facts->parity != builder->value % 2)
        return;
    builder->in_frontier[block] = false;
    if (facts->reached == builder->orders)
        return;

    /* What is left of its earlier frontier has been visited, so it does no harm. */
    uint64_t *own = builder->frontier + block * words;
    const uint32_t *sources = builder->sources + block * builder->stride;
    bool touched = builder->value >= MAX_VALUE - 1;
    if (touched) /* all that is left gets the greatest value of its parity */
        memset(own, 0xFF, words * sizeof *own);
    for (int i = 0; i < facts->source_count; i++) {
        if (!builder->in_frontier[sources[i] >> 8])
            continue;
        const uint64_t *other = builder->frontier + (sources[i] >> 8) * words;
        touched = true;
        if (sources[i] & 0xFF)
            gather(other, own, words,
                   builder->permutations + (size_t)(sources[i] & 0xFF) * builder->orders);
        else
            for (size_t word = 0; word < words; word++)
                own[word] |= other[word];
    }
    if (builder->orders % 64)
        own[words - 1] &= (UINT64_C(1) << builder->orders % 64) - 1;
    if (touched)
        record_frontier(builder, block);
}

/* Lays the builder's arrays out from `work`, and returns the bytes that they take. */
static size_t lay_out(Builder *builder, const Table *table, char *work)
{
    *builder = (Builder){table, 1, table->directory->block_count, 4 * (size_t)table->tiles};
    for (uint32_t factor = 2; factor <= (uint32_t)table->tiles; factor++)
        builder->orders *= factor;
    size_t plane = builder->blocks * table->words * sizeof(uint64_t);
    size_t sources = 2 * plane + permutation_count(table) * builder->orders * sizeof(uint32_t);
    size_t facts = sources + builder->blocks * builder->stride * sizeof(uint32_t);
    size_t flags = facts + builder->blocks * sizeof(Block);
    if (work) {
        builder->visited = (uint64_t *)work;
        builder->frontier = (uint64_t *)(work + plane);
        builder->permutations = (uint32_t *)(work + 2 * plane);
        builder->sources = (uint32_t *)(work + sources);
        builder->facts = (Block *)(work + facts);
        builder->in_frontier = (uint8_t *)work + flags;
    }
    return flags + builder->blocks;
}

static void build(psolve_setup *setup, void *memory, void *work, void *context)
{
    const Table *table = context;
    Builder builder;
    lay_out(&builder, table, work);
    builder.high_planes = memory;
    builder.low_plane = builder.high_planes + HIGH_PLANES * builder.blocks * table->words;
    psolve_parallel(setup, builder.orders, permute_rank, &builder);
    psolve_parallel(setup, (((size_t)1 << table->puzzle->cells) + 0x1FFF) >> 13, list_blocks,
                    &builder);

    /* At home each tile stands after all those before it, which is the last rank. */
    size_t home =
        block_of(entry_of(table->directory, table->home), __builtin_ctz(table->home_region));
    builder.frontier[home * table->words + (builder.orders - 1) / 64] =
        UINT64_C(1) << (builder.orders - 1) % 64;
    double reached = record_frontier(&builder, home), all = (double)builder.blocks * builder.orders;
    while (reached < all && ++builder.value <= MAX_VALUE) {
        psolve_parallel(setup, builder.blocks, advance_block, &builder);
        reached = 0;
        for (size_t block = 0; block < builder.blocks; block++)
            reached += builder.facts[block].reached;
        psolve_progress(setup, reached / all);
    }
}

psolve_table table_request(Table *table, char name[80])
{
    Builder builder;
    lay_out(&builder, table, NULL);
    table->words = (builder.orders + 63) / 64;
    snprintf(name, 80, "%dx%d, %d tiles on cells %x, blank in %x", table->puzzle->width,
             table->puzzle->height, table->tiles, table->home, table->home_region);
    return (psolve_table){name,
                          "1",
                          (1 + HIGH_PLANES) * builder.blocks * table->words * sizeof(uint64_t),
                          lay_out(&builder, table, NULL),
                          build,
                          table};
}
