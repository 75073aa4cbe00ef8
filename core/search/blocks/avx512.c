/* The kernel for AVX-512. Lanes are packed in registers and then stored whole, because packing
 * straight to memory is very slow on some processors. */
#include "search/blocks/loops.h"

#ifdef __x86_64__
#include <immintrin.h>

PSOLVE_TARGET_AVX512 INLINED void pack(uint64_t *to, const uint64_t *from, unsigned mask)
{
    _mm512_storeu_si512(to, _mm512_maskz_compress_epi64((__mmask8)mask, _mm512_loadu_si512(from)));
}

PSOLVE_TARGET_AVX512 INLINED size_t filter_loop(int columns, const Shape *shape,
                                                const Filter *filter, int32_t *least_beyond)
{
    const Filter job = *filter;
    const bool plain = shape->g_weight == 1 && shape->h_weight == 1 && shape->depth_mask == -1;
    const __m512i depth_mask = _mm512_set1_epi32(shape->depth_mask);
    const __m512i g_weight = _mm512_set1_epi32(shape->g_weight);
    const __m512i h_weight = _mm512_set1_epi32(shape->h_weight);
    const __m512i bound = _mm512_set1_epi32(shape->bound);
    __m512i least = _mm512_set1_epi32(*least_beyond);
    size_t kept = 0;
    for (size_t i = 0; i < job.count; i += 16) {
        __m512i depths = _mm512_loadu_si512(job.from.depths + i);
        __m512i h = _mm512_loadu_si512(job.estimates + i);
        __m512i f = plain ? _mm512_add_epi32(depths, h)
                          : _mm512_add_epi32(
                                _mm512_mullo_epi32(_mm512_and_si512(depths, depth_mask), g_weight),
                                _mm512_mullo_epi32(h, h_weight));
        unsigned live = job.count - i >= 16 ? 0xFFFF : (1U << (job.count - i)) - 1;
        unsigned beyond = _mm512_cmpgt_epi32_mask(f, bound) & live, within = beyond ^ live;
        least = _mm512_mask_min_epi32(least, (__mmask16)beyond, least, f);

        size_t middle = kept + (size_t)__builtin_popcount(within & 0xFF);
        _mm512_storeu_si512(job.to.depths + kept,
                            _mm512_maskz_compress_epi32((__mmask16)within, depths));
        for (int column = 0; column < columns; column++) {
            pack(job.to.columns[column] + kept, job.from.columns[column] + i, within);
            pack(job.to.columns[column] + middle, job.from.columns[column] + i + 8, within >> 8);
        }
        kept += (size_t)__builtin_popcount(within);
    }
    *least_beyond = _mm512_reduce_min_epi32(least);
    return kept;
}

PSOLVE_TARGET_AVX512 static size_t filter(const Shape *shape, const Filter *job,
                                          int32_t *least_beyond)
{
    return WITH_COLUMNS(shape, filter_loop, shape, job, least_beyond);
}

/* A board of one word, and nothing carried: one loop makes the whole child. */
PSOLVE_TARGET_AVX512 INLINED void slide_bare(Slide job)
{
    const __m512i field = _mm512_set1_epi64((int64_t)(UINT64_C(15) << 4 * job.target));
    const __m512i turn = _mm512_set1_epi64(4 * (job.blank - job.target) & 63);
    for (size_t i = 0; i < job.count; i += 16) {
        for (size_t first = i; first < i + 16; first += 8) {
            __m512i boards = _mm512_loadu_si512(job.from.columns[0] + first);
            __m512i tiles = _mm512_and_si512(boards, field);
            _mm512_storeu_si512(job.to.columns[0] + first,
                                boards ^ tiles ^ _mm512_rolv_epi64(tiles, turn));
        }
        _mm512_storeu_si512(
            job.to.depths + i,
            _mm512_add_epi32(_mm512_loadu_si512(job.from.depths + i), _mm512_set1_epi32(1)));
    }
}

PSOLVE_TARGET_AVX512 static void slide(const Shape *shape, const Slide *job)
{
    if (shape->columns == 1)
        slide_bare(*job);
    else
        slide_loop(shape, job);
}

PSOLVE_TARGET_AVX512 static bool contains(const uint64_t *words, size_t count, uint64_t wanted)
{
    return contains_loop(words, count, wanted);
}

const Kernel kernel_avx512 = {slide, filter, contains};
#endif
