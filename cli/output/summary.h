/* Means by run and by the boards' shortest length. */
#ifndef CLI_OUTPUT_SUMMARY_H
#define CLI_OUTPUT_SUMMARY_H

#include "base/arena.h"
#include "base/status.h"
#include "output/sheet.h"

#include <stdint.h>

/* The members of a record that are averaged. */
#define MEAN_NAMES "length|expanded|generated|max_open|seconds|branching|cost"
typedef enum {
    MEAN_LENGTH,
    MEAN_EXPANDED,
    MEAN_GENERATED,
    MEAN_MAX_OPEN,
    MEAN_SECONDS,
    MEAN_BRANCHING,
    MEAN_COST,
    MEAN_COUNT
} Mean;

/* For a status that a later psolve wrote. */
enum { STATUS_OTHER = STATUS_INTERRUPTED + 1 };

/* Shortest lengths that are no lengths, and sort last. */
enum { SHORTEST_UNKNOWN = INT32_MAX - 1, SHORTEST_NONE = INT32_MAX };

/* What a summary needs of a record. */
typedef struct {
    size_t run, board;
    int status;
    int32_t shortest;
    double values[MEAN_COUNT]; /* NAN where the record has null */
} Figures;

Figures figures_of(const json_t *record, size_t run, size_t board);

/* Starts as {.run_count = ..., .board_count = ...}. */
typedef struct {
    size_t run_count, board_count;
    Arena arena;
    struct RunTotals *runs;
    uint32_t *shortest; /* by board, plus 1: from any run's record of it, or 0 */
    Figures *pending;   /* records whose board's shortest length may yet come from another run */
    size_t pending_count;
    bool has_costs; /* that are not lengths */
} Summary;

/* These return false without memory. */
bool summary_add(Summary *summary, const Figures *figures, const char *run_label);
bool summary_print(Summary *summary, FILE *stream, Format format);

void summary_close(Summary *summary);

#endif
