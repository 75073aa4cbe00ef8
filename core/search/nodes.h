/* The nodes of one tree, in one array. A handle is an index, so growth moves no handle. */
#ifndef SEARCH_NODES_H
#define SEARCH_NODES_H

#include "search/context.h"

#include <string.h>

typedef enum {
    NODE_FREE,
    NODE_MADE,  /* a child that has not been pushed */
    NODE_OPEN,
    NODE_STALE, /* replaced by a shorter path, and waiting to be discarded from OPEN */
    NODE_TAKEN, /* popped, and not yet expanded */
    NODE_DONE,
} NodeStage;

/* Its state follows it, so that a node of up to 16 cells takes 20 bytes. */
typedef struct {
    psolve_node parent; /* of a free node: the next free one */
    int32_t depth;
    uint16_t blank;
    uint8_t stage;
    uint8_t move : 3;
    uint8_t remembered : 1; /* CLOSED's index points to it */
    uint8_t children : 4;   /* that still exist */
    unsigned char state[];
} Node;

typedef struct {
    char *bytes;
    uint32_t count, capacity; /* handles below `count` have been used */
    psolve_node first_free;
} Nodes;

static inline size_t node_bytes(Encoding encoding)
{
    return sizeof(Node) + state_bytes(encoding);
}

/* The pointer lasts until nodes_reserve. */
static inline Node *node_at(const Nodes *nodes, Encoding encoding, psolve_node handle)
{
    return (Node *)(nodes->bytes + handle * node_bytes(encoding));
}

static inline bool node_has_state(const Node *node, Encoding encoding, const uint64_t *state)
{
    return memcmp(node->state, state, state_bytes(encoding)) == 0;
}

bool nodes_grow(Nodes *nodes, Search *search);

/* Makes room for one expansion's children. */
static inline bool nodes_reserve(Nodes *nodes, Search *search)
{
    return nodes->capacity - nodes->count >= 4 || nodes_grow(nodes, search);
}

static inline psolve_node nodes_take(Nodes *nodes, Encoding encoding)
{
    psolve_node handle = nodes->first_free;
    if (handle == PSOLVE_NO_NODE)
        return nodes->count++;
    nodes->first_free = node_at(nodes, encoding, handle)->parent;
    return handle;
}

static inline void nodes_put_back(Nodes *nodes, Encoding encoding, psolve_node handle)
{
    *node_at(nodes, encoding, handle) = (Node){.parent = nodes->first_free, .stage = NODE_FREE};
    nodes->first_free = handle;
}

#endif
