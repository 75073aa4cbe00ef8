/* The Manhattan distance, from the second of two tables. The first is large enough to be cached. */
#include <psolve/heuristic.h>
#include <psolve/table.h>

enum { LARGE = 1 << 17 };

typedef struct {
    const uint8_t *zeros, *distance; /* distance[tile * cells + cell] */
} Sample;

typedef struct {
    const psolve_puzzle *puzzle;
    uint8_t *table;
} Build;

static void fill_row(size_t tile, void *context)
{
    const Build *build = context;
    for (int cell = 0; tile > 0 && cell < build->puzzle->cells; cell++)
        build->table[(int)tile * build->puzzle->cells + cell] =
            (uint8_t)psolve_distance(build->puzzle, cell, build->puzzle->goal_cell[tile]);
}

static void build_distances(psolve_setup *setup, void *table, void *work, void *context)
{
    psolve_parallel(setup, (size_t)setup->puzzle->cells, fill_row, &(Build){setup->puzzle, table});
    psolve_progress(setup, 1);
}

static void build_zeros(psolve_setup *setup, void *table, void *work, void *context)
{
    ((uint8_t *)table)[LARGE - 1] = ((uint8_t *)work)[15] || context != setup;
}

static bool prepare(psolve_setup *setup, void *self)
{
    size_t cells = (size_t)setup->puzzle->cells;
    psolve_table tables[] = {{"zeros", "1", LARGE, 16, build_zeros, setup},
                             {"distances", NULL, cells * cells, 0, build_distances}};
    if (!psolve_get_tables(setup, tables, 2))
        return false;
    *(Sample *)self = (Sample){tables[0].data, tables[1].data};
    return true;
}

static double estimate(const psolve_puzzle *puzzle, const psolve_tile *tiles, const void *self)
{
    const Sample *sample = self;
    int sum = sample->zeros[LARGE - 1];
    for (int cell = 0; cell < puzzle->cells; cell++)
        sum += sample->distance[tiles[cell] * puzzle->cells + cell];
    return sum;
}

PSOLVE_HEURISTIC(.summary = "Manhattan distance", .admissible = true, .estimate = estimate,
                 .self_size = sizeof(Sample), .prepare = prepare);
