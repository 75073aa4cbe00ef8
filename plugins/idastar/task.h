/* A task asks about the subtrees under some roots, all of one depth. */
#ifndef IDASTAR_TASK_H
#define IDASTAR_TASK_H

#include "idastar.h"

typedef struct {
    int64_t bound;
    uint64_t node_budget;
    int32_t depth, root_count;
    psolve_move paths[]; /* `depth` moves for each root */
} Task;

typedef struct {
    bool finished; /* false if there is a goal among them, or more nodes than the budget */
    psolve_counts counts;
    Pass pass;
} Tally;

#endif
