/* NEON, which every 64-bit Arm processor has. */
#include "solve/kernels.h"

#if defined(__GNUC__) && defined(__AARCH64EL__) && defined(__ARM_NEON)

#include <arm_neon.h>

#define WIDTH 16
#define NAME "neon"
#define TARGET
#define MOST_FOLDED 256
#include "solve/kernels_vector.inc"

INLINE byte_vector find(const uint8_t *table, uint32_t count, byte_vector indexes)
{
    if (count <= 16) {
        return (byte_vector)vqtbl1q_u8(vld1q_u8(table), (uint8x16_t)indexes);
    }
    uint8x16_t found = vdupq_n_u8(0);
    for (uint32_t first = 0; first < count; first += 64, indexes -= 64) {
        /* An index from 64 up leaves its byte as it is. */
        found = vqtbx4q_u8(found, vld1q_u8_x4(table + first), (uint8x16_t)indexes);
    }
    return (byte_vector)found;
}

INLINE byte_vector lower(byte_vector a, byte_vector b)
{
    return (byte_vector)vminq_u8((uint8x16_t)a, (uint8x16_t)b);
}

INLINE byte_vector mark_shared(byte_vector keys, uint8_t bit, byte_vector a, byte_vector b)
{
    return (byte_vector)vbslq_u8(vdupq_n_u8(bit), vtstq_u8((uint8x16_t)a, (uint8x16_t)b),
                                 (uint8x16_t)keys);
}

INLINE void join(const byte_vector planes[4], uint32_t used, word_vector words[4])
{
    (void)used;
    uint8x16x2_t even = vzipq_u8((uint8x16_t)planes[0], (uint8x16_t)planes[2]);
    uint8x16x2_t odd = vzipq_u8((uint8x16_t)planes[1], (uint8x16_t)planes[3]);
    words[0] = (word_vector)vzip1q_u8(even.val[0], odd.val[0]);
    words[1] = (word_vector)vzip2q_u8(even.val[0], odd.val[0]);
    words[2] = (word_vector)vzip1q_u8(even.val[1], odd.val[1]);
    words[3] = (word_vector)vzip2q_u8(even.val[1], odd.val[1]);
}

INLINE void store_some(uint32_t *to, word_vector words, size_t count)
{
    memcpy(to, &words, count * sizeof *to);
}

INLINE uint64_t bits_of(byte_vector flags)
{
    const int8x16_t places = {0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7};
    uint8x16_t bits = vshlq_u8((uint8x16_t)flags, places);
    return vaddv_u8(vget_low_u8(bits)) | (uint64_t)vaddv_u8(vget_high_u8(bits)) << 8;
}

const knit_kernels *knit_neon_kernels(void)
{
    return &vector_kernels;
}

#else

const knit_kernels *knit_neon_kernels(void)
{
    return NULL;
}

#endif
