/* AVX-512 as its first processors have it. As with AVX2, no flag is needed. */
#include "solve/kernels.h"

#if defined(__GNUC__) && defined(__x86_64__)

#define NAME "avx512"
#define TARGET __attribute__((target("avx512f,avx512bw,avx512dq")))
#define MOST_FOLDED 384
#include "solve/kernels_avx512.inc"

INLINE __m512i in_each_quarter(const uint8_t *sixteen)
{
    return _mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)sixteen));
}

INLINE byte_vector find(const uint8_t *table, uint32_t count, byte_vector indexes)
{
    __m512i found = _mm512_shuffle_epi8(in_each_quarter(table), (__m512i)indexes);
    __m512i low = (__m512i)(indexes & 15);
    for (uint32_t first = 16; first < count; first += 16) {
        __mmask64 later = _mm512_cmpge_epu8_mask((__m512i)indexes, (__m512i)all((uint8_t)first));
        found = _mm512_mask_shuffle_epi8(found, later, in_each_quarter(table + first), low);
    }
    return (byte_vector)found;
}

const knit_kernels *knit_avx512_kernels(void)
{
    /* Every processor with BW has the other parts that are used here. */
    return __builtin_cpu_supports("avx512bw") ? &vector_kernels : NULL;
}

#else

const knit_kernels *knit_avx512_kernels(void)
{
    return NULL;
}

#endif
