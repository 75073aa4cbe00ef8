#include "search/ranking.h"

#include <stdlib.h>

static void heap_push(Ranking *heap, OpenEntry entry)
{
    size_t hole = heap->count++;
    while (hole > 0 && entry_precedes(&entry, &heap->entries[(hole - 1) / 2], heap->tie_break)) {
        heap->entries[hole] = heap->entries[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    heap->entries[hole] = entry;
}

static OpenEntry heap_pop(Ranking *heap)
{
    OpenEntry *entries = heap->entries;
    OpenEntry best = entries[0], last = entries[--heap->count];
    size_t hole = 0;
    for (size_t child = 1; child < heap->count; child = 2 * hole + 1) {
        child += child + 1 < heap->count &&
                 entry_precedes(&entries[child + 1], &entries[child], heap->tie_break);
        if (!entry_precedes(&entries[child], &last, heap->tie_break))
            break;
        entries[hole] = entries[child];
        hole = child;
    }
    entries[hole] = last;
    return best;
}

static void insert_in_order(Ranking *list, OpenEntry entry)
{
    size_t hole = list->count++;
    for (; hole > 0 && entry_precedes(&list->entries[hole - 1], &entry, list->tie_break); hole--)
        list->entries[hole] = list->entries[hole - 1];
    list->entries[hole] = entry;
}

bool ranking_push(Ranking *ranking, Search *search, OpenEntry entry)
{
    if (ranking->count == ranking->capacity) {
        size_t capacity = ranking->capacity + ranking->capacity / 2 + 32;
        OpenEntry *entries = search_resize(search, ranking->entries, capacity * sizeof *entries);
        if (!entries)
            return false;
        ranking->entries = entries;
        ranking->capacity = capacity;
    }
    if (ranking->kind == OPEN_HEAP) {
        heap_push(ranking, entry);
    } else if (ranking->kind == OPEN_SORTED_LIST) {
        insert_in_order(ranking, entry);
    } else {
        ranking->entries[ranking->count++] = entry;
        ranking->unsorted = true;
    }
    return true;
}

static int best_last(const void *a, const void *b, void *tie_break)
{
    return entry_precedes(a, b, *(psolve_tie_break *)tie_break) ? 1 : -1;
}

OpenEntry ranking_pop(Ranking *ranking)
{
    if (ranking->kind == OPEN_HEAP)
        return heap_pop(ranking);
    if (ranking->unsorted)
        qsort_r(ranking->entries, ranking->count, sizeof(OpenEntry), best_last,
                &ranking->tie_break);
    ranking->unsorted = false;
    return ranking->entries[--ranking->count];
}
