#include "search/tree/buckets.h"

bool buckets_make_room(Buckets *buckets, Search *search, int key, int depth)
{
    if (key >= buckets->keys) {
        int keys = key + key / 2 + 16;
        Bucket *by_key = search_resize(search, buckets->by_key, (size_t)keys * sizeof *by_key);
        if (!by_key)
            return false;
        buckets->least = buckets->keys ? buckets->least : key;
        buckets->by_key = by_key;
        buckets->keys = keys;
    }
    Bucket *bucket = &buckets->by_key[key];
    if (depth >= bucket->depths) {
        int depths = depth ? depth + depth / 2 + 8 : 1;
        Deque *deques = search_resize(search, bucket->by_depth, (size_t)depths * sizeof *deques);
        if (!deques)
            return false;
        bucket->by_depth = deques;
        bucket->depths = depths;
    }
    return true;
}

void buckets_tidy(Bucket *bucket, Search *search)
{
    for (int depth = 0; depth < bucket->depths; depth++) {
        if (bucket->by_depth[depth].capacity >= 4096) {
            search_resize(search, bucket->by_depth[depth].items, 0);
            bucket->by_depth[depth] = (Deque){0};
        }
    }
}
