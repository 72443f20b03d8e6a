#ifndef TILEKNIT_TESTS_RESEAL_H
#define TILEKNIT_TESTS_RESEAL_H

#include <stddef.h>
#include <stdint.h>

/* Gives packed bytes the length and the checksum that let them reach the parser. */
static inline void reseal(uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < 8; i++) {
        bytes[5 + i] = (uint8_t)((uint64_t)size >> 8 * i);
    }
    uint32_t sum = UINT32_MAX;
    for (size_t bit = 0; bit < (size - 4) * 8; bit++) {
        sum = sum >> 1 ^ ((sum ^ (uint32_t)bytes[bit / 8] >> bit % 8) & 1 ? 0xEDB88320U : 0);
    }
    for (size_t i = 0; i < 4; i++) {
        bytes[size - 4 + i] = (uint8_t)(~sum >> 8 * i);
    }
}

#endif
