/* A worker process, and the memory that it shares with the host. */
#ifndef EXPERIMENT_WORKER_H
#define EXPERIMENT_WORKER_H

#include "experiment/executor.h"
#include "plugin/last_words.h"

#define NO_JOB SIZE_MAX

typedef struct {
    Monitor monitor;
    atomic_size_t job;
    atomic_int phase;
    _Atomic double since, deadline;
    /* Rises with every change of phase. The host condemns a worker by swapping in CONDEMNED, which
     * fails if the worker has moved on, so no job is blamed for the one before it. */
    atomic_long ticket;
    LastWords last_words;
} Desk;

enum { CONDEMNED = -1 };

/* Workers take their own jobs, so none waits for the host. */
typedef struct {
    atomic_size_t next_job;
    Desk desks[];
} Office;

/* In the child: does jobs, and writes a Message for each, until there are none or it is
 * interrupted. */
_Noreturn void worker_main(Executor *executor, const Selection *selection, Office *office,
                           Desk *desk, int pipe);

/* In the host: why the job of a worker that has ended with `status` has no outcome of its own. */
void worker_explain_loss(const Desk *desk, const Plan *plan, int status, Outcome *outcome);

#endif
