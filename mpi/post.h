/* Letters between ranks. Only the main thread sends and receives them, and it never waits.
 *
 * Rank 0 is the coordinator, besides working like any other. A rank that does a job is its owner.
 * When no jobs are left, idle ranks become helpers, and borrow tasks straight from an owner. */
#ifndef MPI_POST_H
#define MPI_POST_H

#include "search/lending.h"

#include <sys/uio.h>

typedef enum {
    /* To the coordinator */
    LETTER_IDLE,        /* `most` is 0 if it is of no use as a helper */
    LETTER_RESULT,      /* with a Message; it is idle again */
    LETTER_DIVISIBLE,   /* its job has tasks to lend */
    LETTER_INTERRUPTED, /* by a signal */
    /* From the coordinator */
    LETTER_DO,      /* `job` */
    LETTER_PREPARE, /* the plugins of `job`, in case help is wanted later */
    LETTER_HELP,    /* with `job`, which `owner` has */
    LETTER_STOP,
    LETTER_QUIT,
    /* To an owner */
    LETTER_BORROW, /* up to `most` tasks of `job`; settles `loan`, with its results or none */
    /* From an owner */
    LETTER_LOAN,   /* with its tasks */
    LETTER_RECALL, /* of the loan */
    LETTER_OVER,   /* the answer to a borrower that is to leave */
} LetterKind;

typedef struct {
    LetterKind kind;
    int sender, owner;
    size_t job, most;
    Loan loan;
    size_t bytes;
    _Alignas(16) char enclosure[];
} Letter;

enum { COORDINATOR = 0 };

int post_own_rank(void);
int post_rank_count(void);

void post_send(int rank, const Letter *letter, const struct iovec *enclosures, int count);

/* The next letter, which the caller frees; NULL if none has come. */
Letter *post_receive(void);

/* Waits until all that was sent has gone. */
void post_close(void);

/* Ends every rank. What was finished is stored, so the experiment can be resumed. */
_Noreturn void post_abort(const Error *error);

/* Zeroed, or else it aborts. */
void *post_allocate(size_t bytes);

#endif
