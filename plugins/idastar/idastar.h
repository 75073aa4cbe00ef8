/* What the files of IDA* share. Values of f are whole numbers, in units of 1 / weight_scale. */
#ifndef IDASTAR_H
#define IDASTAR_H

#include <psolve/strategy.h>

#define NO_BOUND INT64_MAX

typedef struct {
    enum { PRUNE_PARENT, PRUNE_BY_AUTOMATON } pruning;
    const psolve_automaton *automaton; /* or NULL */
    enum { GROW_BY_LEAST, GROW_BY_BUDGET } growth;
    enum { FORWARD, BOTH_WAYS } direction;
} Idastar;

/* NULL on failure. */
const psolve_automaton *make_automaton(psolve_setup *setup);

/* As psolve_new_walk, with the run's pruning. */
psolve_walk *new_walk(psolve_search *search, psolve_counts *counts);

/* One depth-first pass under a bound, or a part of one. */
typedef struct {
    int64_t bound;
    int64_t next_bound; /* the least f that was beyond the bound */
    bool cut_off;       /* a node within it was at the depth limit */
} Pass;

typedef enum { SKIP, EXPAND, GOAL } Decision;

/* The f of the node that a walk is at, and what the pass does with that node. */
int64_t f_of(const psolve_search *search, psolve_walk *walk);
Decision decide(const psolve_search *search, const psolve_walk *walk, int64_t f, Pass *pass);

/* Searches under the walk's root, which is to be expanded. True if it stopped at the goal. */
bool search_subtree(psolve_search *search, psolve_walk *walk, Pass *pass);

/* Makes a whole pass, of about `expected` nodes, and hands in the solution if there is one. Path
 * and counts are those of search_subtree from the start, but large passes are much faster. */
void make_pass(psolve_search *search, Pass *pass, double expected);

/* The whole search, for a puzzle with costs or a bound that grows by budgets. */
void search_by_cost(psolve_search *search);

/* The whole search, from the goal as well, where `can_meet` allows it. */
bool can_meet(const psolve_search *search);
void search_from_both_ends(psolve_search *search);

/* The strategy's `work` callback. */
void count_subtrees(psolve_search *search, const void *task, void *result);

#endif
