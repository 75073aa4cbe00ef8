/* The boards on one path from the root, for `duplicates: path`. A lookup takes constant time,
 * however long the path is. */
#ifndef SEARCH_TREE_LINEAGE_H
#define SEARCH_TREE_LINEAGE_H

#include "search/context.h"

#include <string.h>

typedef struct {
    uint32_t chain;   /* the hash chain that it is on */
    int32_t previous; /* on that chain: its depth plus 1, or 0 */
    psolve_node node; /* for the owner's use */
} Ancestor;

/* Starts as {0}. Both arrays are indexed by depth. */
typedef struct {
    Ancestor *ancestors;
    uint64_t *states;
    int32_t *chains; /* the deepest on each: its depth plus 1, or 0 */
    int count, capacity;
} Lineage;

/* Makes room for a path of `count` boards. False if the search has stopped. */
bool lineage_reserve(Lineage *lineage, Search *search, int count);

/* There are CHAINS_PER_BOARD * capacity chains, so that nearly all are empty. */
enum { CHAINS_PER_BOARD = 8 };

static inline uint32_t lineage_chain(const Lineage *lineage, uint64_t hash)
{
    return (uint32_t)((hash >> 32) * (uint64_t)lineage->capacity * CHAINS_PER_BOARD >> 32);
}

/* Where the board at this depth is kept. */
static inline uint64_t *lineage_state(const Lineage *lineage, Encoding encoding, int depth)
{
    return lineage->states + (size_t)depth * (size_t)encoding.words;
}

/* Extends the path by the board that the caller has written at depth `count`. */
static inline void lineage_extend(Lineage *lineage, Encoding encoding)
{
    Ancestor *ancestor = &lineage->ancestors[lineage->count];
    ancestor->chain = lineage_chain(
        lineage, state_hash(encoding, lineage_state(lineage, encoding, lineage->count)));
    ancestor->previous = lineage->chains[ancestor->chain];
    lineage->chains[ancestor->chain] = ++lineage->count;
}

static inline void lineage_shorten(Lineage *lineage, int count)
{
    while (lineage->count > count) {
        const Ancestor *last = &lineage->ancestors[--lineage->count];
        lineage->chains[last->chain] = last->previous;
    }
}

static inline bool lineage_contains(const Lineage *lineage, Encoding encoding,
                                    const uint64_t *state, uint64_t hash)
{
    int link = lineage->chains[lineage_chain(lineage, hash)];
    for (; link; link = lineage->ancestors[link - 1].previous)
        if (memcmp(lineage_state(lineage, encoding, link - 1), state, state_bytes(encoding)) == 0)
            return true;
    return false;
}

#endif
