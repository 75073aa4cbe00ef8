/* Scoring a block with either form of heuristic. */
#ifndef SEARCH_BLOCKS_SCORE_H
#define SEARCH_BLOCKS_SCORE_H

#include "search/context.h"

enum { MAX_PACKED_CELLS = 25 };

/* The extension's `score` and `heuristic`. */
void blocks_score(psolve_search *shared, const psolve_block *block);
const psolve_block_heuristic *blocks_heuristic(psolve_search *shared, bool towards_start);

/* For a depth-first search, which has room for all that the heuristic, or NULL, carries. */
int blocks_carried_words(const Instance *heuristic);
void blocks_score_limited(Search *search, const Instance *heuristic, const psolve_block *block,
                          psolve_limits limits);

#endif
