/* A search from start to verdict, with prepared plugins. */
#ifndef SEARCH_SOLVE_H
#define SEARCH_SOLVE_H

#include "search/problem.h"
#include "search/tasks/lending.h"

/* Never fails: whatever goes wrong is the outcome's verdict. Parity is left to the caller. */
void search_solve(const Problem *problem, Outcome *outcome);

/* Does tasks that another machine's search of the same problem has lent. False if it could not, or
 * was interrupted. */
bool search_do_loan(const Problem *problem, const Loan *loan, const void *tasks, void *results);

#endif
