#include "base/array.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool array_grow(void *address_of_items, size_t *capacity, size_t needed, size_t item_size)
{
    size_t doubled = 2 * *capacity + 16, larger = needed > doubled ? needed : doubled;
    void *items;
    memcpy(&items, address_of_items, sizeof items);
    if (larger > SIZE_MAX / item_size || !(items = realloc(items, larger * item_size)))
        return false;
    memcpy(address_of_items, &items, sizeof items);
    *capacity = larger;
    return true;
}
