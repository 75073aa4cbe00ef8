/* The host's side of psolve/block.h. */
#ifndef SEARCH_BLOCKS_BLOCKS_H
#define SEARCH_BLOCKS_BLOCKS_H

#include "search/context.h"

void blocks_score(psolve_search *shared, const psolve_block *block);
bool blocks_survey(psolve_search *shared, psolve_survey *survey);

#endif
