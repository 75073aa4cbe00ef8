/* The host's side of a psolve_walk. */
#ifndef SEARCH_WALK_H
#define SEARCH_WALK_H

#include <psolve/walk.h>

psolve_walk *walk_new(psolve_search *shared, psolve_counts *counts);

#endif
