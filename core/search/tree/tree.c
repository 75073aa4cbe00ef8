#include "search/tree/tree.h"

#include "search/answer.h"

#include <math.h>

static inline Node *at(const Tree *tree, psolve_node handle)
{
    return node_at(&tree->nodes, handle);
}

Node *tree_reject_handle(Tree *tree, psolve_node handle, const char *call)
{
    static const char *const problems[] = {
        [NODE_FREE] = "is not valid; use only handles from psolve_pop and psolve_children",
        [NODE_MADE] = "has not been on OPEN; push it, and get it back from psolve_pop",
        [NODE_OPEN] = "is on OPEN; take it off with psolve_pop or psolve_take first",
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
    if (tree->order == PSOLVE_BY_QUEUES) /* whose entries know it by its stamp */
        nodes_put_back(&tree->nodes, handle);
}

/* ---- OPEN ---- */

static inline void flush_pushes(Tree *tree)
{
    bool reverse = tree->open.tie_break != PSOLVE_FIFO;
    for (int i = 0; i < tree->push_count; i++) {
        const Push *push = &tree->pushes[reverse ? tree->push_count - 1 - i : i];
        if (tree->order != PSOLVE_BY_QUEUES)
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

void tree_push(psolve_tree *shared, psolve_node handle, double priority)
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
    if (tree->order == PSOLVE_BY_QUEUES)
        *node_stamp(&tree->nodes, node) = ++tree->last_stamp;
    else if (tree->order != PSOLVE_PRIORITY && priority != 0 && node->depth > 0)
        search->outcome->tree.ignored_priority = true;
    shared->open_count++;
    raise_to(&search->outcome->tree.max_open, ++search->open_now);
    raise_to(&search->outcome->tree.max_depth, (uint64_t)node->depth);
}

static inline psolve_node leave_open(Tree *tree, Node *node, psolve_node handle)
{
    node->stage = NODE_TAKEN;
    tree->unexpanded++;
    tree->shared.open_count--;
    tree->search->open_now--;
    if (tree->history)
        history_pop(tree->history, handle);
    return handle;
}

psolve_node tree_pop(psolve_tree *shared)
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
        shared->priority = entry.priority;

        return leave_open(tree, node, entry.node);
    }
    if (tree->order == PSOLVE_BY_QUEUES)
        (void)search_misuse(tree->search,
                            "called %s on a tree of the order PSOLVE_BY_QUEUES; use psolve_take",
                            "psolve_pop");
    return PSOLVE_NO_NODE;
}

psolve_node tree_take(psolve_tree *shared, psolve_node handle)
{
    Tree *tree = (Tree *)shared;
    if (tree->order != PSOLVE_BY_QUEUES)
        (void)search_misuse(tree->search, "called %s on a tree whose order is not PSOLVE_BY_QUEUES",
                            "psolve_take");
    settle(tree);
    Node *node = handle == PSOLVE_NO_NODE || tree->search->shared.stopped
                     ? NULL
                     : tree_node(tree, handle, 1 << NODE_OPEN, "psolve_take");
    return node ? leave_open(tree, node, handle) : PSOLVE_NO_NODE;
}

bool tree_is_exhausted(Tree *tree)
{
    tree_settle(tree);
    return tree->shared.open_count == 0 && tree->unexpanded == 0 && !tree->shared.cut_off;
}

/* ---- The goal ---- */

void tree_hand_in(Tree *tree, psolve_node handle)
{
    const Node *node = at(tree, handle);
    if (tree->history)
        history_goal(tree->history, handle);
    psolve_move *moves = answer_solved(tree->search, (size_t)node->depth);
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

psolve_node tree_add_orphan(Tree *tree)
{
    Search *search = tree->search;
    Encoding encoding = search->encoding;
    if (!nodes_reserve(&tree->nodes, search) || (tree->remembers && !closed_reserve(&tree->closed)))
        return PSOLVE_NO_NODE;
    unsigned blank = 0;
    while (state_tile(encoding, tree->states, (int)blank) != 0)
        blank++;
    psolve_node handle = nodes_take(&tree->nodes);
    Node *node = memset(at(tree, handle), 0, tree->nodes.stride);
    *node = (Node){.blank = blank & 0x3FFFU, .stage = NODE_DONE, .holds = tree_first_holds(tree)};
    memcpy(node->state, tree->states, state_bytes(encoding));
    if (tree->remembers &&
        !closed_add(&tree->closed, tree->states, state_hash(encoding, tree->states), handle))
        return PSOLVE_NO_NODE;
    raise_to(&search->outcome->tree.max_stored, ++search->held_now);
    return handle;
}

bool tree_add_root(Tree *tree, const psolve_tile *root)
{
    Search *search = tree->search;
    encode(search->encoding, root, tree->states);
    psolve_node handle = tree->shared.root = tree_add_orphan(tree);
    if (handle == PSOLVE_NO_NODE)
        return false;
    at(tree, handle)->stage = NODE_MADE;
    tree->unpushed = 1;
    double estimate = search_estimate_state(search, tree->heuristic, tree->states, tree->tiles);
    if (tree->history)
        history_root(tree->history, handle, estimate, &tree->open.queue.ties);
    tree_push(&tree->shared, handle, weighted(search->shared.settings, 0, estimate));
    return !search->shared.stopped;
}

Tree *tree_new(Search *search, const struct psolve_tree_calls *calls, psolve_order order)
{
    const psolve_settings *settings = search->shared.settings;
    Encoding encoding = search->encoding;
    Tree *tree = search_resize(search, NULL,
                               sizeof *tree + 5 * state_bytes(encoding) +
                                   (size_t)encoding.cells * sizeof(psolve_tile));
    if (!tree)
        return NULL;
    search->outcome->has_tree = true;
    tree->shared.calls = calls;
    tree->search = search;
    tree->remembers = settings->duplicates == PSOLVE_DROP || settings->duplicates == PSOLVE_REOPEN;
    tree->order = order;
    tree->puzzle = search->shared.puzzle;
    tree->heuristic = search->problem->heuristic;
    tree->goal = (uint64_t *)(tree + 1);
    tree->states = tree->goal + encoding.words;
    tree->tiles = (psolve_tile *)(tree->states + 4 * (size_t)encoding.words);
    encode(encoding, search->shared.puzzle->goal, tree->goal);
    for (unsigned legal = 0; legal < 16; legal++)
        for (int turn = 0; turn < 4; turn++)
            if (legal >> settings->move_order[turn] & 1)
                tree->turns[legal].moves[tree->turns[legal].count++] = settings->move_order[turn];
    nodes_init(&tree->nodes, search, order == PSOLVE_BY_QUEUES);
    open_init(&tree->open, search, &tree->nodes, order);
    return !tree->remembers || closed_init(&tree->closed, search, &tree->nodes) ? tree : NULL;
}
