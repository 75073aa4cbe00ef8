/* Holding claims against each other: `optimal` results, and the `shortest` lengths of the input. */
#ifndef EXPERIMENT_AUDIT_H
#define EXPERIMENT_AUDIT_H

#include "experiment/plan.h"

/* A solution, by its length plus one so that zeros mean none. */
typedef struct {
    uint32_t length, run;
} Witness;

/* Starts as {.plan = ..., .remarks = ...}. */
typedef struct {
    const Plan *plan;
    Remarks remarks;
    Witness (*boards)[2]; /* for each: its shortest solution, and one that claims to be optimal */
    size_t false_claims;
} Audit;

/* Each false claim is a remark of level "error". Fails only without memory. */
bool audit_record(Audit *audit, const json_t *record, Error *error);
void audit_close(Audit *audit);

#endif
