#include "search/tree/nodes.h"

bool nodes_grow(Nodes *nodes, Search *search)
{
    /* A large array grows without copying, so small steps cost little and waste little. */
    nodes->stride = sizeof(Node) + state_bytes(search->encoding);
    size_t size = nodes->stride, bytes = nodes->capacity * size;
    bytes = bytes < (2 << 20) ? 2 * bytes + 16 * size : bytes + bytes / 32;
    size_t capacity = bytes / size < UINT32_MAX ? bytes / size : UINT32_MAX;
    if (capacity < (size_t)nodes->count + 5)
        return search_stop(search, STATUS_MEMORY_LIMIT, "a tree holds at most 4 billion nodes");

    char *larger = search_resize(search, nodes->bytes, capacity * size);
    if (!larger)
        return false;
    nodes->bytes = larger;
    nodes->capacity = (uint32_t)capacity;
    if (nodes->count == 0)
        nodes->count = 1; /* 0 is PSOLVE_NO_NODE */
    return true;
}
