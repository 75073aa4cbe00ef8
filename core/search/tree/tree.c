/* The life of a tree's nodes: on OPEN, off it, and freed once nothing needs them. */
#include "search/tree/tree.h"

#include <math.h>

enum { ANY_STAGE = 1 << NODE_MADE | 1 << NODE_OPEN | 1 << NODE_TAKEN | 1 << NODE_DONE };

static inline Node *at(const Tree *tree, psolve_node handle)
{
    return node_at(&tree->nodes, handle);
}

Node *tree_reject_handle(Tree *tree, psolve_node handle, const char *call)
{
    static const char *const problems[] = {
        [NODE_FREE] = "is not valid; use only handles from psolve_pop and psolve_children",
        [NODE_MADE] = "has not been on OPEN; push it, and get it back from psolve_pop",
        [NODE_OPEN] = "is on OPEN; take it off with psolve_pop first",
        [NODE_STALE] = "is no longer valid: a shorter path has replaced it",
        [NODE_TAKEN] = "has been popped",
        [NODE_DONE] = "has already been expanded or given up",
    };
    int stage = handle < tree->nodes.count ? at(tree, handle)->stage : NODE_FREE;
    (void)search_misuse(tree->search, "used the node handle %u in %s, but that node %s", handle,
                        call, problems[stage]);
    return NULL;
}

/* ---- Letting go ---- */

/* Takes a hold off a node. If that was its last, frees it, which takes a hold off its parent. */
static inline void release(Tree *tree, psolve_node handle, uint8_t hold)
{
    for (Node *node = at(tree, handle); (node->holds -= hold) == 0; hold = 1) {
        psolve_node parent = node->parent;
        Lineage *lineage = &tree->lineage;
        if (node->depth < lineage->count && lineage->ancestors[node->depth].node == handle)
            lineage_shorten(lineage, node->depth);
        nodes_put_back(&tree->nodes, handle);
        tree->search->held_now--;
        if (parent == PSOLVE_NO_NODE)
            break;
        node = at(tree, handle = parent);
    }
}

void tree_supersede(Tree *tree, psolve_node handle)
{
    Search *search = tree->search;
    Node *node = at(tree, handle);
    if (node->stage != NODE_OPEN) {
        search->outcome->tree.reopened++;
        release(tree, handle, REMEMBERED);
        return;
    }
    /* It stops counting now, and its entry on OPEN is discarded when it comes up. */
    node->stage = NODE_STALE;
    node->holds = 0;
    tree->shared.open_count--;
    search->open_now--;
    search->held_now--;
    release(tree, node->parent, 1);
}

/* ---- OPEN ---- */

static inline void flush_pushes(Tree *tree)
{
    bool reverse = tree->open.tie_break != PSOLVE_FIFO;
    for (int i = 0; i < tree->push_count; i++) {
        const Push *push = &tree->pushes[reverse ? tree->push_count - 1 - i : i];
        open_push(&tree->open, push->node, push->depth, push->priority);
        if (tree->history)
            history_push(tree->history, push->node, push->priority);
    }
    tree->push_count = 0;
}

static inline __attribute__((always_inline)) void settle(Tree *tree)
{
    flush_pushes(tree);
    if (tree->expanded == PSOLVE_NO_NODE)
        return;
    for (int i = 0; tree->unpushed > 0 && i < tree->made_count; i++) {
        if (at(tree, tree->made[i])->stage == NODE_MADE) {
            at(tree, tree->made[i])->stage = NODE_DONE;
            tree->shared.cut_off = true;
            release(tree, tree->made[i], 1);
        }
    }
    release(tree, tree->expanded, 1);
    tree->expanded = PSOLVE_NO_NODE;
    tree->made_count = tree->unpushed = 0;
}

void tree_settle(Tree *tree)
{
    settle(tree);
}

static void push(psolve_tree *shared, psolve_node handle, double priority)
{
    Tree *tree = (Tree *)shared;
    Search *search = tree->search;
    Node *node = tree_node(tree, handle, 1 << NODE_MADE | 1 << NODE_TAKEN, "psolve_push");
    if (!node)
        return;
    if (isnan(priority)) {
        (void)search_misuse(search, "gave %s a priority that is not a number", "psolve_push");
        return;
    }
    if (tree->push_count == 4)
        flush_pushes(tree);
    tree->pushes[tree->push_count++] = (Push){handle, node->depth, priority};
    tree->unpushed -= node->stage == NODE_MADE;
    tree->unexpanded -= node->stage == NODE_TAKEN;
    node->stage = NODE_OPEN;
    shared->open_count++;
    raise_to(&search->outcome->tree.max_open, ++search->open_now);
    raise_to(&search->outcome->tree.max_depth, (uint64_t)node->depth);
}

static psolve_node pop(psolve_tree *shared)
{
    Tree *tree = (Tree *)shared;
    settle(tree);
    while (tree->open.count > 0 && !tree->search->shared.stopped) {
        OpenEntry entry = open_pop(&tree->open, &tree->upcoming);
        __builtin_prefetch(at(tree, tree->upcoming.far));
        __builtin_prefetch(at(tree, tree->upcoming.far)->state + 7);
        Node *node = at(tree, entry.node);
        if (node->stage == NODE_STALE) {
            nodes_put_back(&tree->nodes, entry.node);
            continue;
        }
        node->stage = NODE_TAKEN;
        tree->unexpanded++;
        shared->priority = entry.priority;
        shared->open_count--;
        tree->search->open_now--;
        if (tree->history)
            history_pop(tree->history, entry.node);
        return entry.node;
    }
    return PSOLVE_NO_NODE;
}

bool tree_is_exhausted(Tree *tree)
{
    tree_settle(tree);
    return tree->shared.open_count == 0 && tree->unexpanded == 0 && !tree->shared.cut_off;
}

/* ---- Reading nodes ---- */

static psolve_origin origin(psolve_tree *shared, psolve_node handle)
{
    const Node *node = tree_node((Tree *)shared, handle, ANY_STAGE, "psolve_node_origin");
    return node ? (psolve_origin){node->parent, node->depth, node_move(node)}
                : (psolve_origin){PSOLVE_NO_NODE, 0, PSOLVE_NO_MOVE};
}

static void tiles_of(psolve_tree *shared, psolve_node handle, psolve_tile *tiles)
{
    Tree *tree = (Tree *)shared;
    Encoding encoding = tree->search->encoding;
    const Node *node = tree_node(tree, handle, ANY_STAGE, "psolve_node_tiles");
    memcpy(tree->states, node ? (const void *)node->state : tree->goal, state_bytes(encoding));
    decode(encoding, tree->states, tiles);
}

static psolve_node find(psolve_tree *shared, const psolve_tile *tiles)
{
    Tree *tree = (Tree *)shared;
    Encoding encoding = tree->search->encoding;
    if (!tree->remembers)
        return PSOLVE_NO_NODE;
    encode(encoding, tiles, tree->states);
    const psolve_node *slot =
        closed_find(&tree->closed, encoding, tree->states, state_hash(encoding, tree->states));
    return slot ? *slot : PSOLVE_NO_NODE;
}

void tree_hand_in(Tree *tree, psolve_node handle)
{
    const Node *node = at(tree, handle);
    if (tree->history)
        history_goal(tree->history, handle);
    psolve_move *moves = search_solved(tree->search, (size_t)node->depth);
    for (; moves && node->depth > 0; node = at(tree, node->parent))
        moves[node->depth - 1] = node->move;
}

bool tree_solves(Tree *tree, psolve_node handle)
{
    Encoding encoding = tree->search->encoding;
    const Node *node = tree_node(tree, handle, 1 << NODE_TAKEN, "the result of select");
    if (node && node_has_state(node, encoding_of_one_word(encoding), tree->goal) &&
        node_has_state(node, encoding, tree->goal))
        tree_hand_in(tree, handle);
    return tree->search->shared.stopped;
}

/* ---- A new tree ---- */

static const struct psolve_tree_calls calls = {
    sizeof calls, push, pop, tree_children, origin, tiles_of, find,
};

static bool add_root(Tree *tree, const psolve_tile *root)
{
    Search *search = tree->search;
    Encoding encoding = search->encoding;
    if (!nodes_reserve(&tree->nodes, search) ||
        (tree->remembers && !closed_init(&tree->closed, search, &tree->nodes)))
        return false;
    psolve_node handle = nodes_take(&tree->nodes);
    *at(tree, handle) = (Node){.blank = (unsigned)psolve_blank(root) & 0x3FFFU,
                               .stage = NODE_MADE,
                               .holds = tree_first_holds(tree)};
    encode(encoding, root, tree->states);
    memcpy(at(tree, handle)->state, tree->states, state_bytes(encoding));
    if (tree->remembers &&
        !closed_add(&tree->closed, tree->states, state_hash(encoding, tree->states), handle))
        return false;
    raise_to(&search->outcome->tree.max_stored, ++search->held_now);
    tree->unpushed = 1;
    double estimate = search_estimate(search, root);
    if (tree->history)
        history_root(tree->history, handle, estimate, tree->open.tie_break);
    push(&tree->shared, handle, weighted(search->shared.settings, 0, estimate));
    return !search->shared.stopped;
}

Tree *tree_new(Search *search, const psolve_tile *root, psolve_order order, bool seeks_goal)
{
    const psolve_settings *settings = search->shared.settings;
    Encoding encoding = search->encoding;
    Tree *tree = search_resize(search, NULL,
                               sizeof *tree + 5 * state_bytes(encoding) +
                                   (size_t)encoding.cells * sizeof(psolve_tile));
    if (!tree)
        return NULL;
    search->outcome->has_tree = true;
    tree->shared.calls = &calls;
    tree->search = search;
    tree->remembers = settings->duplicates == PSOLVE_DROP || settings->duplicates == PSOLVE_REOPEN;
    tree->tests_children = seeks_goal && settings->goal_test == PSOLVE_AT_GENERATION;
    tree->history = seeks_goal ? search->history : NULL;
    tree->goal = (uint64_t *)(tree + 1);
    tree->states = tree->goal + encoding.words;
    tree->tiles = (psolve_tile *)(tree->states + 4 * (size_t)encoding.words);
    encode(encoding, search->shared.puzzle->goal, tree->goal);
    for (unsigned legal = 0; legal < 16; legal++)
        for (int turn = 0; turn < 4; turn++)
            if (legal >> settings->move_order[turn] & 1)
                tree->turns[legal].moves[tree->turns[legal].count++] = settings->move_order[turn];
    open_init(&tree->open, search, order);
    return add_root(tree, root) ? tree : NULL;
}

psolve_tree *tree_new_for_plugin(psolve_search *shared, const psolve_tile *root, int order)
{
    if (order < PSOLVE_QUEUE || order > PSOLVE_PRIORITY) {
        (void)search_misuse(search_of(shared), "asked for a tree of the unknown order %d", order);
        return NULL;
    }
    Tree *tree = tree_new(search_of(shared), root, (psolve_order)order, false);
    return tree ? &tree->shared : NULL;
}
