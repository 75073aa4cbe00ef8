/* A batch of lookups, on its way. */
#ifndef PDB_LOOKUP_H
#define PDB_LOOKUP_H

#include "pdb.h"

enum { BATCH_BOARDS = 32, BATCH_PROBES = MAX_VIEWS * MAX_CELLS };

typedef struct {
    _Alignas(32) uint8_t boards[BATCH_BOARDS][32]; /* a byte for each cell */
    psolve_block part;                             /* the rest of what the block has for them */

    /* Each probe is one pattern on one board. There is room to round the count up to a multiple
     * of 4. */
    size_t count;
    const Pattern *patterns[BATCH_PROBES];
    uint8_t board_of[BATCH_PROBES];

    Cells occupied[BATCH_PROBES];
    const DirectoryEntry *entries[BATCH_PROBES];
    uint64_t bits[BATCH_PROBES]; /* first the rank of its order, and later its place in a plane */
} Batch;

/* Writes some of a block's boards into the batch. */
typedef void Unpacker(const psolve_puzzle *puzzle, const psolve_block *block, size_t first,
                      size_t count, Batch *batch);

/* Works out `occupied` and the rank for each probe. */
typedef void Aimer(const psolve_puzzle *puzzle, Batch *batch);

/* avx2.c, for patterns of up to 8 tiles. */
Unpacker unpack_avx2;
Aimer aim_avx2;

#endif
