/* Zero, from a cached table of 60 MB that takes as much again to build. It says when it builds. */
#include <psolve/heuristic.h>
#include <psolve/table.h>
#include <stdio.h>

static void build(psolve_setup *setup, void *table, void *work, void *context)
{
    puts("now building");
}

static bool prepare(psolve_setup *setup, void *self)
{
    psolve_table table = {
        .name = "zeros", .bytes = 60000000, .work_bytes = 60000000, .build = build};
    bool ready = psolve_get_tables(setup, &table, 1);
    *(const void **)self = table.data;
    return ready;
}

static double estimate(const psolve_puzzle *puzzle, const psolve_tile *tiles, const void *self)
{
    return (*(const unsigned char *const *)self)[tiles[0]];
}

PSOLVE_HEURISTIC(.estimate = estimate, .self_size = sizeof(void *), .prepare = prepare);
