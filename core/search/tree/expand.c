#include "search/tree/expand.h"

/* These functions are compiled twice, the second time for boards that fit in one word and have no
 * costs. */
#define SPECIALISED static inline __attribute__((always_inline))

/* The children of one node, before duplicates are dropped. Their states are the tree's. */
typedef struct {
    int count;
    const psolve_move *moves;
    int blanks[4];
    uint64_t hashes[4];
    double costs[4]; /* from the root */
} Successors;

SPECIALISED uint64_t *child_state(const Tree *tree, Encoding encoding, int child)
{
    return tree->states + (size_t)child * (size_t)encoding.words;
}

/* It must be inlined: GCC deletes calls to a function that does nothing but prefetch. */
SPECIALISED void prefetch_lines(const Tree *tree, uint64_t hash)
{
    if (tree->closed.lines)
        __builtin_prefetch(closed_home(&tree->closed, hash), 1);
    if (tree->opposite && tree->opposite->closed.lines)
        __builtin_prefetch(closed_home(&tree->opposite->closed, hash));
}

/* Makes all the states first and asks for their lines of CLOSED, so that the misses overlap. */
SPECIALISED void make_successors(Tree *tree, Encoding encoding, bool has_costs, const Node *parent,
                                 Successors *successors)
{
    const psolve_search *search = &tree->search->shared;
    int blank = parent->blank;
    const int16_t *neighbour = search->puzzle->neighbour[blank];
    unsigned legal = 0;
    for (int move = 0; move < 4; move++)
        legal |= (unsigned)(neighbour[move] >= 0) << move;
    if (search->settings->duplicates != PSOLVE_NONE)
        legal &= ~(1U << psolve_opposite(node_move(parent)));

    const MoveList *turns = &tree->turns[legal];
    successors->count = turns->count;
    successors->moves = turns->moves;
    for (int i = 0; i < successors->count; i++) {
        uint64_t *state = child_state(tree, encoding, i);
        successors->blanks[i] = neighbour[turns->moves[i]];
        memcpy(state, parent->state, state_bytes(encoding));
        state_slide(encoding, state, blank, successors->blanks[i]);
        successors->hashes[i] = state_hash(encoding, state);
        successors->costs[i] = parent->depth + 1;
        if (has_costs)
            successors->costs[i] =
                node_cost(&tree->nodes, parent) +
                psolve_move_cost(tree->puzzle, (psolve_tile)state_tile(encoding, state, blank),
                                 turns->moves[i]);
        prefetch_lines(tree, successors->hashes[i]);
    }
}

/* Brings the lineage to this node. In a depth-first search, only its last step changes. */
SPECIALISED bool follow_lineage(Tree *tree, Encoding encoding, psolve_node handle)
{
    Lineage *lineage = &tree->lineage;
    const Node *node = node_at(&tree->nodes, handle);
    int depth = node->depth, count = depth + 1;
    if (count > lineage->capacity && !lineage_reserve(lineage, tree->search, count))
        return false;
    lineage_shorten(lineage, count);
    for (; depth >= 0 && (depth >= lineage->count || lineage->ancestors[depth].node != handle);
         depth--) {
        lineage->ancestors[depth].node = handle;
        memcpy(lineage_state(lineage, encoding, depth), node->state, state_bytes(encoding));
        handle = node->parent;
        node = node_at(&tree->nodes, handle);
    }
    for (lineage_shorten(lineage, depth + 1); lineage->count < count;)
        lineage_extend(lineage, encoding);
    return true;
}

SPECIALISED bool replaces(const Tree *tree, bool has_costs, const Node *twin, double cost)
{
    if (!(has_costs ? psolve_is_less(cost, node_cost(&tree->nodes, twin)) : cost < twin->depth))
        return false;
    return twin->stage == NODE_OPEN || !tree->search->keeps_closed;
}

/* Stores one child, unless it is a duplicate to be dropped. */
SPECIALISED psolve_node admit(Tree *tree, Encoding encoding, bool has_costs, Node *parent,
                              const Successors *successors, int child)
{
    Search *search = tree->search;
    psolve_duplicates rule = search->shared.settings->duplicates;
    const uint64_t *state = child_state(tree, encoding, child);
    uint64_t hash = successors->hashes[child];

    psolve_node *twin = tree->remembers ? closed_find(&tree->closed, encoding, state, hash) : NULL;
    bool dropped = rule == PSOLVE_PATH && lineage_contains(&tree->lineage, encoding, state, hash);
    if (twin)
        dropped = rule == PSOLVE_DROP || !replaces(tree, has_costs, node_at(&tree->nodes, *twin),
                                                   successors->costs[child]);
    if (dropped) {
        search->outcome->tree.dropped++;
        if (tree->history)
            history_drop(tree->history, successors->moves[child], successors->costs[child],
                         twin ? *twin : PSOLVE_NO_NODE);
        return PSOLVE_NO_NODE;
    }
    if (twin && tree->history)
        history_supersede(tree->history, *twin);
    if (twin)
        tree_supersede(tree, *twin);

    psolve_node handle = nodes_take(&tree->nodes);
    Node *node = node_at(&tree->nodes, handle);
    *node = (Node){.parent = tree->expanded,
                   .depth = parent->depth + 1,
                   .blank = (unsigned)successors->blanks[child] & 0x3FFFU,
                   .move = successors->moves[child] & 3U,
                   .stage = NODE_MADE,
                   .holds = tree_first_holds(tree)};
    memcpy(node->state, state, state_bytes(encoding));
    if (has_costs)
        memcpy((char *)node + tree->nodes.cost_offset, &successors->costs[child], sizeof(double));
    if (tree->nodes.data_size > 0 && twin) /* freeing the twin has left its data as it was */
        memmove(node_data(&tree->nodes, node),
                node_data(&tree->nodes, node_at(&tree->nodes, *twin)), tree->nodes.data_size);
    else if (tree->nodes.data_size > 0)
        memset(node_data(&tree->nodes, node), 0, tree->nodes.data_size);
    parent->holds++;
    search->held_now++;
    if (twin)
        *twin = handle;
    else if (tree->remembers)
        closed_add(&tree->closed, state, hash, handle);
    return handle;
}

/* Estimates all successors, while their lines of CLOSED are on their way. False if the heuristic
 * has no block form, and then only the children that are kept are worth a call. */
SPECIALISED bool score_successors(const Tree *tree, Encoding encoding, const Successors *successors,
                                  int32_t estimates[PSOLVE_BLOCK_PADDING])
{
    const Instance *heuristic = tree->heuristic;
    if (!heuristic || !heuristic->scorer)
        return false;
    uint64_t words[2][PSOLVE_BLOCK_PADDING];
    uint8_t blanks[PSOLVE_BLOCK_PADDING];
    for (int i = 0; i < successors->count; i++) {
        for (int word = 0; word < encoding.words; word++)
            words[word][i] = child_state(tree, encoding, i)[word];
        blanks[i] = (uint8_t)successors->blanks[i];
    }
    instance_score(heuristic, &(psolve_block){.count = (size_t)successors->count,
                                              .words = {words[0], words[1]},
                                              .blanks = blanks,
                                              .estimates = estimates});
    return true;
}

/* Asks for the lines of CLOSED that a one-word board's children will need. In place of a move that
 * is not made, it asks again for the last line, which spares a branch. */
SPECIALISED void prefetch_children(const Tree *tree, Encoding encoding, uint64_t state, int blank,
                                   psolve_move arrival)
{
    const int16_t *neighbour = tree->search->shared.puzzle->neighbour[blank];
    uint64_t hash = 0;
    for (psolve_move move = 0; move < 4; move++) {
        uint64_t child = state;
        state_slide(encoding, &child, blank, neighbour[move] < 0 ? blank : neighbour[move]);
        uint64_t own = state_hash(encoding, &child);
        bool is_skipped = (neighbour[move] < 0) | (move == psolve_opposite(arrival));
        hash = is_skipped ? hash : own;
        prefetch_lines(tree, hash);
    }
}

SPECIALISED void prefetch_children_of(const Tree *tree, Encoding encoding, psolve_node handle)
{
    if (handle == PSOLVE_NO_NODE)
        return;
    const Node *node = node_at(&tree->nodes, handle);
    uint64_t state;
    memcpy(&state, node->state, sizeof state);
    prefetch_children(tree, encoding, state, node->blank, node->move);
}

SPECIALISED bool gains_by_looking_ahead(const Tree *tree, Encoding encoding)
{
    enum { CACHED_LINES = 1 << 13 };
    return encoding.words == 1 && tree->closed.line_count >= CACHED_LINES;
}

/* A large search spends most of its time waiting for CLOSED. While it waits for these successors'
 * lines, it asks for those of the nodes that are likely to be expanded next. */
SPECIALISED void look_ahead(const Tree *tree, Encoding encoding, const Successors *successors,
                            int depth, const int32_t *estimates)
{
    if (!gains_by_looking_ahead(tree, encoding) || tree->opposite)
        return;
    const psolve_settings *settings = tree->search->shared.settings;
    for (int i = 0; estimates && i < successors->count; i++)
        if (weighted(settings, depth, estimates[i]) <= tree->shared.priority)
            prefetch_children(tree, encoding, tree->states[i], successors->blanks[i],
                              successors->moves[i]);
    prefetch_children_of(tree, encoding, tree->upcoming.near);
}

void tree_look_ahead_from_pop(const Tree *tree, psolve_node popped)
{
    Encoding encoding = tree->search->encoding;
    if (!gains_by_looking_ahead(tree, encoding))
        return;
    prefetch_children_of(tree, encoding_of_one_word(encoding), popped);
    prefetch_children_of(tree, encoding_of_one_word(encoding), tree->upcoming.near);
}

SPECIALISED int expand_as(Tree *tree, Encoding encoding, bool has_costs, psolve_child children[4])
{
    Search *search = tree->search;
    const psolve_settings *settings = search->shared.settings;
    if (!nodes_reserve(&tree->nodes, search) ||
        (tree->remembers && !closed_reserve(&tree->closed)) ||
        (settings->duplicates == PSOLVE_PATH && !follow_lineage(tree, encoding, tree->expanded)))
        return 0;
    search->shared.counts.expanded++;

    Node *parent = node_at(&tree->nodes, tree->expanded);
    Successors successors;
    int32_t estimates[PSOLVE_BLOCK_PADDING];
    make_successors(tree, encoding, has_costs, parent, &successors);
    bool scored = score_successors(tree, encoding, &successors, estimates);
    int kept = 0, depth = parent->depth + 1;
    look_ahead(tree, encoding, &successors, depth, scored ? estimates : NULL);

    for (int i = 0; i < successors.count && search_count_child(search); i++) {
        psolve_node node = admit(tree, encoding, has_costs, parent, &successors, i);
        if (node == PSOLVE_NO_NODE)
            continue;
        const uint64_t *state = child_state(tree, encoding, i);
        double estimate = scored ? estimates[i] : 0;
        if (!scored && tree->heuristic)
            estimate = search_estimate_state(search, tree->heuristic, state, tree->tiles);
        if (tree->history)
            history_child(tree->history, node, successors.moves[i], successors.costs[i], estimate);
        if (tree->tests_children && memcmp(state, tree->goal, state_bytes(encoding)) == 0) {
            tree_hand_in(tree, node);
            break;
        }
        tree->made[kept] = node;
        children[kept++] = (psolve_child){node, depth, estimate,
                                          weighted(settings, successors.costs[i], estimate)};
    }
    raise_to(&search->outcome->tree.max_stored, search->held_now);
    return tree->made_count = tree->unpushed = kept;
}

/* Not inlined, so that a node at the depth limit does not pay for its large frame. */
__attribute__((noinline)) static int expand(Tree *tree, psolve_child children[4])
{
    Encoding encoding = tree->search->encoding;
    bool has_costs = tree->puzzle->costs != NULL;
    return encoding.words == 1 && !has_costs
               ? expand_as(tree, encoding_of_one_word(encoding), false, children)
               : expand_as(tree, encoding, has_costs, children);
}

int tree_children(psolve_tree *shared, psolve_node handle, psolve_child children[4])
{
    Tree *tree = (Tree *)shared;
    Search *search = tree->search;
    if (tree->expanded != PSOLVE_NO_NODE || tree->push_count > 0)
        tree_settle(tree);
    Node *node = tree_node(tree, handle, 1 << NODE_TAKEN, "psolve_children");
    if (!node || search->shared.stopped)
        return 0;
    node->stage = NODE_DONE;
    tree->unexpanded--;
    tree->expanded = handle;
    bool at_limit = node->depth >= search->shared.settings->depth_limit;
    if (tree->history && !history_expand(tree->history, handle, at_limit))
        tree->history = NULL; /* it is full, and the rest of the search pays nothing for it */
    if (at_limit) {
        shared->cut_off = true;
        return 0;
    }
    return expand(tree, children);
}
