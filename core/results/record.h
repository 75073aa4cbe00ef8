/* Records: one JSON object for each job, behind every output format. docs/records.md has the
 * fields. */
#ifndef RESULTS_RECORD_H
#define RESULTS_RECORD_H

#include "config/plan.h"

#define RECORD_SCHEMA 1

/* Starts as {.plan = ...}. */
typedef struct {
    const Plan *plan;
    char machine[192];
    const Run *run; /* whose settings and plugins these are */
    json_t *settings, *plugins;
    Case board;
} Recorder;

/* The outcome is verified first. NULL without memory. */
json_t *record_make(Recorder *recorder, size_t job, const Outcome *outcome);

void recorder_close(Recorder *recorder);

/* Takes over `moves`. False without memory. */
bool record_add_notated_moves(json_t *record, json_t *moves);

/* That of its solution; INFINITY if it has none. */
double record_cost(const json_t *record);

/* Whether its status is solved, unsolvable or not_found, and no plugin crashed on the way. */
bool record_is_answer(const json_t *record);

#endif
