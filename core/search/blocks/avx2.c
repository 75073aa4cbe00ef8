/* The kernel for AVX2. It has no instruction that packs chosen lanes together, so the permutation
 * for each choice is looked up. */
#include "search/blocks/loops.h"

#ifdef __x86_64__
#include <immintrin.h>

/* By a mask of the lanes to keep: their indices, for eight 32-bit lanes and for four 64-bit ones.
 */
static _Alignas(32) int32_t pack_eight[256][8], pack_four[16][8];

__attribute__((constructor)) static void fill_permutations(void)
{
    for (int mask = 0; mask < 256; mask++) {
        for (size_t lane = 0, kept = 0; lane < 8; lane++) {
            if (!(mask >> lane & 1))
                continue;
            if (mask < 16) {
                pack_four[mask][2 * kept] = (int32_t)(2 * lane);
                pack_four[mask][2 * kept + 1] = (int32_t)(2 * lane + 1);
            }
            pack_eight[mask][kept++] = (int32_t)lane;
        }
    }
}

PSOLVE_TARGET_AVX2 INLINED __m256i load(const void *address)
{
    return _mm256_loadu_si256(address);
}

PSOLVE_TARGET_AVX2 INLINED void pack(void *to, const void *from, const int32_t permutation[8])
{
    _mm256_storeu_si256(to, _mm256_permutevar8x32_epi32(load(from), load(permutation)));
}

/* Keeps those of eight children whose excess over the bound is negative. */
PSOLVE_TARGET_AVX2 INLINED size_t keep_eight(int columns, const Filter *job, size_t first,
                                             __m256i excess, size_t kept)
{
    unsigned mask = (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(excess));
    size_t middle = kept + (size_t)__builtin_popcount(mask & 15);
    pack(job->to.depths + kept, job->from.depths + first, pack_eight[mask]);
    for (int column = 0; column < columns; column++) {
        const uint64_t *from = job->from.columns[column] + first;
        pack(job->to.columns[column] + kept, from, pack_four[mask & 15]);
        pack(job->to.columns[column] + middle, from + 4, pack_four[mask >> 4]);
    }
    return kept + (size_t)__builtin_popcount(mask);
}

PSOLVE_TARGET_AVX2 INLINED size_t filter_loop(int columns, const Shape *shape, const Filter *filter,
                                              int32_t *least_beyond)
{
    const Filter job = *filter;
    const int32_t past = shape->bound + 1;
    const bool plain = shape->g_weight == 1 && shape->h_weight == 1 && shape->depth_mask == -1;
    const __m256i depth_mask = _mm256_set1_epi32(shape->depth_mask);
    const __m256i g_weight = _mm256_set1_epi32(shape->g_weight);
    const __m256i h_weight = _mm256_set1_epi32(shape->h_weight);
    __m256i least = _mm256_set1_epi32(*least_beyond - past);
    size_t kept = 0;
    for (size_t i = 0; i < job.count; i += 8) {
        __m256i g = load(job.from.depths + i), h = load(job.estimates + i);
        if (!plain) {
            g = _mm256_mullo_epi32(_mm256_and_si256(g, depth_mask), g_weight);
            h = _mm256_mullo_epi32(h, h_weight);
        }
        __m256i excess = _mm256_add_epi32(g, _mm256_sub_epi32(h, _mm256_set1_epi32(past)));
        if (i + 8 > job.count) { /* lanes past the end are neither kept nor least */
            __m256i live = _mm256_cmpgt_epi32(_mm256_set1_epi32((int)(job.count - i)),
                                              _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
            excess = _mm256_blendv_epi8(_mm256_set1_epi32(INT32_MAX), excess, live);
        }
        least = _mm256_min_epu32(least, excess);
        kept = keep_eight(columns, &job, i, excess, kept);
    }
    __m128i half = _mm_min_epu32(_mm256_castsi256_si128(least), _mm256_extracti128_si256(least, 1));
    half = _mm_min_epu32(half, _mm_shuffle_epi32(half, 0x4E));
    *least_beyond = _mm_cvtsi128_si32(_mm_min_epu32(half, _mm_shuffle_epi32(half, 0xB1))) + past;
    return kept;
}

PSOLVE_TARGET_AVX2 static size_t filter(const Shape *shape, const Filter *job,
                                        int32_t *least_beyond)
{
    return WITH_COLUMNS(shape, filter_loop, shape, job, least_beyond);
}

PSOLVE_TARGET_AVX2 static void slide(const Shape *shape, const Slide *job)
{
    slide_loop(shape, job);
}

PSOLVE_TARGET_AVX2 static bool contains(const uint64_t *words, size_t count, uint64_t wanted)
{
    return contains_loop(words, count, wanted);
}

const Kernel kernel_avx2 = {slide, filter, contains};
#endif
