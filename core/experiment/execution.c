#include "experiment/execution.h"

#include "base/machine.h"
#include "base/process.h"
#include "experiment/message.h"
#include "experiment/worker.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* The host's view of a worker. */
typedef struct {
    Child child; /* pid 0 while there is none */
    Desk *desk;
    char *inbox; /* what it has written that is not yet a whole message */
    size_t filled, capacity;
    size_t reported; /* the last job whose outcome came */
    double kill_at;  /* INFINITY until it has been asked to stop */
} Post;

typedef struct {
    const Execution *execution;
    Error *error;
    Executor *executor; /* each worker inherits a copy */
    Office *office;
    Post *posts;
    struct pollfd *pipes;
    int count;
    double last_tick;
} Pool;

static bool has_work(const Pool *pool)
{
    return pool->office->next_job < plan_job_count(pool->execution->plan) &&
           !pool->execution->monitor->interrupt;
}

static bool hire(Pool *pool, Post *post)
{
    memset(post->desk, 0, sizeof *post->desk);
    post->desk->job = post->reported = NO_JOB;
    post->desk->deadline = post->kill_at = INFINITY;
    post->filled = 0;
    if (!child_start(&post->child, pool->error))
        return false;
    if (post->child.pid == 0)
        worker_main(pool->executor, &pool->execution->selection, pool->office, post->desk,
                    post->child.pipe);
    return true;
}

/* The worker's pipe has closed, or its time is up. */
static bool bury(Pool *pool, Post *post)
{
    const Execution *execution = pool->execution;
    const Desk *desk = post->desk;
    double seconds = desk->phase == PHASE_IDLE ? 0 : machine_now() - desk->since;
    int status = child_finish(&post->child);
    size_t job = desk->job;
    if (job == NO_JOB && has_work(pool)) {
        error_set(pool->error, (Place){0}, "before its first job, a worker process ");
        child_describe_end(status, pool->error);
        return false;
    }
    if (job != post->reported && job < plan_job_count(execution->plan)) {
        Outcome outcome = {.start_estimate = -1,
                           .counts = {desk->monitor.expanded, desk->monitor.generated},
                           .lower_bound = desk->monitor.lower_bound};
        *(desk->phase == PHASE_SETUP ? &outcome.setup_seconds : &outcome.seconds) = seconds;
        worker_explain_loss(desk, execution->plan, status, &outcome);
        if (desk->phase == PHASE_SETUP)
            executor_note_failure(pool->executor, job, &outcome.verdict);
        if (!execution->take(job, &outcome, execution->context, pool->error))
            return false;
    }
    return !has_work(pool) || hire(pool, post);
}

/* Hands on the whole messages in the inbox. */
static bool deliver(Pool *pool, Post *post)
{
    const Execution *execution = pool->execution;
    size_t used = 0;
    for (Message message; post->filled - used >= sizeof message;) {
        memcpy(&message, post->inbox + used, sizeof message);
        Outcome *outcome = &message.outcome;
        if (message.job >= plan_job_count(execution->plan) ||
            outcome->verdict.status > STATUS_INTERRUPTED) {
            post->filled = 0; /* a plugin has written over the worker's memory, or into its pipe */
            kill(post->child.pid, SIGABRT);
            return true;
        }
        if (post->filled - used < message_size(&message))
            break;
        message_unpack(&message, post->inbox + used);
        used += message_size(&message);
        post->reported = message.job;
        bool taken = execution->take(message.job, outcome, execution->context, pool->error);
        json_decref(outcome->history);
        if (!taken)
            return false;
    }
    post->filled -= used;
    if (used > 0)
        memmove(post->inbox, post->inbox + used, post->filled);
    return true;
}

static bool receive(Pool *pool, Post *post)
{
    if (post->filled == post->capacity) {
        size_t capacity = 2 * post->capacity + (1 << 16);
        char *inbox = realloc(post->inbox, capacity);
        if (!inbox)
            return fail_memory(pool->error);
        post->inbox = inbox;
        post->capacity = capacity;
    }
    ssize_t count =
        read(post->child.pipe, post->inbox + post->filled, post->capacity - post->filled);
    if (count <= 0)
        return (count < 0 && errno == EINTR) || bury(pool, post);
    post->filled += (size_t)count;
    return deliver(pool, post);
}

static void supervise(const Pool *pool, Post *post, double now)
{
    Desk *desk = post->desk;
    long ticket = desk->ticket;
    if (pool->execution->monitor->interrupt && !desk->monitor.interrupt) {
        desk->monitor.interrupt = true;
        post->kill_at = fmin(post->kill_at, now + 0.5);
    }
    if (ticket != CONDEMNED && now > desk->deadline &&
        atomic_compare_exchange_strong(&desk->ticket, &ticket, CONDEMNED)) {
        kill(post->child.pid, SIGNAL_CONFESS);
        post->kill_at = now + 0.25;
    }
    if (now > post->kill_at)
        kill(post->child.pid, SIGKILL);
}

static void tick(Pool *pool, double now)
{
    const Execution *execution = pool->execution;
    const Desk *oldest = NULL;
    for (const Post *post = pool->posts; post < pool->posts + pool->count; post++)
        if (post->child.pid && post->desk->job != NO_JOB &&
            (!oldest || post->desk->job < oldest->job))
            oldest = post->desk;
    if (!execution->tick || !oldest || now - pool->last_tick < 0.1)
        return;
    pool->last_tick = now;
    execution->tick(
        &(Activity){oldest->job, (Phase)oldest->phase, now - oldest->since, &oldest->monitor},
        execution->context);
}

static bool run_workers(Pool *pool)
{
    for (int i = 0; i < pool->count; i++) {
        pool->posts[i].desk = &pool->office->desks[i];
        if (has_work(pool) && !hire(pool, &pool->posts[i]))
            return false;
    }
    for (;;) {
        int alive = 0;
        for (int i = 0; i < pool->count; i++) {
            const Child *child = &pool->posts[i].child;
            pool->pipes[i] = (struct pollfd){child->pid ? child->pipe : -1, POLLIN, 0};
            alive += child->pid != 0;
        }
        if (alive == 0)
            return true;
        poll(pool->pipes, (nfds_t)pool->count, 10);
        for (int i = 0; i < pool->count; i++) {
            Post *post = &pool->posts[i];
            if (pool->pipes[i].revents && !receive(pool, post))
                return false;
            if (post->child.pid)
                supervise(pool, post, machine_now());
        }
        tick(pool, machine_now());
    }
}

static bool execute_in_workers(const Execution *execution, Executor *executor, int count,
                               Error *error)
{
    size_t office_bytes = sizeof(Office) + (size_t)count * sizeof(Desk);
    Pool pool = {.execution = execution,
                 .error = error,
                 .executor = executor,
                 .office = shared_memory(office_bytes),
                 .posts = calloc((size_t)count, sizeof(Post)),
                 .pipes = calloc((size_t)count, sizeof(struct pollfd)),
                 .count = count,
                 .last_tick = machine_now()};
    bool done = pool.office && pool.posts && pool.pipes ? run_workers(&pool) : fail_memory(error);
    for (int i = 0; pool.posts && i < count; i++) {
        if (pool.posts[i].child.pid)
            child_finish(&pool.posts[i].child);
        free(pool.posts[i].inbox);
    }
    free(pool.posts);
    free(pool.pipes);
    if (pool.office)
        munmap(pool.office, office_bytes);
    return done;
}

static bool execute_here(const Execution *execution, Executor *executor, Error *error)
{
    bool taken = true;
    for (size_t job = 0;
         taken && job < plan_job_count(execution->plan) && !execution->monitor->interrupt; job++) {
        Outcome outcome;
        if (!selection_has(&execution->selection, job))
            continue;
        executor_run(executor, job, &outcome);
        taken = execution->take(job, &outcome, execution->context, error);
        outcome_free(&outcome);
    }
    return taken;
}

bool execute(const Execution *execution, Error *error)
{
    int count = 0; /* of workers: no more than there are jobs, so that each gets all it can use */
    int most = execution->in_process ? 1 : execution->jobs;
    for (size_t job = 0; job < plan_job_count(execution->plan) && count < most; job++)
        count += selection_has(&execution->selection, job);
    if (count == 0)
        return true;
    Executor *executor = executor_new(execution->plan, execution->monitor, count);
    if (!executor)
        return fail_memory(error);
    executor->keeps_history = execution->keeps_history;
    executor->keeping = execution->keeping;
    bool done = execution->in_process ? execute_here(execution, executor, error)
                                      : execute_in_workers(execution, executor, count, error);
    executor_free(executor);
    return done;
}
