/* The ordered pool of tasks. Threads take tasks in order and may finish them in any order; the
 * results are collected in order, so the number of threads changes nothing but the time. */
#include "plugin/blame.h"
#include "search/helpers.h"

/* Less work than this is not worth starting a thread for. */
enum { MIN_PARALLEL_NODES = 30000 };

typedef struct Pool {
    const psolve_tasks *tasks;
    char *results;
    size_t stride;
    const Helper **finishers; /* by task, once it is over; guarded by the lock */
    bool *completed;          /* by task: its helper was not stopped */
    atomic_size_t next;
    atomic_bool cancelled;
    pthread_mutex_t lock;
    pthread_cond_t finished;
} Pool;

/* False if there was no task left to do. */
static bool do_next_task(Helper *helper)
{
    Pool *pool = helper->errand;
    Search *search = &helper->search;
    const Instance *strategy = search->problem->strategy;
    if (search->shared.stopped || pool->cancelled)
        return false;
    size_t index = pool->next++;
    if (index >= pool->tasks->count)
        return false;

    search->shared.counts = (psolve_counts){0};
    Blame outer = blame_enter(strategy, "work", NULL);
    strategy->library.strategy.work(
        &search->shared, (const char *)pool->tasks->tasks + index * pool->tasks->task_size,
        pool->results + index * pool->stride);
    blame_leave(outer);

    pthread_mutex_lock(&pool->lock);
    pool->finishers[index] = helper;
    pool->completed[index] = !search->shared.stopped;
    pthread_cond_signal(&pool->finished);
    pthread_mutex_unlock(&pool->lock);
    return true;
}

static void *help(void *helper)
{
    while (do_next_task(helper))
        continue;
    return NULL;
}

/* Does other tasks on this thread until that one is over, and returns its helper. */
static const Helper *await(Pool *pool, Helper *own, size_t index)
{
    for (bool idle = false;; idle = !do_next_task(own)) {
        pthread_mutex_lock(&pool->lock);
        while (idle && !pool->finishers[index])
            pthread_cond_wait(&pool->finished, &pool->lock);
        const Helper *finisher = pool->finishers[index];
        pthread_mutex_unlock(&pool->lock);
        if (finisher)
            return finisher;
    }
}

static void collect_in_order(Search *search, Pool *pool)
{
    const psolve_tasks *tasks = pool->tasks;
    for (size_t index = 0; index < tasks->count && search_look(search) && !search->shared.stopped;
         index++) {
        const Helper *finisher = await(pool, search->helpers, index);
        if (!pool->completed[index])
            helper_pass_on(search, finisher);
        if (search->shared.stopped ||
            !tasks->collect(&search->shared, index, pool->results + index * pool->stride,
                            tasks->context))
            break;
    }
    pool->cancelled = true;
}

void tasks_run(psolve_search *shared, const psolve_tasks *tasks)
{
    Search *search = search_of(shared);
    if (!search->problem->strategy->library.strategy.work || search->cancelled) {
        (void)search_misuse(search, "called %s within a task, or has no .work", "psolve_run_tasks");
        return;
    }
    Pool pool = {.tasks = tasks,
                 .stride = (tasks->result_size + 15) / 16 * 16,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .finished = PTHREAD_COND_INITIALIZER};
    if (!(pool.results = search_resize(
              search, NULL, tasks->count * (pool.stride + sizeof(Helper *) + sizeof(bool)) + 1)))
        return;
    pool.finishers = (const Helper **)(pool.results + tasks->count * pool.stride);
    pool.completed = (bool *)(pool.finishers + tasks->count);

    size_t wanted = tasks->expected_nodes < MIN_PARALLEL_NODES ? 1 : tasks->count;
    int running = helpers_start(search, wanted, help, &pool, &pool.cancelled);
    collect_in_order(search, &pool);
    helpers_join(search, running);
    search_resize(search, pool.results, 0);
}
