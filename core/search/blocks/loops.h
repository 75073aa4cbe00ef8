/* Loops in plain C, which each kernel compiles for its own instruction set. Every node of a slide
 * has the same shifts, so the compiler can turn them into vector code. */
#ifndef SEARCH_BLOCKS_LOOPS_H
#define SEARCH_BLOCKS_LOOPS_H

#include "search/blocks/kernel.h"

#include <string.h>

#define INLINED static inline __attribute__((always_inline))

/* Loops work in whole groups of this many, so that they need no tail. */
enum { GROUP = 8 };

INLINED void slide_narrow(const uint64_t *restrict from, uint64_t *restrict to, size_t count,
                          uint64_t blank, uint64_t target)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t tile = from[i] >> 4 * target & 15;
        to[i] = from[i] ^ tile << 4 * target ^ tile << 4 * blank;
    }
}

/* Where a cell's five bits lie: the first `low_bits` in the low word, the rest in the high one. */
typedef struct {
    uint64_t low_shift, low_mask, low_bits, high_shift, high_mask;
} Field;

INLINED Field field_of(int cell)
{
    uint64_t first = 5 * (uint64_t)cell;
    uint64_t low_bits = first >= 64 ? 0 : first > 59 ? 64 - first : 5;
    return (Field){first % 64, (1U << low_bits) - 1, low_bits, first >= 64 ? first - 64 : 0,
                   31U >> low_bits};
}

INLINED void slide_wide(const uint64_t *restrict low, const uint64_t *restrict high,
                        uint64_t *restrict new_low, uint64_t *restrict new_high, size_t count,
                        Field blank, Field target)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t low_part = low[i] >> target.low_shift & target.low_mask;
        uint64_t high_part = high[i] >> target.high_shift & target.high_mask;
        uint64_t tile = low_part | high_part << target.low_bits;
        new_low[i] =
            low[i] ^ low_part << target.low_shift ^ (tile & blank.low_mask) << blank.low_shift;
        new_high[i] =
            high[i] ^ high_part << target.high_shift ^ (tile >> blank.low_bits) << blank.high_shift;
    }
}

INLINED void deepen(const int32_t *restrict from, int32_t *restrict to, size_t count)
{
    for (size_t i = 0; i < count; i++)
        to[i] = from[i] + 1;
}

INLINED void slide_loop(const Shape *shape, const Slide *slide)
{
    size_t count = (slide->count + GROUP - 1) / GROUP * GROUP;
    uint64_t *const *from = slide->from.columns, *const *to = slide->to.columns;
    if (shape->words == 1)
        slide_narrow(from[0], to[0], count, (uint64_t)slide->blank, (uint64_t)slide->target);
    else
        slide_wide(from[0], from[1], to[0], to[1], count, field_of(slide->blank),
                   field_of(slide->target));
    for (int column = shape->words; column < shape->columns; column++)
        memcpy(to[column], from[column], count * sizeof(uint64_t));
    deepen(slide->from.depths, slide->to.depths, count);
}

INLINED bool contains_loop(const uint64_t *words, size_t count, uint64_t wanted)
{
    uint64_t found = 0;
    for (size_t i = 0; i < count; i++)
        found |= words[i] == wanted ? UINT64_MAX : 0;
    return found != 0;
}

#endif
