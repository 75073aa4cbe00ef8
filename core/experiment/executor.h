/* Doing a plan's jobs in this process. Prepared plugins are kept from one job to the next. */
#ifndef EXPERIMENT_EXECUTOR_H
#define EXPERIMENT_EXECUTOR_H

#include "experiment/plan.h"

typedef enum { PHASE_IDLE, PHASE_SETUP, PHASE_SEARCH } Phase;

typedef struct {
    const Plan *plan;
    Monitor *monitor;
    size_t automatic_memory; /* what `auto` comes to */
    int automatic_threads;
    bool keeps_history;
    void (*enter)(Phase phase, void *context); /* optional: told of each change */
    void *context;

    Case board;
    psolve_puzzle *puzzle;
    const Run *run; /* whose plugins have been set up for that puzzle, or have failed to be */
    bool failed;
    Verdict failure;
    Budget budget;
    Workshop workshop;
    Instance *strategy, *heuristic;
} Executor;

/* End with outcome_free. */
void executor_run(Executor *executor, size_t job, Outcome *outcome);

/* Notes that setting up for this job failed in another process, so that it is not tried again for
 * the boards that follow. */
void executor_note_failure(Executor *executor, size_t job, const Verdict *failure);

void executor_close(Executor *executor);

#endif
