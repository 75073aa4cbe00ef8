#include "search/calls.h"

#include "search/subsearch.h"
#include "search/tasks/helpers.h"
#include "search/tasks/tasks.h"
#include "search/tree/tree.h"
#include "search/walk.h"

#include <string.h>

static const void *extension(const psolve_search *shared, const char *name)
{
    return strcmp(name, PSOLVE_BLOCKS) == 0 ? search_of(shared)->blocks : NULL;
}

static double estimate(psolve_search *shared, const psolve_tile *tiles)
{
    return search_estimate(search_of(shared), tiles);
}

static bool poll(psolve_search *shared)
{
    return search_poll(search_of(shared));
}

static bool count(psolve_search *shared, psolve_counts more)
{
    if (shared->stopped)
        return false;
    shared->counts.expanded += more.expanded;
    if (more.generated > shared->node_limit - shared->counts.generated) {
        shared->counts.generated = shared->node_limit;
        return search_stop_at_node_limit(search_of(shared));
    }
    shared->counts.generated += more.generated;
    return poll(shared);
}

static void solved(psolve_search *shared, const psolve_move *moves, size_t length)
{
    Search *search = search_of(shared);
    if (search->cancelled) {
        (void)search_misuse(search, "called %s in a task; return a result instead",
                            "psolve_solved");
        return;
    }
    psolve_move *copy = search_solved(search, length);
    if (copy && length > 0)
        memcpy(copy, moves, length);
}

static void offer(psolve_search *shared, const psolve_move *moves, size_t length)
{
    Search *search = search_of(shared);
    if (search->cancelled) {
        (void)search_misuse(search, "called %s in a task; return a result instead", "psolve_offer");
        return;
    }
    bool better = !search->offered || length < search->offered_length;
    psolve_move *copy = better ? search_resize(search, search->offered, length + 1) : NULL;
    if (copy && length > 0)
        memcpy(copy, moves, length);
    if (copy) {
        search->offered = copy;
        search->offered_length = length;
    }
}

static void exhausted(psolve_search *shared)
{
    (void)search_stop(search_of(shared), STATUS_UNSOLVABLE,
                      "every board that it can reach was tried, and none is the goal");
}

static void prove(psolve_search *shared, double lower_bound)
{
    Outcome *outcome = search_of(shared)->outcome;
    /* A search with a depth limit has learnt nothing of longer paths. */
    double most = shared->settings->depth_limit + 1.0;
    if (lower_bound > outcome->lower_bound && (lower_bound < INT32_MAX || most < INT32_MAX))
        outcome->lower_bound = lower_bound < most ? lower_bound : most;
}

static void iteration(psolve_search *shared, double bound, double expected_nodes)
{
    Search *search = search_of(shared);
    atomic_store_explicit(&search->problem->monitor->bound, bound, memory_order_relaxed);
    search->problem->monitor->forecast =
        expected_nodes > 0 ? (double)search_counts_in_all(search).generated + expected_nodes : 0;
    if (search->history)
        history_iteration(search->history, bound);
}

static void *resize(psolve_search *shared, void *memory, size_t bytes)
{
    return search_resize(search_of(shared), memory, bytes);
}

const struct psolve_search_calls search_calls = {
    .size = sizeof search_calls,
    .extension = extension,
    .estimate = estimate,
    .count = count,
    .poll = poll,
    .solved = solved,
    .exhausted = exhausted,
    .prove = prove,
    .iteration = iteration,
    .resize = resize,
    .run_tasks = tasks_run,
    .new_tree = tree_new_for_plugin,
    .new_walk = walk_new,
    .offer = offer,
    .share = helpers_share,
    .run_subsearch = subsearch_run,
};
