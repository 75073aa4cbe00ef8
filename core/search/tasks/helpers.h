/* The searches that work for another one, each on a thread of its own. They are kept from one call
 * to the next, with their workspaces. For this folder only. */
#ifndef SEARCH_TASKS_HELPERS_H
#define SEARCH_TASKS_HELPERS_H

#include "search/context.h"

#include <pthread.h>

typedef struct Helper {
    _Alignas(ACCOUNT_OVERHEAD) Search search;
    Outcome outcome;
    pthread_t thread;
    void *job;
} Helper;

/* Readies up to `wanted` helpers, which stop when `cancelled` is set. All but the first, which is
 * the caller's own, start `body(helper)` on a thread. Returns how many; 0 if the search has
 * stopped.
 */
int helpers_start(Search *search, size_t wanted, void *(*body)(void *helper), void *job,
                  const atomic_bool *cancelled);
void helpers_join(Search *search, int running);

/* Stops the search for the reason that stopped the helper. */
void helper_pass_on(Search *search, const Helper *helper);

void helpers_close(Search *search);

/* As psolve_share. */
bool helpers_share(psolve_search *shared, size_t count, psolve_turn *turn, void *context);

#endif
