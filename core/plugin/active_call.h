/* Which plugin's code this thread is in, so that the report of a crash or a hang can name it.
 */
#ifndef PLUGIN_ACTIVE_CALL_H
#define PLUGIN_ACTIVE_CALL_H

#include <psolve/puzzle.h>

typedef struct {
    const struct Instance *instance; /* NULL in the host's own code */
    const char *callback;
    const psolve_tile *tiles; /* what an estimate was given, or NULL */
} ActiveCall;

/* Read by signal handlers. */
extern _Thread_local volatile ActiveCall active_call;

/* Returns the call that was active, for call_leave. */
static inline ActiveCall call_enter(const struct Instance *instance, const char *callback,
                                    const psolve_tile *tiles)
{
    ActiveCall outer = {active_call.instance, active_call.callback, active_call.tiles};
    active_call.instance = instance;
    active_call.callback = callback;
    active_call.tiles = tiles;
    return outer;
}

static inline void call_leave(ActiveCall outer)
{
    active_call.instance = outer.instance;
    active_call.callback = outer.callback;
    active_call.tiles = outer.tiles;
}

#endif
