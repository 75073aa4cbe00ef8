/* Turning a config's settings, some of them lists, into runs. */
#ifndef EXPERIMENT_SWEEP_H
#define EXPERIMENT_SWEEP_H

#include "experiment/choices.h"
#include "experiment/run.h"

/* One layer of a config: the top level, a run, or the command line. */
typedef struct {
    const Pair *const *pairs; /* by Setting; NULL where it is not given */
    const char *folder;       /* that its paths are relative to */
} Source;

typedef struct {
    Catalog *catalog;
    Source top, overrides;
    const char *const *default_plugins; /* the names of the strategy and the heuristic */
    const Value *runs;                  /* or NULL */
    Place place;                        /* of the config */
} SweepRequest;

/* The runs live in the catalog's arena, and have no labels yet. */
bool sweep_runs(const SweepRequest *request, Run **runs, size_t *count, Error *error);

#endif
