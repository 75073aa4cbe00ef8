#include "task_server.h"

#include <stdlib.h>

typedef struct Borrower {
    size_t wants;  /* tasks, if it is waiting for some */
    uint64_t owes; /* the serial of the loan that it has, or 0 */
} Borrower;

void task_server_open(TaskServer *server)
{
    server->rank_count = count_ranks();
    server->borrowers = message_allocate((size_t)server->rank_count * sizeof(Borrower));
}

void task_server_close(TaskServer *server)
{
    free(server->borrowers);
}

void task_server_begin_job(TaskServer *server, size_t job)
{
    server->has_job = true;
    server->announced = false;
    server->job = job;
}

void task_server_end_job(TaskServer *server)
{
    server->has_job = false;
    task_server_serve(server);
}

void task_server_read(TaskServer *server, const Message *message)
{
    if (message->loan.count > 0)
        lender_settle(&server->lender, &message->loan,
                      message->bytes > 0 ? message->payload : NULL);
    bool stays = server->has_job && server->job == message->job && message->most > 0;
    server->borrowers[message->sender] = (Borrower){stays ? message->most : 0, 0};
    server->waiting += stays;
    if (!stays)
        message_send(message->sender, &(Message){MESSAGE_OVER}, NULL, 0);
}

/* False if there is nothing to lend for now. */
static bool answer(TaskServer *server, int rank)
{
    Message message = {server->has_job ? MESSAGE_LOAN : MESSAGE_OVER};
    void *tasks = server->has_job
                      ? lender_lend(&server->lender, server->borrowers[rank].wants, &message.loan)
                      : NULL;
    if (server->has_job && !tasks)
        return false;
    message_send(rank, &message,
                 &(struct iovec){tasks, message.loan.count * message.loan.task_size}, 1);
    free(tasks);
    server->borrowers[rank] = (Borrower){0, message.loan.serial};
    server->waiting--;
    return true;
}

void task_server_serve(TaskServer *server)
{
    uint64_t serial = server->lender.serial;
    for (int rank = 0; serial != server->serial && rank < server->rank_count; rank++) {
        Borrower *borrower = &server->borrowers[rank];
        if (borrower->owes && borrower->owes < serial) {
            message_send(rank, &(Message){MESSAGE_RECALL}, NULL, 0);
            borrower->owes = 0;
        }
    }
    if (serial != server->serial && server->has_job && !server->announced) {
        message_send(COORDINATOR, &(Message){MESSAGE_DIVISIBLE}, NULL, 0);
        server->announced = true;
    }
    server->serial = serial;
    for (int rank = 0; server->waiting > 0 && rank < server->rank_count; rank++)
        if (server->borrowers[rank].wants && !answer(server, rank))
            break;
}
