/* What AVX-512 does alike with and without VBMI: every operation but `find`. */
#include <immintrin.h>

#define WIDTH 64
#include "solve/kernels_vector.inc"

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
    /* Unpacking stays within each quarter, so the groups of four are dealt out to suit it. */
    __m512i order = _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    __m512i dealt[4];
#pragma GCC unroll 4
    for (int byte = 0; byte < 4; byte++) {
        dealt[byte] = used >> byte & 1 ? _mm512_permutexvar_epi32(order, (__m512i)planes[byte])
                                       : _mm512_setzero_si512();
    }
    __m512i first_low = _mm512_unpacklo_epi8(dealt[0], dealt[1]);
    __m512i first_high = _mm512_unpacklo_epi8(dealt[2], dealt[3]);
    __m512i second_low = _mm512_unpackhi_epi8(dealt[0], dealt[1]);
    __m512i second_high = _mm512_unpackhi_epi8(dealt[2], dealt[3]);
    words[0] = (word_vector)_mm512_unpacklo_epi16(first_low, first_high);
    words[1] = (word_vector)_mm512_unpackhi_epi16(first_low, first_high);
    words[2] = (word_vector)_mm512_unpacklo_epi16(second_low, second_high);
    words[3] = (word_vector)_mm512_unpackhi_epi16(second_low, second_high);
}

INLINE void store_some(uint32_t *to, word_vector words, size_t count)
{
    _mm512_mask_storeu_epi32(to, (__mmask16)((1U << count) - 1), (__m512i)words);
}

INLINE uint64_t bits_of(byte_vector flags)
{
    return _mm512_test_epi8_mask((__m512i)flags, (__m512i)flags);
}
