/* Counts the optimal solutions, as Reinefeld did ("Complete Solution of the Eight-Puzzle and the
 * Benefit of Node Ordering in IDA*", 1993): by IDA* that finishes its last pass. */
#include <math.h>
#include <psolve/costs.h>
#include <psolve/strategy.h>

/* Counts the cheapest solutions within the bound. Returns the least f beyond it. */
static double make_pass(psolve_search *search, psolve_walk *walk, double bound, double *solutions)
{
    double next = INFINITY;
    psolve_iteration(search, bound, 0);
    psolve_restart(walk, NULL, 0);
    for (bool descend = true;
         psolve_step(walk, descend && walk->depth < search->settings->depth_limit);) {
        double f = walk->cost + (search->puzzle->costs ? psolve_estimate(search, walk->tiles)
                                                       : psolve_walk_estimate(walk));
        descend = !psolve_is_less(fmin(bound, search->best_cost), f);
        if (!descend)
            next = fmin(next, f);
        if (descend && walk->at_goal) {
            *solutions = psolve_is_less(walk->cost, search->best_cost) ? 1 : *solutions + 1;
            psolve_offer(search, walk->moves, (size_t)walk->depth);
            descend = false;
        }
    }
    return next;
}

static void run(psolve_search *search)
{
    psolve_walk *walk = psolve_new_walk(search, NULL);
    double solutions = 0, least = psolve_estimate(search, search->start), bound = 0;
    while (solutions == 0 && psolve_can_improve(search, least)) {
        /* Under costs, the least f beyond the bound may be all but the same. */
        bound = fmax(least, bound + psolve_cheapest_move(search->puzzle));
        least = make_pass(search, walk, bound, &solutions);
    }
    if (solutions > 0 && !search->stopped) { /* a count that was cut short is not reported */
        psolve_can_improve(search, search->best_cost);
        psolve_add_counter(search, "solutions", solutions);
    }
}

PSOLVE_STRATEGY(.summary = "Finds an optimal solution, and counts them all in `solutions`",
                .optimal = true, .complete = true, .uses = PSOLVE_USES_HEURISTIC,
                .duplicates = PSOLVE_PARENT, .duplicates_allowed = 1 << PSOLVE_PARENT, .run = run,
                .knows_costs = true);
