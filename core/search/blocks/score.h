/* Scoring a block with either form of heuristic. */
#ifndef SEARCH_BLOCKS_SCORE_H
#define SEARCH_BLOCKS_SCORE_H

#include "search/context.h"

enum { MAX_PACKED_CELLS = 25 };

void blocks_score(psolve_search *shared, const psolve_block *block);

#endif
