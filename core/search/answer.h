/* What a search has to show: its solutions, its lower bound, and in the end whether the two meet.
 */
#ifndef SEARCH_ANSWER_H
#define SEARCH_ANSWER_H

#include "search/context.h"

/* Ends the search with room for a solution, which the caller fills. NULL if it had already ended.
 */
psolve_move *answer_solved(Search *search, size_t length);

/* As psolve_offer and psolve_prove. */
void answer_offer(Search *search, const psolve_move *moves, size_t length);
void answer_prove(Search *search, double lower_bound);

void answer_note(Search *search, EventKind kind, double value);

/* Once the strategy has returned: falls back on the best offer, and fills in the outcome's cost,
 * `optimal` and `stopped_by`. */
void answer_conclude(Search *search);

#endif
