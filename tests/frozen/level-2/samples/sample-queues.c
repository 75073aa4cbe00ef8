/* Uniform-cost search from both ends, on queues of its own. Each node holds its cost as data. */
#include <psolve/frontier.h>
#include <psolve/strategy.h>

static void expand(psolve_search *search, psolve_tree *tree, psolve_queue *queue)
{
    psolve_entry entry = psolve_dequeue(queue);
    psolve_add_counter(search, "wrong", *(double *)psolve_node_data(tree, entry.node) != entry.key);
    psolve_child children[4];
    int count = psolve_children(tree, psolve_take(tree, entry.node), children);
    for (int i = 0; i < count; i++) {
        psolve_node node = children[i].node;
        double cost = psolve_node_cost(tree, node);
        *(double *)psolve_node_data(tree, node) = cost;
        psolve_add_counter(search, "wrong",
                           psolve_node_estimate(tree, node) != children[i].h ||
                               psolve_is_less(cost, psolve_opposite_estimate(tree, node)));
        psolve_push(tree, node, cost);
        psolve_enqueue(queue, node, cost, psolve_random(search));
        psolve_meet(tree, node);
    }
}

static void run(psolve_search *search)
{
    psolve_tree *trees[2] = {psolve_new_tree(search, search->start, PSOLVE_BY_QUEUES)};
    psolve_queue *queues[2];
    if (!(trees[1] = psolve_new_backward_tree(trees[0])))
        return;
    for (int side = 0; side < 2; side++)
        psolve_enqueue(queues[side] = psolve_new_queue(trees[side]), trees[side]->root, 0, 0);
    psolve_add_counter(search, "wrong", psolve_remember(trees[0], search->start) != trees[0]->root);
    for (int side = 0;
         psolve_can_improve(search, psolve_peek(queues[0]).key + psolve_peek(queues[1]).key);
         side = !side)
        expand(search, trees[side], queues[side]);
}

PSOLVE_STRATEGY(.optimal = true, .complete = true, .uses = PSOLVE_USES_HEURISTIC | PSOLVE_USES_TREE,
                .duplicates = PSOLVE_REOPEN, .run = run, .knows_costs = true,
                .node_size = sizeof(double));
