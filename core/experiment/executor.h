/* Doing a plan's jobs in this process. Prepared plugins are kept from one job to the next. */
#ifndef EXPERIMENT_EXECUTOR_H
#define EXPERIMENT_EXECUTOR_H

#include "experiment/delegates.h"
#include "experiment/resume.h"

typedef enum { PHASE_IDLE, PHASE_SETUP, PHASE_SEARCH } Phase;

/* The maker of one may set the first group of fields, and the host's lender. */
typedef struct {
    const Plan *plan;
    Monitor *monitor;
    size_t automatic_memory; /* what `auto` comes to */
    int automatic_threads;
    bool keeps_history;
    Keeping keeping;
    /* Optional: told of each change of phase, and of the time that the new one may take. */
    void (*enter)(Phase phase, double seconds, void *context);
    void *context;

    Case board;
    Budget budget;
    Host host;
    Rig rig;
    Delegates delegates;
} Executor;

/* For one of `sharers` executors on this machine. End with executor_free. NULL without memory. */
Executor *executor_new(const Plan *plan, Monitor *monitor, int sharers);
void executor_free(Executor *executor);

/* End with outcome_free. */
void executor_run(Executor *executor, size_t job, Outcome *outcome);

/* Sets up for the job, whose problem then lasts until the next call. Fails if its plugins do. */
bool executor_prepare(Executor *executor, size_t job, Problem *problem, Verdict *verdict);

/* Notes that setting up for this job failed in another process, so that it is not tried again for
 * the boards that follow. */
void executor_note_failure(Executor *executor, size_t job, const Verdict *failure);

#endif
