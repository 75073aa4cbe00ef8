/* A search within a search. The host sets up its plugins, and the outer search pays for the rest.
 */
#ifndef SEARCH_SUBSEARCH_H
#define SEARCH_SUBSEARCH_H

#include <psolve/subsearch.h>

void subsearch_run(psolve_search *shared, psolve_subsearch *question);

#endif
