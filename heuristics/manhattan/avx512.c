/* The Manhattan distance of sixteen packed boards at a time. They are transposed, so that each
 * quarter of a vector holds one cell of all sixteen. A byte shuffle then looks up four cells'
 * costs, each in its own table. */
#include "manhattan.h"

#ifdef __x86_64__
#include <immintrin.h>

#define VECTORISED PSOLVE_TARGET_AVX512 static inline

/* Eight boards, with each quarter's two interleaved: its word b is their two bytes b. */
VECTORISED __m512i interleave(const uint64_t *words)
{
    __m128i order = _mm_setr_epi8(0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15);
    return _mm512_shuffle_epi8(_mm512_loadu_si512(words), _mm512_broadcast_i32x4(order));
}

/* Picks word `first + q` of all eight pairs of boards for the quarter q. */
VECTORISED __m512i gather_order(int16_t first)
{
    __m512i pairs = _mm512_broadcast_i32x4(_mm_setr_epi16(0, 8, 16, 24, 32, 40, 48, 56));
    __m512i quarters =
        _mm512_mullo_epi32(_mm512_setr_epi32(0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3),
                           _mm512_set1_epi32(0x10001));
    return _mm512_add_epi16(_mm512_add_epi16(pairs, quarters), _mm512_set1_epi16(first));
}

VECTORISED __m512i costs_of(__m512i bytes, __m512i even_cells, __m512i odd_cells)
{
    __m512i mask = _mm512_set1_epi8(15);
    return _mm512_add_epi8(
        _mm512_shuffle_epi8(even_cells, _mm512_and_si512(bytes, mask)),
        _mm512_shuffle_epi8(odd_cells, _mm512_and_si512(_mm512_srli_epi16(bytes, 4), mask)));
}

/* No sum passes 128, so bytes are enough. */
VECTORISED __m128i add_quarters(__m512i costs)
{
    __m256i halves =
        _mm256_add_epi8(_mm512_castsi512_si256(costs), _mm512_extracti64x4_epi64(costs, 1));
    return _mm_add_epi8(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1));
}

PSOLVE_TARGET_AVX512 void manhattan_score_avx512(const psolve_puzzle *puzzle,
                                                 const psolve_block *block, const void *self)
{
    const Manhattan *manhattan = self;
    const __m512i orders[] = {gather_order(0), gather_order(4)};
    const __m512i even_cells[] = {_mm512_loadu_si512(manhattan->half_cost[0][0]),
                                  _mm512_loadu_si512(manhattan->half_cost[0][4])};
    const __m512i odd_cells[] = {_mm512_loadu_si512(manhattan->half_cost[1][0]),
                                 _mm512_loadu_si512(manhattan->half_cost[1][4])};
    const psolve_block own = *block; /* a copy, which the stores below cannot alias */

    for (size_t i = 0; i < own.count; i += 16) {
        __m512i first = interleave(own.words[0] + i), second = interleave(own.words[0] + i + 8);
        __m512i costs = _mm512_setzero_si512();
        for (int part = 0; part < 2; part++) {
            __m512i bytes = _mm512_permutex2var_epi16(first, orders[part], second);
            costs = _mm512_add_epi8(costs, costs_of(bytes, even_cells[part], odd_cells[part]));
        }
        _mm512_storeu_si512(&own.estimates[i], _mm512_cvtepu8_epi32(add_quarters(costs)));
    }
}
#endif
