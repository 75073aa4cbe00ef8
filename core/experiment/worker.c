#include "experiment/worker.h"

#include "base/machine.h"
#include "base/process.h"
#include "base/quantity.h"
#include "experiment/message.h"

#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void yield_to_host(void)
{
    signal(SIGINT, SIG_IGN); /* the host decides what an interrupt means */
    signal(SIGTERM, SIG_IGN);

    /* If the machine runs out of memory, the kernel should take this process, not the host. */
    int score = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
    if (score >= 0) {
        write_all(score, "900", 3);
        close(score);
    }
}

static void enter(Phase phase, double seconds, void *context)
{
    Desk *desk = context;
    long ticket = desk->ticket;
    desk->deadline = INFINITY;
    if (ticket == CONDEMNED || !atomic_compare_exchange_strong(&desk->ticket, &ticket, ticket + 1))
        child_exit();
    double now = machine_now();
    desk->since = now;
    desk->phase = (int)phase;
    /* A search that polls gets the time to stop by itself. */
    desk->deadline = now + (phase == PHASE_SEARCH ? seconds * 1.05 + 0.03 : seconds);
}

void worker_main(Executor *executor, const Selection *selection, Office *office, Desk *desk,
                 int pipe)
{
    last_words_watch(&desk->last_words);
    yield_to_host();
    executor->monitor = &desk->monitor;
    executor->enter = enter;
    executor->context = desk;

    size_t job_count = plan_job_count(executor->plan);
    Message message = {0};
    while (!desk->monitor.interrupt && (message.job = office->next_job++) < job_count) {
        if (!selection_has(selection, message.job))
            continue;
        desk->job = message.job;
        executor_run(executor, message.job, &message.outcome);
        struct iovec parts[MESSAGE_PARTS];
        message_pack(&message, parts);
        for (int i = 0; i < MESSAGE_PARTS; i++)
            if (!write_all(pipe, parts[i].iov_base, parts[i].iov_len))
                child_exit();
        free(parts[MESSAGE_PARTS - 1].iov_base);
        outcome_free(&message.outcome);
    }
    desk->deadline = machine_now() + 10; /* for the plugins' `release` */
    executor_free(executor);
    child_exit();
}

void worker_explain_loss(const Desk *desk, const Plan *plan, int status, Outcome *outcome)
{
    const Run *run = plan_run_of(plan, desk->job);
    Verdict *verdict = &outcome->verdict;
    outcome->lost = true;
    if (desk->monitor.interrupt) {
        (void)conclude(verdict, STATUS_INTERRUPTED, "interrupted");
        return;
    }
    Error suspects, limit;
    error_set(&suspects, (Place){0}, "the worker with strategy '%s'", run->strategy.plugin->name);
    if (run->heuristic.plugin)
        error_append(&suspects, " and heuristic '%s'", run->heuristic.plugin->name);
    bool late = desk->ticket == CONDEMNED, setting_up = desk->phase == PHASE_SETUP;
    error_set(&limit, (Place){0}, "%s of %s", setting_up ? "setup_time_limit" : "time_limit",
              format_seconds(setting_up ? run->settings.setup_time_limit : run->settings.time_limit)
                  .text);
    verdict->status = late                       ? STATUS_TIME_LIMIT
                      : child_was_killed(status) ? STATUS_MEMORY_LIMIT
                                                 : STATUS_PLUGIN_ERROR;
    last_words_explain(&desk->last_words, status, late ? limit.text : NULL, suspects.text,
                       &verdict->reason);
}
