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

static void aim_portable(const psolve_puzzle *puzzle, Batch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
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

INLINED void ask_for_entries(Batch *batch)
{
    for (size_t i = 0, count = batch->count; i < count; i++)
        __builtin_prefetch(batch->entries[i] =
                               entry_of(batch->patterns[i]->table->directory, batch->occupied[i]));
}

/* Turns each rank into a place in the table. */
INLINED void ask_for_values(Batch *batch, bool whole_values)
{
    const uint8_t *blanks = batch->part.blanks;
    for (size_t i = 0, count = batch->count; i < count; i++) {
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

INLINED void probe_moved(const Pdb *pdb, Batch *batch)
{
    const psolve_block part = batch->part;
    const View *end = pdb->views + pdb->view_count;
    size_t probe = 0;
    for (const View *view = pdb->views; view < end; view++) {
        for (size_t board = 0; board < part.count; board++, probe++) {
            batch->patterns[probe] =
                view->pattern_of[batch->boards[board][part.parent_blanks[board]]];
            batch->board_of[probe] = (uint8_t)board;
        }
    }
    batch->count = probe;
}

INLINED void update(const Pdb *pdb, const Batch *batch)
{
    const psolve_block part = batch->part;
    const View *end = pdb->views + pdb->view_count;
    size_t probe = 0;
    Cells dark_cells = pdb->dark_cells;
    for (const View *view = pdb->views; view < end; view++) {
        int first_bit = view->first_bit;
        for (size_t board = 0; board < part.count; board++, probe++) {
            uint64_t carried = part.carried[board];
            int place = batch->patterns[probe]->carried_bit;
            /* From an even value, a step up keeps the bit; from an odd one, it changes it. */
            uint64_t changed = (carried >> place & 1) ^ low_bit(batch, probe),
                     up = changed ^ parity_of(batch, probe, dark_cells);
            carried = part.carried[board] =
                (carried ^ changed << place) + ((2 * up - 1) << first_bit);
            int32_t sum = (int32_t)(carried >> first_bit & ((1 << SUM_BITS) - 1));
            int32_t best = view == pdb->views ? 0 : part.estimates[board];
            part.estimates[board] = sum > best ? sum : best;
        }
    }
}

/* ---- The two forms ---- */

double pdb_estimate(const psolve_puzzle *puzzle, const psolve_tile *tiles, const void *self)
{
    Batch batch;
    int32_t estimate = 0;
    uint8_t blank = (uint8_t)psolve_blank(tiles);
    batch.part = (psolve_block){1, .blanks = &blank, .estimates = &estimate};
    for (int cell = 0; cell < puzzle->cells; cell++)
        batch.boards[0][cell] = (uint8_t)tiles[cell];
    probe_all(self, &batch);
    aim_portable(puzzle, &batch);
    ask_for_entries(&batch);
    ask_for_values(&batch, true);
    add_up(self, &batch);
    return estimate;
}

/* Three batches are under way at once, so that each one's memory arrives during the others' work.
 */
INLINED void score(const psolve_puzzle *puzzle, const psolve_block *block, const Pdb *pdb,
                   Unpacker *unpack, Aimer *aim)
{
    Batch batches[3];
    bool inherits = block->parent_blanks && block->carried;
    size_t most = inherits ? BATCH_BOARDS : pdb->boards_per_batch,
           count = (block->count + most - 1) / most;
    for (size_t turn = 0, first = 0; turn < count + 2; turn++, first += most) {
        if (turn < count) {
            Batch *batch = &batches[turn % 3];
            batch->part =
                (psolve_block){.count = block->count - first < most ? block->count - first : most,
                               .blanks = block->blanks + first,
                               .estimates = block->estimates + first,
                               .carried = block->carried ? block->carried + first : NULL,
                               .parent_blanks = inherits ? block->parent_blanks + first : NULL};
            unpack(puzzle, block, first, batch->part.count, batch);
            if (inherits)
                probe_moved(pdb, batch);
            else
                probe_all(pdb, batch);
            aim(puzzle, batch);
            ask_for_entries(batch);
        }
        if (turn >= 2 && inherits)
            update(pdb, &batches[(turn - 2) % 3]);
        else if (turn >= 2)
            add_up(pdb, &batches[(turn - 2) % 3]);
        if (turn >= 1 && turn <= count)
            ask_for_values(&batches[(turn - 1) % 3], !inherits);
    }
}

static void score_portable(const psolve_puzzle *puzzle, const psolve_block *block, const void *self)
{
    score(puzzle, block, self, unpack_portable, aim_portable);
}

#ifdef __x86_64__
PSOLVE_TARGET_AVX2 static void score_avx2(const psolve_puzzle *puzzle, const psolve_block *block,
                                          const void *self)
{
    score(puzzle, block, self, unpack_avx2, aim_avx2);
}
#endif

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
            pattern->carried_bit = bits++;
            largest = pattern->table->tiles > largest ? pattern->table->tiles : largest;
        }
    }
    pdb->boards_per_batch =
        patterns > BATCH_PROBES / BATCH_BOARDS ? (size_t)(BATCH_PROBES / patterns) : BATCH_BOARDS;
    psolve_scorer *scorer = score_portable;
#ifdef __x86_64__
    scorer = blocks->isa >= PSOLVE_AVX2 && largest <= 8 ? score_avx2 : scorer;
#endif
    blocks->offer(setup, scorer, bits <= 64);
}
