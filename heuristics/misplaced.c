/* The number of tiles out of place. Each of them needs at least one move. */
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

static double estimate(const psolve_puzzle *puzzle, const psolve_tile *tiles, const void *self)
{
    const Misplaced *misplaced = self;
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

PSOLVE_HEURISTIC(.summary = "Tiles out of place (Hamming distance)", .admissible = true,
                 .consistent = true, .thread_safe = true, .estimate = estimate,
                 .self_size = sizeof(Misplaced), .options = options, .prepare = prepare);
