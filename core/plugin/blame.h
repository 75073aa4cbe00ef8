/* Which plugin's code this thread is in, so that a crash or a hang can be laid at the right door.
 */
#ifndef PLUGIN_BLAME_H
#define PLUGIN_BLAME_H

#include "plugin/instance.h"

typedef struct {
    const Instance *instance; /* NULL in the host's own code */
    const char *callback;
    const psolve_tile *tiles; /* what an estimate was given, or NULL */
} Blame;

/* Read by signal handlers. */
extern _Thread_local volatile Blame blame;

/* Returns the blame so far, for blame_leave. */
static inline Blame blame_enter(const Instance *instance, const char *callback,
                                const psolve_tile *tiles)
{
    Blame outer = {blame.instance, blame.callback, blame.tiles};
    blame.instance = instance;
    blame.callback = callback;
    blame.tiles = tiles;
    return outer;
}

static inline void blame_leave(Blame outer)
{
    blame.instance = outer.instance;
    blame.callback = outer.callback;
    blame.tiles = outer.tiles;
}

#endif
