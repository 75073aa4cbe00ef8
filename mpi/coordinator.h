/* Rank 0's second job: handing out work, and taking in the results. */
#ifndef MPI_COORDINATOR_H
#define MPI_COORDINATOR_H

#include "experiment/execution.h"
#include "post.h"

/* Starts as {.execution = ..., .error = ...}. */
typedef struct {
    const Execution *execution;
    Error *error;
    bool failed, stopping;
    size_t next_job;
    int rank_count;
    struct Station *stations; /* by rank */
} Coordinator;

void coordinator_open(Coordinator *coordinator);
void coordinator_read(Coordinator *coordinator, Letter *letter);
void coordinator_close(Coordinator *coordinator);

#endif
