#include "search/buckets.h"

bool buckets_make_room(Buckets *buckets, Search *search, int key, int depth)
{
    if (key >= buckets->keys) {
        int keys = key + key / 2 + 16;
        Shelf *shelves = search_resize(search, buckets->by_key, (size_t)keys * sizeof *shelves);
        if (!shelves)
            return false;
        buckets->least = buckets->keys ? buckets->least : key;
        buckets->by_key = shelves;
        buckets->keys = keys;
    }
    Shelf *shelf = &buckets->by_key[key];
    if (depth >= shelf->depths) {
        int depths = depth ? depth + depth / 2 + 8 : 1;
        Deque *deques = search_resize(search, shelf->by_depth, (size_t)depths * sizeof *deques);
        if (!deques)
            return false;
        shelf->by_depth = deques;
        shelf->depths = depths;
    }
    return true;
}

void buckets_tidy(Shelf *shelf, Search *search)
{
    for (int depth = 0; depth < shelf->depths; depth++) {
        if (shelf->by_depth[depth].capacity >= 4096) {
            search_resize(search, shelf->by_depth[depth].items, 0);
            shelf->by_depth[depth] = (Deque){0};
        }
    }
}
