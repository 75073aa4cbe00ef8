/* The runs that a strategy names in its sub-searches, read when they are first asked for. */
#ifndef RUNNER_SUBSEARCH_RUNS_H
#define RUNNER_SUBSEARCH_RUNS_H

#include "config/plan.h"
#include "runner/prepared_run.h"

typedef struct SubsearchRun {
    struct SubsearchRun *next;
    const char *text;
    bool is_own; /* a bundled plugin wrote it, so its names are those of bundled plugins */
    int depth;   /* of nesting: a prepared run that is in use is never set up again */
    Run *run;
    PreparedRun
        *prepared; /* shared among runs with one heuristic, so that its tables are loaded once */
} SubsearchRun;

/* Starts as {0}, and must not move. */
typedef struct {
    Arena arena;
    Catalog catalog;
    SubsearchRun *first;
    int count;
} SubsearchRuns;

/* Plugins are found as the plan's are, and are loaded in this process. NULL on failure. */
const SubsearchRun *subsearch_runs_find(SubsearchRuns *subsearches, const Plan *plan,
                                        const char *text, bool is_own, int depth, Error *error);
void subsearch_runs_close(SubsearchRuns *subsearches);

#endif
