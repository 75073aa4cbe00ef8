/* Counting all the boards at each distance from a goal, with two bits for each arrangement. */
#ifndef PUZZLE_CENSUS_H
#define PUZZLE_CENSUS_H

#include "puzzle/board.h"

typedef struct {
    Board goal;
    int threads;
    size_t memory_limit;
    void (*take_layer)(int distance, uint64_t boards, void *context); /* nearest first */
    void (*take_farthest)(Board board, void *context);                /* after all the layers */
    void *context;
} Census;

/* Fails at once if it would not fit in memory. */
bool census_take(const Census *census, Error *error);

#endif
