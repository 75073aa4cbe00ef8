/* The Manhattan distance of eight packed boards at a time. A byte shuffle turns tiles into their
 * home rows, and one "sum of absolute differences" adds up eight tiles' distances from them. */
#include "manhattan.h"

#ifdef __x86_64__
#include <immintrin.h>
#include <string.h>

PSOLVE_TARGET_AVX2 static inline __m256i lookup(const uint8_t table[16], __m256i indices)
{
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table)),
                               indices);
}

/* The distances of boards 0, 1, 4 and 5, the blank's included, in 64-bit lanes. Packing those with
 * the next two of each half then leaves all eight in order. */
PSOLVE_TARGET_AVX2 static inline __m256i distances(const Manhattan *manhattan,
                                                   const uint64_t *words)
{
    __m256i boards = _mm256_loadu2_m128i((const __m128i *)(words + 4), (const __m128i *)words);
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
    /* Spreads eight bytes over 32-bit lanes: an index with its top bit set gives zero. */
    const __m256i widen =
        _mm256_add_epi32(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), _mm256_set1_epi32(-256));
    for (size_t i = 0; i < count; i += 8) {
        __m256i sums = _mm256_packus_epi32(distances(manhattan, words + i),
                                           distances(manhattan, words + i + 2));
        int64_t cells;
        memcpy(&cells, blanks + i, sizeof cells);
        __m256i excess = lookup(manhattan->blank_cost, _mm256_set1_epi64x(cells));
        _mm256_storeu_si256((__m256i *)&estimates[i],
                            _mm256_sub_epi32(sums, _mm256_shuffle_epi8(excess, widen)));
    }
}

void manhattan_score_avx2(const psolve_puzzle *puzzle, const psolve_block *block, const void *self)
{
    score(self, block->count, block->words[0], block->blanks, block->estimates);
}
#endif
