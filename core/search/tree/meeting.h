/* Two trees that grow towards each other, and the solutions where they meet. */
#ifndef SEARCH_TREE_MEETING_H
#define SEARCH_TREE_MEETING_H

#include "search/tree/tree.h"

/* As psolve_new_backward_tree and psolve_meet. */
psolve_tree *tree_new_backward(psolve_tree *shared);
void tree_meet(psolve_tree *shared, psolve_node handle);

#endif
