/* Messages between ranks. Only the main thread sends and receives them, and it never waits.
 *
 * Rank 0 is the coordinator, besides working like any other. A rank that does a job is its owner.
 * When no jobs are left, idle ranks become helpers, and borrow tasks straight from an owner. */
#ifndef MPI_MESSAGE_H
#define MPI_MESSAGE_H

#include "search/tasks/lending.h"

#include <sys/uio.h>

typedef enum {
    /* To the coordinator */
    MESSAGE_IDLE,        /* `most` is 0 if it is of no use as a helper */
    MESSAGE_RESULT,      /* with a OutcomeMessage; it is idle again */
    MESSAGE_DIVISIBLE,   /* its job has tasks to lend */
    MESSAGE_INTERRUPTED, /* by a signal */
    /* From the coordinator */
    MESSAGE_DO,      /* `job` */
    MESSAGE_PREPARE, /* the plugins of `job`, in case help is wanted later */
    MESSAGE_HELP,    /* with `job`, which `owner` has */
    MESSAGE_STOP,
    MESSAGE_QUIT,
    /* To an owner */
    MESSAGE_BORROW, /* up to `most` tasks of `job`; settles `loan`, with its results or none */
    /* From an owner */
    MESSAGE_LOAN,   /* with its tasks */
    MESSAGE_RECALL, /* of the loan */
    MESSAGE_OVER,   /* the answer to a borrower that is to leave */
} MessageKind;

typedef struct {
    MessageKind kind;
    int sender, owner;
    size_t job, most;
    Loan loan;
    size_t bytes;
    _Alignas(16) char payload[];
} Message;

enum { COORDINATOR = 0 };

int own_rank(void);
int count_ranks(void);

void message_send(int rank, const Message *message, const struct iovec *payloads, int count);

/* The next message, which the caller frees; NULL if none has come. */
Message *message_receive(void);

/* Waits until all that was sent has gone. */
void message_close(void);

/* Ends every rank. What was finished is stored, so the experiment can be resumed. */
_Noreturn void abort_all_ranks(const Error *error);

/* Zeroed, or else it aborts. */
void *message_allocate(size_t bytes);

#endif
