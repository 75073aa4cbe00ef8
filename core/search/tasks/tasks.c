#include "search/tasks/tasks.h"

#include "base/hash.h"
#include "base/json.h"
#include "base/machine.h"
#include "plugin/active_call.h"
#include "search/tasks/checkpoint.h"
#include "search/tasks/lending.h"
#include "search/tasks/pool.h"

#include <stdlib.h>

/* Less work than this is not worth starting a thread for, or sending to another machine. */
enum { MIN_PARALLEL_NODES = 30000, MIN_LENT_NODES = 1000000 };

/* ---- Remembering ---- */

static bool mix_in_plugin(uint64_t *hash, const Instance *instance)
{
    json_t *choice = instance ? choice_to_json(instance->choice, AS_IDENTITY) : json_null();
    char *text = choice ? json_text(choice) : NULL;
    *hash = hash_text(hash_text(*hash, text ? text : ""),
                      instance && !instance->plugin->bundled ? instance->plugin->hash : "");
    json_decref(choice);
    free(text);
    return text != NULL;
}

/* The tasks of a checkpoint may be from several sub-searches, so their keys say which. */
static bool identify(Search *search)
{
    const Problem *problem = search->problem;
    size_t bytes = (size_t)problem->puzzle->cells * sizeof(psolve_tile);
    const psolve_settings *settings = search->shared.settings;
    int64_t numbers[] = {problem->puzzle->width, settings->g_weight,    settings->h_weight,
                         settings->weight_scale, settings->depth_limit, settings->duplicates,
                         settings->goal_test,    settings->tie_break};
    uint64_t hash = hash_bytes(hash_bytes(0, problem->start, bytes), problem->puzzle->goal, bytes);
    search->identity =
        hash_bytes(hash_bytes(hash, numbers, sizeof numbers), settings->move_order, 4);
    search->identity = puzzle_hash_costs(problem->puzzle, search->identity);
    if (problem->settings->seed != DEFAULT_SEED) /* which release 1 did not have */
        search->identity = hash_bytes(search->identity, &problem->settings->seed, sizeof(uint64_t));
    return (mix_in_plugin(&search->identity, problem->strategy) &&
            mix_in_plugin(&search->identity, problem->heuristic)) ||
           search_stop(search, STATUS_MEMORY_LIMIT, "out of memory");
}

static void recall(TaskPool *pool, Checkpoint *checkpoint)
{
    Memo *leftovers = &pool->search->leftovers;
    size_t bytes = pool->tasks->result_size;
    if (leftovers->count == 0 && (!checkpoint || checkpoint->earlier.count == 0))
        return;
    for (size_t index = 0; index < pool->tasks->count; index++) {
        TaskKey key = pool_key(pool, index);
        void *result = pool_result(pool, index);
        if (memo_recall(leftovers, key, result, bytes, &(double){0}) ||
            (checkpoint && checkpoint_recall(checkpoint, key, result, bytes)))
            pool->states[index] = TASK_DONE;
    }
    /* The time that those tasks once took is spent, and all else is timed as it is done again. */
    double skipped = checkpoint ? checkpoint_catch_up(checkpoint) : 0;
    for (Search *search = pool->search; search; search = search->problem->outer) {
        search->started -= skipped;
        search->deadline -= skipped;
    }
}

/* Results that came too early to be collected may well be asked for again. */
static void keep_leftovers(const TaskPool *pool, size_t first)
{
    for (size_t index = first; index < pool->tasks->count; index++)
        if (pool->states[index] == TASK_DONE)
            memo_add(&pool->search->leftovers, pool_key(pool, index), pool_result(pool, index),
                     pool->tasks->result_size, 0);
}

/* ---- Doing ---- */

/* With the lock held, which it lets go of meanwhile. False if there was no task to do. */
static bool do_next_task(Helper *helper)
{
    TaskPool *pool = helper->job;
    Search *search = &helper->search;
    const Instance *strategy = search->problem->strategy;
    size_t index;
    if (search->shared.stopped || pool_take(pool, 1, &index) == 0)
        return false;
    pthread_mutex_unlock(&pool->lock);

    search->shared.counts = (psolve_counts){0};
    ActiveCall outer = call_enter(strategy, "work", NULL);
    const void *task = pool_task(pool, index);
    if (pool->local_work)
        pool->local_work(&search->shared, task, pool_result(pool, index), pool->tasks->context);
    else
        strategy->library.strategy.work(&search->shared, task, pool_result(pool, index));
    call_leave(outer);

    pthread_mutex_lock(&pool->lock);
    if (search->shared.stopped) {
        pool->states[index] = TASK_STOPPED;
        pool->stopped = pool->stopped ? pool->stopped : helper;
    } else {
        pool_finish(pool, index);
    }
    pthread_cond_signal(&pool->changed);
    return true;
}

static void *help(void *helper)
{
    TaskPool *pool = ((Helper *)helper)->job;
    pthread_mutex_lock(&pool->lock);
    while (do_next_task(helper))
        continue;
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* Does other tasks on this thread until that one is over. False if the search has stopped. */
static bool await(TaskPool *pool, size_t index)
{
    Search *search = pool->search;
    pthread_mutex_lock(&pool->lock);
    while (pool->states[index] < TASK_DONE && !search->shared.stopped) {
        if (do_next_task(search->helpers))
            continue;
        if (search->helpers->search.shared.stopped && pool->states[index] == TASK_WAITING)
            helper_pass_on(search, search->helpers);
        struct timespec soon = time_from_now(0.005); /* another machine may be slow to answer */
        if (pthread_cond_timedwait(&pool->changed, &pool->lock, &soon) != 0)
            search_check_limits(search);
    }
    if (pool->states[index] == TASK_STOPPED)
        helper_pass_on(search, pool->stopped);
    pthread_mutex_unlock(&pool->lock);
    return !search->shared.stopped;
}

/* Returns how many were collected. */
static size_t collect_in_order(TaskPool *pool)
{
    const psolve_tasks *tasks = pool->tasks;
    Search *search = pool->search;
    size_t count = 0;
    for (bool wanted = true; wanted && count < tasks->count && search_check_limits(search) &&
                             !search->shared.stopped && await(pool, count);
         count++)
        wanted = tasks->collect(&search->shared, count, pool_result(pool, count), tasks->context);
    pool->cancelled = true;
    return count;
}

void tasks_run_locally(psolve_search *shared, const psolve_tasks *tasks, psolve_local_work *work)
{
    Search *search = search_of(shared);
    const Problem *problem = search->problem;
    if ((!work && !problem->strategy->library.strategy.work) || search->cancelled) {
        (void)search_misuse(search, "called %s within a task, or has no .work", "psolve_run_tasks");
        return;
    }
    TaskPool pool = {.tasks = tasks,
                     .local_work = work,
                     .search = search,
                     .stride = (tasks->result_size + 15) / 16 * 16,
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .changed = PTHREAD_COND_INITIALIZER};
    if ((problem->host->checkpoint && !search->identity && !identify(search)) ||
        !(pool.results = search_resize(search, NULL, tasks->count * (pool.stride + 1) + 1)))
        return;
    pool.states = (uint8_t *)pool_result(&pool, tasks->count);
    recall(&pool, problem->host->checkpoint);

    bool lends = problem->host->lender && !work && !problem->outer &&
                 tasks->expected_nodes >= MIN_LENT_NODES;
    if (lends)
        lender_open(problem->host->lender, &pool);
    int running =
        helpers_start(search, tasks->expected_nodes < MIN_PARALLEL_NODES ? 1 : tasks->count, help,
                      &pool, &pool.cancelled);
    size_t collected = collect_in_order(&pool);
    if (lends)
        lender_open(problem->host->lender, NULL);
    helpers_join(search, running);
    if (!shared->stopped)
        keep_leftovers(&pool, collected);
    search_resize(search, pool.results, 0);
}

void tasks_run(psolve_search *shared, const psolve_tasks *tasks)
{
    tasks_run_locally(shared, tasks, NULL);
}
