/* Going on from the records that an earlier psolve left. */
#ifndef RESULTS_RESUME_H
#define RESULTS_RESUME_H

#include "config/plan.h"
#include "results/selection.h"
#include "results/stored.h"

/* Starts as {.plan = ..., .selection = ...}. End with resume_close. */
typedef struct {
    const Plan *plan;
    Selection *selection;
    json_t *earlier; /* by index: the best record so far of a job that is not settled, as text */
} Resumption;

/* Checks that the records are the plan's, notes in the selection those that stand, and gives each
 * of these to the reader's `take`. Then cuts off a torn last line, appends a record for each job
 * whose last is not its best, and leaves the stream at its end. If the records are refused, the
 * file is as it was. */
bool resume_records(Resumption *resumption, StoredReader reader, Error *error);

/* A job's record, merged with its earlier ones. A new reference, or NULL without memory. */
json_t *resume_merge(Resumption *resumption, json_t *record);

void resume_close(Resumption *resumption);

#endif
