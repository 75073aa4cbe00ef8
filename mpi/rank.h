/* What every rank does: read messages, and keep its worker busy. */
#ifndef MPI_RANK_H
#define MPI_RANK_H

#include "coordinator.h"

/* Returns when the coordinator says so. Of the execution it uses the plan, the checkpoint policy,
 * whether to keep histories, and the monitor for its signals. `coordinator` is NULL on all ranks
 * but one. */
void rank_run(const Execution *execution, Coordinator *coordinator);

#endif
