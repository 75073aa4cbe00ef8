/* Included before everything else. It makes the processor seem to have every instruction set, and
 * replaces the intrinsics with portable code. */
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#define _IMMINTRIN_H_INCLUDED /* GCC's guard */
#define __IMMINTRIN_H         /* Clang's */
#define __builtin_cpu_supports(feature) 1

#include <psolve/block.h>
#undef PSOLVE_TARGET_AVX2
#undef PSOLVE_TARGET_AVX512
#define PSOLVE_TARGET_AVX2
#define PSOLVE_TARGET_AVX512

/* What Debian 12's SIMDe lacks. */
#define __mmask8 simde__mmask8
#define __mmask16 simde__mmask16

#ifndef _mm512_cvtepu8_epi32
static inline __m512i _mm512_cvtepu8_epi32(__m128i vector)
{
    uint8_t bytes[16];
    int32_t lanes[16];
    _mm_storeu_si128((__m128i *)bytes, vector);
    for (int i = 0; i < 16; i++)
        lanes[i] = bytes[i];
    return _mm512_loadu_si512(lanes);
}
#endif

#ifndef _mm512_reduce_min_epi32
static inline int32_t _mm512_reduce_min_epi32(__m512i vector)
{
    int32_t lanes[16];
    _mm512_storeu_si512(lanes, vector);
    for (int i = 1; i < 16; i++)
        lanes[0] = lanes[i] < lanes[0] ? lanes[i] : lanes[0];
    return lanes[0];
}
#endif
