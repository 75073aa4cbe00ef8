#include "message.h"

#include "support/console.h"

#include <mpi.h>
#include <stdlib.h>
#include <string.h>

typedef struct PendingSend {
    struct PendingSend *next;
    MPI_Request request;
    char bytes[];
} PendingSend;

static PendingSend *pending_sends;

int own_rank(void)
{
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    return rank;
}

int count_ranks(void)
{
    int count;
    MPI_Comm_size(MPI_COMM_WORLD, &count);
    return count;
}

void abort_all_ranks(const Error *error)
{
    remark(console_remarks, "error", (Place){0}, "rank %d: %s", own_rank(), error->text);
    MPI_Abort(MPI_COMM_WORLD, error->out_of_memory ? EXIT_UNANSWERED : EXIT_BAD_INPUT);
    abort();
}

void *message_allocate(size_t bytes)
{
    Error error;
    void *memory = bytes < INT32_MAX ? calloc(1, bytes + 1) : NULL;
    if (!memory && !fail_memory(&error))
        abort_all_ranks(&error);
    return memory;
}

void message_send(int rank, const Message *message, const struct iovec *payloads, int count)
{
    size_t size = sizeof *message;
    for (int i = 0; i < count; i++)
        size += payloads[i].iov_len;
    PendingSend *send = message_allocate(sizeof *send + size);
    char *end = (char *)memcpy(send->bytes, message, sizeof *message) + sizeof *message;
    for (int i = 0; i < count; end += payloads[i++].iov_len)
        if (payloads[i].iov_len > 0)
            memcpy(end, payloads[i].iov_base, payloads[i].iov_len);
    send->next = pending_sends;
    pending_sends = send;
    MPI_Isend(send->bytes, (int)size, MPI_BYTE, rank, 0, MPI_COMM_WORLD, &send->request);
}

static void free_delivered(void)
{
    for (PendingSend **link = &pending_sends, *send; (send = *link);) {
        int delivered;
        MPI_Test(&send->request, &delivered, MPI_STATUS_IGNORE);
        if (delivered) {
            *link = send->next;
            free(send);
        } else {
            link = &send->next;
        }
    }
}

Message *message_receive(void)
{
    int has_come = 0, size;
    MPI_Status status;
    /* Open MPI's probe looks first and fetches afterwards, so what is new shows at the second. */
    for (int look = 0; look < 2 && !has_come; look++)
        MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &has_come, &status);
    if (!has_come) {
        free_delivered();
        return NULL;
    }
    MPI_Get_count(&status, MPI_BYTE, &size);
    Message *message = message_allocate((size_t)size);
    MPI_Recv(message, size, MPI_BYTE, status.MPI_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    message->sender = status.MPI_SOURCE;
    message->bytes = (size_t)size - sizeof *message;
    return message;
}

void message_close(void)
{
    while (pending_sends)
        free_delivered();
}
