/* A row of roots: a cut across the top of a pass's tree, from left to right. */
#ifndef IDASTAR_ROW_H
#define IDASTAR_ROW_H

#include "idastar.h"

/* A node that is to be expanded. */
typedef struct {
    psolve_counts before; /* nodes above the row that a plain pass meets just before it */
    int64_t f;
    int depth;
} Root;

typedef struct {
    size_t count, capacity; /* a view of another row has no capacity */
    size_t stride;
    psolve_move *paths; /* `stride` bytes for each root: its moves, and PSOLVE_NO_MOVE */
    Root *roots;
    psolve_counts after; /* nodes above the row that are met after its last root */
} Row;

typedef struct {
    psolve_search *search;
    Pass *pass;
    psolve_walk *walk, *scout; /* the scout's nodes count only when the pass gets to them */
    psolve_counts scouted;
    int overruns; /* tasks that passed their budgets, each within the one before */
} Explorer;

static inline void add(psolve_counts *sum, psolve_counts more)
{
    sum->expanded += more.expanded;
    sum->generated += more.generated;
}

static inline psolve_move *path_of(const Row *row, size_t root)
{
    return row->paths + root * row->stride;
}

/* A view of some of a row's roots. */
Row part_of(const Row *row, size_t first, size_t count);
void free_row(psolve_search *search, Row *row);

/* Puts their children in place of the roots with the least f. Those have the most room under the
 * bound, and so by far the largest subtrees; the row thus tends to subtrees of like size. False,
 * with the row as it was, if a child is the goal. */
bool deepen(Explorer *explorer, Row *row);

#endif
