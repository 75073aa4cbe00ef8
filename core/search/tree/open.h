/* OPEN: a queue, a stack or a priority queue of node handles. */
#ifndef SEARCH_TREE_OPEN_H
#define SEARCH_TREE_OPEN_H

#include "search/tree/buckets.h"
#include "search/tree/priority_queue.h"

typedef struct {
    Search *search;
    enum {
        AS_DEQUE,
        AS_BUCKETS,
        AS_PRIORITY_QUEUE
    } form;                     /* buckets give way to a heap if they must */
    psolve_tie_break tie_break; /* a queue is fifo, and a stack lifo */
    double scale;               /* a bucket's key is its priority times this */
    uint64_t count, pushes;
    Deque deque;
    Buckets buckets;
    PriorityQueue queue;
} Open;

void open_init(Open *open, Search *search, const Nodes *nodes, psolve_order order);

/* For a priority or depth that does not fit the buckets. */
bool open_leave_buckets(Open *open, double priority);

/* False if the search has stopped. */
static inline bool open_push(Open *open, psolve_node node, int depth, double priority)
{
    bool pushed;
    if (open->form == AS_BUCKETS) {
        double scaled = priority * open->scale + 0.5;
        int key = scaled > 0 && scaled < BUCKET_KEYS ? (int)scaled : 0;
        int level = open->tie_break == PSOLVE_DEEP ? depth : 0;
        if (key == priority * open->scale || key / open->scale == priority) {
            if (level < BUCKET_DEPTHS) {
                pushed = buckets_push(&open->buckets, open->search, key, level, node);
                open->count += pushed;
                return pushed;
            }
        }
        if (!open_leave_buckets(open, priority))
            return false;
    }
    if (open->form == AS_DEQUE)
        pushed = deque_push(&open->deque, open->search, node);
    else
        pushed = priority_queue_push(&open->queue, open->search,
                                     (OpenEntry){priority, ++open->pushes, depth, node});
    open->count += pushed;
    return pushed;
}

/* From an OPEN that is not empty. */
static inline OpenEntry open_pop(Open *open, Upcoming *upcoming)
{
    bool oldest = open->tie_break == PSOLVE_FIFO;
    open->count--;
    if (open->form == AS_DEQUE)
        return (OpenEntry){.node = deque_pop(&open->deque, oldest, upcoming)};
    if (open->form == AS_PRIORITY_QUEUE) {
        *upcoming = (Upcoming){0};
        return priority_queue_pop(&open->queue);
    }
    Bucket *bucket = buckets_best(&open->buckets, open->search);
    bucket->count--;
    return (OpenEntry){.priority = open->buckets.least / open->scale,
                       .depth = bucket->deepest,
                       .node = deque_pop(&bucket->by_depth[bucket->deepest], oldest, upcoming)};
}

#endif
