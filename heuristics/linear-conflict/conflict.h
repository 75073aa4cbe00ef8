/* What the forms of the linear-conflict heuristic share. */
#ifndef CONFLICT_H
#define CONFLICT_H

#include <psolve/block.h>

/* The block form serves lines of up to 5 cells. A line's key has a digit in base 6 for each cell:
 * 0 for a tile that belongs elsewhere, else 1 plus its place in the line at the goal. */
enum { MAX_LINE = 5, LINE_KEYS = 6 * 6 * 6 * 6 * 6 };

typedef struct {
    uint8_t distance[25][32]; /* by cell and tile */
    uint16_t row_key[25][32],
        column_key[25][32]; /* what the tile adds to the keys of that cell's lines */
    uint8_t penalty[LINE_KEYS];
} Tables;

/* The moves that a line's tiles need beyond their Manhattan distance, given the places in the line
 * where they belong, in the order in which they stand. */
int line_penalty(const uint8_t *homes, int count);

/* The estimate for a puzzle with costs. */
double conflict_estimate_cost(const psolve_puzzle *puzzle, const psolve_tile *tiles);

/* Offers the host the block form, if it and the puzzle allow one. */
void conflict_offer_blocks(psolve_setup *setup, Tables *tables);

#endif
