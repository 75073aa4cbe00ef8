/* The flags that `run`, `solve` and psolve-mpi share. */
#ifndef CLI_COMMANDS_RUN_FLAGS_H
#define CLI_COMMANDS_RUN_FLAGS_H

#include "config/plan.h"
#include "results/selection.h"
#include "support/flags.h"

extern const Flag run_flags[];

/* A request with the flags' folders and overrides, in `arena`, and no config yet. */
bool run_flags_request(const Arguments *arguments, Arena *arena, PlanRequest *request,
                       Error *error);

/* --shard. */
bool run_flags_selection(const Arguments *arguments, Selection *selection, Error *error);

#endif
