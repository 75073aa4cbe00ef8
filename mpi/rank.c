#include "rank.h"

#include "base/machine.h"
#include "base/platform.h"
#include "runner/outcome_message.h"
#include "task_server.h"
#include "worker.h"

#include <math.h>
#include <mpi.h>
#include <stdlib.h>

/* A loan should take long enough to hide its messages, and not so long that a goal in it is held
 * up.
 */
static const double seconds_per_loan = 0.02;

typedef struct {
    const Execution *execution;
    Coordinator *coordinator;
    Monitor monitor; /* the worker's */
    Worker worker;
    TaskServer server;
    bool stopping, quitting;

    /* As a helper. */
    int owner;
    size_t job, batch_size;
    bool is_able;
} Rank;

static void give(Rank *rank, Message *order)
{
    rank->monitor.interrupt = rank->stopping;
    worker_give(&rank->worker, order);
}

static void read_message(Rank *rank, Message *message)
{
    switch (message->kind) {
    case MESSAGE_DO:
        task_server_begin_job(&rank->server, message->job);
        give(rank, message);
        return;
    case MESSAGE_HELP:
        rank->owner = message->owner;
        rank->job = message->job;
        give(rank, message);
        return;
    case MESSAGE_QUIT:
    case MESSAGE_PREPARE:
    case MESSAGE_LOAN:
        rank->quitting = message->kind == MESSAGE_QUIT;
        give(rank, message);
        return;
    case MESSAGE_STOP:
    case MESSAGE_RECALL:
        rank->stopping |= message->kind == MESSAGE_STOP;
        rank->monitor.interrupt = true;
        break;
    case MESSAGE_BORROW:
        task_server_read(&rank->server, message);
        break;
    case MESSAGE_OVER:
        message_send(COORDINATOR, &(Message){MESSAGE_IDLE, .most = rank->is_able}, NULL, 0);
        break;
    default:
        coordinator_read(rank->coordinator, message);
    }
    free(message);
}

static void hand_in(Rank *rank, size_t job)
{
    OutcomeMessage result = {job, .outcome = rank->worker.outcome};
    struct iovec parts[OUTCOME_PARTS];
    task_server_end_job(&rank->server);
    outcome_message_pack(&result, parts);
    message_send(COORDINATOR, &(Message){MESSAGE_RESULT}, parts, OUTCOME_PARTS);
    free(parts[OUTCOME_PARTS - 1].iov_base);
    outcome_free(&result.outcome);
}

static void borrow_again(Rank *rank, const Message *order)
{
    Worker *worker = &rank->worker;
    const Loan *loan = &order->loan;
    double least = 2.0 * worker->problem.threads - 1,
           fitting = (double)loan->count * fmin(2, seconds_per_loan / worker->seconds);
    if (worker->succeeded)
        rank->batch_size = (size_t)fmax(least, loan->count ? fitting : 1);
    rank->is_able = worker->succeeded || rank->monitor.interrupt;
    size_t most = rank->is_able && !rank->stopping ? rank->batch_size : 0;
    size_t bytes = worker->succeeded && loan->count ? loan->count * loan->result_size + 1 : 0;
    message_send(rank->owner,
                 &(Message){MESSAGE_BORROW, .job = rank->job, .most = most, .loan = *loan},
                 &(struct iovec){worker->results, bytes}, 1);
    free(worker->results);
    worker->results = NULL;
}

/* The ranks on one machine share its memory and its CPU quota, but a core is shared only by those
 * that are bound to it. NULL without memory. */
static JobRunner *runner_among_neighbours(const Plan *plan, Monitor *monitor)
{
    int count, is_bound[MAX_CORES], users[MAX_CORES];
    MPI_Comm neighbours;
    platform_bound_cores(is_bound);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &neighbours);
    MPI_Comm_size(neighbours, &count);
    MPI_Allreduce(is_bound, users, MAX_CORES, MPI_INT, MPI_SUM, neighbours);
    MPI_Comm_free(&neighbours);

    double cores = 0;
    for (int core = 0; core < MAX_CORES; core++)
        cores += is_bound[core] ? 1.0 / users[core] : 0;
    cores = fmin(cores, (double)platform_cgroup_cores("") / count);
    JobRunner *runner = job_runner_new(plan, monitor, count);
    if (runner)
        runner->automatic_threads = (int)ceil(cores - 1e-9);
    return runner;
}

/* MPI's own waiting spins, and would take the core from the worker. So this looks for messages and
 * sleeps, the more briefly the more lately there has been one. */
static void handle_messages(Rank *rank)
{
    const Execution *execution = rank->execution;
    double last_message = machine_now(), last_tick = last_message;
    for (bool has_told = false; !rank->quitting;) {
        Message *message = message_receive();
        double now = machine_now();
        if (message)
            read_message(rank, message);
        task_server_serve(&rank->server);
        Message *order =
            worker_wait(&rank->worker, message ? 0 : fmin(1e-3, (now - last_message) / 16 + 2e-5));
        if (order && order->kind == MESSAGE_DO)
            hand_in(rank, order->job);
        else if (order && order->kind == MESSAGE_PREPARE)
            message_send(COORDINATOR, &(Message){MESSAGE_IDLE, .most = 1}, NULL, 0);
        else if (order)
            borrow_again(rank, order);
        last_message = message || order ? machine_now() : last_message;
        free(order);

        if (execution->monitor->interrupt && !has_told && !rank->stopping) {
            message_send(COORDINATOR, &(Message){MESSAGE_INTERRUPTED}, NULL, 0);
            has_told = true;
        }
        if (execution->tick && now - last_tick > 0.1) {
            execution->tick(NULL, execution->context);
            last_tick = now;
        }
    }
}

void rank_run(const Execution *execution, Coordinator *coordinator)
{
    Error error;
    Rank rank = {execution, coordinator, .server.lender = {PTHREAD_MUTEX_INITIALIZER},
                 .batch_size = 1};
    JobRunner *runner = runner_among_neighbours(execution->plan, &rank.monitor);
    if (!runner && !fail_memory(&error))
        abort_all_ranks(&error);
    runner->history = execution->history;
    runner->checkpoints = execution->checkpoints;
    runner->host.lender = &rank.server.lender;
    rank.worker.runner = runner;
    task_server_open(&rank.server);
    worker_start(&rank.worker);

    message_send(COORDINATOR, &(Message){MESSAGE_IDLE, .most = 1}, NULL, 0);
    handle_messages(&rank);
    message_close();
    worker_join(&rank.worker);
    task_server_close(&rank.server);
    job_runner_free(runner);
}
