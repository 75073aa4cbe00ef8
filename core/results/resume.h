/* Going on from what an earlier psolve left: its records, and the checkpoints beside them. */
#ifndef RESULTS_RESUME_H
#define RESULTS_RESUME_H

#include "config/plan.h"
#include "results/selection.h"
#include "results/stored.h"
#include "search/tasks/checkpoint.h"

/* Checks that the records are the plan's, notes in the selection those that stand, and gives each
 * of these to the reader's `take`. Then cuts off a torn last line, and leaves the stream at its
 * end. If the records are refused, the file is as it was. */
bool resume_records(const Plan *plan, Selection *selection, StoredReader reader, Error *error);

/* Where checkpoints are kept, and whether old ones are read. */
typedef struct {
    const char *results_path; /* NULL for none at all */
    bool resumes;
} CheckpointPolicy;

/* A job's checkpoint, with what is needed to write its header. */
typedef struct {
    Checkpoint checkpoint;
    const Plan *plan;
    size_t job;
} JobCheckpoint;

/* End with checkpoint_close. */
void resume_open_checkpoint(JobCheckpoint *own, const Plan *plan, size_t job,
                            CheckpointPolicy checkpoints);

/* For a job whose answer has been stored. */
void resume_remove_checkpoint(const char *results_path, size_t job);

#endif
