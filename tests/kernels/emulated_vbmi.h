/* Put before kernels_vbmi.c, this lets it run on a processor that has only the rest of AVX-512. */
#include <immintrin.h>
#include <stdint.h>

#define target(features) target("avx512f,avx512bw,avx512dq")
#define __builtin_cpu_supports(feature) __builtin_cpu_supports("avx512bw")
#define _mm512_mask_permutexvar_epi8 permute_bytes
#define _mm512_permutexvar_epi8(indexes, table) permute_bytes(table, UINT64_MAX, indexes, table)

/* VPERMB, as Intel's manual defines it. */
__attribute__((target(""), noinline, unused)) static __m512i
permute_bytes(__m512i kept, uint64_t mask, __m512i indexes, __m512i table)
{
    typedef uint8_t __attribute__((vector_size(64))) bytes;
    bytes result = (bytes)kept;
    for (int i = 0; i < 64; i++) {
        result[i] = mask >> i & 1 ? ((bytes)table)[((bytes)indexes)[i] & 63] : result[i];
    }
    return (__m512i)result;
}
