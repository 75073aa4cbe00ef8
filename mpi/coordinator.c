#include "coordinator.h"

#include "experiment/message.h"

#include <stdlib.h>
#include <string.h>

typedef struct Station {
    enum { STARTING, IDLE, PREPARING, OWNING, HELPING } state;
    size_t job;  /* that it owns */
    int owner;   /* whom it helps */
    int helpers; /* that it has */
    bool divisible, cannot_help, has_worked;
} Station;

void coordinator_open(Coordinator *coordinator)
{
    coordinator->rank_count = post_rank_count();
    coordinator->stations = post_allocate((size_t)coordinator->rank_count * sizeof(Station));
}

void coordinator_close(Coordinator *coordinator)
{
    free(coordinator->stations);
}

static void tell_all(const Coordinator *coordinator, LetterKind kind)
{
    for (int rank = 0; rank < coordinator->rank_count; rank++)
        post_send(rank, &(Letter){kind}, NULL, 0);
}

static void stop(Coordinator *coordinator)
{
    if (!coordinator->stopping)
        tell_all(coordinator, LETTER_STOP);
    coordinator->stopping = true;
}

static bool take_job(Coordinator *coordinator, size_t *job)
{
    const Execution *execution = coordinator->execution;
    while (coordinator->next_job < plan_job_count(execution->plan))
        if (selection_has(&execution->selection, *job = coordinator->next_job++))
            return true;
    return false;
}

/* The owner of a divisible job that has the fewest helpers, or NULL. */
static Station *neediest(const Coordinator *coordinator)
{
    Station *best = NULL;
    for (Station *station = coordinator->stations;
         station < coordinator->stations + coordinator->rank_count; station++)
        if (station->state == OWNING && station->divisible &&
            (!best || station->helpers < best->helpers))
            best = station;
    return best;
}

static Station *latest_owner(const Coordinator *coordinator)
{
    Station *latest = NULL;
    for (Station *station = coordinator->stations;
         station < coordinator->stations + coordinator->rank_count; station++)
        if (station->state == OWNING && (!latest || station->job > latest->job))
            latest = station;
    return latest;
}

static void employ(Coordinator *coordinator, int rank)
{
    Station *station = &coordinator->stations[rank], *owner;
    if (station->state != IDLE || coordinator->stopping)
        return;
    if (take_job(coordinator, &station->job)) {
        station->state = OWNING;
        station->divisible = false;
        post_send(rank, &(Letter){LETTER_DO, .job = station->job}, NULL, 0);
    } else if (!station->cannot_help && (owner = neediest(coordinator))) {
        station->state = HELPING;
        station->owner = (int)(owner - coordinator->stations);
        owner->helpers++;
        post_send(rank, &(Letter){LETTER_HELP, .owner = station->owner, .job = owner->job}, NULL,
                  0);
    } else if (!station->has_worked && (owner = latest_owner(coordinator))) {
        station->state = PREPARING;
        post_send(rank, &(Letter){LETTER_PREPARE, .job = owner->job}, NULL, 0);
    }
    station->has_worked |= station->state != IDLE;
}

static void take_result(Coordinator *coordinator, Letter *letter)
{
    const Execution *execution = coordinator->execution;
    Message message;
    memcpy(&message, letter->enclosure, sizeof message);
    message_unpack(&message, letter->enclosure);
    coordinator->failed =
        coordinator->failed ||
        !execution->take(message.job, &message.outcome, execution->context, coordinator->error);
    json_decref(message.outcome.history);
    if (coordinator->failed)
        stop(coordinator);
}

static void make_idle(Coordinator *coordinator, int rank)
{
    Station *stations = coordinator->stations;
    if (stations[rank].state == HELPING)
        stations[stations[rank].owner].helpers--;
    stations[rank].state = IDLE;
    employ(coordinator, rank);

    int idle = 0;
    while (stations[rank].state == IDLE && idle < coordinator->rank_count &&
           stations[idle].state == IDLE)
        idle++;
    if (idle == coordinator->rank_count)
        tell_all(coordinator, LETTER_QUIT);
}

void coordinator_read(Coordinator *coordinator, Letter *letter)
{
    Station *station = &coordinator->stations[letter->sender];
    if (letter->kind == LETTER_INTERRUPTED) {
        coordinator->execution->monitor->interrupt = true;
        stop(coordinator);
    } else if (letter->kind == LETTER_DIVISIBLE) {
        station->divisible = true;
        for (int rank = 0; rank < coordinator->rank_count; rank++)
            employ(coordinator, rank);
    } else {
        station->cannot_help |= letter->kind == LETTER_IDLE && letter->most == 0;
        if (letter->kind == LETTER_RESULT)
            take_result(coordinator, letter);
        make_idle(coordinator, letter->sender);
    }
}
