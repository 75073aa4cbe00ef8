/* Turning a config's settings, some of them lists, into runs. */
#ifndef CONFIG_SWEEP_H
#define CONFIG_SWEEP_H

#include "config/choices.h"
#include "config/run.h"

/* One layer of a config: the top level, a run, or the command line. */
typedef struct {
    const Pair *const *pairs; /* by Setting; NULL where it is not given */
    const char *folder;       /* that its paths are relative to */
} ConfigLayer;

typedef struct {
    Catalog *catalog;
    ConfigLayer top, overrides;
    const char *const *default_plugins; /* the names of the strategy and the heuristic */
    const Value *runs;                  /* or NULL */
    Place place;                        /* of the config */
} SweepRequest;

/* The runs live in the catalog's arena, and have no labels yet. */
bool sweep_runs(const SweepRequest *request, Run **runs, size_t *count, Error *error);

#endif
