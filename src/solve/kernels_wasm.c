/* A WebAssembly module cannot ask what its host has, so these are in a build with -msimd128. */
#include "solve/kernels.h"

#ifdef __wasm_simd128__

#include <wasm_simd128.h>

#define WIDTH 16
#define NAME "wasm-simd"
#define TARGET
#define MOST_FOLDED 128
#include "solve/kernels_vector.inc"

INLINE byte_vector find(const uint8_t *table, uint32_t count, byte_vector indexes)
{
    byte_vector found = {0};
    for (uint32_t first = 0; first < count; first += 16, indexes -= 16) {
        /* An index from 16 up gives 0. */
        found |= (byte_vector)wasm_i8x16_swizzle((v128_t)load(table + first), (v128_t)indexes);
    }
    return found;
}

INLINE byte_vector lower(byte_vector a, byte_vector b)
{
    return (byte_vector)wasm_u8x16_min((v128_t)a, (v128_t)b);
}

INLINE byte_vector mark_shared(byte_vector keys, uint8_t bit, byte_vector a, byte_vector b)
{
    return keys | (~(byte_vector)((a & b) == 0) & bit);
}

#define ZIP(a, b, n)                                                                            \
    __builtin_shufflevector(a, b, (n), (n) + 16, (n) + 1, (n) + 17, (n) + 2, (n) + 18, (n) + 3, \
                            (n) + 19, (n) + 4, (n) + 20, (n) + 5, (n) + 21, (n) + 6, (n) + 22,  \
                            (n) + 7, (n) + 23)

INLINE void join(const byte_vector planes[4], uint32_t used, word_vector words[4])
{
    (void)used;
    const byte_vector even[2] = {ZIP(planes[0], planes[2], 0), ZIP(planes[0], planes[2], 8)};
    const byte_vector odd[2] = {ZIP(planes[1], planes[3], 0), ZIP(planes[1], planes[3], 8)};
    words[0] = (word_vector)ZIP(even[0], odd[0], 0);
    words[1] = (word_vector)ZIP(even[0], odd[0], 8);
    words[2] = (word_vector)ZIP(even[1], odd[1], 0);
    words[3] = (word_vector)ZIP(even[1], odd[1], 8);
}

INLINE void store_some(uint32_t *to, word_vector words, size_t count)
{
    memcpy(to, &words, count * sizeof *to);
}

INLINE uint64_t bits_of(byte_vector flags)
{
    return (uint16_t)wasm_i8x16_bitmask((v128_t)(flags << 7));
}

const knit_kernels *knit_wasm_kernels(void)
{
    return &vector_kernels;
}

#else

const knit_kernels *knit_wasm_kernels(void)
{
    return NULL;
}

#endif
