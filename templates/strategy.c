/* @NAME@: a search strategy for psolve. psolve/strategy.h explains every field.
 *
 * For a start, this is a best-first search that trusts the heuristic most near the start. Keep
 * helper functions `static`, or one named like a library's (`index`, `select`) may lose to it. */
#include <psolve/strategy.h>

typedef struct {
    double boost;
} Options;

static const psolve_option options[] = {
    {.name = "boost",
     .type = PSOLVE_REAL,
     .offset = offsetof(Options, boost),
     .default_value = "2",
     .help = "The extra weight on the estimate at the start",
     .minimum = 0,
     .maximum = 100},
    {0},
};

/* Which node is next? The host tests it for the goal, and then has it expanded. */
static psolve_node select_best(psolve_search *search)
{
    return psolve_pop(search->tree);
}

/* The host makes the children and drops duplicates. Put your own priority here: least goes first.
 */
static void expand(psolve_search *search, psolve_node node)
{
    const Options *own = search->self;
    psolve_child children[4];
    int count = psolve_children(search->tree, node, children);
    for (int i = 0; i < count; i++) {
        double weight = 1 + own->boost / (1 + children[i].g / 10.0);
        psolve_push(search->tree, children[i].node, children[i].g + weight * children[i].h);
    }
}

PSOLVE_STRATEGY(.summary = "Best-first search with a fading weight", .complete = true,
                .uses = PSOLVE_USES_HEURISTIC, .duplicates = PSOLVE_REOPEN,
                .order = PSOLVE_PRIORITY, .select = select_best, .expand = expand,
                .self_size = sizeof(Options), .options = options);
