#include "desk.h"

#include <stdlib.h>

typedef struct Borrower {
    size_t wants;  /* tasks, if it is waiting for some */
    uint64_t owes; /* the serial of the loan that it has, or 0 */
} Borrower;

void desk_open(Desk *desk)
{
    desk->rank_count = post_rank_count();
    desk->borrowers = post_allocate((size_t)desk->rank_count * sizeof(Borrower));
}

void desk_close(Desk *desk)
{
    free(desk->borrowers);
}

void desk_begin_job(Desk *desk, size_t job)
{
    desk->has_job = true;
    desk->announced = false;
    desk->job = job;
}

void desk_end_job(Desk *desk)
{
    desk->has_job = false;
    desk_serve(desk);
}

void desk_read(Desk *desk, const Letter *letter)
{
    if (letter->loan.count > 0)
        lender_settle(&desk->lender, &letter->loan, letter->bytes > 0 ? letter->enclosure : NULL);
    bool stays = desk->has_job && desk->job == letter->job && letter->most > 0;
    desk->borrowers[letter->sender] = (Borrower){stays ? letter->most : 0, 0};
    desk->waiting += stays;
    if (!stays)
        post_send(letter->sender, &(Letter){LETTER_OVER}, NULL, 0);
}

/* False if there is nothing to lend for now. */
static bool answer(Desk *desk, int rank)
{
    Letter letter = {desk->has_job ? LETTER_LOAN : LETTER_OVER};
    void *tasks = desk->has_job
                      ? lender_lend(&desk->lender, desk->borrowers[rank].wants, &letter.loan)
                      : NULL;
    if (desk->has_job && !tasks)
        return false;
    post_send(rank, &letter, &(struct iovec){tasks, letter.loan.count * letter.loan.task_size}, 1);
    free(tasks);
    desk->borrowers[rank] = (Borrower){0, letter.loan.serial};
    desk->waiting--;
    return true;
}

void desk_serve(Desk *desk)
{
    uint64_t serial = desk->lender.serial;
    for (int rank = 0; serial != desk->serial && rank < desk->rank_count; rank++) {
        Borrower *borrower = &desk->borrowers[rank];
        if (borrower->owes && borrower->owes < serial) {
            post_send(rank, &(Letter){LETTER_RECALL}, NULL, 0);
            borrower->owes = 0;
        }
    }
    if (serial != desk->serial && desk->has_job && !desk->announced) {
        post_send(COORDINATOR, &(Letter){LETTER_DIVISIBLE}, NULL, 0);
        desk->announced = true;
    }
    desk->serial = serial;
    for (int rank = 0; desk->waiting > 0 && rank < desk->rank_count; rank++)
        if (desk->borrowers[rank].wants && !answer(desk, rank))
            break;
}
