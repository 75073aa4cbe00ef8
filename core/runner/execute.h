/* The usual engine: on this machine, in worker processes unless told otherwise. */
#ifndef RUNNER_EXECUTE_H
#define RUNNER_EXECUTE_H

#include "runner/execution.h"

Engine execute;

#endif
