/* A request to do the jobs of a plan, and to hand back their outcomes. */
#ifndef RUNNER_EXECUTION_H
#define RUNNER_EXECUTION_H

#include "results/selection.h"
#include "runner/job_runner.h"

/* The job that has been running longest. */
typedef struct {
    size_t job;
    Phase phase;
    double seconds; /* in that phase; a search's go on across its sub-searches */
    const Monitor *monitor;
} Activity;

typedef struct {
    const Plan *plan;
    Selection selection;
    CheckpointPolicy checkpoints;
    int jobs; /* workers side by side */
    bool in_process;
    HistoryRequest history;
    Monitor *monitor; /* the caller's: setting its `interrupt` ends the execution early */

    /* Gets each outcome as it is known, in no fixed order. To fail ends the execution. */
    bool (*take)(size_t job, const Outcome *outcome, void *context, Error *error);
    /* Optional: called some ten times a second while searches run. The activity may be NULL. */
    void (*tick)(const Activity *activity, void *context);
    void *context;
} Execution;

/* A way to do that. A job that goes wrong is an outcome: only the host's own troubles are errors.
 */
typedef bool Engine(const Execution *execution, Error *error);

#endif
