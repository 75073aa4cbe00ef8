#include "search/tasks/memo.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

typedef struct MemoEntry {
    TaskKey key; /* first, for XXH128_cmp */
    const void *result;
    size_t bytes;
    double seconds;
} MemoEntry;

void memo_add(Memo *memo, TaskKey key, const void *result, size_t bytes, double seconds)
{
    if (!array_reserve(memo->entries, memo->capacity, memo->count + 1))
        return;
    const void *copy = arena_copy(&memo->arena, result, bytes);
    if (copy)
        memo->entries[memo->count++] = (MemoEntry){key, copy, bytes, seconds};
    memo->sorted = false;
}

bool memo_recall(Memo *memo, TaskKey key, void *result, size_t bytes, double *seconds)
{
    if (memo->count == 0)
        return false;
    if (!memo->sorted)
        qsort(memo->entries, memo->count, sizeof(MemoEntry), XXH128_cmp);
    memo->sorted = true;
    const MemoEntry *found = bsearch(&key, memo->entries, memo->count, sizeof *found, XXH128_cmp);
    if (!found || found->bytes != bytes)
        return false;
    memcpy(result, found->result, bytes);
    *seconds = found->seconds;
    return true;
}

void memo_free(Memo *memo)
{
    free(memo->entries);
    arena_free(&memo->arena);
    *memo = (Memo){0};
}
