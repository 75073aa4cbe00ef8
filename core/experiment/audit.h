/* Holding claims against each other: `optimal` results, lower bounds and the input's `shortest`. */
#ifndef EXPERIMENT_AUDIT_H
#define EXPERIMENT_AUDIT_H

#include "experiment/plan.h"

/* A solution or a lower bound, by its length plus one so that zeros mean none. */
typedef struct {
    uint32_t length, run;
    bool is_optimal;
} Witness;

/* Starts as {.plan = ..., .remarks = ...}. */
typedef struct {
    const Plan *plan;
    Remarks remarks;
    Witness (*boards)[2]; /* for each: its shortest solution, and its greatest lower bound */
    size_t false_claims;
} Audit;

/* Each false claim is a remark of level "error". Fails only without memory. */
bool audit_record(Audit *audit, const json_t *record, Error *error);
void audit_close(Audit *audit);

#endif
