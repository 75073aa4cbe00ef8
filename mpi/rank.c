#include "rank.h"

#include "base/machine.h"
#include "desk.h"
#include "experiment/message.h"
#include "labourer.h"

#include <math.h>
#include <mpi.h>
#include <stdlib.h>

/* A loan should take long enough to hide its letters, and not so long that a goal in it is held up.
 */
static const double seconds_per_loan = 0.02;

typedef struct {
    const Execution *execution;
    Coordinator *coordinator;
    Monitor monitor; /* the labourer's */
    Labourer labourer;
    Desk desk;
    bool stopping, quitting;

    /* As a helper. */
    int owner;
    size_t job, appetite;
    bool is_able;
} Rank;

static void give(Rank *rank, Letter *order)
{
    rank->monitor.interrupt = rank->stopping;
    labourer_give(&rank->labourer, order);
}

static void read_letter(Rank *rank, Letter *letter)
{
    switch (letter->kind) {
    case LETTER_DO:
        desk_begin_job(&rank->desk, letter->job);
        give(rank, letter);
        return;
    case LETTER_HELP:
        rank->owner = letter->owner;
        rank->job = letter->job;
        give(rank, letter);
        return;
    case LETTER_QUIT:
    case LETTER_PREPARE:
    case LETTER_LOAN:
        rank->quitting = letter->kind == LETTER_QUIT;
        give(rank, letter);
        return;
    case LETTER_STOP:
    case LETTER_RECALL:
        rank->stopping |= letter->kind == LETTER_STOP;
        rank->monitor.interrupt = true;
        break;
    case LETTER_BORROW:
        desk_read(&rank->desk, letter);
        break;
    case LETTER_OVER:
        post_send(COORDINATOR, &(Letter){LETTER_IDLE, .most = rank->is_able}, NULL, 0);
        break;
    default:
        coordinator_read(rank->coordinator, letter);
    }
    free(letter);
}

static void hand_in(Rank *rank, size_t job)
{
    Message message = {job, .outcome = rank->labourer.outcome};
    struct iovec parts[MESSAGE_PARTS];
    desk_end_job(&rank->desk);
    message_pack(&message, parts);
    post_send(COORDINATOR, &(Letter){LETTER_RESULT}, parts, MESSAGE_PARTS);
    free(parts[MESSAGE_PARTS - 1].iov_base);
    outcome_free(&message.outcome);
}

static void borrow_again(Rank *rank, const Letter *order)
{
    Labourer *labourer = &rank->labourer;
    const Loan *loan = &order->loan;
    double least = 2.0 * labourer->problem.threads - 1,
           fitting = (double)loan->count * fmin(2, seconds_per_loan / labourer->seconds);
    if (labourer->succeeded)
        rank->appetite = (size_t)fmax(least, loan->count ? fitting : 1);
    rank->is_able = labourer->succeeded || rank->monitor.interrupt;
    size_t most = rank->is_able && !rank->stopping ? rank->appetite : 0;
    size_t bytes = labourer->succeeded && loan->count ? loan->count * loan->result_size + 1 : 0;
    post_send(rank->owner, &(Letter){LETTER_BORROW, .job = rank->job, .most = most, .loan = *loan},
              &(struct iovec){labourer->results, bytes}, 1);
    free(labourer->results);
    labourer->results = NULL;
}

static int ranks_on_this_machine(void)
{
    int count;
    MPI_Comm neighbours;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &neighbours);
    MPI_Comm_size(neighbours, &count);
    MPI_Comm_free(&neighbours);
    return count;
}

/* MPI's own waiting spins, and would take the core from the labourer. So this looks for letters and
 * sleeps, the more briefly the more lately there has been one. */
static void keep_post(Rank *rank)
{
    const Execution *execution = rank->execution;
    double last_letter = machine_now(), last_tick = last_letter;
    for (bool has_told = false; !rank->quitting;) {
        Letter *letter = post_receive();
        double now = machine_now();
        if (letter)
            read_letter(rank, letter);
        desk_serve(&rank->desk);
        Letter *order = labourer_wait(&rank->labourer,
                                      letter ? 0 : fmin(1e-3, (now - last_letter) / 16 + 2e-5));
        if (order && order->kind == LETTER_DO)
            hand_in(rank, order->job);
        else if (order && order->kind == LETTER_PREPARE)
            post_send(COORDINATOR, &(Letter){LETTER_IDLE, .most = 1}, NULL, 0);
        else if (order)
            borrow_again(rank, order);
        last_letter = letter || order ? machine_now() : last_letter;
        free(order);

        if (execution->monitor->interrupt && !has_told && !rank->stopping) {
            post_send(COORDINATOR, &(Letter){LETTER_INTERRUPTED}, NULL, 0);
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
    Rank rank = {execution, coordinator, .desk.lender = {PTHREAD_MUTEX_INITIALIZER}, .appetite = 1};
    Executor *executor = executor_new(execution->plan, &rank.monitor, ranks_on_this_machine());
    if (!executor && !fail_memory(&error))
        post_abort(&error);
    executor->keeps_history = execution->keeps_history;
    executor->keeping = execution->keeping;
    executor->host.lender = &rank.desk.lender;
    rank.labourer.executor = executor;
    desk_open(&rank.desk);
    labourer_start(&rank.labourer);

    post_send(COORDINATOR, &(Letter){LETTER_IDLE, .most = 1}, NULL, 0);
    keep_post(&rank);
    post_close();
    labourer_join(&rank.labourer);
    desk_close(&rank.desk);
    executor_free(executor);
}
