/* The kernel for any processor, and the reference for the others. */
#include "search/blocks/loops.h"

static void slide(const Shape *shape, const Slide *job)
{
    slide_loop(shape, job);
}

/* Every child is stored, and the end moves on only for those that are kept: no branch to miss. */
INLINED size_t filter_loop(int columns, const Shape *shape, const Filter *filter,
                           int32_t *least_beyond)
{
    const Shape weights = *shape;
    const Filter job = *filter;
    uint32_t least_excess = (uint32_t)(*least_beyond - weights.bound - 1);
    size_t kept = 0;
    for (size_t i = 0; i < job.count; i++) {
        int32_t depth = job.from.depths[i];
        int32_t excess = weights.g_weight * (depth & weights.depth_mask) +
                         weights.h_weight * job.estimates[i] - weights.bound - 1;
        for (int column = 0; column < columns; column++)
            job.to.columns[column][kept] = job.from.columns[column][i];
        job.to.depths[kept] = depth;
        kept += excess < 0;
        /* Read as unsigned, the excess of a child within the bound is too large to be least. */
        least_excess = (uint32_t)excess < least_excess ? (uint32_t)excess : least_excess;
    }
    *least_beyond = (int32_t)least_excess + weights.bound + 1;
    return kept;
}

static size_t filter(const Shape *shape, const Filter *job, int32_t *least_beyond)
{
    return WITH_COLUMNS(shape, filter_loop, shape, job, least_beyond);
}

static bool contains(const uint64_t *words, size_t count, uint64_t wanted)
{
    return contains_loop(words, count, wanted);
}

const Kernel kernel_portable = {slide, filter, contains};
