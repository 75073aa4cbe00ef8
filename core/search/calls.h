/* What a strategy may call: the host's side of psolve/search.h. */
#ifndef SEARCH_CALLS_H
#define SEARCH_CALLS_H

#include <psolve/search.h>

extern const struct psolve_search_calls search_calls;

#endif
