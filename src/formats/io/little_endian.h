#ifndef KNIT_FORMATS_IO_LITTLE_ENDIAN_H
#define KNIT_FORMATS_IO_LITTLE_ENDIAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* `size` is at most 4. */
static inline uint32_t knit_load_little_endian(const uint8_t *bytes, size_t size)
{
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value |= (uint32_t)bytes[i] << 8 * i;
    }
    return value;
}

static inline void knit_store_little_endian(uint8_t bytes[4], uint32_t value)
{
    for (size_t i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

static inline bool knit_is_little_endian(void)
{
    return *(const uint8_t *)&(uint16_t){1} == 1;
}

#endif
