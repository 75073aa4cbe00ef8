/* Arrays that grow: a pointer from malloc, which starts as NULL, with its capacity beside it. */
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>

/* Makes room for `needed` items in all. False, with the array as it was, without memory. */
#define array_reserve(items, capacity, needed) \
    ((size_t)(needed) <= (capacity) ||         \
     array_grow(&(items), &(capacity), (size_t)(needed), sizeof *(items)))

bool array_grow(void *address_of_items, size_t *capacity, size_t needed, size_t item_size);

#endif
