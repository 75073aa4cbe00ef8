/* What `run` and `solve` share: an experiment, with its output, report and exit status. */
#ifndef CLI_COMMANDS_EXPERIMENT_H
#define CLI_COMMANDS_EXPERIMENT_H

#include "commands/run_flags.h"
#include "runner/execute.h"

typedef struct {
    Engine *engine;
    bool shows_bounds; /* a table says how short a solution could at best be */
} RunOptions;

/* Reads the plan, runs it, writes the results and returns the exit status. */
int experiment_conduct(const Arguments *arguments, const PlanRequest *request, RunOptions options);

#endif
