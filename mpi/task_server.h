/* Lends the tasks of an owner's search to the ranks that help it. */
#ifndef MPI_TASK_SERVER_H
#define MPI_TASK_SERVER_H

#include "message.h"

/* Starts as {.lender = {PTHREAD_MUTEX_INITIALIZER}}. */
typedef struct {
    Lender lender;
    bool has_job, announced;
    size_t job;
    uint64_t serial; /* the lender's, when it was last looked at */
    int rank_count, waiting;
    struct Borrower *borrowers; /* by rank */
} TaskServer;

void task_server_open(TaskServer *server);
void task_server_begin_job(TaskServer *server, size_t job);
void task_server_end_job(TaskServer *server);

/* For MESSAGE_BORROW. */
void task_server_read(TaskServer *server, const Message *message);

/* Lends what it can, and recalls loans that have ended. Call it often. */
void task_server_serve(TaskServer *server);
void task_server_close(TaskServer *server);

#endif
