/* Counting a run's nodes on boards, while the config that may take those boards is being read. */
#ifndef RUNNER_NODE_COUNTING_H
#define RUNNER_NODE_COUNTING_H

#include "config/plan.h"

/* For a PlanRequest's `count_nodes`. */
bool count_nodes(const NodeCounting *counting, Error *error);

#endif
