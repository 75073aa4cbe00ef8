/* The learned guide, for a square board whose blank belongs in or near cell 0. Its score is a sum
 * of weights that are looked up: for each tile and its cell, for the tiles in each two neighbouring
 * cells, and for the cells of each two tiles that are neighbours in the goal. bench/fit/learn.c
 * learns them.
 *
 * A board here is the tile in each cell and then the cell of each tile, a byte each. */
#ifndef TABLES_H
#define TABLES_H

#include "rating.h"

#include <stddef.h>

enum { LEAST_TABLED_SIDE = 5, MOST_TABLED_SIDE = 8, MOST_TABLED_CELLS = 64 };

/* A board that scores this much more is e times less likely to be on the beam's solution. */
enum { TABLE_UNIT = 128 };

/* The two halves of a board, and the two ways in which items of a half are neighbours. */
enum { TILES, CELLS };
enum { ALONG_ROW, ALONG_COLUMN };

/* A neighbouring place: which byte of a board it is, and where the pair's weights begin. */
typedef struct {
    int byte, entry;
} Link;

/* By axis. Past an edge of the board, the neighbour is round the other side. */
typedef struct {
    Link before[2], after[2];
} Links;

typedef struct {
    int side, cells;
    /* Those for the blank, for an item beside itself, and for neighbours across the board's edge
     * are 0, so no lookup needs a test. The goal scores 0 if its blank is in cell 0. */
    const int16_t *weights;
    uint32_t hashes[MOST_TABLED_CELLS]; /* by tile */
    Links links[2][MOST_TABLED_CELLS];  /* by half and place */
    uint8_t names[MOST_TABLED_CELLS];   /* of the tiles, by their cells in the goal */
    int32_t goal_score;
} Tables;

/* The weights for that side, or NULL if there are none. */
const int16_t *learned_weights(int side);

/* Where the weight is for items `first` at `place` of a half, and `second` at its next place. */
static inline int pair_entry(int cells, int half, int axis, int place, int first, int second)
{
    return (((2 * half + axis) * cells + place) * cells + first) * cells + second;
}

static inline int single_entry(int cells, int cell, int tile)
{
    return (4 * cells * cells + cell) * cells + tile;
}

static inline size_t weight_count(int cells)
{
    return (size_t)single_entry(cells, cells, 0);
}

/* If the blank's home is not cell 0, the tiles are named as if it had gone on to there. The weights
 * then lead to a board a few moves past the goal, and a beam meets the goal on its way. */
Tables tables_of(int side, const int16_t *weights, int blank_home);

void tables_write(const Tables *tables, const uint16_t *homes, uint8_t *board);

/* The byte for the blank's own cell, on which no weight depends, is left as it was. */
static inline void tables_slide(const Tables *tables, uint8_t *board, uint8_t tile, int from,
                                int to)
{
    board[tables->cells + tile] = (uint8_t)to;
    board[to] = tile;
    board[from] = 0;
}

/* Lists the ENTRIES_PER_CELL * cells weights that make up a board's score. */
enum { ENTRIES_PER_CELL = 5 };
void tables_list(const Tables *tables, const uint8_t *board, int *entries);

/* From scratch. */
int32_t tables_score(const Tables *tables, const uint8_t *board);

/* As guide_rate, for boards that are `stride` bytes apart. The tile in the cell `from` goes to the
 * blank's, `to`. */
void tables_rate(const Tables *tables, const uint8_t *boards, size_t stride, size_t count, int from,
                 int to, const Rating *parents, Rating *restrict children);

#endif
