#include "search/tasks/lending.h"

#include "search/tasks/pool.h"

#include <stdlib.h>
#include <string.h>

void lender_open(Lender *lender, TaskPool *pool)
{
    pthread_mutex_lock(&lender->lock);
    lender->pool = pool;
    lender->serial++;
    pthread_mutex_unlock(&lender->lock);
}

void *lender_lend(Lender *lender, size_t most, Loan *loan)
{
    void *copy = NULL;
    pthread_mutex_lock(&lender->lock);
    TaskPool *pool = lender->pool;
    if (pool) {
        size_t first;
        pthread_mutex_lock(&pool->lock);
        size_t count = pool_take(pool, most, &first);
        pthread_mutex_unlock(&pool->lock);
        *loan =
            (Loan){lender->serial, first, count, pool->tasks->task_size, pool->tasks->result_size};
        if (count > 0 && (copy = malloc(count * loan->task_size + 1)))
            memcpy(copy, pool_task(pool, first), count * loan->task_size);
    }
    pthread_mutex_unlock(&lender->lock);
    if (pool && loan->count > 0 && !copy)
        lender_settle(lender, loan, NULL);
    return copy;
}

void lender_settle(Lender *lender, const Loan *loan, const void *results)
{
    pthread_mutex_lock(&lender->lock);
    TaskPool *pool = lender->serial == loan->serial ? lender->pool : NULL;
    if (pool) {
        pthread_mutex_lock(&pool->lock);
        for (size_t i = 0; i < loan->count; i++) {
            if (results) {
                memcpy(pool_result(pool, loan->first + i),
                       (const char *)results + i * loan->result_size, loan->result_size);
                pool_finish(pool, loan->first + i);
            } else {
                pool->states[loan->first + i] = TASK_WAITING;
                pool->next = loan->first < pool->next ? loan->first : pool->next;
            }
        }
        pthread_cond_signal(&pool->changed);
        pthread_mutex_unlock(&pool->lock);
    }
    pthread_mutex_unlock(&lender->lock);
}
