/* The Manhattan distance on some boards and 0 on others: admissible, but far from consistent. It
 * keeps its goal in a static variable, as a plugin of level 1 may. */
#include <psolve/costs.h>
#include <psolve/heuristic.h>

static const psolve_puzzle *prepared;

typedef struct {
    bool ignores_costs, writes;
} Options;

static const psolve_option options[] = {
    {"ignores_costs", PSOLVE_FLAG, offsetof(Options, ignores_costs), "false"},
    {"writes", PSOLVE_FLAG, offsetof(Options, writes), "false"},
    {0},
};

static double estimate(const psolve_puzzle *puzzle, const psolve_tile *tiles, const void *self)
{
    const Options *own = self;
    double sum = 0;
    for (int cell = 0; cell < puzzle->cells; cell++)
        if (tiles[cell] != 0)
            sum += own->ignores_costs
                       ? psolve_distance(prepared, cell, prepared->goal_cell[tiles[cell]])
                       : psolve_cost_home(prepared, tiles[cell], cell);
    if (own->writes)
        *(psolve_tile *)tiles = puzzle->goal[0];
    return (tiles[0] + tiles[puzzle->cells - 1]) % 3 ? sum : 0;
}

static bool prepare(psolve_setup *setup, void *self)
{
    prepared = setup->puzzle;
    return true;
}

PSOLVE_HEURISTIC(.admissible = true, .estimate = estimate, .self_size = sizeof(Options),
                 .options = options, .prepare = prepare, .knows_costs = true);
