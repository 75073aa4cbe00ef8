#include "post.h"

#include "console.h"

#include <mpi.h>
#include <stdlib.h>
#include <string.h>

typedef struct Parcel {
    struct Parcel *next;
    MPI_Request request;
    char bytes[];
} Parcel;

static Parcel *under_way;

int post_own_rank(void)
{
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    return rank;
}

int post_rank_count(void)
{
    int count;
    MPI_Comm_size(MPI_COMM_WORLD, &count);
    return count;
}

void post_abort(const Error *error)
{
    remark(console_remarks, "error", (Place){0}, "rank %d: %s", post_own_rank(), error->text);
    MPI_Abort(MPI_COMM_WORLD, error->out_of_memory ? EXIT_UNANSWERED : EXIT_BAD_INPUT);
    abort();
}

void *post_allocate(size_t bytes)
{
    Error error;
    void *memory = bytes < INT32_MAX ? calloc(1, bytes + 1) : NULL;
    if (!memory && !fail_memory(&error))
        post_abort(&error);
    return memory;
}

void post_send(int rank, const Letter *letter, const struct iovec *enclosures, int count)
{
    size_t size = sizeof *letter;
    for (int i = 0; i < count; i++)
        size += enclosures[i].iov_len;
    Parcel *parcel = post_allocate(sizeof *parcel + size);
    char *end = mempcpy(parcel->bytes, letter, sizeof *letter);
    for (int i = 0; i < count; i++)
        if (enclosures[i].iov_len > 0)
            end = mempcpy(end, enclosures[i].iov_base, enclosures[i].iov_len);
    parcel->next = under_way;
    under_way = parcel;
    MPI_Isend(parcel->bytes, (int)size, MPI_BYTE, rank, 0, MPI_COMM_WORLD, &parcel->request);
}

static void free_delivered(void)
{
    for (Parcel **link = &under_way, *parcel; (parcel = *link);) {
        int delivered;
        MPI_Test(&parcel->request, &delivered, MPI_STATUS_IGNORE);
        if (delivered) {
            *link = parcel->next;
            free(parcel);
        } else {
            link = &parcel->next;
        }
    }
}

Letter *post_receive(void)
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
    Letter *letter = post_allocate((size_t)size);
    MPI_Recv(letter, size, MPI_BYTE, status.MPI_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    letter->sender = status.MPI_SOURCE;
    letter->bytes = (size_t)size - sizeof *letter;
    return letter;
}

void post_close(void)
{
    while (under_way)
        free_delivered();
}
