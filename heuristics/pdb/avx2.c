/* Unpacking and aiming with AVX2. One byte shuffle reflects a board, another picks out a pattern's
 * tiles, and their order is then ranked for four probes at a time. */
#include "lookup.h"

#ifdef __x86_64__
#include <immintrin.h>
#include <string.h>

#define VECTORISED PSOLVE_TARGET_AVX2 static inline __attribute__((always_inline))

PSOLVE_TARGET_AVX2 void unpack_avx2(const psolve_puzzle *puzzle, const psolve_block *block,
                                    size_t first, size_t count, Batch *batch)
{
    const uint64_t five_bits = 0x1F1F1F1F1F1F1F1F;
    bool wide = puzzle->cells > 16;
    const uint64_t *lows = block->words[0] + first, *highs = wide ? block->words[1] + first : NULL;
    for (size_t i = 0; !wide && i < count; i++) {
        __m128i pairs = _mm_cvtsi64_si128((int64_t)lows[i]);
        _mm_store_si128(
            (__m128i *)batch->boards[i],
            _mm_and_si128(_mm_unpacklo_epi8(pairs, _mm_srli_epi64(pairs, 4)), _mm_set1_epi8(15)));
    }
    for (size_t i = 0; wide && i < count; i++) {
        uint64_t eights[] = {_pdep_u64(lows[i], five_bits),
                             _pdep_u64(lows[i] >> 40 | highs[i] << 24, five_bits),
                             _pdep_u64(highs[i] >> 16, five_bits), highs[i] >> 56};
        for (size_t part = 0; part < 4; part++)
            memcpy(batch->boards[i] + 8 * part, &eights[part], sizeof *eights);
    }
}

/* table[indices], for a table of 32 bytes. An index with its top bit set gives 0. */
VECTORISED __m256i look_up(const uint8_t table[32], __m256i indices)
{
    __m256i low = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table));
    __m256i high = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)(table + 16)));
    return _mm256_blendv_epi8(_mm256_shuffle_epi8(low, indices), _mm256_shuffle_epi8(high, indices),
                              _mm256_slli_epi16(indices, 3));
}

/* Of 16 cells' labels, four bits each, those of the occupied cells. */
VECTORISED uint64_t squeeze(uint64_t labels, Cells occupied)
{
    return _pext_u64(labels, _pdep_u64(occupied, 0x1111111111111111) * 15);
}

/* The pattern's labels in the order in which they stand, four bits each. */
VECTORISED uint64_t order_narrow(const Pattern *pattern, const uint8_t *board, Cells *occupied)
{
    __m128i tiles = _mm_shuffle_epi8(_mm_load_si128((const __m128i *)board),
                                     _mm_loadu_si128((const __m128i *)pattern->board_cell));
    __m128i labels = _mm_shuffle_epi8(_mm_loadu_si128((const __m128i *)pattern->label), tiles);
    __m128i pairs =
        _mm_maddubs_epi16(_mm_and_si128(labels, _mm_set1_epi8(7)), _mm_set1_epi16(0x1001));
    *occupied = (Cells)_mm_movemask_epi8(labels);
    return squeeze((uint64_t)_mm_cvtsi128_si64(_mm_packus_epi16(pairs, pairs)), *occupied);
}

VECTORISED uint64_t order_wide(const Pattern *pattern, const uint8_t *board, Cells *occupied)
{
    __m256i labels = look_up(
        pattern->label, look_up(board, _mm256_loadu_si256((const __m256i *)pattern->board_cell)));
    __m256i pairs = _mm256_maddubs_epi16(_mm256_and_si256(labels, _mm256_set1_epi8(7)),
                                         _mm256_set1_epi16(0x1001));
    __m128i nibbles =
        _mm_packus_epi16(_mm256_castsi256_si128(pairs), _mm256_extracti128_si256(pairs, 1));
    *occupied = (Cells)_mm256_movemask_epi8(labels);
    return squeeze((uint64_t)_mm_cvtsi128_si64(nibbles), *occupied) |
           squeeze((uint64_t)_mm_extract_epi64(nibbles, 1), *occupied >> 16)
               << 4 * __builtin_popcount(*occupied & 0xFFFF);
}

/* As rank_of_order, for a label in each byte. Bytes past a pattern's end are 0, so no label is
 * less. */
VECTORISED __m256i rank_four(__m256i orders)
{
    __m256i digits = _mm256_setzero_si256(), earlier = orders;
    for (int distance = 1; distance < 8; distance++) {
        earlier = _mm256_or_si256(_mm256_slli_epi64(earlier, 8), _mm256_set1_epi64x(8));
        digits = _mm256_sub_epi8(digits, _mm256_cmpgt_epi8(orders, earlier));
    }
    /* The weights 0!, 1!, ... 7!, in two steps. */
    __m256i sums =
        _mm256_madd_epi16(_mm256_maddubs_epi16(digits, _mm256_set1_epi64x(0x0701050103010101)),
                          _mm256_set1_epi64x(720LL << 48 | 24LL << 32 | 2 << 16 | 1));
    return _mm256_srli_epi64(_mm256_add_epi64(sums, _mm256_slli_epi64(sums, 32)), 32);
}

PSOLVE_TARGET_AVX2 void aim_avx2(const psolve_puzzle *puzzle, Batch *batch)
{
    size_t count = batch->count;
    bool wide = puzzle->cells > 16;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *board = batch->boards[batch->board_of[i]];
        Cells occupied;
        uint64_t order = wide ? order_wide(batch->patterns[i], board, &occupied)
                              : order_narrow(batch->patterns[i], board, &occupied);
        batch->occupied[i] = occupied;
        batch->bits[i] = _pdep_u64(order, 0x0F0F0F0F0F0F0F0F);
    }
    for (size_t i = 0; i < count; i += 4)
        _mm256_storeu_si256((__m256i *)&batch->bits[i],
                            rank_four(_mm256_loadu_si256((const __m256i *)&batch->bits[i])));
}
#endif
