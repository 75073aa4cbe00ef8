/* What the host knows of a plugin without having it loaded. */
#ifndef PLUGIN_DESCRIBE_H
#define PLUGIN_DESCRIBE_H

#include "base/arena.h"

#include <psolve/strategy.h>

typedef struct Plugin {
    const char *name, *path;
    char hash[17]; /* of the file, or of a bundled plugin's sources; in hexadecimal */
    bool bundled;
    psolve_kind kind;
    const char *summary;
    bool knows_costs;
    int option_count;
    psolve_option *options;
    int alias_count;
    psolve_alias *aliases;

    bool admissible, consistent, thread_safe; /* of a heuristic */

    bool optimal, complete, drives_itself, reviews; /* of a strategy */
    unsigned uses, uses_added_later, duplicates_allowed;
    psolve_duplicates duplicates;
    psolve_order order;
} Plugin;

/* Where and for how long a plugin's code may run. */
typedef struct {
    bool in_process;
    double seconds;
} Isolation;

/* Fills in a plugin that has its name and path. The error does not name it. */
bool plugin_describe(Plugin *plugin, Isolation isolation, Arena *arena, Error *error);

static inline const char *kind_name(psolve_kind kind)
{
    return kind == PSOLVE_KIND_HEURISTIC  ? "heuristic"
           : kind == PSOLVE_KIND_STRATEGY ? "strategy"
                                          : "plugin";
}

#endif
