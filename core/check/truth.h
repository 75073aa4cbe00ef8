/* Boards whose true distances are known, to hold a heuristic against. */
#ifndef CHECK_TRUTH_H
#define CHECK_TRUTH_H

#include "check/checker.h"

enum { UNKNOWN_DISTANCE = INT32_MAX };

typedef struct Truth {
    Board goal;
    size_t count, capacity;
    psolve_tile *tiles;
    int32_t *distances; /* the first boards are whole layers, nearest first; the rest a sample */
} Truth;

static inline Board truth_board(const Truth *truth, size_t index)
{
    return (Board){truth->goal.size, truth->tiles + index * (size_t)size_cells(truth->goal.size)};
}

/* Fills in the checker's truths, one for each puzzle, unless it has them. */
bool truths_prepare(Checker *checker, Error *error);

#endif
