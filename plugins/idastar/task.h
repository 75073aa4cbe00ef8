/* A task asks about the subtrees under some roots. Checkpoints store tasks and tallies as they
 * are, so their layout is fixed. */
#ifndef IDASTAR_TASK_H
#define IDASTAR_TASK_H

#include "idastar.h"

typedef struct {
    int64_t bound;
    uint64_t node_budget;
    int32_t stride, root_count;
    psolve_move paths[]; /* `stride` bytes for each root: its moves, and PSOLVE_NO_MOVE */
} Task;

typedef struct {
    bool finished; /* false if there is a goal among them, or more nodes than the budget */
    bool walked;   /* in the order of a plain pass, and no faster */
    psolve_counts counts;
    Pass pass;
} Tally;

_Static_assert(offsetof(Task, node_budget) == 8 && offsetof(Task, stride) == 16 &&
                   offsetof(Task, root_count) == 20 && offsetof(Task, paths) == 24 &&
                   sizeof(Task) == 24,
               "checkpoints know a task by these bytes");
_Static_assert(offsetof(Tally, counts) == 8 && offsetof(Tally, pass.bound) == 24 &&
                   offsetof(Tally, pass.next_bound) == 32 && offsetof(Tally, pass.cut_off) == 40 &&
                   sizeof(Tally) == 48,
               "checkpoints store this layout");

#endif
