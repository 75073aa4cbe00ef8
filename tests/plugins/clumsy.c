/* Breadth-first search with a chosen slip. */
#include <psolve/strategy.h>

enum { INVENTED, TWICE, UNPOPPED, FIRST_ONLY };

static const psolve_option options[] = {
    {"fault", PSOLVE_CHOICE, 0, "invented", .choices = "invented|twice|unpopped|first-only"},
    {0},
};

static psolve_node select_next(psolve_search *search)
{
    return psolve_pop(search->tree);
}

static void expand(psolve_search *search, psolve_node node)
{
    int fault = *(const int *)search->self;
    psolve_child children[4];
    if (psolve_children(search->tree, node, children) == 0)
        return;
    psolve_push(search->tree, fault == INVENTED ? 123456 : children[0].node, 0);
    if (fault == TWICE)
        psolve_push(search->tree, children[0].node, 0);
    if (fault == UNPOPPED)
        psolve_children(search->tree, children[0].node, children);
}

PSOLVE_STRATEGY(.summary = "Slips", .complete = true, .select = select_next, .expand = expand,
                .self_size = sizeof(int), .options = options);
