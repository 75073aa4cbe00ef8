/* An owner's desk, where helpers borrow the tasks of its search. */
#ifndef MPI_DESK_H
#define MPI_DESK_H

#include "post.h"

/* Starts as {.lender = {PTHREAD_MUTEX_INITIALIZER}}. */
typedef struct {
    Lender lender;
    bool has_job, announced;
    size_t job;
    uint64_t serial; /* the lender's, when it was last looked at */
    int rank_count, waiting;
    struct Borrower *borrowers; /* by rank */
} Desk;

void desk_open(Desk *desk);
void desk_begin_job(Desk *desk, size_t job);
void desk_end_job(Desk *desk);

/* For LETTER_BORROW. */
void desk_read(Desk *desk, const Letter *letter);

/* Lends what it can, and recalls loans that have ended. Call it often. */
void desk_serve(Desk *desk);
void desk_close(Desk *desk);

#endif
