/* Lending a search's tasks to other machines. How they get there is the caller's business. */
#ifndef SEARCH_TASKS_LENDING_H
#define SEARCH_TASKS_LENDING_H

#include "search/problem.h"

#include <pthread.h>

/* Starts as {PTHREAD_MUTEX_INITIALIZER}. Its functions are for a thread other than the search's. */
typedef struct Lender {
    pthread_mutex_t lock;
    struct TaskPool *pool;
    _Atomic uint64_t serial; /* rises whenever a pool opens or closes, which ends all loans */
} Lender;

/* Neighbouring tasks of one pool. */
typedef struct {
    uint64_t serial, first, count, task_size, result_size;
} Loan;

/* Lends up to `most` tasks. Returns a copy of them, which the caller frees; NULL if there are none.
 */
void *lender_lend(Lender *lender, size_t most, Loan *loan);

/* Hands in the results, or for NULL gives the tasks back. A loan that has ended is ignored. */
void lender_settle(Lender *lender, const Loan *loan, const void *results);

/* For the search's own thread: lets others borrow from the pool, or for NULL no longer. */
void lender_open(Lender *lender, struct TaskPool *pool);

#endif
