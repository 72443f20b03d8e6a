/* Compiled for AVX2 function by function, so the library needs no special flags and still runs
 * on any x86 processor. */
#include "solve/kernels.h"

#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))

#include <immintrin.h>

#define WIDTH 32
#define NAME "avx2"
#define TARGET __attribute__((target("avx2")))
#define MOST_FOLDED 384
#include "solve/kernels_vector.inc"

INLINE __m256i shuffle(const uint8_t *sixteen, __m256i indexes)
{
    __m256i entries = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)sixteen));
    return _mm256_shuffle_epi8(entries, indexes);
}

INLINE byte_vector find(const uint8_t *table, uint32_t count, byte_vector indexes)
{
    if (count <= 16) {
        return (byte_vector)shuffle(table, (__m256i)indexes);
    }
    byte_vector found = {0};
    for (uint32_t first = 0; first < count; first += 16, indexes -= 16) {
        /* Indexes from 16 up saturate to a set top bit, for which a shuffle gives 0. */
        found |= (byte_vector)shuffle(table + first,
                                      _mm256_adds_epu8((__m256i)indexes, _mm256_set1_epi8(0x70)));
    }
    return found;
}

INLINE byte_vector lower(byte_vector a, byte_vector b)
{
    return (byte_vector)_mm256_min_epu8((__m256i)a, (__m256i)b);
}

INLINE byte_vector mark_shared(byte_vector keys, uint8_t bit, byte_vector a, byte_vector b)
{
    return keys | (byte_vector)_mm256_andnot_si256((__m256i)((a & b) == 0), (__m256i)all(bit));
}

INLINE void join(const byte_vector planes[4], uint32_t used, word_vector words[4])
{
    /* Unpacking stays within each half, so the groups of four are dealt out to suit it. */
    __m256i order = _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7);
    __m256i dealt[4];
#pragma GCC unroll 4
    for (int byte = 0; byte < 4; byte++) {
        dealt[byte] = used >> byte & 1 ? _mm256_permutevar8x32_epi32((__m256i)planes[byte], order)
                                       : _mm256_setzero_si256();
    }
    __m256i first_low = _mm256_unpacklo_epi8(dealt[0], dealt[1]);
    __m256i first_high = _mm256_unpacklo_epi8(dealt[2], dealt[3]);
    __m256i second_low = _mm256_unpackhi_epi8(dealt[0], dealt[1]);
    __m256i second_high = _mm256_unpackhi_epi8(dealt[2], dealt[3]);
    words[0] = (word_vector)_mm256_unpacklo_epi16(first_low, first_high);
    words[1] = (word_vector)_mm256_unpackhi_epi16(first_low, first_high);
    words[2] = (word_vector)_mm256_unpacklo_epi16(second_low, second_high);
    words[3] = (word_vector)_mm256_unpackhi_epi16(second_low, second_high);
}

INLINE void store_some(uint32_t *to, word_vector words, size_t count)
{
    signed_vector wanted = (signed_vector){0, 1, 2, 3, 4, 5, 6, 7} < (int32_t)count;
    _mm256_maskstore_epi32((int *)to, (__m256i)wanted, (__m256i)words);
}

INLINE uint64_t bits_of(byte_vector flags)
{
    return (uint32_t)_mm256_movemask_epi8(_mm256_slli_epi16((__m256i)flags, 7));
}

const knit_kernels *knit_avx2_kernels(void)
{
    return __builtin_cpu_supports("avx2") ? &vector_kernels : NULL;
}

#else

const knit_kernels *knit_avx2_kernels(void)
{
    return NULL;
}

#endif
