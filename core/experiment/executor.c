#include "experiment/executor.h"

#include "base/machine.h"
#include "base/quantity.h"
#include "puzzle/parity.h"

#include <math.h>
#include <stdlib.h>

static void enter(const Executor *executor, Phase phase, double seconds)
{
    if (executor->enter)
        executor->enter(phase, seconds, executor->context);
}

static bool set_up_subsearch(void *context, const char *text, Board goal, double seconds_left,
                             Problem *inner, Verdict *verdict)
{
    Executor *executor = context;
    Error error;
    const Delegate *delegate =
        delegates_find(&executor->delegates, executor->plan, text, problem_depth(inner), &error);
    if (!delegate)
        return conclude(verdict, error.out_of_memory ? STATUS_MEMORY_LIMIT : STATUS_PLUGIN_ERROR,
                        "strategy '%s' asked for the sub-search `%.200s`: %s",
                        inner->strategy->plugin->name, text, error.text);
    if (!rig_is_for(delegate->rig, delegate->run, goal)) {
        enter(executor, PHASE_SETUP, executor->rig.run->settings.setup_time_limit);
        rig_set_up(delegate->rig, delegate->run, goal, executor->rig.workshop);
        executor->monitor->built = -1;
        enter(executor, PHASE_SEARCH, seconds_left);
    }
    return rig_equip(delegate->rig, inner, verdict);
}

Executor *executor_new(const Plan *plan, Monitor *monitor, int sharers)
{
    Executor *executor = calloc(1, sizeof *executor);
    if (executor) {
        executor->plan = plan;
        executor->monitor = monitor;
        executor->automatic_memory = machine_available_memory() / 4 * 3 / (size_t)sharers;
        executor->automatic_threads = (machine_cores() + sharers - 1) / sharers;
        executor->host = (Host){set_up_subsearch, executor};
    }
    return executor;
}

void executor_free(Executor *executor)
{
    if (!executor)
        return;
    delegates_close(&executor->delegates);
    rig_close(&executor->rig);
    free(executor);
}

static void set_up(Executor *executor, const Run *run)
{
    const Settings *settings = &run->settings;
    enter(executor, PHASE_SETUP, settings->setup_time_limit);
    delegates_close(&executor->delegates);
    executor->budget.limit =
        settings->memory_limit ? settings->memory_limit : executor->automatic_memory;
    rig_set_up(
        &executor->rig, run, executor->board.goal,
        (Workshop){.budget = &executor->budget,
                   .threads = settings->threads ? settings->threads : executor->automatic_threads,
                   .remarks = executor->plan->catalog.remarks,
                   .progress = &executor->monitor->built});
    executor->monitor->built = -1;
}

/* For the board that the executor has. */
static bool prepare(Executor *executor, const Run *run, Problem *problem, Verdict *verdict,
                    double *seconds)
{
    if (!rig_is_for(&executor->rig, run, executor->board.goal)) {
        double started = machine_now();
        set_up(executor, run);
        *seconds = machine_now() - started;
    }
    *problem = (Problem){.start = executor->board.start.tiles,
                         .threads = executor->rig.workshop.threads,
                         .budget = &executor->budget,
                         .monitor = executor->monitor,
                         .host = &executor->host,
                         .keeps_history = executor->keeps_history};
    return rig_equip(&executor->rig, problem, verdict);
}

bool executor_prepare(Executor *executor, size_t job, Problem *problem, Verdict *verdict)
{
    plan_board_of(executor->plan, job, &executor->board);
    return prepare(executor, plan_run_of(executor->plan, job), problem, verdict, &(double){0});
}

static void solve_with_checkpoint(Executor *executor, size_t job, Problem *problem,
                                  Outcome *outcome)
{
    /* However much of its time is spent, a search gets enough to find its place again. */
    const double time_to_catch_up = 5;
    JobCheckpoint own;
    Checkpoint *checkpoint = executor->host.checkpoint = &own.checkpoint;
    resume_open_checkpoint(&own, executor->plan, job, executor->keeping);
    problem->seconds_spent = fmin(checkpoint->earlier_seconds,
                                  fmax(0, problem->settings->time_limit - time_to_catch_up));
    enter(executor, PHASE_SEARCH, problem->settings->time_limit);
    search_solve(problem, outcome);
    outcome->seconds += checkpoint->earlier_seconds - problem->seconds_spent;
    enter(executor, PHASE_IDLE, INFINITY);
    if (checkpoint->recalled > 0)
        remark(checkpoint->remarks, "note", (Place){.file = checkpoint->path},
               "%s tasks were already done, in %s", format_count(checkpoint->recalled).text,
               format_seconds(checkpoint->earlier_seconds).text);
    checkpoint_close(checkpoint, !outcome->optimal);
    executor->host.checkpoint = NULL;
}

void executor_run(Executor *executor, size_t job, Outcome *outcome)
{
    const Run *run = plan_run_of(executor->plan, job);
    const Case *board = &executor->board;
    plan_board_of(executor->plan, job, &executor->board);
    *outcome = (Outcome){.start_estimate = -1};
    monitor_reset(executor->monitor);
    if (run->settings.parity_check && !can_reach(board->start, board->goal)) {
        outcome->verdict.status = STATUS_UNSOLVABLE;
        explain_unreachable(board->start, board->goal, &outcome->verdict.reason);
        return;
    }

    Problem problem;
    double setup_seconds = 0;
    bool ready = prepare(executor, run, &problem, &outcome->verdict, &setup_seconds);
    if (ready && executor->keeping.results_path && run->strategy.plugin->drives_itself) {
        solve_with_checkpoint(executor, job, &problem, outcome);
    } else if (ready) {
        enter(executor, PHASE_SEARCH, run->settings.time_limit);
        search_solve(&problem, outcome);
    }
    enter(executor, PHASE_IDLE, INFINITY);
    outcome->setup_seconds += setup_seconds;
}

void executor_note_failure(Executor *executor, size_t job, const Verdict *failure)
{
    plan_board_of(executor->plan, job, &executor->board);
    rig_note_failure(&executor->rig, plan_run_of(executor->plan, job), executor->board.goal,
                     failure);
}
