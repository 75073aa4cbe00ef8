/* A strategy's own queues over the nodes on OPEN. */
#ifndef SEARCH_TREE_QUEUES_H
#define SEARCH_TREE_QUEUES_H

#include <psolve/frontier.h>

/* As psolve_new_queue. */
psolve_queue *queue_new(psolve_tree *shared);

#endif
