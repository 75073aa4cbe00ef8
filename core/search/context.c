#include "search/context.h"

#include "base/machine.h"
#include "base/quantity.h"
#include "puzzle/puzzle.h"
#include "search/tasks/helpers.h"
#include "search/tree/history.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Its counts, and those of the searches that it is within. */
static psolve_counts counts_in_all(const Search *search)
{
    psolve_counts counts = {0};
    for (; search; search = search->problem->outer) {
        counts.expanded += search->shared.counts.expanded;
        counts.generated += search->shared.counts.generated;
    }
    return counts;
}

static void publish(const Search *search, Monitor *monitor)
{
    psolve_counts counts = counts_in_all(search);
    atomic_store_explicit(&monitor->expanded, counts.expanded, memory_order_relaxed);
    atomic_store_explicit(&monitor->generated, counts.generated, memory_order_relaxed);
    if (!search->problem->outer)
        atomic_store_explicit(&monitor->lower_bound, search->outcome->lower_bound,
                              memory_order_relaxed);
}

bool search_check_limits(Search *search)
{
    double now = machine_now();
    bool fast = now - search->last_check < 200e-6;
    search->poll_interval = fast ? search->poll_interval + (search->poll_interval + 3) / 4 : 1;
    if (search->poll_interval > 256)
        search->poll_interval = 256;
    search->polls_left = search->poll_interval;
    search->last_check = now;

    Monitor *monitor = search->problem->monitor;
    if (!search->cancelled)
        publish(search, monitor);
    if (monitor->interrupt || (search->cancelled && *search->cancelled))
        return search_stop(search, STATUS_INTERRUPTED, "interrupted");
    if (now >= search->deadline)
        return search_stop(search, STATUS_TIME_LIMIT, "stopped at the time limit of %s",
                           format_seconds(search->problem->settings->time_limit).text);
    return true;
}

bool search_stop_at_node_limit(Search *search)
{
    return search_stop(search, STATUS_NODE_LIMIT, "stopped at the limit of %s generated nodes",
                       format_count(search->shared.node_limit).text);
}

void *search_resize(Search *search, void *memory, size_t bytes)
{
    void *resized = account_resize(&search->account, memory, bytes);
    if (!resized && bytes > 0 && search_end(search))
        explain_memory_refusal(search->account.budget, bytes, &search->outcome->verdict);
    return resized;
}

double search_estimate(Search *search, const psolve_tile *tiles)
{
    const Instance *heuristic = search->problem->heuristic;
    double estimate = heuristic ? instance_estimate(heuristic, tiles) : 0;
    if (!isnan(estimate))
        return estimate;
    Verdict verdict;
    instance_explain_estimate(puzzle_board(search->shared.puzzle, tiles), &verdict);
    if (search_end(search))
        search->outcome->verdict = verdict;
    return 0;
}

psolve_move *search_solved(Search *search, size_t length)
{
    if (!search_end(search))
        return NULL;
    Outcome *outcome = search->outcome;
    outcome->moves = malloc(length ? length : 1);
    outcome->length = outcome->moves ? length : 0;
    if (outcome->moves)
        outcome->verdict = (Verdict){.status = STATUS_SOLVED};
    else
        explain_memory_refusal(search->account.budget, length, &outcome->verdict);
    return outcome->moves;
}

/* ---- What a strategy may call ---- */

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
        expected_nodes > 0 ? (double)counts_in_all(search).generated + expected_nodes : 0;
    if (search->history)
        history_iteration(search->history, bound);
}

static void *resize(psolve_search *shared, void *memory, size_t bytes)
{
    return search_resize(search_of(shared), memory, bytes);
}

static const struct psolve_search_calls calls = {
    .size = sizeof calls,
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

void search_init(Search *search, const Problem *problem, Outcome *outcome, double deadline)
{
    *outcome = (Outcome){.start_estimate = -1};
    *search = (Search){
        .shared = {.calls = &calls,
                   .puzzle = problem->puzzle,
                   .settings = &problem->settings->shared,
                   .start = problem->start,
                   .self = problem->strategy->self,
                   .node_limit = UINT64_MAX},
        .problem = problem,
        .outcome = outcome,
        .encoding = encoding_for(problem->puzzle->cells),
        .account = {.budget = problem->budget},
        .blocks = search_blocks_for(problem->puzzle),
        .deadline = deadline,
    };
    const Instance *heuristic = problem->heuristic;
    search->shared.optimal = instance_review(problem->strategy, &problem->settings->shared,
                                             heuristic ? &heuristic->estimator : NULL, true)
                                 .optimal;
}

void search_close(Search *search)
{
    helpers_close(search);
    memo_free(&search->leftovers);
    account_close(&search->account);
}
