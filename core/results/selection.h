/* Which of a plan's jobs are to be done: those of one shard, less those that already have a record.
 */
#ifndef RESULTS_SELECTION_H
#define RESULTS_SELECTION_H

#include <stdbool.h>
#include <stddef.h>

/* {0} is all of them. */
typedef struct {
    size_t shard, shard_count; /* from 0 */
    int *lines; /* by job: the line of the results that has its record, or 0; from malloc */
    size_t line_count, line_capacity;
} Selection;

/* Jobs are dealt out in turn, so that every shard gets easy and hard ones alike. */
static inline bool selection_owns(const Selection *selection, size_t job)
{
    return selection->shard_count == 0 || job % selection->shard_count == selection->shard;
}

static inline bool selection_has(const Selection *selection, size_t job)
{
    return selection_owns(selection, job) &&
           (job >= selection->line_count || !selection->lines[job]);
}

/* How many of `total` jobs are the shard's. */
static inline size_t selection_share(const Selection *selection, size_t total)
{
    size_t count = selection->shard_count ? selection->shard_count : 1;
    return (total + count - 1 - selection->shard) / count;
}

#endif
