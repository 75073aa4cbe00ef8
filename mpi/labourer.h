/* The thread of a rank that runs plugins, so that the main thread is always free for letters. */
#ifndef MPI_LABOURER_H
#define MPI_LABOURER_H

#include "experiment/executor.h"
#include "post.h"

/* Starts as {.executor = ...}. */
typedef struct {
    Executor *executor;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Letter *order; /* LETTER_DO, LETTER_HELP (to set up), LETTER_LOAN or LETTER_QUIT; or NULL */
    bool finished;

    /* What came of it. */
    Outcome outcome;
    Problem problem;
    void *results; /* of a loan; from malloc */
    bool succeeded;
    double seconds;
} Labourer;

void labourer_start(Labourer *labourer);

/* Takes over the letter. The labourer must be free. */
void labourer_give(Labourer *labourer, Letter *order);

/* Waits that long at most. Returns the order if it has been carried out, and the caller frees it.
 */
Letter *labourer_wait(Labourer *labourer, double seconds);

void labourer_join(Labourer *labourer);

#endif
