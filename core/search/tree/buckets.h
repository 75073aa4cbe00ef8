/* OPEN for small whole-number priorities: a deque for each priority, and under `tie_break: deep`
 * for each depth within it. Pushes and pops take constant time. */
#ifndef SEARCH_TREE_BUCKETS_H
#define SEARCH_TREE_BUCKETS_H

#include "search/tree/deque.h"

enum { BUCKET_KEYS = 1 << 14, BUCKET_DEPTHS = 1 << 9 };

typedef struct {
    Deque *by_depth;
    int depths, deepest; /* no deque past `deepest` holds anything */
    size_t count;
} Bucket;

/* Starts as {0}. */
typedef struct {
    Bucket *by_key;
    int keys, least; /* no bucket before `least` holds anything */
} Buckets;

bool buckets_make_room(Buckets *buckets, Search *search, int key, int depth);

/* Gives back the memory of a bucket that has been emptied, if it is worth it. */
void buckets_tidy(Bucket *bucket, Search *search);

static inline bool buckets_push(Buckets *buckets, Search *search, int key, int depth,
                                psolve_node node)
{
    if ((key >= buckets->keys || depth >= buckets->by_key[key].depths) &&
        !buckets_make_room(buckets, search, key, depth))
        return false;
    Bucket *bucket = &buckets->by_key[key];
    if (!deque_push(&bucket->by_depth[depth], search, node))
        return false;
    bucket->deepest = bucket->count++ == 0 || depth > bucket->deepest ? depth : bucket->deepest;
    buckets->least = key < buckets->least ? key : buckets->least;
    return true;
}

/* Finds the best deque of buckets that are not empty, and leaves `least` and `deepest` at it. */
static inline Bucket *buckets_best(Buckets *buckets, Search *search)
{
    for (; buckets->by_key[buckets->least].count == 0; buckets->least++)
        buckets_tidy(&buckets->by_key[buckets->least], search);
    Bucket *bucket = &buckets->by_key[buckets->least];
    while (deque_is_empty(&bucket->by_depth[bucket->deepest]))
        bucket->deepest--;
    return bucket;
}

#endif
