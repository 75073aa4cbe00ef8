#include "plugin/instance.h"

#include "base/quantity.h"
#include "plugin/active_call.h"

#include <math.h>
#include <stdlib.h>

_Thread_local volatile ActiveCall active_call;

/* The first impossible estimate on this thread that has not been explained yet. */
static _Thread_local struct {
    const Plugin *plugin;
    double value;
} fault;

double instance_estimate(const Instance *heuristic, const psolve_tile *tiles)
{
    ActiveCall outer = call_enter(heuristic, "estimate", tiles);
    double value =
        heuristic->library.heuristic.estimate(heuristic->setup.puzzle, tiles, heuristic->self);
    call_leave(outer);
    if (!(value >= 0 && value < INFINITY) && !fault.plugin) {
        fault.plugin = heuristic->plugin;
        fault.value = value;
    }
    return fault.plugin ? NAN : value;
}

void instance_explain_estimate(Board board, Verdict *verdict)
{
    char *text = board_text(board);
    (void)conclude(verdict, STATUS_PLUGIN_ERROR,
                   "heuristic '%s' gave %g for %.200s; an estimate must be finite and not negative",
                   fault.plugin->name, isnan(fault.value) ? NAN : fault.value,
                   text ? text : "a board");
    free(text);
    fault.plugin = NULL;
}

void instance_score(const Instance *heuristic, const psolve_block *block)
{
    ActiveCall outer = call_enter(heuristic, "its block form", NULL);
    heuristic->scorer(heuristic->setup.puzzle, block, heuristic->self);
    call_leave(outer);
}

psolve_review instance_review(const Instance *strategy, const psolve_settings *settings,
                              const psolve_estimator *heuristic, bool duplicates_given)
{
    const psolve_strategy *descriptor = &strategy->library.strategy;
    psolve_review review = {
        .settings = settings,
        .admissible = !heuristic || heuristic->admissible,
        .consistent = !heuristic || heuristic->consistent,
        .duplicates_given = duplicates_given,
        .duplicates = duplicates_given ? settings->duplicates : descriptor->duplicates,
        .complete = descriptor->complete,
    };
    review.optimal = descriptor->optimal && review.admissible;
    if (descriptor->review) {
        ActiveCall outer = call_enter(strategy, "review", NULL);
        descriptor->review(&review, strategy->self);
        call_leave(outer);
    }
    if (duplicates_given || review.duplicates > PSOLVE_NONE)
        review.duplicates = settings->duplicates;
    return review;
}

void explain_memory_refusal(const Budget *budget, size_t bytes, Verdict *verdict)
{
    size_t used = atomic_load(&budget->used);
    (void)conclude(verdict, STATUS_MEMORY_LIMIT,
                   "out of memory: %s in use, no room for a block of %s; memory_limit is %s",
                   format_bytes(used).text, format_bytes(bytes).text,
                   format_bytes(budget->limit).text);
}
