/* From a plan to its records: earlier ones are read back, the remaining jobs are done, and every
 * record is audited. */
#ifndef RUNNER_EXPERIMENT_H
#define RUNNER_EXPERIMENT_H

#include "results/audit.h"
#include "results/record.h"
#include "results/resume.h"
#include "runner/execution.h"

/* Starts with the first group of fields. The execution's callbacks are set here. */
typedef struct {
    Execution execution;
    Remarks remarks;
    /* Gets each record; one that was already stored has no outcome. To fail ends the experiment. */
    bool (*take)(json_t *record, const Outcome *outcome, void *context, Error *error);
    void (*tick)(const Activity *activity, void *context); /* optional, and as for an execution */
    void *context;

    Recorder recorder;
    Resumption resumption;
    Audit audit;
    size_t done, answered, total;
} Experiment;

/* Readies the execution, which is then given to an engine. End with experiment_close. */
void experiment_open(Experiment *experiment);

/* Takes the records that stand in the results file, whose jobs are then left out. */
bool experiment_resume(Experiment *experiment, FILE *results, Error *error);

void experiment_close(Experiment *experiment);

#endif
