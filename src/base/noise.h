#ifndef KNIT_BASE_NOISE_H
#define KNIT_BASE_NOISE_H

#include <stdint.h>

enum { KNIT_NOISE_RANGE = 1 << 16 };

/* What the cells of one row share. */
typedef struct knit_noise_row {
    uint32_t hashes[2];
    int32_t size;
    int64_t curve;
} knit_noise_row;

/* Smooth value noise below KNIT_NOISE_RANGE, with a random height every `size` cells. It is all
 * integers, so it is the same on every platform. */
knit_noise_row knit_noise_row_at(uint32_t seed, int32_t size, int64_t y);
int32_t knit_noise_along(const knit_noise_row *row, int64_t x);

static inline int32_t knit_value_noise(uint32_t seed, int32_t size, int64_t x, int64_t y)
{
    knit_noise_row row = knit_noise_row_at(seed, size, y);
    return knit_noise_along(&row, x);
}

#endif
