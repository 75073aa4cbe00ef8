/* A job that was resumed has several records. The best solution and bound among them stand. */
#ifndef RESULTS_MERGE_H
#define RESULTS_MERGE_H

#include <jansson.h>
#include <stdbool.h>

/* Less is better: the solution's cost, then other answers, then none. The later of equals stands.
 */
double record_rank(const json_t *record);

/* Whether a lower bound, which may be NaN, shows that a solution of this rank is optimal. */
bool bound_proves(double bound, double rank);

/* The limit or the interruption that cut its search short, as a status; or -1. For a record from
 * before `stopped_by`, this is what its figures show. */
int record_stop(const json_t *record);

/* One record for both: the better one's answer and effort, the greater bound, and the later one's
 * settings and stop. A new reference, to `later` itself if `earlier` adds nothing. NULL without
 * memory. */
json_t *record_merge(const json_t *earlier, json_t *later);

#endif
