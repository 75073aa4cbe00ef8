/* Unpacking and ranking with vectors. One byte shuffle reflects a board, another labels a pattern's
 * tiles, a third gathers them, and their order is then ranked for four probes at a time. PEXT and
 * PDEP would be shorter, but take hundreds of cycles on AMD's Zen 1 and 2. */
#include "lookup.h"

#ifdef __x86_64__
#include <immintrin.h>

#define VECTORISED PSOLVE_TARGET_AVX2 static inline __attribute__((always_inline))

/* In each half, 16 bits for each of eight cells of a 25-cell board, from `low` and from `high` on.
 * Eight cells take five bytes: each gets the two that hold it, and is shifted to their top and back
 * down. */
VECTORISED __m256i eight_cells(__m256i board, int low, int high)
{
    __m256i pairs =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 0, 1, 1, 2, 1, 2, 2, 3, 3, 4, 3, 4, 4, 5));
    __m256i factors = _mm256_broadcastsi128_si256(
        _mm_setr_epi16(1 << 11, 1 << 6, 1 << 9, 1 << 4, 1 << 7, 1 << 10, 1 << 5, 1 << 8));
    __m256i first =
        _mm256_setr_m128i(_mm_set1_epi8((char)(low / 8 * 5)), _mm_set1_epi8((char)(high / 8 * 5)));
    return _mm256_srli_epi16(
        _mm256_mullo_epi16(_mm256_shuffle_epi8(board, _mm256_add_epi8(pairs, first)), factors), 11);
}

PSOLVE_TARGET_AVX2 void unpack_avx2(const psolve_puzzle *puzzle, const psolve_block *block,
                                    size_t first, size_t count, Batch *batch)
{

    bool wide = puzzle->cells > 16;
    const uint64_t *lows = block->words[0] + first, *highs = wide ? block->words[1] + first : NULL;
    for (size_t i = 0; !wide && i < count; i++) {
        __m128i pairs = _mm_cvtsi64_si128((int64_t)lows[i]);
        _mm_store_si128(
            (__m128i *)batch->boards[i],
            _mm_and_si128(_mm_unpacklo_epi8(pairs, _mm_srli_epi64(pairs, 4)), _mm_set1_epi8(15)));
    }
    for (size_t i = 0; wide && i < count; i++) {
        __m256i board =
            _mm256_broadcastsi128_si256(_mm_set_epi64x((int64_t)highs[i], (int64_t)lows[i]));
        _mm256_store_si256(
            (__m256i *)batch->boards[i],
            _mm256_packus_epi16(eight_cells(board, 0, 16), eight_cells(board, 8, 24)));
    }
}

VECTORISED __m128i load(const uint8_t *bytes)
{
    return _mm_loadu_si128((const __m128i *)bytes);
}

/* table[indices], for a table of 32 bytes in two halves. An index with its top bit set gives 0. */
VECTORISED __m128i look_up(__m128i low, __m128i high, __m128i indices)
{
    return _mm_blendv_epi8(_mm_shuffle_epi8(low, indices), _mm_shuffle_epi8(high, indices),
                           _mm_slli_epi16(indices, 3));
}

VECTORISED __m256i look_up_twice(const uint8_t table[32], __m256i indices)
{
    return _mm256_blendv_epi8(
        _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(load(table)), indices),
        _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(load(table + 16)), indices),
        _mm256_slli_epi16(indices, 3));
}

/* A byte for each cell of the set, in order, and then bytes of -1. */
VECTORISED __m128i list_cells(const Pdb *pdb, Cells cells, int bytes)
{
    uint64_t list = pdb->listed_cells[0][cells & 0xFF];
    for (int byte = 1; byte < bytes; byte++)
        list |= pdb->listed_cells[byte][cells >> 8 * byte & 0xFF]
                << (8 * __builtin_popcount(cells << (32 - 8 * byte)) & 63);
    return _mm_add_epi8(_mm_cvtsi64_si128((int64_t)list), _mm_set1_epi8(-1));
}

/* The pattern's labels in the order in which they stand, a byte each. */
VECTORISED __m128i order_narrow(const Pdb *pdb, const Pattern *pattern, const uint8_t *board,
                                Cells *occupied)
{
    __m128i labels = _mm_shuffle_epi8(load(pattern->label),
                                      _mm_shuffle_epi8(load(board), load(pattern->board_cell)));
    *occupied = (Cells)_mm_movemask_epi8(labels);
    return _mm_shuffle_epi8(labels, list_cells(pdb, *occupied, 2));
}

VECTORISED __m128i order_wide(const Pdb *pdb, const Pattern *pattern, const uint8_t *board,
                              Cells *occupied)
{
    __m256i labels = look_up_twice(
        pattern->label,
        look_up_twice(board, _mm256_loadu_si256((const __m256i *)pattern->board_cell)));
    *occupied = (Cells)_mm256_movemask_epi8(labels);
    return look_up(_mm256_castsi256_si128(labels), _mm256_extracti128_si256(labels, 1),
                   list_cells(pdb, *occupied, 4));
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

VECTORISED void store_ranks(uint64_t ranks[4], const __m128i orders[4])
{
    __m256i all = _mm256_setr_m128i(_mm_unpacklo_epi64(orders[0], orders[1]),
                                    _mm_unpacklo_epi64(orders[2], orders[3]));
    _mm256_storeu_si256((__m256i *)ranks, rank_four(_mm256_and_si256(all, _mm256_set1_epi8(7))));
}

VECTORISED void rank_group(const Pdb *pdb, Batch *batch, size_t first, bool wide)
{
    for (size_t four = first; four < first + GROUP; four += 4) {
        __m128i orders[4];
#pragma GCC unroll 4
        for (size_t turn = 0, i = four; turn < 4; turn++, i++)
            orders[turn] =
                wide ? order_wide(pdb, batch->patterns[i], batch->boards[batch->board_of[i]],
                                  &batch->occupied[i])
                     : order_narrow(pdb, batch->patterns[i], batch->boards[batch->board_of[i]],
                                    &batch->occupied[i]);
        store_ranks(&batch->bits[four], orders);
    }
}

PSOLVE_TARGET_AVX2 void rank_avx2(const psolve_puzzle *puzzle, const Pdb *pdb, Batch *batch,
                                  size_t first)
{
    if (puzzle->cells > 16)
        rank_group(pdb, batch, first, true);
    else
        rank_group(pdb, batch, first, false);
}

/* Two boards at a time. Each eight cells get a word of their own, from which each cell is picked.
 */
TARGET_AVX512_BYTES void unpack_avx512(const psolve_puzzle *puzzle, const psolve_block *block,
                                       size_t first, size_t count, Batch *batch)
{
    int bits = psolve_packed_bits(puzzle);
    uint8_t sources[64], shifts[64];
    for (int i = 0; i < 64; i++) {
        int byte = i / 8 % 4 * bits + i % 8;
        sources[i] = (uint8_t)((byte < 8 ? byte : 56 + byte) + i / 32 * 8);
        shifts[i] = (uint8_t)(i % 8 * bits);
    }
    __m512i source = _mm512_loadu_si512(sources), shift = _mm512_loadu_si512(shifts),
            mask = _mm512_set1_epi8((char)((1 << bits) - 1));
    const uint64_t *lows = block->words[0] + first, *highs = block->words[bits == 5] + first;
    for (size_t i = 0; i < count; i += 2) {
        __m512i words = _mm512_permutex2var_epi8(_mm512_maskz_loadu_epi64(3, lows + i), source,
                                                 _mm512_maskz_loadu_epi64(3, highs + i));
        _mm512_storeu_si512(batch->boards[i], _mm512_multishift_epi64_epi8(shift, words) & mask);
    }
}

TARGET_AVX512_BYTES void rank_avx512(const psolve_puzzle *puzzle, const Pdb *pdb, Batch *batch,
                                     size_t first)
{
    __mmask32 cells = (1U << puzzle->cells) - 1;
    for (size_t four = first; four < first + GROUP; four += 4) {
        __m128i orders[4];
#pragma GCC unroll 4
        for (size_t turn = 0, i = four; turn < 4; turn++, i++) {
            const Pattern *pattern = batch->patterns[i];
            __m256i tiles =
                _mm256_permutexvar_epi8(_mm256_loadu_epi8(pattern->board_cell),
                                        _mm256_loadu_epi8(batch->boards[batch->board_of[i]]));
            __m256i labels =
                _mm256_maskz_permutexvar_epi8(cells, tiles, _mm256_loadu_epi8(pattern->label));
            __mmask32 occupied = batch->occupied[i] = _mm256_movepi8_mask(labels);
            orders[turn] = _mm256_castsi256_si128(_mm256_maskz_compress_epi8(occupied, labels));
        }
        store_ranks(&batch->bits[four], orders);
    }
}
#endif
