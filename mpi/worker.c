#include "worker.h"

#include "base/machine.h"
#include "search/solve.h"

#include <stdlib.h>

static void carry_out(Worker *worker, const Message *order)
{
    double started = machine_now();
    Verdict ignored; /* the owner then does the tasks itself */
    if (order->kind == MESSAGE_DO) {
        job_runner_do(worker->runner, order->job, &worker->outcome);
    } else if (order->kind == MESSAGE_PREPARE || order->kind == MESSAGE_HELP) {
        worker->succeeded =
            job_runner_prepare(worker->runner, order->job, &worker->problem, &ignored);
    } else {
        worker->results = malloc(order->loan.count * order->loan.result_size + 1);
        worker->succeeded = worker->results && search_do_loan(&worker->problem, &order->loan,
                                                              order->payload, worker->results);
    }
    worker->seconds = machine_now() - started;
}

static void *work(void *context)
{
    Worker *worker = context;
    pthread_mutex_lock(&worker->lock);
    for (;;) {
        while (!worker->order || worker->finished)
            pthread_cond_wait(&worker->changed, &worker->lock);
        const Message *order = worker->order;
        pthread_mutex_unlock(&worker->lock);
        if (order->kind == MESSAGE_QUIT)
            return NULL;
        carry_out(worker, order);
        pthread_mutex_lock(&worker->lock);
        worker->finished = true;
        pthread_cond_signal(&worker->changed);
    }
}

void worker_start(Worker *worker)
{
    Error error;
    pthread_mutex_init(&worker->lock, NULL);
    pthread_cond_init(&worker->changed, NULL);
    if (pthread_create(&worker->thread, NULL, work, worker) != 0 && !fail_memory(&error))
        abort_all_ranks(&error);
}

void worker_give(Worker *worker, Message *order)
{
    pthread_mutex_lock(&worker->lock);
    worker->order = order;
    pthread_cond_signal(&worker->changed);
    pthread_mutex_unlock(&worker->lock);
}

Message *worker_wait(Worker *worker, double seconds)
{
    struct timespec end = time_from_now(seconds);
    pthread_mutex_lock(&worker->lock);
    if (!worker->finished && seconds > 0)
        pthread_cond_timedwait(&worker->changed, &worker->lock, &end);
    Message *order = worker->finished ? worker->order : NULL;
    if (order)
        worker->order = NULL;
    worker->finished = false;
    pthread_mutex_unlock(&worker->lock);
    return order;
}

void worker_join(Worker *worker)
{
    pthread_join(worker->thread, NULL);
    free(worker->order);
}
