/* OPEN for any priorities: an array kept as a heap, kept sorted, or sorted again when it is read.
 */
#ifndef SEARCH_TREE_PRIORITY_QUEUE_H
#define SEARCH_TREE_PRIORITY_QUEUE_H

#include "search/context.h"

typedef struct {
    double priority;
    uint64_t sequence; /* rises with every push */
    int depth;
    psolve_node node;
} OpenEntry;

/* Whether `a` leaves OPEN before `b`. Every kind of OPEN follows this one order. */
static inline bool entry_precedes(const OpenEntry *a, const OpenEntry *b,
                                  psolve_tie_break tie_break)
{
    if (a->priority < b->priority - 1e-9 || b->priority < a->priority - 1e-9)
        return a->priority < b->priority;
    if (tie_break == PSOLVE_DEEP && a->depth != b->depth)
        return a->depth > b->depth;
    return tie_break == PSOLVE_FIFO ? a->sequence < b->sequence : a->sequence > b->sequence;
}

typedef struct {
    OpenKind kind; /* OPEN_HEAP, OPEN_SORTED_LIST or OPEN_RESORT */
    psolve_tie_break tie_break;
    OpenEntry *entries; /* the two lists end with their best */
    size_t count, capacity;
    bool unsorted;
} PriorityQueue;

bool priority_queue_push(PriorityQueue *queue, Search *search, OpenEntry entry);

/* From a queue that is not empty. */
OpenEntry priority_queue_pop(PriorityQueue *queue);

#endif
