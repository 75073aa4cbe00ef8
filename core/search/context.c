#include "search/context.h"

#include "base/machine.h"
#include "base/quantity.h"
#include "puzzle/puzzle.h"

#include <math.h>
#include <stdlib.h>

psolve_counts search_counts_in_all(const Search *search)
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
    psolve_counts counts = search_counts_in_all(search);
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

void search_init(Search *search, const struct psolve_search_calls *calls, const Problem *problem,
                 Outcome *outcome, double deadline)
{
    *outcome = (Outcome){.start_estimate = -1};
    *search = (Search){
        .shared = {.calls = calls,
                   .puzzle = problem->puzzle,
                   .settings = &problem->settings->shared,
                   .start = problem->start,
                   .self = problem->strategy->self,
                   .node_limit = UINT64_MAX},
        .problem = problem,
        .outcome = outcome,
        .encoding = encoding_for(problem->puzzle->cells),
        .account = {.budget = problem->budget},
        .blocks = problem->strategy->context->blocks,
        .deadline = deadline,
    };
    const Instance *heuristic = problem->heuristic;
    search->shared.optimal = instance_review(problem->strategy, &problem->settings->shared,
                                             heuristic ? &heuristic->estimator : NULL, true)
                                 .optimal;
}
