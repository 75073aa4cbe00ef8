/* Holding what a search says against the board. */
#ifndef RESULTS_VERIFY_H
#define RESULTS_VERIFY_H

#include "config/plan.h"

/* The outcome's own verdict, or a plugin error: a solution is replayed, and "unsolvable" is held
 * against parity. False without memory. */
bool verify_outcome(const Case *board, const Run *run, const Outcome *outcome, Verdict *verdict);

#endif
