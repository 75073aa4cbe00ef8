/* A batch of lookups, on its way. */
#ifndef PDB_LOOKUP_H
#define PDB_LOOKUP_H

#include "pdb.h"

enum { BATCH_BOARDS = 256, BATCH_PROBES = 1024, GROUP = 8 };

typedef struct {
    _Alignas(32) uint8_t boards[BATCH_BOARDS][32]; /* a byte for each cell */
    psolve_block part;                             /* the rest of what the block has for them */

    /* Each probe is one pattern on one board. They are worked on in whole groups. */
    size_t count;
    const Pattern *patterns[BATCH_PROBES + GROUP];
    uint32_t board_of[BATCH_PROBES + GROUP];

    Cells occupied[BATCH_PROBES + GROUP];
    const DirectoryEntry *entries[BATCH_PROBES + GROUP];
    /* First the rank of its order, and later its place in a plane. */
    uint64_t bits[BATCH_PROBES + GROUP];
} Batch;

/* Writes some of a block's boards into the batch. */
typedef void Unpacker(const psolve_puzzle *puzzle, const psolve_block *block, size_t first,
                      size_t count, Batch *batch);

/* Works out `occupied` and the rank for the group of probes from `first` on. */
typedef void Ranker(const psolve_puzzle *puzzle, const Pdb *pdb, Batch *batch, size_t first);

/* vectors.c, for patterns of up to 8 tiles. */
Unpacker unpack_avx2, unpack_avx512;
Ranker rank_avx2, rank_avx512;

/* Not every processor with AVX-512 has its byte shuffles. */
#define TARGET_AVX512_BYTES \
    __attribute__((         \
        target("avx2,bmi,bmi2,popcnt,avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi,avx512vbmi2")))

#endif
