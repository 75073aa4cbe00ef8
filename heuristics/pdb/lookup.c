/* Looking boards up. Nearly every read misses the cache, so a batch of them is worked out and asked
 * for first, and read afterwards. */
#include "lookup.h"

#define INLINED static inline __attribute__((always_inline))

/* What is carried: the sum of each view, and then each pattern's value modulo 4. */
enum {
    VIEW_BITS = 4,
    SUM_BITS = 10,
    SUMS_PER_WORD = 6,
    MAX_WORDS = 4 + MAX_VIEWS * MAX_CELLS / 32
};

INLINED int sum_shift(int view)
{
    return view % SUMS_PER_WORD * SUM_BITS;
}

static void unpack_portable(const psolve_puzzle *puzzle, const psolve_block *block, size_t first,
                            size_t count, Batch *batch)
{
    for (size_t i = 0; i < count; i++) {
        psolve_packed board = psolve_block_board(puzzle, block, first + i);
        for (int cell = 0; cell < puzzle->cells; cell++)
            batch->boards[i][cell] = (uint8_t)psolve_packed_tile(puzzle, board, cell);
    }
}

static void rank_portable(const psolve_puzzle *puzzle, const Pdb *pdb, Batch *batch, size_t first)
{
    for (size_t i = first; i < first + GROUP; i++) {
        const Pattern *pattern = batch->patterns[i];
        const uint8_t *board = batch->boards[batch->board_of[i]];
        uint8_t order[MAX_TILES + 1] = {0};
        Cells occupied = 0;
        for (int cell = 0, count = 0; cell < puzzle->cells; cell++) {
            uint8_t label = order[count] = pattern->label[board[pattern->board_cell[cell]]];
            occupied |= (Cells)(label / IN_PATTERN) << cell;
            count += label / IN_PATTERN;
        }
        batch->occupied[i] = occupied;
        batch->bits[i] = rank_of_order(order, pattern->table->tiles);
    }
}

INLINED void ask_for_entries(Batch *batch, size_t first)
{
    for (size_t i = first; i < first + GROUP; i++)
        __builtin_prefetch(batch->entries[i] =
                               entry_of(batch->patterns[i]->directory, batch->occupied[i]));
}

/* Turns each rank into a place in the table. */
INLINED void ask_for_values(Batch *batch, size_t first, bool whole_values)
{
    const uint8_t *blanks = batch->part.blanks;
    for (size_t i = first; i < first + GROUP; i++) {
        const Pattern *pattern = batch->patterns[i];
        uint64_t bit = batch->bits[i] +=
            block_of(batch->entries[i], pattern->table_cell[blanks[batch->board_of[i]]]) *
            pattern->block_bits;
        __builtin_prefetch(&pattern->low_plane[bit / 64], 0, 2);
        if (whole_values)
            __builtin_prefetch(&pattern->table->high_planes[bit / 64 * HIGH_PLANES], 0, 2);
    }
}

/* Asks for the memory of every probe. A group at a time, so that the requests are spread over the
 * work of ranking, and a group's entries have come by the time that they are read. */
INLINED void ask_for_all(const psolve_puzzle *puzzle, const Pdb *pdb, Batch *batch, Ranker *rank,
                         bool whole_values)
{
    enum { LAG = 2 * GROUP };
    size_t count = batch->count;
    for (size_t i = count; i % GROUP; i++) {
        batch->patterns[i] = batch->patterns[i - 1];
        batch->board_of[i] = batch->board_of[i - 1];
    }
    for (size_t first = 0; first < count + LAG; first += GROUP) {
        if (first < count) {
            rank(puzzle, pdb, batch, first);
            ask_for_entries(batch, first);
        }
        if (first >= LAG)
            ask_for_values(batch, first - LAG, whole_values);
    }
}

INLINED unsigned low_bit(const Batch *batch, size_t probe)
{
    return batch->patterns[probe]->low_plane[batch->bits[probe] / 64] >> batch->bits[probe] % 64 &
           1;
}

INLINED unsigned value_of(const Batch *batch, size_t probe, Cells dark_cells)
{
    const Table *table = batch->patterns[probe]->table;
    const uint64_t *planes = &table->high_planes[batch->bits[probe] / 64 * HIGH_PLANES];
    unsigned value =
        (unsigned)__builtin_parity((batch->occupied[probe] ^ table->home) & dark_cells) |
        low_bit(batch, probe) << 1;
    for (int plane = 0; plane < HIGH_PLANES; plane++)
        value |= (unsigned)(planes[plane] >> batch->bits[probe] % 64 & 1) << (plane + 2);
    return value;
}

/* ---- From scratch: every pattern ---- */

INLINED void probe_all(const Pdb *pdb, Batch *batch)
{
    size_t probe = 0;
    for (uint32_t board = 0; board < batch->part.count; board++) {
        for (int i = 0; i < pdb->pattern_count; i++, probe++) {
            batch->patterns[probe] = &pdb->patterns[i];
            batch->board_of[probe] = board;
        }
    }
    batch->count = probe;
}

INLINED void add_up(const Pdb *pdb, const Batch *batch, size_t stride)
{
    const psolve_block part = batch->part;
    for (size_t board = 0, probe = 0; board < part.count; board++) {
        uint64_t carried[MAX_WORDS] = {0};
        int32_t sums[MAX_VIEWS] = {0}, best = 0;
        for (int i = 0; i < pdb->pattern_count; i++, probe++) {
            const Pattern *pattern = &pdb->patterns[i];
            unsigned value = value_of(batch, probe, pdb->dark_cells);
            for (uint32_t views = pattern->views; views; views &= views - 1)
                sums[__builtin_ctz(views)] += (int32_t)value;
            carried[pattern->carried_word] |= (uint64_t)(value % 4) << pattern->carried_shift;
        }
        for (int view = 0; view < pdb->view_count; view++) {
            best = sums[view] > best ? sums[view] : best;
            carried[view / SUMS_PER_WORD] |= (uint64_t)sums[view] << sum_shift(view);
        }
        part.estimates[board] = best;
        for (int word = 0; part.carried && word < pdb->carried_words; word++)
            part.carried[(size_t)word * stride + board] = carried[word];
    }
}

/* ---- From the parent: the moved tile's patterns, and only their lowest planes ---- */

INLINED void update(const Batch *batch, int words, size_t stride)
{
    uint64_t *all = batch->part.carried;
    for (size_t probe = 0, count = batch->count; probe < count; probe++) {
        const Pattern *pattern = batch->patterns[probe];
        uint64_t *carried = all + batch->board_of[probe];
        size_t step =
            (carried[words == 1 ? 0 : pattern->carried_word * stride] >> pattern->carried_shift &
             3) +
            4 * (size_t)low_bit(batch, probe);
        for (int word = 0; word < words; word++)
            carried[(size_t)word * stride] += pattern->steps[word][step];
    }
}

/* For each board, its greatest sum times MAX_VIEWS, plus the number of that view. */
INLINED void find_best(const Pdb *pdb, const psolve_block *part, size_t stride,
                       int32_t *restrict best)
{
    size_t count =
        (part->count + PSOLVE_BLOCK_PADDING - 1) / PSOLVE_BLOCK_PADDING * PSOLVE_BLOCK_PADDING;
    for (int view = 0; view < pdb->view_count; view++) {
        const uint64_t *restrict carried = part->carried + (size_t)(view / SUMS_PER_WORD) * stride;
        uint64_t shift = (uint64_t)sum_shift(view);
        for (size_t board = 0; board < count; board++) {
            int32_t own =
                (int32_t)((uint32_t)(carried[board] >> shift) % (1U << SUM_BITS)) * MAX_VIEWS +
                view;
            best[board] = view == 0 || own > best[board] ? own : best[board];
        }
    }
}

/* First each board's best view. If that rises, no other can pass it; and if it rises past the
 * limit, the others are of no use. That is so for about half of all boards. */
INLINED void score_from_parents(const psolve_puzzle *puzzle, const Pdb *pdb, Batch *batch,
                                psolve_limits limits, int words, Ranker *rank)
{
    const psolve_block part = batch->part;
    const Pattern *const *lists[BATCH_BOARDS];
    int32_t before[BATCH_BOARDS] = {0}, after[BATCH_BOARDS] = {0};
    find_best(pdb, &part, limits.stride, before);
    for (uint32_t board = 0; board < part.count; board++) {
        uint8_t moved = batch->boards[board][part.parent_blanks[board]];
        lists[board] = pdb->views[(uint32_t)before[board] % MAX_VIEWS].patterns_of[moved];
        batch->patterns[board] = lists[board][0];
        batch->board_of[board] = board;
    }
    batch->count = part.count;
    ask_for_all(puzzle, pdb, batch, rank, false);
    update(batch, words, limits.stride);

    bool is_lazy = limits.limits && pdb->most_patterns > 1;
    uint32_t wanted[BATCH_BOARDS];
    if (is_lazy)
        find_best(pdb, &part, limits.stride, after);
    for (size_t board = 0; board < part.count; board++)
        wanted[board] = !is_lazy || ((after[board] >> VIEW_BITS <= before[board] >> VIEW_BITS) |
                                     (after[board] >> VIEW_BITS <= limits.limits[board]));
    for (int step = 1; step < pdb->most_patterns; step++) {
        size_t count = 0;
        for (size_t i = 0, end = batch->count; i < end; i++) {
            uint32_t board = batch->board_of[count] = step == 1 ? (uint32_t)i : batch->board_of[i];
            count += wanted[board] & ((batch->patterns[count] = lists[board][step]) != NULL);
        }
        batch->count = count;
        ask_for_all(puzzle, pdb, batch, rank, false);
        update(batch, words, limits.stride);
    }
    find_best(pdb, &part, limits.stride, after);
    for (size_t board = 0; board < part.count; board++)
        part.estimates[board] = after[board] >> VIEW_BITS;
}

/* ---- The three forms ---- */

double pdb_estimate(const psolve_puzzle *puzzle, const psolve_tile *tiles, const void *self)
{
    Batch batch;
    int32_t estimate = 0;
    uint8_t blank = (uint8_t)psolve_blank(tiles);
    batch.part = (psolve_block){1, .blanks = &blank, .estimates = &estimate};
    for (int cell = 0; cell < puzzle->cells; cell++)
        batch.boards[0][cell] = (uint8_t)tiles[cell];
    probe_all(self, &batch);
    ask_for_all(puzzle, self, &batch, rank_portable, true);
    add_up(self, &batch, 0);
    return estimate;
}

INLINED void score(const psolve_puzzle *puzzle, const psolve_block *block, psolve_limits limits,
                   const Pdb *pdb, Unpacker *unpack, Ranker *rank)
{
    Batch batch;
    bool inherits = block->parent_blanks && block->carried;
    size_t most = inherits ? BATCH_BOARDS : BATCH_PROBES / (size_t)pdb->pattern_count & ~(size_t)1;
    size_t batches = (block->count + most - 1) / most;
    if (inherits && batches > 1) /* of like size, but each a whole number of vectors */
        most = (block->count / batches + PSOLVE_BLOCK_PADDING) / PSOLVE_BLOCK_PADDING *
               PSOLVE_BLOCK_PADDING;
    most = most < BATCH_BOARDS ? most : BATCH_BOARDS;
    for (size_t first = 0; first < block->count; first += most) {
        batch.part =
            (psolve_block){.count = block->count - first < most ? block->count - first : most,
                           .blanks = block->blanks + first,
                           .estimates = block->estimates + first,
                           .carried = block->carried ? block->carried + first : NULL,
                           .parent_blanks = inherits ? block->parent_blanks + first : NULL};
        unpack(puzzle, block, first, batch.part.count, &batch);
        psolve_limits own = {limits.limits ? limits.limits + first : NULL, limits.stride};
        if (inherits && pdb->carried_words == 1) {
            score_from_parents(puzzle, pdb, &batch, own, 1, rank);
        } else if (inherits) {
            score_from_parents(puzzle, pdb, &batch, own, pdb->carried_words, rank);
        } else {
            probe_all(pdb, &batch);
            ask_for_all(puzzle, pdb, &batch, rank, true);
            add_up(pdb, &batch, limits.stride);
        }
    }
}

static void score_limited_portable(const psolve_puzzle *puzzle, const psolve_block *block,
                                   psolve_limits limits, const void *self)
{
    score(puzzle, block, limits, self, unpack_portable, rank_portable);
}

#ifdef __x86_64__
PSOLVE_TARGET_AVX2 static void score_limited_avx2(const psolve_puzzle *puzzle,
                                                  const psolve_block *block, psolve_limits limits,
                                                  const void *self)
{
    score(puzzle, block, limits, self, unpack_avx2, rank_avx2);
}

TARGET_AVX512_BYTES static void score_limited_avx512(const psolve_puzzle *puzzle,
                                                     const psolve_block *block,
                                                     psolve_limits limits, const void *self)
{
    score(puzzle, block, limits, self, unpack_avx512, rank_avx512);
}
#endif

static void score_unlimited(const psolve_puzzle *puzzle, const psolve_block *block,
                            const void *self)
{
    ((const Pdb *)self)->scorer(puzzle, block, (psolve_limits){0}, self);
}

/* A value goes up or down by 1, and its new second bit says which. */
static void plan_steps(Pattern *pattern)
{
    for (uint64_t step = 0; step < 8 && pattern->carried_word < PSOLVE_MAX_CARRIED_WORDS; step++) {
        uint64_t old = step % 4, change = (old + 1) / 2 % 2 == step / 4 ? 1 : UINT64_MAX;
        pattern->steps[pattern->carried_word][step] = ((old + change) % 4 - old)
                                                      << pattern->carried_shift;
        for (int view = 0; view < MAX_VIEWS; view++)
            if (pattern->views >> view & 1)
                pattern->steps[view / SUMS_PER_WORD][step] += change << sum_shift(view);
    }
}

static void list_under_tiles(Pdb *pdb, const Pattern *pattern)
{
    for (View *view = pdb->views; view < pdb->views + pdb->view_count; view++) {
        for (int tile = 1; tile < MAX_CELLS; tile++) {
            if (!pattern->label[tile] || view->patterns_of[tile][0] == pattern)
                continue;
            int place = 1;
            while (view->patterns_of[tile][place])
                place++;
            view->patterns_of[tile][place] = pattern;
            pdb->most_patterns = place < pdb->most_patterns ? pdb->most_patterns : place + 1;
        }
    }
}

static void plan_carrying(Pdb *pdb)
{
    int last = pdb->view_count - 1, bits = last / SUMS_PER_WORD * 64 + sum_shift(last) + SUM_BITS;
    for (Pattern *pattern = pdb->patterns; pattern < pdb->patterns + pdb->pattern_count;
         pattern++, bits += 2) {
        pattern->directory = pattern->table->directory;
        pattern->low_plane = pattern->table->low_plane;
        pattern->block_bits = (uint32_t)pattern->table->words * 64;
        pattern->carried_word = (uint32_t)bits / 64;
        pattern->carried_shift = (uint32_t)bits % 64;
        plan_steps(pattern);
        list_under_tiles(pdb, pattern);
    }
    pdb->carried_words = (bits + 63) / 64;
}

void pdb_offer_blocks(psolve_setup *setup, Pdb *pdb)
{
    const psolve_blocks *blocks = psolve_setup_blocks(setup);
    plan_carrying(pdb);
    if (!blocks)
        return;
    int largest = 0;
    for (const Table *table = pdb->tables; table < pdb->tables + pdb->table_count; table++)
        largest = table->tiles > largest ? table->tiles : largest;
    for (int byte = 0; byte < 4; byte++)
        for (int set = 0; set < 256; set++)
            for (int bit = 7; bit >= 0; bit--)
                if (set >> bit & 1)
                    pdb->listed_cells[byte][set] =
                        pdb->listed_cells[byte][set] << 8 | (uint64_t)(8 * byte + bit + 1);
    pdb->scorer = score_limited_portable;
#ifdef __x86_64__
    if (blocks->isa >= PSOLVE_AVX2 && largest <= 8)
        pdb->scorer = blocks->isa >= PSOLVE_AVX512 && __builtin_cpu_supports("avx512vbmi") &&
                              __builtin_cpu_supports("avx512vbmi2")
                          ? score_limited_avx512
                          : score_limited_avx2;
#endif
    blocks->offer(setup, score_unlimited, pdb->carried_words == 1);
    if (pdb->carried_words <= PSOLVE_MAX_CARRIED_WORDS)
        blocks->offer_limited(setup, pdb->scorer, pdb->carried_words);
}
