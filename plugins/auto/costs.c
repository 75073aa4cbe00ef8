/* Under a move_cost, which most of the faster methods know nothing of. */
#include "auto.h"

#include <psolve/costs.h>

void solve_with_costs(psolve_search *search)
{
    bool insists = options_of(search)->optimal;
    int cells = search->puzzle->cells;
    const char *exact = "{strategy: {name: idastar, growth: budget}, heuristic: linear-conflict}";
    const struct {
        bool is_tried;
        const char *run;
        double nodes;
    } attempts[] = {
        {!insists, "{strategy: rows}", UNLIMITED},
        {!insists, exact, 3e7 / cells},
        {!insists && cells > 16 && cells <= 400, "{strategy: {name: guided, width: 1024}}",
         UNLIMITED},
        {!insists && cells <= 49,
         "{strategy: {name: beam, width: 10000}, heuristic: linear-conflict}", 2e8 / cells},
        {insists || cells <= 16, exact, UNLIMITED},
    };
    double bound = 0;
    for (size_t i = 0;
         i < sizeof attempts / sizeof *attempts && psolve_is_less(bound, search->best_cost); i++) {
        psolve_subsearch subsearch = {sizeof subsearch, attempts[i].run,
                                      .node_limit = (uint64_t)attempts[i].nodes};
        if (attempts[i].is_tried && psolve_run_subsearch(search, &subsearch) == PSOLVE_UNSOLVABLE)
            psolve_exhausted(search);
        psolve_prove(search, bound = subsearch.lower_bound);
        if (subsearch.ending == PSOLVE_SOLVED &&
            (!insists || !psolve_is_less(bound, subsearch.cost)))
            psolve_offer(search, subsearch.moves, subsearch.length);
    }
}
