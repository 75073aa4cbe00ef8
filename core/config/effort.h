/* Holding boards to equal effort: keeping those on which a run makes a given number of nodes. */
#ifndef CONFIG_EFFORT_H
#define CONFIG_EFFORT_H

#include "config/sources.h"

#include <psolve/search.h>

typedef struct {
    const Value *run;     /* NULL for the default one */
    bool counts_expanded; /* and not generated nodes */
    int64_t least, most;  /* `most` is 0 if no range was given */
    Place place;
} Effort;

/* Reads an item's keys `generated`, `expanded` and `run`, any of which may be NULL. */
bool effort_read(Effort *effort, const Pair *generated, const Pair *expanded, const Pair *run,
                 Error *error);

/* How many boards to try, to find this many. */
size_t effort_tries(size_t wanted);

/* Adds to the scope's boards the first `wanted` different candidates that are within the range, and
 * fails if there are fewer. With SIZE_MAX, it adds all such. */
bool effort_add_boards(const Scope *scope, const Effort *effort, const BoardSet *candidates,
                       size_t wanted);

#endif
