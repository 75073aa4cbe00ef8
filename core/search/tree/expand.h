/* Making a node's children: the counting rules of docs/counting.md, as code. */
#ifndef SEARCH_TREE_EXPAND_H
#define SEARCH_TREE_EXPAND_H

#include "search/tree/tree.h"

/* As psolve_children. */
int tree_children(psolve_tree *shared, psolve_node handle, psolve_child children[4]);

/* For one of two opposite trees, which as a rule take turns: asks for the lines of CLOSED that it
 * will need, so that they come while the other expands a node. */
void tree_look_ahead_from_pop(const Tree *tree, psolve_node popped);

#endif
