/* The thread of a rank that runs plugins, so that the main thread is always free for messages. */
#ifndef MPI_WORKER_H
#define MPI_WORKER_H

#include "message.h"
#include "runner/job_runner.h"

/* Starts as {.runner = ...}. */
typedef struct {
    JobRunner *runner;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Message
        *order; /* MESSAGE_DO, MESSAGE_HELP (to set up), MESSAGE_LOAN or MESSAGE_QUIT; or NULL */
    bool finished;

    /* What came of it. */
    Outcome outcome;
    Problem problem;
    void *results; /* of a loan; from malloc */
    bool succeeded;
    double seconds;
} Worker;

void worker_start(Worker *worker);

/* Takes over the message. The worker must be free. */
void worker_give(Worker *worker, Message *order);

/* Waits that long at most. Returns the order if it has been carried out, and the caller frees it.
 */
Message *worker_wait(Worker *worker, double seconds);

void worker_join(Worker *worker);

#endif
