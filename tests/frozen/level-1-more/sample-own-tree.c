/* A* as a `run` strategy, with a tree of its own. */
#include <psolve/strategy.h>

static void hand_in(psolve_search *search, psolve_tree *tree, psolve_node node)
{
    psolve_origin origin = psolve_node_origin(tree, node);
    size_t length = (size_t)origin.depth;
    psolve_move *moves = psolve_resize(search, NULL, length);
    for (; moves && origin.depth > 0; origin = psolve_node_origin(tree, origin.parent))
        moves[origin.depth - 1] = origin.move;
    psolve_solved(search, moves, length);
}

static void run(psolve_search *search)
{
    psolve_tree *tree = psolve_new_tree(search, search->start, PSOLVE_PRIORITY);
    while (tree && tree->open_count > 0 && psolve_poll(search)) {
        psolve_node node = psolve_pop(tree);
        psolve_child children[4];
        if (node == psolve_find(tree, search->puzzle->goal))
            hand_in(search, tree, node);
        for (int i = 0, count = psolve_children(tree, node, children); i < count; i++)
            psolve_push(tree, children[i].node, children[i].f);
    }
}

PSOLVE_STRATEGY(.summary = "A*", .optimal = true,
                .uses = PSOLVE_USES_HEURISTIC | PSOLVE_USES_TREE | PSOLVE_USES_PRIORITY,
                .duplicates = PSOLVE_REOPEN, .run = run);
