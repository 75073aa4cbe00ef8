/* A growing row of node handles: a stack at one end and a queue at the other. */
#ifndef SEARCH_TREE_DEQUE_H
#define SEARCH_TREE_DEQUE_H

#include "search/context.h"

/* Starts as {0}. It holds items[first] to items[end - 1]. */
typedef struct {
    psolve_node *items;
    size_t first, end, capacity;
} Deque;

bool deque_make_room(Deque *deque, Search *search);

static inline bool deque_push(Deque *deque, Search *search, psolve_node node)
{
    if (deque->end == deque->capacity && !deque_make_room(deque, search))
        return false;
    deque->items[deque->end++] = node;
    return true;
}

static inline bool deque_is_empty(const Deque *deque)
{
    return deque->first == deque->end;
}

/* Nodes that are likely to be popped before long, or PSOLVE_NO_NODE. Their memory is worth asking
 * for: first the node itself, and when it is nearer, the lines of CLOSED for its children. */
typedef struct {
    psolve_node near, far;
} Upcoming;

static inline psolve_node deque_peek(const Deque *deque, bool oldest, size_t ahead)
{
    if (deque->end - deque->first <= ahead)
        return PSOLVE_NO_NODE;
    return deque->items[oldest ? deque->first + ahead : deque->end - 1 - ahead];
}

/* From a deque that is not empty. */
static inline psolve_node deque_pop(Deque *deque, bool oldest, Upcoming *upcoming)
{
    *upcoming = (Upcoming){deque_peek(deque, oldest, oldest ? 4 : 2),
                           deque_peek(deque, oldest, oldest ? 10 : 4)};
    return deque->items[oldest ? deque->first++ : --deque->end];
}

#endif
