#include "coordinator.h"

#include "runner/outcome_message.h"

#include <stdlib.h>
#include <string.h>

typedef struct RankState {
    enum { STARTING, IDLE, PREPARING, OWNING, HELPING } state;
    size_t job;  /* that it owns */
    int owner;   /* whom it helps */
    int helpers; /* that it has */
    bool divisible, cannot_help, has_worked;
} RankState;

void coordinator_open(Coordinator *coordinator)
{
    coordinator->rank_count = count_ranks();
    coordinator->ranks = message_allocate((size_t)coordinator->rank_count * sizeof(RankState));
}

void coordinator_close(Coordinator *coordinator)
{
    free(coordinator->ranks);
}

static void tell_all(const Coordinator *coordinator, MessageKind kind)
{
    for (int rank = 0; rank < coordinator->rank_count; rank++)
        message_send(rank, &(Message){kind}, NULL, 0);
}

static void stop(Coordinator *coordinator)
{
    if (!coordinator->stopping)
        tell_all(coordinator, MESSAGE_STOP);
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
static RankState *owner_with_fewest_helpers(const Coordinator *coordinator)
{
    RankState *best = NULL;
    for (RankState *entry = coordinator->ranks;
         entry < coordinator->ranks + coordinator->rank_count; entry++)
        if (entry->state == OWNING && entry->divisible && (!best || entry->helpers < best->helpers))
            best = entry;
    return best;
}

static RankState *latest_owner(const Coordinator *coordinator)
{
    RankState *latest = NULL;
    for (RankState *entry = coordinator->ranks;
         entry < coordinator->ranks + coordinator->rank_count; entry++)
        if (entry->state == OWNING && (!latest || entry->job > latest->job))
            latest = entry;
    return latest;
}

static void assign_work(Coordinator *coordinator, int rank)
{
    RankState *entry = &coordinator->ranks[rank], *owner;
    if (entry->state != IDLE || coordinator->stopping)
        return;
    if (take_job(coordinator, &entry->job)) {
        entry->state = OWNING;
        entry->divisible = false;
        message_send(rank, &(Message){MESSAGE_DO, .job = entry->job}, NULL, 0);
    } else if (!entry->cannot_help && (owner = owner_with_fewest_helpers(coordinator))) {
        entry->state = HELPING;
        entry->owner = (int)(owner - coordinator->ranks);
        owner->helpers++;
        message_send(rank, &(Message){MESSAGE_HELP, .owner = entry->owner, .job = owner->job}, NULL,
                     0);
    } else if (!entry->has_worked && (owner = latest_owner(coordinator))) {
        entry->state = PREPARING;
        message_send(rank, &(Message){MESSAGE_PREPARE, .job = owner->job}, NULL, 0);
    }
    entry->has_worked |= entry->state != IDLE;
}

static void take_result(Coordinator *coordinator, Message *message)
{
    const Execution *execution = coordinator->execution;
    OutcomeMessage result;
    memcpy(&result, message->payload, sizeof result);
    outcome_message_unpack(&result, message->payload);
    coordinator->failed =
        coordinator->failed ||
        !execution->take(result.job, &result.outcome, execution->context, coordinator->error);
    json_decref(result.outcome.history);
    if (coordinator->failed)
        stop(coordinator);
}

static void make_idle(Coordinator *coordinator, int rank)
{
    RankState *ranks = coordinator->ranks;
    if (ranks[rank].state == HELPING)
        ranks[ranks[rank].owner].helpers--;
    ranks[rank].state = IDLE;
    assign_work(coordinator, rank);

    int idle = 0;
    while (ranks[rank].state == IDLE && idle < coordinator->rank_count && ranks[idle].state == IDLE)
        idle++;
    if (idle == coordinator->rank_count)
        tell_all(coordinator, MESSAGE_QUIT);
}

void coordinator_read(Coordinator *coordinator, Message *message)
{
    RankState *entry = &coordinator->ranks[message->sender];
    if (message->kind == MESSAGE_INTERRUPTED) {
        coordinator->execution->monitor->interrupt = true;
        stop(coordinator);
    } else if (message->kind == MESSAGE_DIVISIBLE) {
        entry->divisible = true;
        for (int rank = 0; rank < coordinator->rank_count; rank++)
            assign_work(coordinator, rank);
    } else {
        entry->cannot_help |= message->kind == MESSAGE_IDLE && message->most == 0;
        if (message->kind == MESSAGE_RESULT)
            take_result(coordinator, message);
        make_idle(coordinator, message->sender);
    }
}
