/* What `run` and `solve` share: flags, and carrying a plan out. */
#ifndef CLI_EXPERIMENT_H
#define CLI_EXPERIMENT_H

#include "command.h"
#include "experiment/plan.h"

extern const Flag experiment_flags[];

/* A request with the flags' folders and overrides, in `arena`, and no config yet. */
bool experiment_request(const Arguments *arguments, Arena *arena, PlanRequest *request,
                        Error *error);

/* Reads the plan, runs it, writes the results and returns the exit status. With `shows_bounds`, a
 * table says how short a solution could at best be. */
int experiment_conduct(const Arguments *arguments, const PlanRequest *request, bool shows_bounds);

#endif
