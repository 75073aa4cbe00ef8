/* The record of a job whose worker did not live to report it. */
#include "experiment/worker.h"

#include "base/process.h"
#include "base/quantity.h"

#include <stdlib.h>
#include <sys/wait.h>

static void name_culprit(const LastWords *words, const Run *run, Error *reason)
{
    if (words->plugin[0])
        error_append(reason, "%s '%.127s' ", kind_name(words->kind), words->plugin);
    else if (run->heuristic.plugin)
        error_append(reason, "the worker with strategy '%s' and heuristic '%s' ",
                     run->strategy.plugin->name, run->heuristic.plugin->name);
    else
        error_append(reason, "the worker with strategy '%s' ", run->strategy.plugin->name);
}

static void name_place(const LastWords *words, const Plan *plan, size_t job, Error *reason)
{
    Case board;
    boards_get(&plan->boards, job % plan->boards.count, &board);
    char *tiles = words->has_tiles ? board_text((Board){board.start.size, words->tiles}) : NULL;
    if (words->plugin[0])
        error_append(reason, " in %.31s", words->callback);
    if (tiles)
        error_append(reason, ", on the board %s", tiles);
    free(tiles);
}

static const char *advice(const LastWords *words, int status)
{
    if (WIFEXITED(status))
        return "a plugin must return, and never call exit()";
    if (words->cause == CAUSE_NULL_POINTER)
        return "it used a null pointer; gdb finds the line if psolve is run with --in-process";
    if (words->cause == CAUSE_STACK_OVERFLOW)
        return "its stack overflowed: look for endless recursion or a huge local array";
    return "gdb or valgrind finds the line if psolve is run with --in-process";
}

void worker_explain_loss(const Desk *desk, const Plan *plan, int status, Outcome *outcome)
{
    const Run *run = plan_run_of(plan, desk->job);
    const LastWords *words = &desk->last_words;
    Verdict *verdict = &outcome->verdict;
    Error *reason = &verdict->reason;
    if (desk->monitor.interrupt) {
        (void)conclude(verdict, STATUS_INTERRUPTED, "interrupted");
        return;
    }
    *verdict = (Verdict){.status = STATUS_PLUGIN_ERROR};
    name_culprit(words, run, reason);
    if (desk->ticket == CONDEMNED) {
        bool setting_up = desk->phase == PHASE_SETUP;
        verdict->status = STATUS_TIME_LIMIT;

        error_append(reason, "was still busy");
        name_place(words, plan, desk->job, reason);
        error_append(
            reason, " after the %s of %s, and was killed; look for an endless loop",
            setting_up ? "setup_time_limit" : "time_limit",
            format_seconds(setting_up ? run->settings.setup_time_limit : run->settings.time_limit)
                .text);
    } else if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) {
        verdict->status = STATUS_MEMORY_LIMIT;
        error_append(reason, "was killed from outside, most likely because memory ran out");
    } else {
        child_describe_end(status, reason);
        name_place(words, plan, desk->job, reason);
        error_append(reason, "; %s", advice(words, status));
    }
}
