/* The boards at each exact distance from a goal, one layer after another. */
#ifndef PUZZLE_LAYERS_H
#define PUZZLE_LAYERS_H

#include "base/account.h"
#include "puzzle/board.h"
#include "puzzle/encoding.h"

typedef struct {
    uint64_t *states;
    size_t count;
} Layer;

typedef struct {
    psolve_puzzle *puzzle;
    Encoding encoding;
    Budget budget;
    Account account;
    int depth;
    Layer previous, current; /* each in an order that is the same on every machine */
} Layers;

/* Starts at depth 0, the goal itself. Whatever they return, end with layers_close. */
bool layers_open(Layers *layers, Board goal, size_t memory_limit, Error *error);

/* Goes on to that depth, or to the empty layer past the deepest. Fails as soon as it is plain that
 * the layer will not fit. */
bool layers_advance(Layers *layers, int depth, Place place, Error *error);

void layers_board(const Layers *layers, size_t index, psolve_tile *tiles);
void layers_close(Layers *layers);

#endif
