/* What `run` and `solve` share: flags, and carrying a plan out. */
#ifndef CLI_COMMANDS_EXPERIMENT_H
#define CLI_COMMANDS_EXPERIMENT_H

#include "runner/execution.h"
#include "support/flags.h"

extern const Flag experiment_flags[];

/* A request with the flags' folders and overrides, in `arena`, and no config yet. */
bool experiment_request(const Arguments *arguments, Arena *arena, PlanRequest *request,
                        Error *error);

/* Returns a monitor whose `interrupt` is set by Ctrl-C and SIGTERM. In this process a plugin may
 * never return, so with `in_process` a second signal is fatal. */
Monitor *experiment_watch_signals(bool in_process);

/* As execute, which is the usual one. */
typedef bool Engine(const Execution *execution, Error *error);

typedef struct {
    Engine *engine;
    bool shows_bounds; /* a table says how short a solution could at best be */
} RunOptions;

/* Reads the plan, runs it, writes the results and returns the exit status. */
int experiment_conduct(const Arguments *arguments, const PlanRequest *request, RunOptions options);

#endif
