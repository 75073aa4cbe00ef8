#include "fingerprints.h"

#include <stdatomic.h>

enum { AHEAD = 24 }; /* buckets that are asked for before they are read */

typedef struct {
    uint32_t bucket, fingerprint;
} Key;

static inline uint64_t multiply_and_fold(uint64_t a, uint64_t b)
{
    __extension__ unsigned __int128 product = (unsigned __int128)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* Makes the keys, and asks for the first of their buckets. The last key is repeated past the end.
 */
static void make_keys(const Fingerprints *set, const Nodes *nodes, Key keys[MAX_VISITED + AHEAD])
{
    Key key = {0};
    for (size_t i = 0; i < nodes->count + AHEAD; i++) {
        if (i < nodes->count) {
            uint64_t hash = multiply_and_fold(
                multiply_and_fold(nodes->words[0][i], 0x9E3779B97F4A7C15) ^ nodes->words[1][i],
                0xD1342543DE82EF95);
            key = (Key){(uint32_t)((hash >> 32) * set->bucket_count >> 32),
                        (uint32_t)hash + ((uint32_t)hash == 0)};
        }
        keys[i] = key;
        if (i < AHEAD)
            __builtin_prefetch(&set->buckets[key.bucket]);
    }
}

static inline size_t after(const Fingerprints *set, size_t bucket)
{
    return bucket + 1 < set->bucket_count ? bucket + 1 : 0;
}

static inline void add(Fingerprints *set, Key key)
{
    for (size_t bucket = key.bucket;; bucket = after(set, bucket)) {
        uint32_t *slots = set->buckets[bucket].slots;
        int slot = 0;
        for (int i = 0; i < BUCKET_SLOTS; i++) {
            uint32_t held = __atomic_load_n(&slots[i], __ATOMIC_RELAXED);
            if (held == key.fingerprint)
                return;
            slot += held != 0; /* if another thread adds meanwhile, this is still no gap */
        }
        for (; slot < BUCKET_SLOTS; slot++)
            if (__sync_bool_compare_and_swap(&slots[slot], 0, key.fingerprint))
                return;
    }
}

bool add_fingerprints(Fingerprints *set, const Nodes *nodes)
{
    if (atomic_fetch_add(&set->added, nodes->count) + nodes->count >
        set->bucket_count * BOARDS_PER_BUCKET)
        return false;
    Key keys[MAX_VISITED + AHEAD];
    make_keys(set, nodes, keys);
    for (size_t i = 0; i < nodes->count; i++) {
        __builtin_prefetch(&set->buckets[keys[i + AHEAD].bucket]);
        add(set, keys[i]);
    }
    return true;
}

static inline bool has(const Fingerprints *set, Key key)
{
    for (size_t bucket = key.bucket;; bucket = after(set, bucket)) {
        const uint32_t *slots = set->buckets[bucket].slots;
        uint32_t matches = 0;
#pragma GCC unroll 1 /* so that it becomes vector code */
        for (int slot = 0; slot < BUCKET_SLOTS; slot++)
            matches |= slots[slot] == key.fingerprint ? UINT32_MAX : 0;
        if (matches || slots[BUCKET_SLOTS - 1] == 0)
            return matches != 0;
    }
}

size_t find_fingerprint(const Fingerprints *set, const Nodes *nodes, size_t first)
{
    Key keys[MAX_VISITED + AHEAD];
    make_keys(set, nodes, keys);
    for (; first < nodes->count; first++) {
        __builtin_prefetch(&set->buckets[keys[first + AHEAD].bucket]);
        if (has(set, keys[first]))
            break;
    }
    return first;
}
