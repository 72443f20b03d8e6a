#ifndef KNIT_BASE_NOISE_H
#define KNIT_BASE_NOISE_H

#include <stdint.h>

enum { KNIT_NOISE_RANGE = 1 << 16 };

/* Smooth value noise below KNIT_NOISE_RANGE, with a random height every `size` cells. It is all
 * integers, so it is the same on every platform. */
int32_t knit_value_noise(uint32_t seed, int32_t size, int64_t x, int64_t y);

#endif
