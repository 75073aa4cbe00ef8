/* A* as a select/expand strategy. */
#include <psolve/strategy.h>

static psolve_node select_best(psolve_search *search)
{
    return psolve_pop(search->tree);
}

static void expand(psolve_search *search, psolve_node node)
{
    psolve_child children[4];
    psolve_tile tiles[PSOLVE_MAX_CELLS];
    int count = psolve_children(search->tree, node, children);
    for (int i = 0; i < count; i++) {
        psolve_node_tiles(search->tree, children[i].node, tiles);
        if (psolve_find(search->tree, tiles) == children[i].node &&
            psolve_node_origin(search->tree, children[i].node).parent == node)
            psolve_push(search->tree, children[i].node,
                        children[i].g + psolve_estimate(search, tiles));
    }
}

PSOLVE_STRATEGY(.summary = "A*", .optimal = true, .complete = true, .uses = PSOLVE_USES_HEURISTIC,
                .duplicates = PSOLVE_REOPEN, .order = PSOLVE_PRIORITY, .select = select_best,
                .expand = expand);
