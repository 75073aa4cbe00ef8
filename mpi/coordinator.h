/* Rank 0's second job: handing out work, and taking in the results. */
#ifndef MPI_COORDINATOR_H
#define MPI_COORDINATOR_H

#include "message.h"
#include "runner/execution.h"

/* Starts as {.execution = ..., .error = ...}. */
typedef struct {
    const Execution *execution;
    Error *error;
    bool failed, stopping;
    size_t next_job;
    int rank_count;
    struct RankState *ranks; /* by rank */
} Coordinator;

void coordinator_open(Coordinator *coordinator);
void coordinator_read(Coordinator *coordinator, Message *message);
void coordinator_close(Coordinator *coordinator);

#endif
