/* A paper's table: searches grouped by some keys, with the averages of each group. */
#ifndef CLI_REPORT_COMPARISON_H
#define CLI_REPORT_COMPARISON_H

#include "config/plan.h"
#include "report/groups.h"

/* These fail unless the results, or those that a plan will give, can be grouped by these names. */
bool comparison_check_results(const char *by, const Results *results, Error *error);
bool comparison_check_plan(const char *by, const Plan *plan, Error *error);

/* `by` is names between commas. Runs of different move costs are never in one group. */
bool comparison_print(const Results *results, const char *by, FILE *stream, Format format,
                      Error *error);

/* The same for the page, as page/data.d.ts has a Comparison. NULL on failure. */
json_t *comparison_to_json(const Results *results, const char *by, Error *error);

#endif
