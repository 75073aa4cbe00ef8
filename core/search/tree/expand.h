/* Making a node's children: the counting rules of docs/counting.md, as code. */
#ifndef SEARCH_TREE_EXPAND_H
#define SEARCH_TREE_EXPAND_H

#include "search/tree/tree.h"

/* As psolve_children. */
int tree_children(psolve_tree *shared, psolve_node handle, psolve_child children[4]);

#endif
