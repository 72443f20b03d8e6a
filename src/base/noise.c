#include "base/noise.h"

#include "base/hash.h"
#include "base/rect.h"

static int64_t height_at(uint32_t seed, int64_t column, int64_t row)
{
    return knit_hash(knit_hash(seed, (uint32_t)row), (uint32_t)column) >> 16;
}

/* From one height to the next along an S-curve, taken at the middle of the cell. */
static int64_t ease(int64_t from, int64_t to, int64_t cell, int32_t size)
{
    int64_t t = (2 * cell + 1) * (KNIT_NOISE_RANGE / 2) / size;
    int64_t curve = t * t * (3 * (int64_t)KNIT_NOISE_RANGE - 2 * t) >> 32;
    return (from * (KNIT_NOISE_RANGE - curve) + to * curve) >> 16;
}

int32_t knit_value_noise(uint32_t seed, int32_t size, int64_t x, int64_t y)
{
    int64_t column = knit_floor_divide(x, size);
    int64_t row = knit_floor_divide(y, size);
    int64_t across[2];
    for (int i = 0; i < 2; i++) {
        across[i] = ease(height_at(seed, column, row + i), height_at(seed, column + 1, row + i),
                         x - column * size, size);
    }
    return (int32_t)ease(across[0], across[1], y - row * size, size);
}
