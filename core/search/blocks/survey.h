/* Counting the nodes of subtrees, hundreds at a time and in no particular order. */
#ifndef SEARCH_BLOCKS_SURVEY_H
#define SEARCH_BLOCKS_SURVEY_H

#include <psolve/block.h>

bool blocks_survey(psolve_search *shared, psolve_survey *survey);

#endif
