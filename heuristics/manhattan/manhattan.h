/* Tables that the block forms of the Manhattan distance share. */
#ifndef MANHATTAN_H
#define MANHATTAN_H

#include <psolve/block.h>

typedef struct {
    uint8_t cost[25][32]; /* cost[cell][tile]: that tile's way home from that cell */

    /* Up to 16 cells, where byte b of a packed board holds the cells 2b and 2b + 1. */
    uint8_t pair_cost[8][256];
    uint8_t half_cost[2][8][16];           /* [odd][b][tile]: cost[2b + odd][tile] */
    uint8_t home_row[16], home_column[16]; /* by tile */
    uint64_t rows[2], columns[2];          /* of the even and the odd cells, a byte each */
    uint8_t blank_cost[16];                /* by cell: what the blank would add as a tile */
} Manhattan;

/* Fills the tables and offers the host the fastest block form that it allows. */
void manhattan_offer_blocks(psolve_setup *setup, Manhattan *manhattan);

psolve_scorer manhattan_score_avx2, manhattan_score_avx512;

#endif
