/* AVX-512 with VBMI, whose shuffle looks up 64 bytes at once. As with AVX2, no flag is needed. */
#include "solve/kernels.h"

#if defined(__GNUC__) && defined(__x86_64__)

#define NAME "avx512-vbmi"
#define TARGET __attribute__((target("avx512f,avx512bw,avx512dq,avx512vbmi")))
#define MOST_FOLDED 1024
#include "solve/kernels_avx512.inc"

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

const knit_kernels *knit_vbmi_kernels(void)
{
    /* Every processor with VBMI has the other parts that are used here. */
    return __builtin_cpu_supports("avx512vbmi") ? &vector_kernels : NULL;
}

#else

const knit_kernels *knit_vbmi_kernels(void)
{
    return NULL;
}

#endif
