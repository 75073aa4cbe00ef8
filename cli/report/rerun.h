/* Small searches, run again from their records, so that a page can show them step by step. */
#ifndef CLI_REPORT_RERUN_H
#define CLI_REPORT_RERUN_H

#include "config/plan.h"
#include "report/results.h"

/* Returns {"searches": [...], "left_out": {run: reason}}, or NULL with the error set. Each search
 * has its `row`, its `history` (search/tree/history.h), and Graphviz's `places` for its nodes, as
 * [x, y] in units of a node's width and height. `request` says where plugins are found. */
json_t *rerun_small_searches(const Results *results, const PlanRequest *request, Error *error);

#endif
