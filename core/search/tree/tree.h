/* The host's side of a psolve_tree. tree.c keeps its nodes; expand.c makes their children. */
#ifndef SEARCH_TREE_TREE_H
#define SEARCH_TREE_TREE_H

#include "search/tree/closed.h"
#include "search/tree/history.h"
#include "search/tree/lineage.h"
#include "search/tree/open.h"

typedef struct {
    psolve_node node;
    int depth;
    double priority;
} Push;

/* Some moves, in move_order. */
typedef struct {
    psolve_move moves[4];
    int count;
} MoveList;

typedef struct {
    psolve_tree shared; /* first, so that a plugin's pointer is a pointer to this */
    Search *search;
    Nodes nodes;
    Open open;
    Closed closed;    /* under `drop` and `reopen` */
    Lineage lineage;  /* under `path`: the ancestors of the node expanded last */
    History *history; /* NULL unless this is the tree of a select/expand strategy, and is watched */
    bool remembers, tests_children;
    MoveList turns[16];  /* by a mask of the legal moves */
    Upcoming upcoming;   /* as of the latest pop */
    uint64_t unexpanded; /* nodes popped and never expanded */

    /* The latest expansion, until tree_settle. */
    psolve_node expanded, made[4];
    int made_count, unpushed;
    Push pushes[4]; /* held back, because a stack must get the first child last */
    int push_count;

    /* Room for boards: the goal's state, those of four children, and one as tiles. */
    uint64_t *goal, *states;
    psolve_tile *tiles;
} Tree;

/* NULL if the search has stopped. A tree that `seeks_goal` applies `goal_test: generation`. */
Tree *tree_new(Search *search, const psolve_tile *root, psolve_order order, bool seeks_goal);
psolve_tree *tree_new_for_plugin(psolve_search *shared, const psolve_tile *root, int order);

/* For a node that the strategy selected: if it is the goal, hands in its path. True if the search
 * has stopped, for that or any other reason. */
bool tree_solves(Tree *tree, psolve_node handle);

/* Whether every board that can be reached has been expanded. */
bool tree_is_exhausted(Tree *tree);

/* ---- Between tree.c and expand.c ---- */

/* The node, if the handle is valid and the node is at one of the `stages`, as bits. Otherwise the
 * strategy is blamed for its `call`. */
Node *tree_reject_handle(Tree *tree, psolve_node handle, const char *call);

static inline Node *tree_node(Tree *tree, psolve_node handle, unsigned stages, const char *call)
{
    if (handle >= tree->nodes.count)
        return tree_reject_handle(tree, handle, call);
    Node *node = node_at(&tree->nodes, handle);
    return stages >> node->stage & 1 ? node : tree_reject_handle(tree, handle, call);
}

static inline uint8_t tree_first_holds(const Tree *tree)
{
    return tree->remembers ? REMEMBERED + 1 : 1;
}

/* Finishes the latest expansion: its pushes reach OPEN, and nodes that nothing needs are freed. */
void tree_settle(Tree *tree);

/* A shorter path has been found to this node's board, so CLOSED lets go of it. */
void tree_supersede(Tree *tree, psolve_node handle);

void tree_hand_in(Tree *tree, psolve_node handle);

int tree_children(psolve_tree *shared, psolve_node handle, psolve_child children[4]);

/* g and h under the run's weights. */
static inline double weighted(const psolve_settings *settings, int g, double h)
{
    double f = (double)settings->g_weight * g + (double)settings->h_weight * h;
    return settings->weight_scale == 1 ? f : f / (double)settings->weight_scale;
}

static inline void raise_to(uint64_t *maximum, uint64_t value)
{
    *maximum = value > *maximum ? value : *maximum;
}

#endif
