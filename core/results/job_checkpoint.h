/* The checkpoints beside a file of results, one for each job that is not finished. */
#ifndef RESULTS_JOB_CHECKPOINT_H
#define RESULTS_JOB_CHECKPOINT_H

#include "config/plan.h"
#include "search/tasks/checkpoint.h"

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
void job_checkpoint_open(JobCheckpoint *own, const Plan *plan, size_t job,
                         CheckpointPolicy checkpoints);

/* For a job whose answer has been stored. */
void job_checkpoint_remove(const char *results_path, size_t job);

#endif
