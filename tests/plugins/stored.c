/* Keeps its option in a cached table, and says when it builds. With HOLD set in the environment,
 * the build waits for as long as a file of that name exists. */
#include <psolve/heuristic.h>
#include <psolve/table.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BYTES = 1 << 20 };

typedef struct {
    int64_t value;
    const unsigned char *table;
} Stored;

static const psolve_option options[] = {{"value", PSOLVE_INTEGER, 0, "1"}, {0}};

static void build(psolve_setup *setup, void *table, void *work, void *context)
{
    puts("now building");
    for (const char *hold = getenv("HOLD"); hold && access(hold, F_OK) == 0;)
        usleep(10000);
    memset(table, (int)((const Stored *)context)->value, BYTES);
}

static bool prepare(psolve_setup *setup, void *self)
{
    psolve_table table = {.name = "values", .bytes = BYTES, .build = build, .context = self};
    bool ready = psolve_get_tables(setup, &table, 1);
    ((Stored *)self)->table = table.data;
    return ready;
}

static double estimate(const psolve_puzzle *puzzle, const psolve_tile *tiles, const void *self)
{
    const size_t middle = BYTES / 2;
    return ((const Stored *)self)->table[middle];
}

PSOLVE_HEURISTIC(.estimate = estimate, .self_size = sizeof(Stored), .options = options,
                 .prepare = prepare);
