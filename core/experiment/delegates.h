/* The runs that a strategy names in its sub-searches, read when they are first asked for. */
#ifndef EXPERIMENT_DELEGATES_H
#define EXPERIMENT_DELEGATES_H

#include "experiment/plan.h"
#include "experiment/rig.h"

typedef struct Delegate {
    struct Delegate *next;
    const char *text;
    int depth; /* of nesting: a rig that is in use is never set up again */
    Run *run;
    Rig *rig; /* shared among runs with one heuristic, so that its tables are loaded once */
} Delegate;

/* Starts as {0}, and must not move. */
typedef struct {
    Arena arena;
    Catalog catalog;
    Delegate *first;
    int count;
} Delegates;

/* Plugins are found as the plan's are, and are loaded in this process. NULL on failure. */
const Delegate *delegates_find(Delegates *delegates, const Plan *plan, const char *text, int depth,
                               Error *error);
void delegates_close(Delegates *delegates);

#endif
