#include "search/tree/deque.h"

#include <string.h>

bool deque_make_room(Deque *deque, Search *search)
{
    if (deque->first > deque->capacity / 4) {
        deque->end -= deque->first;
        memmove(deque->items, deque->items + deque->first, deque->end * sizeof *deque->items);
        deque->first = 0;
        return true;
    }
    size_t capacity =
        deque->capacity + (deque->capacity < 4096 ? deque->capacity + 16 : deque->capacity / 2);
    psolve_node *items = search_resize(search, deque->items, capacity * sizeof *items);
    if (!items)
        return false;
    deque->items = items;
    deque->capacity = capacity;
    return true;
}
