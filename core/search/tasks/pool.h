/* The state of one call of psolve_run_tasks. For this folder only. */
#ifndef SEARCH_TASKS_POOL_H
#define SEARCH_TASKS_POOL_H

#include "search/tasks/helpers.h"

typedef enum { TASK_WAITING, TASK_TAKEN, TASK_DONE, TASK_STOPPED } TaskState;

typedef struct TaskPool {
    const psolve_tasks *tasks;
    psolve_local_work *local_work; /* or NULL, for the strategy's `work` */
    Search *search;
    char *results;
    size_t stride;
    atomic_bool cancelled;

    pthread_mutex_t lock; /* guards the rest, and the checkpoint */
    pthread_cond_t changed;
    uint8_t *states;
    size_t next;           /* no task before this one is waiting */
    const Helper *stopped; /* the first helper that was stopped in a task */
} TaskPool;

static inline const void *pool_task(const TaskPool *pool, size_t index)
{
    return (const char *)pool->tasks->tasks + index * pool->tasks->task_size;
}

static inline void *pool_result(const TaskPool *pool, size_t index)
{
    return pool->results + index * pool->stride;
}

/* Both need the lock. The first takes up to `most` neighbouring tasks, and returns how many. */
size_t pool_take(TaskPool *pool, size_t most, size_t *first);
void pool_finish(TaskPool *pool, size_t index);

/* What a checkpoint or a memo knows the task by. */
TaskKey pool_key(const TaskPool *pool, size_t index);

#endif
