/* A growing row of node handles: a stack at one end and a queue at the other. */
#ifndef SEARCH_DEQUE_H
#define SEARCH_DEQUE_H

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

/* Takes from a deque that is not empty. `*soon` is set to a node that will be taken a little later,
 * or to PSOLVE_NO_NODE, for the caller to prefetch. */
static inline psolve_node deque_pop(Deque *deque, bool oldest, psolve_node *soon)
{
    size_t ahead = oldest ? 8 : 2;
    bool has_more = deque->end - deque->first > ahead;
    *soon = !has_more ? PSOLVE_NO_NODE
                      : deque->items[oldest ? deque->first + ahead : deque->end - 1 - ahead];
    return deque->items[oldest ? deque->first++ : --deque->end];
}

#endif
