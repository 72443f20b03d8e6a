/* AVX-512 with VBMI, whose shuffle looks up 64 bytes at once. As with AVX2, no flag is needed. */
#include "solve/kernels.h"

#if defined(__GNUC__) && defined(__x86_64__)

#include <immintrin.h>

#define WIDTH 64
#define NAME "avx512-vbmi"
#define TARGET __attribute__((target("avx512f,avx512bw,avx512dq,avx512vbmi")))
#define MOST_FOLDED 1024
#include "solve/kernels_vector.inc"

INLINE byte_vector find(const uint8_t *table, uint32_t count, byte_vector indexes)
{
    __m512i found = _mm512_permutexvar_epi8((__m512i)indexes, (__m512i)load(table));
#pragma GCC unroll 3
    for (uint32_t first = 64; first < 256 && first < count; first += 64) {
        __mmask64 later = _mm512_cmpge_epu8_mask((__m512i)indexes, (__m512i)all((uint8_t)first));
        found = _mm512_mask_permutexvar_epi8(found, later, (__m512i)indexes,
                                             (__m512i)load(table + first));
    }
    return (byte_vector)found;
}

INLINE byte_vector lower(byte_vector a, byte_vector b)
{
    return (byte_vector)_mm512_min_epu8((__m512i)a, (__m512i)b);
}

INLINE byte_vector mark_shared(byte_vector keys, uint8_t bit, byte_vector a, byte_vector b)
{
    __mmask64 shared = _mm512_test_epi8_mask((__m512i)a, (__m512i)b);
    return (byte_vector)_mm512_mask_add_epi8((__m512i)keys, shared, (__m512i)keys,
                                             (__m512i)all(bit));
}

INLINE void join(const byte_vector planes[4], uint32_t used, word_vector words[4])
{
    const word_vector counting = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
#pragma GCC unroll 4
    for (uint32_t part = 0; part < 4; part++) {
        __m512i from = (__m512i)((counting + part * WORDS) * 0x01010101);
        __m512i joined = _mm512_setzero_si512();
#pragma GCC unroll 4
        for (int byte = 0; byte < 4; byte++) {
            if (used >> byte & 1) {
                joined = _mm512_mask_permutexvar_epi8(joined, 0x1111111111111111ULL << byte, from,
                                                      (__m512i)planes[byte]);
            }
        }
        words[part] = (word_vector)joined;
    }
}

INLINE void store_some(uint32_t *to, word_vector words, size_t count)
{
    _mm512_mask_storeu_epi32(to, (__mmask16)((1U << count) - 1), (__m512i)words);
}

INLINE uint64_t bits_of(byte_vector flags)
{
    return _mm512_test_epi8_mask((__m512i)flags, (__m512i)flags);
}

const knit_kernels *knit_avx512_kernels(void)
{
    /* Every processor with VBMI has the other parts that are used here. */
    return __builtin_cpu_supports("avx512vbmi") ? &vector_kernels : NULL;
}

#else

const knit_kernels *knit_avx512_kernels(void)
{
    return NULL;
}

#endif
