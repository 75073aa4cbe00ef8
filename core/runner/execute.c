#include "runner/execute.h"

#include "runner/supervisor.h"

static bool execute_here(const Execution *execution, JobRunner *runner, Error *error)
{
    bool taken = true;
    for (size_t job = 0;
         taken && job < plan_job_count(execution->plan) && !execution->monitor->interrupt; job++) {
        Outcome outcome;
        if (!selection_has(&execution->selection, job))
            continue;
        job_runner_do(runner, job, &outcome);
        taken = execution->take(job, &outcome, execution->context, error);
        outcome_free(&outcome);
    }
    return taken;
}

bool execute(const Execution *execution, Error *error)
{
    int count = 0; /* of workers: no more than there are jobs, so that each gets all it can use */
    int most = execution->in_process ? 1 : execution->jobs;
    for (size_t job = 0; job < plan_job_count(execution->plan) && count < most; job++)
        count += selection_has(&execution->selection, job);
    if (count == 0)
        return true;
    JobRunner *runner = job_runner_new(execution->plan, execution->monitor, count);
    if (!runner)
        return fail_memory(error);
    runner->history = execution->history;
    runner->checkpoints = execution->checkpoints;
    bool done = execution->in_process ? execute_here(execution, runner, error)
                                      : execute_in_workers(execution, runner, count, error);
    job_runner_free(runner);
    return done;
}
