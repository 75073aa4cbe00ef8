/* The number of tiles out of place. Each of them needs at least one move. */
#include <psolve/costs.h>
#include <psolve/heuristic.h>

typedef struct {
    bool count_blank;
} Misplaced;

static const psolve_option options[] = {
    {.name = "count_blank",
     .type = PSOLVE_FLAG,
     .offset = offsetof(Misplaced, count_blank),
     .default_value = "false",
     .help = "Count the blank too, as some courses do; it is then not admissible"},
    {0},
};

static double estimate_cost(const psolve_puzzle *puzzle, const psolve_tile *tiles, bool count_blank)
{
    double sum = 0;
    for (int cell = 0; cell < puzzle->cells; cell++)
        if (tiles[cell] != puzzle->goal[cell])
            sum += tiles[cell] != 0 ? psolve_cheapest_move_of(puzzle, tiles[cell])
                                    : count_blank * psolve_cheapest_move(puzzle);
    return sum;
}

static double estimate(const psolve_puzzle *puzzle, const psolve_tile *tiles, const void *self)
{
    const Misplaced *misplaced = self;
    if (puzzle->costs)
        return estimate_cost(puzzle, tiles, misplaced->count_blank);
    int wrong = 0;
    for (int cell = 0; cell < puzzle->cells; cell++)
        wrong += tiles[cell] != puzzle->goal[cell];
    bool blank_is_wrong = tiles[puzzle->goal_cell[0]] != 0;
    return wrong - (blank_is_wrong && !misplaced->count_blank);
}

static bool prepare(psolve_setup *setup, void *self)
{
    const Misplaced *misplaced = self;
    if (misplaced->count_blank) /* a board one move from the goal then scores 2 */
        setup->admissible = setup->consistent = false;
    return true;
}

static const psolve_alias aliases[] = {{"hamming"}, {0}};

PSOLVE_HEURISTIC(.summary = "Tiles out of place (Hamming distance)", .admissible = true,
                 .consistent = true, .thread_safe = true, .estimate = estimate,
                 .self_size = sizeof(Misplaced), .options = options, .prepare = prepare,
                 .knows_costs = true, .aliases = aliases);
