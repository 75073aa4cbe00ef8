#include "runner/experiment.h"

#include <stdlib.h>

static bool add_record(Experiment *experiment, json_t *record, const Outcome *outcome, Error *error)
{
    experiment->done++;
    experiment->answered += record_is_answer(record);
    return experiment->take(record, outcome, experiment->context, error) &&
           audit_record(&experiment->audit, record, error);
}

static bool take_stored(json_t *record, Place place, void *experiment, Error *error)
{
    (void)place;
    return add_record(experiment, record, NULL, error);
}

static bool take_outcome(size_t job, const Outcome *outcome, void *context, Error *error)
{
    Experiment *experiment = context;
    const char *results_path = experiment->execution.checkpoints.results_path;
    json_t *record = record_make(&experiment->recorder, job, outcome);
    if (!record)
        return fail_memory(error);
    bool taken = add_record(experiment, record, outcome, error);
    if (taken && results_path && record_is_answer(record) && outcome->stopped_by == STATUS_SOLVED)
        resume_remove_checkpoint(results_path, job);
    json_decref(record);
    return taken;
}

static void tick(const Activity *activity, void *context)
{
    const Experiment *experiment = context;
    if (experiment->tick)
        experiment->tick(activity, experiment->context);
}

void experiment_open(Experiment *experiment)
{
    Execution *execution = &experiment->execution;
    execution->take = take_outcome;
    execution->tick = tick;
    execution->context = experiment;
    experiment->recorder.plan = execution->plan;
    experiment->audit = (Audit){.plan = execution->plan, .remarks = experiment->remarks};
    experiment->total = selection_share(&execution->selection, plan_job_count(execution->plan));
}

bool experiment_resume(Experiment *experiment, FILE *results, Error *error)
{
    Execution *execution = &experiment->execution;
    StoredReader reader = {results, execution->checkpoints.results_path, experiment->remarks,
                           take_stored, experiment};
    return resume_records(execution->plan, &execution->selection, reader, error);
}

void experiment_close(Experiment *experiment)
{
    free(experiment->execution.selection.lines);
    audit_close(&experiment->audit);
    recorder_close(&experiment->recorder);
}
