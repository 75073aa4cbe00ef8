#include "labourer.h"

#include "base/machine.h"

#include <stdlib.h>

static void carry_out(Labourer *labourer, const Letter *order)
{
    double started = machine_now();
    Verdict ignored; /* the owner then does the tasks itself */
    if (order->kind == LETTER_DO) {
        executor_run(labourer->executor, order->job, &labourer->outcome);
    } else if (order->kind == LETTER_PREPARE || order->kind == LETTER_HELP) {
        labourer->succeeded =
            executor_prepare(labourer->executor, order->job, &labourer->problem, &ignored);
    } else {
        labourer->results = malloc(order->loan.count * order->loan.result_size + 1);
        labourer->succeeded = labourer->results && loan_work(&labourer->problem, &order->loan,
                                                             order->enclosure, labourer->results);
    }
    labourer->seconds = machine_now() - started;
}

static void *labour(void *context)
{
    Labourer *labourer = context;
    pthread_mutex_lock(&labourer->lock);
    for (;;) {
        while (!labourer->order || labourer->finished)
            pthread_cond_wait(&labourer->changed, &labourer->lock);
        const Letter *order = labourer->order;
        pthread_mutex_unlock(&labourer->lock);
        if (order->kind == LETTER_QUIT)
            return NULL;
        carry_out(labourer, order);
        pthread_mutex_lock(&labourer->lock);
        labourer->finished = true;
        pthread_cond_signal(&labourer->changed);
    }
}

void labourer_start(Labourer *labourer)
{
    Error error;
    pthread_mutex_init(&labourer->lock, NULL);
    pthread_cond_init(&labourer->changed, NULL);
    if (pthread_create(&labourer->thread, NULL, labour, labourer) != 0 && !fail_memory(&error))
        post_abort(&error);
}

void labourer_give(Labourer *labourer, Letter *order)
{
    pthread_mutex_lock(&labourer->lock);
    labourer->order = order;
    pthread_cond_signal(&labourer->changed);
    pthread_mutex_unlock(&labourer->lock);
}

Letter *labourer_wait(Labourer *labourer, double seconds)
{
    struct timespec end = time_from_now(seconds);
    pthread_mutex_lock(&labourer->lock);
    if (!labourer->finished && seconds > 0)
        pthread_cond_timedwait(&labourer->changed, &labourer->lock, &end);
    Letter *order = labourer->finished ? labourer->order : NULL;
    if (order)
        labourer->order = NULL;
    labourer->finished = false;
    pthread_mutex_unlock(&labourer->lock);
    return order;
}

void labourer_join(Labourer *labourer)
{
    pthread_join(labourer->thread, NULL);
    free(labourer->order);
}
