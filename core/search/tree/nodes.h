/* The nodes of one tree, in one array. A handle is an index, so growth moves no handle. */
#ifndef SEARCH_TREE_NODES_H
#define SEARCH_TREE_NODES_H

#include "search/context.h"

#include <string.h>

typedef enum {
    NODE_FREE,
    NODE_MADE, /* a child that has not been pushed */
    NODE_OPEN,
    NODE_STALE, /* replaced by a shorter path, and waiting to be discarded from OPEN */
    NODE_TAKEN, /* popped, and not yet expanded */
    NODE_DONE,
} NodeStage;

enum { REMEMBERED = 0x80 }; /* the hold of CLOSED's index */

/* Its state follows it, so that a node of up to 16 cells takes 20 bytes. Then come those extras
 * that its tree needs. */
typedef struct {
    psolve_node parent; /* of a free node: the next free one */
    int32_t depth;
    uint16_t blank : 14;
    uint16_t move : 2; /* from the parent, if it has one */
    uint8_t stage;
    /* One for each of its children, one until it is done with, and REMEMBERED. At 0 it is freed. */
    uint8_t holds;
    unsigned char state[];
} Node;

typedef struct {
    char *bytes;
    size_t stride;
    uint32_t count, capacity; /* handles below `count` have been used */
    psolve_node first_free;
    size_t cost_offset, stamp_offset; /* within a node; 0 if it has none */
    size_t data_offset, data_size;
} Nodes;

/* A stamp tells one stay of a node on OPEN from all others, for the entries of queues. */
void nodes_init(Nodes *nodes, const Search *search, bool has_stamps);

/* The pointer lasts until nodes_reserve. */
static inline Node *node_at(const Nodes *nodes, psolve_node handle)
{
    return (Node *)(nodes->bytes + handle * nodes->stride);
}

static inline double node_cost(const Nodes *nodes, const Node *node)
{
    double cost = node->depth;
    if (nodes->cost_offset)
        memcpy(&cost, (const char *)node + nodes->cost_offset, sizeof cost);
    return cost;
}

static inline uint32_t *node_stamp(const Nodes *nodes, Node *node)
{
    return (uint32_t *)((char *)node + nodes->stamp_offset);
}

static inline void *node_data(const Nodes *nodes, Node *node)
{
    return (char *)node + nodes->data_offset;
}

static inline psolve_move node_move(const Node *node)
{
    return node->parent == PSOLVE_NO_NODE ? PSOLVE_NO_MOVE : node->move;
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

static inline psolve_node nodes_take(Nodes *nodes)
{
    psolve_node handle = nodes->first_free;
    if (handle == PSOLVE_NO_NODE)
        return nodes->count++;
    nodes->first_free = node_at(nodes, handle)->parent;
    return handle;
}

static inline void nodes_put_back(Nodes *nodes, psolve_node handle)
{
    *node_at(nodes, handle) = (Node){.parent = nodes->first_free, .stage = NODE_FREE};
    nodes->first_free = handle;
}

#endif
