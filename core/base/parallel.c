#include "base/parallel.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    atomic_size_t next;
    size_t count, chunk;
    void (*work)(size_t index, void *context);
    void *context;
} Loop;

static void *take_turns(void *context)
{
    Loop *loop = context;
    for (size_t first; (first = atomic_fetch_add(&loop->next, loop->chunk)) < loop->count;)
        for (size_t index = first; index < first + loop->chunk && index < loop->count; index++)
            loop->work(index, loop->context);
    return NULL;
}

void parallel_for(int threads, size_t count, void (*work)(size_t index, void *context),
                  void *context)
{
    Loop loop = {0, count, count / (64 * (size_t)(threads > 1 ? threads : 1)) + 1, work, context};
    pthread_t others[MAX_THREADS];
    int started = 0;
    while (started + 1 < threads && (size_t)started + 1 < count && started < MAX_THREADS &&
           pthread_create(&others[started], NULL, take_turns, &loop) == 0)
        started++;
    take_turns(&loop);
    while (started > 0)
        pthread_join(others[--started], NULL);
}
