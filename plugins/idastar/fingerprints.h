/* A set of boards, in 32 bits each. It never misses a board that was added, but about once in 10^9
 * times it has one that was not. Threads may add at once, or else look at once. */
#ifndef IDASTAR_FINGERPRINTS_H
#define IDASTAR_FINGERPRINTS_H

#include "side.h"

enum { BUCKET_SLOTS = 8, BOARDS_PER_BUCKET = 7 };

typedef struct {
    uint32_t slots[BUCKET_SLOTS]; /* filled from the first on; 0 is none */
} Bucket;

typedef struct {
    Bucket *buckets;
    size_t bucket_count; /* below 2^32 */
    _Atomic size_t added;
} Fingerprints;

/* False, with none added, if that would make more than BOARDS_PER_BUCKET for each bucket. A board
 * counts each time that it is added. */
bool add_fingerprints(Fingerprints *set, const Nodes *nodes);

/* The first of the nodes from `first` on that it has, or else their count. */
size_t find_fingerprint(const Fingerprints *set, const Nodes *nodes, size_t first);

#endif
