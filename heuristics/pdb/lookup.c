/* Looking boards up. Nearly every read misses the cache, so a batch of them is worked out and asked
 * for first, and read afterwards. */
#include "lookup.h"

#define INLINED static inline __attribute__((always_inline))

/* What is carried, for each view: its sum, and then the lowest plane's bit for each pattern. */
enum { SUM_BITS = 10 };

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
    for (size_t i = first; i < first + GROUP && i < batch->count; i++) {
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

INLINED void ask_for_entries(Batch *batch, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        __builtin_prefetch(batch->entries[i] =
                               entry_of(batch->patterns[i]->table->directory, batch->occupied[i]));
}

/* Turns each rank into a place in the table. */
INLINED void ask_for_values(Batch *batch, size_t first, size_t end, bool whole_values)
{
    const uint8_t *blanks = batch->part.blanks;
    for (size_t i = first; i < end; i++) {
        const Pattern *pattern = batch->patterns[i];
        const Table *table = pattern->table;
        uint64_t bit = batch->bits[i] +=
            block_of(batch->entries[i], pattern->table_cell[blanks[batch->board_of[i]]]) *
            table->words * 64;
        __builtin_prefetch(&table->low_plane[bit / 64]);
        if (whole_values)
            __builtin_prefetch(&table->high_planes[bit / 64 * HIGH_PLANES]);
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
        batch->patterns[i] = pdb->views->patterns;
        batch->board_of[i] = 0;
    }
    for (size_t first = 0; first < count + LAG; first += GROUP) {
        if (first < count) {
            rank(puzzle, pdb, batch, first);
            ask_for_entries(batch, first, first + GROUP < count ? first + GROUP : count);
        }
        if (first >= LAG)
            ask_for_values(batch, first - LAG,
                           first - LAG + GROUP < count ? first - LAG + GROUP : count, whole_values);
    }
}

INLINED unsigned parity_of(const Batch *batch, size_t probe, Cells dark_cells)
{
    return (unsigned)__builtin_parity(
        (batch->occupied[probe] ^ batch->patterns[probe]->table->home) & dark_cells);
}

INLINED unsigned low_bit(const Batch *batch, size_t probe)
{
    return batch->patterns[probe]->table->low_plane[batch->bits[probe] / 64] >>
               batch->bits[probe] % 64 &
           1;
}

INLINED unsigned value_of(const Batch *batch, size_t probe, Cells dark_cells)
{
    const uint64_t *planes =
        &batch->patterns[probe]->table->high_planes[batch->bits[probe] / 64 * HIGH_PLANES];
    unsigned value = parity_of(batch, probe, dark_cells) | low_bit(batch, probe) << 1;
    for (int plane = 0; plane < HIGH_PLANES; plane++)
        value |= (unsigned)(planes[plane] >> batch->bits[probe] % 64 & 1) << (plane + 2);
    return value;
}

/* ---- From scratch: every pattern of every view ---- */

INLINED void probe_all(const Pdb *pdb, Batch *batch)
{
    const psolve_block part = batch->part;
    const View *end = pdb->views + pdb->view_count;
    size_t probe = 0;
    for (size_t board = 0; board < part.count; board++) {
        for (const View *view = pdb->views; view < end; view++) {
            for (int i = 0; i < view->count; i++, probe++) {
                batch->patterns[probe] = &view->patterns[i];
                batch->board_of[probe] = (uint8_t)board;
            }
        }
    }
    batch->count = probe;
}

INLINED void add_up(const Pdb *pdb, const Batch *batch)
{
    const psolve_block part = batch->part;
    const View *end = pdb->views + pdb->view_count;
    size_t probe = 0;
    for (size_t board = 0; board < part.count; board++) {
        uint64_t best = 0, carried = 0;
        for (const View *view = pdb->views; view < end; view++) {
            uint64_t sum = 0, bits = 0;
            for (int i = 0; i < view->count; i++, probe++) {
                sum += value_of(batch, probe, pdb->dark_cells);
                bits |= (uint64_t)low_bit(batch, probe) << i;
            }
            best = sum > best ? sum : best;
            carried |= (bits << SUM_BITS | sum) << view->first_bit % 64;
        }
        part.estimates[board] = (int32_t)best;
        if (part.carried)
            part.carried[board] = carried;
    }
}

/* ---- From the parent: in each view the moved tile's pattern, and only its lowest plane ---- */

INLINED int32_t sum_at(uint64_t carried, int first_bit)
{
    return (int32_t)(carried >> first_bit & ((1 << SUM_BITS) - 1));
}

/* Each board's estimate starts as 0, and is raised to each new sum. */
INLINED void update(const Pdb *pdb, const Batch *batch)
{
    const psolve_block part = batch->part;
    Cells dark_cells = pdb->dark_cells;
    for (size_t probe = 0, count = batch->count; probe < count; probe++) {
        size_t board = batch->board_of[probe];
        uint64_t carried = part.carried[board];
        int place = batch->patterns[probe]->carried_bit,
            first_bit = batch->patterns[probe]->sum_bit;
        /* From an even value, a step up keeps the bit; from an odd one, it changes it. */
        uint64_t changed = (carried >> place & 1) ^ low_bit(batch, probe),
                 up = changed ^ parity_of(batch, probe, dark_cells);
        carried = part.carried[board] = (carried ^ changed << place) + ((2 * up - 1) << first_bit);
        int32_t sum = sum_at(carried, first_bit);
        part.estimates[board] = sum > part.estimates[board] ? sum : part.estimates[board];
    }
}

/* First each board's best view. If that rises, no other can pass it; and if it rises past the
 * limit, the others are of no use. That is so for about half of all boards. */
INLINED void score_from_parents(const psolve_puzzle *puzzle, const Pdb *pdb, Batch *batch,
                                const int32_t *limits, Ranker *rank)
{
    const psolve_block part = batch->part;
    uint8_t moved[BATCH_BOARDS], best_view[BATCH_BOARDS];
    int32_t enough[BATCH_BOARDS];
    int view_count = pdb->view_count;
    size_t board_count = part.count;
    for (size_t board = 0; board < board_count; board++) {
        int32_t best = sum_at(part.carried[board], 0) * MAX_VIEWS;
        for (int view = 1; view < view_count; view++) {
            int32_t other =
                sum_at(part.carried[board], pdb->views[view].first_bit) * MAX_VIEWS + view;
            best = other > best ? other : best;
        }
        best_view[board] = (uint8_t)(best & (MAX_VIEWS - 1));
        enough[board] = !limits                            ? INT32_MAX
                        : limits[board] > best / MAX_VIEWS ? limits[board]
                                                           : best / MAX_VIEWS;
        moved[board] = batch->boards[board][part.parent_blanks[board]];
        batch->patterns[board] = pdb->views[best_view[board]].pattern_of[moved[board]];
        batch->board_of[board] = (uint8_t)board;
        part.estimates[board] = 0;
    }
    batch->count = part.count;
    ask_for_all(puzzle, pdb, batch, rank, false);
    update(pdb, batch);

    for (int step = 1; step < view_count; step++) {
        size_t count = 0;
        for (size_t board = 0; board < board_count; board++) {
            int view = best_view[board] + step;
            batch->patterns[count] =
                pdb->views[view - (view < view_count ? 0 : view_count)].pattern_of[moved[board]];
            batch->board_of[count] = (uint8_t)board;
            count += part.estimates[board] <= enough[board];
        }
        batch->count = count;
        ask_for_all(puzzle, pdb, batch, rank, false);
        update(pdb, batch);
    }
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
    add_up(self, &batch);
    return estimate;
}

INLINED void score(const psolve_puzzle *puzzle, const psolve_block *block, const int32_t *limits,
                   const Pdb *pdb, Unpacker *unpack, Ranker *rank)
{
    Batch batch;
    bool inherits = block->parent_blanks && block->carried;
    size_t most = inherits ? BATCH_BOARDS : pdb->boards_per_batch;
    size_t batches = (block->count + most - 1) / most;
    for (size_t first = 0; batches > 0; batches--, first += batch.part.count) {
        batch.part =
            (psolve_block){.count = (block->count - first) / batches,
                           .blanks = block->blanks + first,
                           .estimates = block->estimates + first,
                           .carried = block->carried ? block->carried + first : NULL,
                           .parent_blanks = inherits ? block->parent_blanks + first : NULL};
        unpack(puzzle, block, first, batch.part.count, &batch);
        if (inherits) {
            score_from_parents(puzzle, pdb, &batch, limits ? limits + first : NULL, rank);
        } else {
            probe_all(pdb, &batch);
            ask_for_all(puzzle, pdb, &batch, rank, true);
            add_up(pdb, &batch);
        }
    }
}

static void score_limited_portable(const psolve_puzzle *puzzle, const psolve_block *block,
                                   const int32_t *limits, const void *self)
{
    score(puzzle, block, limits, self, unpack_portable, rank_portable);
}

#ifdef __x86_64__
PSOLVE_TARGET_AVX2 static void score_limited_avx2(const psolve_puzzle *puzzle,
                                                  const psolve_block *block, const int32_t *limits,
                                                  const void *self)
{
    score(puzzle, block, limits, self, unpack_avx2, rank_avx2);
}
#endif

static void score_unlimited(const psolve_puzzle *puzzle, const psolve_block *block,
                            const void *self)
{
    ((const Pdb *)self)->scorer(puzzle, block, NULL, self);
}

void pdb_offer_blocks(psolve_setup *setup, Pdb *pdb)
{
    const psolve_blocks *blocks = psolve_setup_blocks(setup);
    if (!blocks)
        return;
    int bits = 0, patterns = 0, largest = 0;
    for (View *view = pdb->views; view < pdb->views + pdb->view_count; view++) {
        view->first_bit = bits;
        bits += SUM_BITS;
        for (Pattern *pattern = view->patterns; pattern < view->patterns + view->count;
             pattern++, patterns++) {
            pattern->sum_bit = (uint8_t)view->first_bit;
            pattern->carried_bit = (uint8_t)bits++;
            largest = pattern->table->tiles > largest ? pattern->table->tiles : largest;
        }
    }
    pdb->boards_per_batch =
        patterns > BATCH_PROBES / BATCH_BOARDS ? (size_t)(BATCH_PROBES / patterns) : BATCH_BOARDS;
    for (int byte = 0; byte < 4; byte++)
        for (int set = 0; set < 256; set++)
            for (int bit = 7; bit >= 0; bit--)
                if (set >> bit & 1)
                    pdb->listed_cells[byte][set] =
                        pdb->listed_cells[byte][set] << 8 | (uint64_t)(8 * byte + bit + 1);
    pdb->scorer = score_limited_portable;
#ifdef __x86_64__
    if (blocks->isa >= PSOLVE_AVX2 && largest <= 8)
        pdb->scorer = score_limited_avx2;
#endif
    blocks->offer(setup, score_unlimited, bits <= 64);
    blocks->offer_limited(setup, pdb->scorer);
}
