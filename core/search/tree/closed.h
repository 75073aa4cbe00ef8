/* CLOSED's index: from a board to its node. It covers OPEN too, so a child needs one lookup. */
#ifndef SEARCH_TREE_CLOSED_H
#define SEARCH_TREE_CLOSED_H

#include "search/tree/deque.h"
#include "search/tree/nodes.h"

/* The hash table is made of cache lines. A byte of each node's hash, its tag, rules out most
 * mismatches without a look at the node. A full line overflows into the next. */
enum { LINE_SLOTS = 12 };

typedef struct {
    uint8_t tags[15]; /* never 0 in a slot that is in use */
    uint8_t count;
    psolve_node nodes[LINE_SLOTS];
} HashLine;

typedef struct {
    Search *search;
    const Nodes *nodes;
    HashLine *lines; /* NULL for the textbook lists */
    uint32_t line_count;
    uint64_t room; /* nodes that can be added before the table must grow */
    Deque *lists;  /* one, or one for each number of cells that differ from the goal */
} Closed;

bool closed_init(Closed *closed, Search *search, const Nodes *nodes);
bool closed_grow(Closed *closed);
psolve_node *closed_find_in_list(const Closed *closed, const uint64_t *state);
bool closed_add_to_list(Closed *closed, const uint64_t *state, psolve_node node);

/* Makes room for one expansion's children. */
static inline bool closed_reserve(Closed *closed)
{
    return closed->room >= 4 || closed_grow(closed);
}

static inline HashLine *closed_home(const Closed *closed, uint64_t hash)
{
    return &closed->lines[(hash >> 32) * closed->line_count >> 32];
}

static inline HashLine *closed_next_line(const Closed *closed, HashLine *line)
{
    return line + 1 == closed->lines + closed->line_count ? closed->lines : line + 1;
}

static inline uint8_t hash_tag(uint64_t hash)
{
    uint8_t tag = (uint8_t)(hash >> 24);
    return tag ? tag : 1;
}

/* The top bit of each byte of the result says whether that byte of `bytes` equals `tag`. */
static inline uint64_t matching_bytes(const uint8_t bytes[8], uint8_t tag)
{
    const uint64_t low_bits = 0x7F7F7F7F7F7F7F7F;
    uint64_t difference;
    memcpy(&difference, bytes, sizeof difference);
    difference ^= tag * UINT64_C(0x0101010101010101);
    return ~(((difference & low_bits) + low_bits) | difference | low_bits);
}

/* Where the handle of the node with this state is kept, or NULL. */
static inline psolve_node *closed_find(const Closed *closed, Encoding encoding,
                                       const uint64_t *state, uint64_t hash)
{
    if (!closed->lines)
        return closed_find_in_list(closed, state);
    uint8_t tag = hash_tag(hash);
    for (HashLine *line = closed_home(closed, hash);; line = closed_next_line(closed, line)) {
        /* Slot s is bit 8s + 7 if it is one of the first eight, else bit 8(s - 8) + 6. */
        uint64_t matches =
            matching_bytes(line->tags, tag) | matching_bytes(line->tags + 4, tag) >> 33;
        for (; matches; matches &= matches - 1) {
            int bit = __builtin_ctzll(matches);
            psolve_node *slot = &line->nodes[bit / 8 + (bit % 2 ? 0 : 8)];
            if (node_has_state(node_at(closed->nodes, *slot), encoding, state))
                return slot;
        }
        if (line->count < LINE_SLOTS)
            return NULL;
    }
}

static inline void closed_add_to_table(Closed *closed, uint64_t hash, psolve_node node)
{
    HashLine *line = closed_home(closed, hash);
    while (line->count == LINE_SLOTS)
        line = closed_next_line(closed, line);
    int slot = line->count++;
    line->tags[slot] = hash_tag(hash);
    line->nodes[slot] = node;
    closed->room--;
}

/* For a state that is not there yet. False if the search has stopped. */
static inline bool closed_add(Closed *closed, const uint64_t *state, uint64_t hash,
                              psolve_node node)
{
    if (!closed->lines)
        return closed_add_to_list(closed, state, node);
    closed_add_to_table(closed, hash, node);
    return true;
}

#endif
