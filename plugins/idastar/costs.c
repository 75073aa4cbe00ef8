/* IDA* with real values of f. Nearly every node then has its own, so that the least f beyond the
 * bound may add a single node to a pass. `growth: budget` is Budgeted Tree Search (Helmert,
 * Lattimore, Lelis, Orseau and Sturtevant, "Iterative Budgeted Exponential Search", 2019): it looks
 * for a bound that makes the next pass two to eight times the size of the last. Such a bound may be
 * past the optimum, so a pass goes on after a solution, for a cheaper one. */
#include "idastar.h"

#include <math.h>
#include <psolve/costs.h>

enum { LEAST_GROWTH = 2, MOST_GROWTH = 8 };

typedef struct {
    psolve_search *search;
    psolve_walk *walk;
    double g_weight, h_weight;
    bool underestimates; /* f / g_weight never passes the cost of a solution below a node */
    bool cut_off;
    double low;  /* every node with a smaller f has been searched */
    double high; /* a pass under this bound is known to be over budget */
} Bounds;

static double f_here(const Bounds *bounds)
{
    psolve_search *search = bounds->search;
    double h = search->puzzle->costs ? psolve_estimate(search, bounds->walk->tiles)
                                     : psolve_walk_estimate(bounds->walk);
    return bounds->g_weight * bounds->walk->cost + bounds->h_weight * h;
}

static bool can_improve(const Bounds *bounds, double f)
{
    return !bounds->search->stopped && psolve_is_less(bounds->underestimates ? f / bounds->g_weight
                                                      : isinf(f)             ? f
                                                                             : 0,
                                                      bounds->search->best_cost);
}

/* Raises `low`, or if it runs over its budget lowers `high`. Returns the nodes that it made. */
static double make_budgeted_pass(Bounds *bounds, double bound, double budget)
{
    psolve_search *search = bounds->search;
    psolve_walk *walk = bounds->walk;
    uint64_t before = search->counts.generated;
    double next = INFINITY, greatest = bounds->low;
    psolve_iteration(search, bound, 0);
    psolve_restart(walk, NULL, 0);
    for (bool descend = true; can_improve(bounds, bounds->low) && psolve_step(walk, descend);) {
        double f = f_here(bounds);
        descend = !psolve_is_less(bound, f) && can_improve(bounds, f);
        if (!descend) {
            next = f < next ? f : next;
            continue;
        }
        greatest = f > greatest ? f : greatest;
        if (walk->at_goal)
            (bounds->underestimates ? psolve_offer : psolve_solved)(search, walk->moves,
                                                                    (size_t)walk->depth);
        bounds->cut_off |= walk->depth == search->settings->depth_limit;
        descend = !walk->at_goal && walk->depth < search->settings->depth_limit;
        if ((double)(search->counts.generated - before) > budget) {
            bounds->high = greatest;
            return budget;
        }
    }
    if (can_improve(bounds, bounds->low)) /* so it got to the end */
        bounds->low = next;
    return (double)(search->counts.generated - before);
}

/* Proves what the passes have shown, and says whether another is needed. */
static bool needs_a_pass(const Bounds *bounds)
{
    psolve_search *search = bounds->search;
    if (search->optimal)
        psolve_prove(search, fmin(bounds->low / bounds->g_weight, search->best_cost));
    return can_improve(bounds, bounds->low);
}

/* Tries ever larger steps until one is over budget, and then halves the interval. */
static double grow_by_budget(Bounds *bounds, double last_nodes)
{
    double step =
        psolve_cheapest_move(bounds->search->puzzle) * fmax(bounds->g_weight, bounds->h_weight);
    for (bounds->high = INFINITY; psolve_is_less(bounds->low, bounds->high) && needs_a_pass(bounds);
         step *= 2) {
        double low = bounds->low,
               bound = isinf(bounds->high) ? low + step : (low + bounds->high) / 2;
        double nodes = make_budgeted_pass(bounds, bound, MOST_GROWTH * last_nodes);
        if (bounds->low > low && nodes >= LEAST_GROWTH * last_nodes)
            return nodes;
    }
    return LEAST_GROWTH * last_nodes;
}

void search_by_cost(psolve_search *search)
{
    const psolve_settings *settings = search->settings;
    double scale = (double)settings->weight_scale;
    Bounds bounds = {search, new_walk(search, NULL), (double)settings->g_weight / scale,
                     (double)settings->h_weight / scale,
                     settings->g_weight > 0 &&
                         settings->h_weight <= (search->admissible ? settings->g_weight : 0)};
    if (!bounds.walk || settings->depth_limit == 0)
        return;
    bounds.low = f_here(&bounds);
    for (double last_nodes = 0; needs_a_pass(&bounds);) {
        double nodes = make_budgeted_pass(&bounds, bounds.low, INFINITY);
        bool is_slow = ((const Idastar *)search->self)->growth == GROW_BY_BUDGET &&
                       nodes < LEAST_GROWTH * last_nodes;
        last_nodes = is_slow ? grow_by_budget(&bounds, last_nodes) : nodes;
    }
    if (isinf(bounds.low) && isinf(search->best_cost) && !bounds.cut_off)
        psolve_exhausted(search);
}
