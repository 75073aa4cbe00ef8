/* The host's side of worker processes: starting them, reading their outcomes, timing them out and
 * replacing those that die. */
#ifndef RUNNER_SUPERVISOR_H
#define RUNNER_SUPERVISOR_H

#include "runner/execution.h"

/* Each of the `count` workers inherits a copy of the runner. */
bool execute_in_workers(const Execution *execution, JobRunner *runner, int count, Error *error);

#endif
