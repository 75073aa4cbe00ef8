/* Looking boards up. Nearly every read misses the cache, so a batch of them is worked out and asked
 * for first, and read afterwards. */
#include "pdb.h"

#define INLINED static inline __attribute__((always_inline))

/* What is carried, for each view: its sum, and then the lowest plane's bit for each pattern. */
enum { SUM_BITS = 10, BATCH = 96 };

/* One pattern's entry for one board, on its way. */
typedef struct {
    const Table *table;
    const Shelf *shelf;
    size_t bit; /* its rank, and after `locate` its place in a plane */
    uint8_t blank, parity;
} Probe;

/* `cell_of` is by tile. */
INLINED void aim(Probe *probe, const Pdb *pdb, const Pattern *pattern, const uint8_t *cell_of)
{
    const Table *table = pattern->table;
    Cells occupied = pattern->cell_bit[cell_of[pattern->tiles[0]]];
    uint32_t rank = 0;
#pragma GCC unroll 8
    for (int i = 1; i < MAX_TILES; i++) {
        if (i >= table->tiles)
            break;
        Cells cell = pattern->cell_bit[cell_of[pattern->tiles[i]]];
        rank = rank_with(rank, i, occupied, cell);
        occupied |= cell;
    }
    *probe = (Probe){table, shelf_of(table->directory, occupied), rank, (uint8_t)__builtin_ctz(pattern->cell_bit[cell_of[0]]),
                     (uint8_t)(__builtin_popcount((occupied ^ table->home) & pdb->dark_cells) & 1)};
    __builtin_prefetch(probe->shelf);
}

INLINED void locate(Probe *probe, bool whole_value)
{
    const Table *table = probe->table;
    probe->bit += block_of(probe->shelf, probe->blank) * table->words * 64;
    __builtin_prefetch(&table->low_plane[probe->bit / 64]);
    if (whole_value)
        __builtin_prefetch(&table->high_planes[probe->bit / 64 * HIGH_PLANES]);
}

INLINED unsigned low_bit(const Probe *probe)
{
    return probe->table->low_plane[probe->bit / 64] >> probe->bit % 64 & 1;
}

INLINED unsigned value_of(const Probe *probe)
{
    const uint64_t *planes = &probe->table->high_planes[probe->bit / 64 * HIGH_PLANES];
    unsigned value = probe->parity | low_bit(probe) << 1;
    for (int plane = 0; plane < HIGH_PLANES; plane++)
        value |= (unsigned)(planes[plane] >> probe->bit % 64 & 1) << (plane + 2);
    return value;
}

/* Reads every pattern of every view. */
INLINED int from_scratch(const Pdb *pdb, const uint8_t *cell_of, uint64_t *carried)
{
    Probe probes[MAX_VIEWS * MAX_CELLS], *end = probes;
    for (const View *view = pdb->views; view < pdb->views + pdb->view_count; view++)
        for (int i = 0; i < view->count; i++)
            aim(end++, pdb, &view->patterns[i], cell_of);
    for (Probe *probe = probes; probe < end; probe++)
        locate(probe, true);

    unsigned best = 0;
    const View *view = pdb->views;
    for (const Probe *probe = probes; probe < end; view++) {
        unsigned sum = 0;
        uint64_t bits = 0;
        for (int i = 0; i < view->count && probe < end; i++, probe++) {
            sum += value_of(probe);
            bits |= (uint64_t)low_bit(probe) << i;
        }
        best = sum > best ? sum : best;
        if (carried)
            *carried = (view == pdb->views ? 0 : *carried) | (bits << SUM_BITS | sum) << view->first_bit;
    }
    return (int)best;
}

double pdb_estimate(const psolve_puzzle *puzzle, const psolve_tile *tiles, const void *self)
{
    uint8_t cell_of[32] = {0};
    for (int cell = 0; cell < puzzle->cells; cell++)
        cell_of[tiles[cell]] = (uint8_t)cell;
    return from_scratch(self, cell_of, NULL);
}

/* Cells past the board read as blanks, so the true blank is written last. */
INLINED void invert(bool wide, const psolve_block *block, size_t index, uint8_t cell_of[32])
{
    uint64_t low = block->words[0][index];
    if (wide) {
        uint64_t high = block->words[1][index], middle = low >> 60 | high << 4;
#pragma GCC unroll 12
        for (int cell = 0; cell < 12; cell++) {
            cell_of[low >> 5 * cell & 31] = (uint8_t)cell;
            cell_of[middle >> 5 * cell & 31] = (uint8_t)(cell + 12);
        }
        cell_of[high >> 56 & 31] = 24;
    } else {
#pragma GCC unroll 16
        for (int cell = 0; cell < 16; cell++)
            cell_of[low >> 4 * cell & 15] = (uint8_t)cell;
    }
    cell_of[0] = block->blanks[index];
}

/* Reads, in each view, only the pattern of the tile that moved, and only its lowest plane. */
INLINED void from_parents(const psolve_puzzle *puzzle, const Pdb *pdb, const psolve_block *block, size_t first, size_t count)
{
    Probe probes[4 * BATCH];
    uint8_t cell_of[BATCH][32], moved[BATCH];
    size_t views = (size_t)pdb->view_count;
    for (size_t i = 0; i < count; i++) {
        invert(puzzle->cells > 16, block, first + i, cell_of[i]);
        moved[i] = (uint8_t)psolve_packed_tile(puzzle, psolve_block_board(puzzle, block, first + i), block->parent_blanks[first + i]);
    }
    for (size_t v = 0; v < views; v++)
        for (size_t i = 0; i < count; i++)
            aim(&probes[v * count + i], pdb, &pdb->views[v].patterns[pdb->views[v].pattern_of[moved[i]]], cell_of[i]);
    for (size_t i = 0; i < views * count; i++)
        locate(&probes[i], false);

    for (size_t v = 0; v < views; v++) {
        const View *view = &pdb->views[v];
        for (size_t i = 0; i < count; i++) {
            const Probe *probe = &probes[v * count + i];
            uint64_t carried = block->carried[first + i];
            int place = view->first_bit + SUM_BITS + view->pattern_of[moved[i]];
            /* From an even value, a step up keeps the bit; from an odd one, it changes it. */
            uint64_t changed = (carried >> place & 1) ^ low_bit(probe), up = changed ^ probe->parity;
            carried = (carried ^ changed << place) + ((2 * up - 1) << view->first_bit);
            int32_t sum = (int32_t)(carried >> view->first_bit & ((1 << SUM_BITS) - 1));
            block->carried[first + i] = carried;
            block->estimates[first + i] = v == 0 || sum > block->estimates[first + i] ? sum : block->estimates[first + i];
        }
    }
}

INLINED void score(const psolve_puzzle *puzzle, const psolve_block *shared, const Pdb *pdb)
{
    const psolve_block block = *shared; /* a copy, which stores cannot alias */
    for (size_t first = 0; block.parent_blanks && first < block.count; first += BATCH)
        from_parents(puzzle, pdb, &block, first, block.count - first < BATCH ? block.count - first : BATCH);
    for (size_t i = 0; !block.parent_blanks && i < block.count; i++) {
        uint8_t cell_of[32] = {0};
        invert(puzzle->cells > 16, &block, i, cell_of);
        block.estimates[i] = from_scratch(pdb, cell_of, block.carried ? &block.carried[i] : NULL);
    }
}

static void score_portable(const psolve_puzzle *puzzle, const psolve_block *block, const void *self)
{
    score(puzzle, block, self);
}

#ifdef __x86_64__
/* The same code, with instructions that count and shift bits. */
PSOLVE_TARGET_AVX2 static void score_avx2(const psolve_puzzle *puzzle, const psolve_block *block, const void *self)
{
    score(puzzle, block, self);
}
#endif

void pdb_offer_blocks(psolve_setup *setup, Pdb *pdb)
{
    const psolve_blocks *blocks = psolve_setup_blocks(setup);
    if (!blocks)
        return;
    int bits = 0;
    for (View *view = pdb->views; view < pdb->views + pdb->view_count; view++) {
        view->first_bit = bits;
        bits += SUM_BITS + view->count;
    }
    psolve_scorer *scorer = score_portable;
#ifdef __x86_64__
    scorer = blocks->isa >= PSOLVE_AVX2 ? score_avx2 : scorer;
#endif
    blocks->offer(setup, scorer, bits <= 64 && pdb->view_count <= 4);
}
