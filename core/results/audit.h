/* Holding claims against each other: `optimal` results, lower bounds and the input's `shortest`. */
#ifndef RESULTS_AUDIT_H
#define RESULTS_AUDIT_H

#include "config/plan.h"

/* A solution or a lower bound, by its length plus one so that zeros mean none. */
typedef struct {
    uint32_t length, run;
    bool is_optimal;
} KnownLength;

/* Starts as {.plan = ..., .remarks = ...}. */
typedef struct {
    const Plan *plan;
    Remarks remarks;
    KnownLength (*boards)[2]; /* for each: its shortest solution, and its greatest lower bound */
    size_t false_claims;
} Audit;

/* Each false claim is a remark of level "error". Fails only without memory. */
bool audit_record(Audit *audit, const json_t *record, Error *error);
void audit_close(Audit *audit);

#endif
