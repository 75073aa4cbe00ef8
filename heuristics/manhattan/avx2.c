/* The Manhattan distance of eight packed boards at a time. A byte shuffle turns tiles into their
 * home rows, and one "sum of absolute differences" adds up eight tiles' distances from them. */
#include "manhattan.h"

#ifdef __x86_64__
#include <immintrin.h>

PSOLVE_TARGET_AVX2 static inline __m256i lookup(const uint8_t table[16], __m256i indices)
{
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table)),
                               indices);
}

/* Four boards' distances, the blank's included, in 64-bit lanes. */
PSOLVE_TARGET_AVX2 static inline __m256i distances(const Manhattan *manhattan,
                                                   const uint64_t *words)
{
    __m256i boards = _mm256_loadu_si256((const __m256i *)words);
    __m256i sum = _mm256_setzero_si256();
    for (int odd = 0; odd < 2; odd++) {
        __m256i tiles = _mm256_and_si256(_mm256_srli_epi64(boards, 4 * odd), _mm256_set1_epi8(15));
        __m256i rows = _mm256_sad_epu8(lookup(manhattan->home_row, tiles),
                                       _mm256_set1_epi64x((int64_t)manhattan->rows[odd]));
        __m256i columns = _mm256_sad_epu8(lookup(manhattan->home_column, tiles),
                                          _mm256_set1_epi64x((int64_t)manhattan->columns[odd]));
        sum = _mm256_add_epi64(sum, _mm256_add_epi64(rows, columns));
    }
    return sum;
}

PSOLVE_TARGET_AVX2 static void score(const Manhattan *restrict manhattan, size_t count,
                                     const uint64_t *words, const uint8_t *blanks,
                                     int32_t *restrict estimates)
{
    const __m128i blank_cost = _mm_loadu_si128((const __m128i *)manhattan->blank_cost);
    for (size_t i = 0; i < count; i += 8) {
        __m256i sums = _mm256_packus_epi32(distances(manhattan, words + i),
                                           distances(manhattan, words + i + 4));
        sums = _mm256_permute4x64_epi64(sums, 0xD8); /* packing interleaves the two halves */
        __m128i excess = _mm_shuffle_epi8(blank_cost, _mm_loadl_epi64((const __m128i *)&blanks[i]));
        _mm256_storeu_si256((__m256i *)&estimates[i],
                            _mm256_sub_epi32(sums, _mm256_cvtepu8_epi32(excess)));
    }
}

void manhattan_score_avx2(const psolve_puzzle *puzzle, const psolve_block *block, const void *self)
{
    score(self, block->count, block->words[0], block->blanks, block->estimates);
}
#endif
