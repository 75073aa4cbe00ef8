/* An experiment's records, gathered for pictures. What many records share is kept once. */
#ifndef CLI_REPORT_RESULTS_H
#define CLI_REPORT_RESULTS_H

#include "output/summary.h"

typedef struct {
    size_t index, arrival;
    Figures figures;
    const char *status, *message, *moves; /* the last two may be NULL */
    bool optimal;
    double lower_bound; /* or NAN */
} Row;

/* Starts as {0}. */
typedef struct {
    Arena arena;
    json_t *about;   /* `experiment`, `title`, `total`, and lists of `versions` and `machines` */
    json_t *runs;    /* each with its `label`, `settings` and `plugins` */
    json_t *boards;  /* each with its `name`, `board` and `goal` */
    json_t *numbers; /* the places in those two lists, by a text that identifies each */
    Row *rows;
    size_t count, capacity;
    size_t letters;  /* of all the paths that are kept */
    json_t *summary; /* its rows, once the results are settled */
} Results;

/* Fails on a record of another experiment than the first, and without memory. */
bool results_add(Results *results, const json_t *record, Place place, Error *error);

/* After the last record: keeps the latest for each index, puts rows, runs and boards in the
 * experiment's order, and makes the summary. False without memory. */
bool results_settle(Results *results);

/* Says which records are missing. Empty if none are. */
StringBuilder results_gaps(const Results *results);

const char *results_run_label(const Results *results, size_t run);
void results_close(Results *results);

#endif
