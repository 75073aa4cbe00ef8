#include "search/tasks/pool.h"

#include "search/tasks/checkpoint.h"

TaskKey pool_key(const TaskPool *pool, size_t index)
{
    return XXH3_128bits_withSeed(pool_task(pool, index), pool->tasks->task_size,
                                 pool->search->identity);
}

size_t pool_take(TaskPool *pool, size_t most, size_t *first)
{
    size_t count = pool->cancelled ? 0 : pool->tasks->count;
    while (pool->next < count && pool->states[pool->next] != TASK_WAITING)
        pool->next++;
    for (*first = pool->next; pool->next < count && pool->next < *first + most &&
                              pool->states[pool->next] == TASK_WAITING;)
        pool->states[pool->next++] = TASK_TAKEN;
    return pool->next - *first;
}

void pool_finish(TaskPool *pool, size_t index)
{
    Checkpoint *checkpoint = pool->search->problem->host->checkpoint;
    pool->states[index] = TASK_DONE;
    if (checkpoint)
        checkpoint_add(checkpoint, pool_key(pool, index), pool_result(pool, index),
                       pool->tasks->result_size);
}
