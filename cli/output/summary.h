/* Means by run and by the boards' shortest length. */
#ifndef CLI_OUTPUT_SUMMARY_H
#define CLI_OUTPUT_SUMMARY_H

#include "experiment/plan.h"
#include "output/sheet.h"

/* Starts as {.plan = ...}. */
typedef struct {
    const Plan *plan;
    Arena arena;
    struct Groups *runs;
    uint32_t *shortest; /* by board, plus 1: from any run's record of it, or 0 */
    /* Records whose board's shortest length may yet come from another run. */
    struct Pending *pending;
    size_t pending_count;
} Summary;

/* These return false without memory. */
bool summary_add(Summary *summary, const json_t *record);
bool summary_print(Summary *summary, FILE *stream, Format format);

void summary_close(Summary *summary);

#endif
