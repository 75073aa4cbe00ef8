/* Results of tasks that need not be done again, by a hash of the task. */
#ifndef SEARCH_TASKS_MEMO_H
#define SEARCH_TASKS_MEMO_H

#include "base/arena.h"

#include <xxhash.h>

typedef XXH128_hash_t TaskKey;

/* Starts as {0}. */
typedef struct {
    Arena arena;
    struct MemoEntry *entries;
    size_t count, capacity;
    bool sorted;
} Memo;

/* Without memory, the result is simply not remembered. `seconds` is only kept with it. */
void memo_add(Memo *memo, TaskKey key, const void *result, size_t bytes, double seconds);

/* Copies out a result of that size, if it has one. */
bool memo_recall(Memo *memo, TaskKey key, void *result, size_t bytes, double *seconds);

void memo_free(Memo *memo);

#endif
