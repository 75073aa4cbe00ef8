/* One side of a search from both ends: a depth-first search, in blocks, under a limit on
 *
 *     b = 2g + (estimate to its target) - (estimate to its root).
 *
 * meeting.c explains why. */
#ifndef IDASTAR_SIDE_H
#define IDASTAR_SIDE_H

#include <psolve/block.h>

/* All of a node but its board and what the heuristics carry. */
typedef struct {
    _Alignas(8) uint16_t state; /* of the automaton */
    int16_t depth, to_root;
    uint8_t blank;
    uint8_t slack; /* how far b is below the limit, modulo 256; a guide to its subtree's size */
} Facts;

enum { MAX_WORDS = 2 + 2 * PSOLVE_MAX_CARRIED_WORDS, MAX_VISITED = 1024 };

/* Nodes as parallel arrays: two words of board, and then what is carried. It starts as {0}. */
typedef struct {
    size_t count, capacity;
    uint64_t *words[MAX_WORDS];
    Facts *facts;
} Nodes;

/* Is shown up to MAX_VISITED nodes, and returns whether to go on. */
typedef bool Visitor(psolve_search *search, const Nodes *nodes, void *context);

typedef struct {
    const psolve_tile *root;
    const psolve_block_heuristic *to_target, *to_root;
    const psolve_automaton *automaton;
    int limit;  /* on b */
    int length; /* that is sought, and so a limit on f */

    /* Either may be NULL. The inside is all nodes within the limits. The rim is their children that
     * are past the limit on b but not on f, or that may be the target. */
    Visitor *visit_inside, *visit_rim;
    void *context;
} Side;

/* These two return false if a visitor or the search has stopped. */

/* Searches the top of the side, down to about `wanted` roots. */
bool cut_side(psolve_search *search, const Side *side, size_t wanted, Nodes *roots,
              psolve_counts *counts);

/* Searches from the roots `first` to before `end`, as far as there are any. */
bool search_side(psolve_search *search, const Side *side, const Nodes *roots, size_t first,
                 size_t end, psolve_counts *counts);

void free_nodes(psolve_search *search, Nodes *nodes);

/* From scratch. `carried` has room for PSOLVE_MAX_CARRIED_WORDS, or is NULL. */
int estimate_one(psolve_search *search, const psolve_block_heuristic *heuristic,
                 psolve_packed board, int blank, uint64_t *carried);

/* retrace.c: writes the moves of a path of that length from the side's root, if it has one. */
bool retrace(psolve_search *search, const Side *side, psolve_packed end, int length,
             psolve_move *moves);

#endif
