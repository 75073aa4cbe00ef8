/* Memory that counts against a limit. Large blocks get huge pages and grow without being copied. */
#ifndef BASE_ACCOUNT_H
#define BASE_ACCOUNT_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

/* A limit, which accounts on several threads may share. */
typedef struct {
    size_t limit;
    atomic_size_t used, peak;
    int sharers; /* if above 1, the limit is one of so many equal shares of a machine's memory */
} Budget;

/* The blocks of one owner, on one thread. Starts as {.budget = ...}. */
typedef struct {
    Budget *budget;
    struct Allocation *blocks;
    size_t refused; /* the size of the last request that failed, or 0 */
} Account;

/* Bytes that each block takes beyond those asked for. */
enum { ACCOUNT_OVERHEAD = 64 };

/* As realloc, with new bytes zero and the result aligned to a cache line. 0 bytes frees. On
 * failure it returns NULL, sets `refused` and leaves `memory` as it was. */
void *account_resize(Account *account, void *memory, size_t bytes);

/* Frees every block. */
void account_close(Account *account);

/* For memory that is held some other way. False if the limit would be passed. */
bool budget_charge(Budget *budget, size_t bytes);
void budget_refund(Budget *budget, size_t bytes);

#endif
