/* The method of avx2.c, on sixteen boards at a time. */
#include "manhattan.h"

#ifdef __x86_64__
#include <immintrin.h>

typedef struct {
    __m512i home_row, home_column, rows[2], columns[2];
} Vectors;

/* Eight boards' distances, the blank's included, in 64-bit lanes. */
PSOLVE_TARGET_AVX512 static inline __m512i distances(const Vectors *vectors, const uint64_t *words)
{
    __m512i boards = _mm512_loadu_si512(words);
    __m512i halves[2] = {boards, _mm512_srli_epi64(boards, 4)};
    __m512i sum = _mm512_setzero_si512();
    for (int odd = 0; odd < 2; odd++) {
        __m512i tiles = _mm512_and_si512(halves[odd], _mm512_set1_epi8(15));
        __m512i rows = _mm512_shuffle_epi8(vectors->home_row, tiles);
        __m512i columns = _mm512_shuffle_epi8(vectors->home_column, tiles);
        sum = _mm512_add_epi64(sum, _mm512_sad_epu8(rows, vectors->rows[odd]));
        sum = _mm512_add_epi64(sum, _mm512_sad_epu8(columns, vectors->columns[odd]));
    }
    return sum;
}

PSOLVE_TARGET_AVX512 void manhattan_score_avx512(const psolve_puzzle *puzzle,
                                                 const psolve_block *block, const void *self)
{
    const Manhattan *manhattan = self;
    const Vectors vectors = {
        _mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)manhattan->home_row)),
        _mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)manhattan->home_column)),
        {_mm512_set1_epi64((int64_t)manhattan->rows[0]),
         _mm512_set1_epi64((int64_t)manhattan->rows[1])},
        {_mm512_set1_epi64((int64_t)manhattan->columns[0]),
         _mm512_set1_epi64((int64_t)manhattan->columns[1])},
    };
    const __m128i blank_cost = _mm_loadu_si128((const __m128i *)manhattan->blank_cost);
    const __m512i low_halves =
        _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
    const psolve_block own = *block; /* a copy, which the stores below cannot alias */

    for (size_t i = 0; i < own.count; i += 16) {
        __m512i sums = _mm512_permutex2var_epi32(distances(&vectors, own.words[0] + i), low_halves,
                                                 distances(&vectors, own.words[0] + i + 8));
        __m128i blanks = _mm_loadu_si128((const __m128i *)&own.blanks[i]);
        __m512i excess = _mm512_cvtepu8_epi32(_mm_shuffle_epi8(blank_cost, blanks));
        _mm512_storeu_si512(&own.estimates[i], _mm512_sub_epi32(sums, excess));
    }
}
#endif
