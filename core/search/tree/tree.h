/* The life of a tree's nodes: on OPEN, off it, and freed once nothing needs them. */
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

typedef struct Tree {
    psolve_tree shared; /* first, so that a plugin's pointer is a pointer to this */
    Search *search;
    Nodes nodes;
    Open open;
    Closed closed;    /* under `drop` and `reopen` */
    Lineage lineage;  /* under `path`: the ancestors of the node expanded last */
    History *history; /* NULL unless this is the tree of a select/expand strategy, and is watched */
    bool remembers, tests_children;
    psolve_order order;
    uint32_t last_stamp;
    /* A backward tree's are not the search's. */
    const psolve_puzzle *puzzle;
    const Instance *heuristic;
    struct Tree *opposite; /* or NULL */
    bool is_backward;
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

/* An empty tree. NULL if the search has stopped. */
Tree *tree_new(Search *search, const struct psolve_tree_calls *calls, psolve_order order);

/* Stores the board, which tree->states holds, as a node with no parent. */
psolve_node tree_add_orphan(Tree *tree);

/* Puts the root on OPEN. False if the search has stopped. */
bool tree_add_root(Tree *tree, const psolve_tile *root);

/* As psolve_push, psolve_pop and psolve_take. */
void tree_push(psolve_tree *shared, psolve_node handle, double priority);
psolve_node tree_pop(psolve_tree *shared);
psolve_node tree_take(psolve_tree *shared, psolve_node handle);

/* For a node that the strategy selected: if it is the goal, hands in its path. True if the search
 * has stopped, for that or any other reason. */
bool tree_solves(Tree *tree, psolve_node handle);

/* Whether every board that can be reached has been expanded. */
bool tree_is_exhausted(Tree *tree);

/* ---- For this folder ---- */

enum { ANY_STAGE = 1 << NODE_MADE | 1 << NODE_OPEN | 1 << NODE_TAKEN | 1 << NODE_DONE };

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

/* g and h under the run's weights. */
static inline double weighted(const psolve_settings *settings, double g, double h)
{
    double f = (double)settings->g_weight * g + (double)settings->h_weight * h;
    return settings->weight_scale == 1 ? f : f / (double)settings->weight_scale;
}

static inline void raise_to(uint64_t *maximum, uint64_t value)
{
    *maximum = value > *maximum ? value : *maximum;
}

#endif
