/* Moving the blank and single tiles about, and noting the moves. */
#ifndef ROWS_MOVER_H
#define ROWS_MOVER_H

#include <psolve/strategy.h>

/* The best way found for the blank to a cell. */
typedef struct {
    uint32_t route; /* the number of the route that this is for */
    int16_t length;
    int16_t harm;     /* how much farther from home it leaves the tiles that it pushes aside */
    psolve_move move; /* the last */
} Way;

typedef struct {
    psolve_search *search;
    psolve_tile tiles[PSOLVE_MAX_CELLS];
    uint16_t cell_of[PSOLVE_MAX_CELLS]; /* by tile */
    bool fixed[PSOLVE_MAX_CELLS];       /* by cell: its tile is not to be moved */
    psolve_move *moves;
    size_t length, capacity;

    uint32_t route;
    Way ways[PSOLVE_MAX_CELLS];
    uint16_t queue[PSOLVE_MAX_CELLS];
} Mover;

/* With the start board. NULL if the search has stopped. */
Mover *mover_new(psolve_search *search);

/* Moves the blank one cell. Each move counts as one node expanded and one generated. */
void mover_move(Mover *mover, psolve_move move);

/* Takes the blank to the nearer of two cells, which may be the same, without moving `tile` or a
 * fixed one. There must be a way that strays at most one cell from the rectangle that they span. */
void mover_route(Mover *mover, int first, int second, psolve_tile tile);

/* Moves the tile one cell nearer to `target`, past no fixed one. */
void mover_advance_tile(Mover *mover, psolve_tile tile, int target);

#endif
