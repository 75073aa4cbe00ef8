#include "row.h"

#include <string.h>

Row part_of(const Row *row, size_t first, size_t count)
{
    count = first + count < row->count ? count : row->count - first;
    return (Row){.count = count,
                 .stride = row->stride,
                 .paths = path_of(row, first),
                 .roots = row->roots + first};
}

void free_row(psolve_search *search, Row *row)
{
    if (row->capacity > 0) {
        psolve_resize(search, row->paths, 0);
        psolve_resize(search, row->roots, 0);
    }
}

static bool append_root(Explorer *explorer, Row *row, const psolve_move *path, int depth, int64_t f)
{
    if (row->count == row->capacity) {
        psolve_search *search = explorer->search;
        row->capacity = row->capacity + row->capacity / 2 + 16;
        if (!(row->paths = psolve_resize(search, row->paths, row->capacity * row->stride)) ||
            !(row->roots = psolve_resize(search, row->roots, row->capacity * sizeof(Root))))
            return false;
    }
    memcpy(path_of(row, row->count), path, (size_t)depth);
    path_of(row, row->count)[depth] = PSOLVE_NO_MOVE;
    row->roots[row->count++] = (Root){explorer->scouted, f, depth};
    explorer->scouted = (psolve_counts){0};
    return true;
}

static bool append_children(Explorer *explorer, Row *row, const psolve_move *path, int depth)
{
    psolve_walk *scout = explorer->scout;
    psolve_restart(scout, path, depth);
    for (bool first = true; psolve_step(scout, first); first = false) {
        int64_t f = f_of(explorer->search, scout);
        Decision decision = decide(explorer->search, scout, f, explorer->pass);
        if (decision == GOAL ||
            (decision == EXPAND && !append_root(explorer, row, scout->moves, scout->depth, f)))
            return false;
    }
    return !explorer->search->stopped;
}

bool deepen(Explorer *explorer, Row *row)
{
    psolve_search *search = explorer->search;
    int64_t least = INT64_MAX;
    int deepest = 0;
    for (const Root *root = row->roots; root < row->roots + row->count; root++) {
        least = root->f < least ? root->f : least;
        deepest = root->depth > deepest ? root->depth : deepest;
    }

    Row next = {.capacity = row->count + row->count / 4 + 16, .stride = (size_t)deepest + 2};
    next.paths = psolve_resize(search, NULL, next.capacity * next.stride);
    next.roots = psolve_resize(search, NULL, next.capacity * sizeof(Root));
    explorer->scouted = (psolve_counts){0};
    bool deepened = next.paths && next.roots;
    for (size_t i = 0; deepened && i < row->count; i++) {
        const Root *root = &row->roots[i];
        add(&explorer->scouted, root->before);
        deepened = root->f <= least + search->settings->g_weight
                       ? append_children(explorer, &next, path_of(row, i), root->depth)
                       : append_root(explorer, &next, path_of(row, i), root->depth, root->f);
    }
    next.after = explorer->scouted;
    add(&next.after, row->after);
    free_row(search, deepened ? row : &next);
    if (deepened)
        *row = next;
    return deepened;
}
