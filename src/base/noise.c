#include "base/noise.h"

#include "base/hash.h"
#include "base/rect.h"

/* Many processors divide 32 bits several times faster than 64. */
static int64_t divide(int64_t value, int32_t size)
{
    return value >= 0 && value <= UINT32_MAX ? (uint32_t)value / (uint32_t)size
                                             : knit_floor_divide(value, size);
}

/* How far an S-curve has risen at the middle of a cell. */
static int64_t curve_at(int64_t cell, int32_t size)
{
    int64_t t = divide((2 * cell + 1) * (KNIT_NOISE_RANGE / 2), size);
    return t * t * (3 * (int64_t)KNIT_NOISE_RANGE - 2 * t) >> 32;
}

static int64_t ease(int64_t from, int64_t to, int64_t curve)
{
    return (from * (KNIT_NOISE_RANGE - curve) + to * curve) >> 16;
}

knit_noise_row knit_noise_row_at(uint32_t seed, int32_t size, int64_t y)
{
    int64_t row = divide(y, size);
    return (knit_noise_row){{knit_hash(seed, (uint32_t)row), knit_hash(seed, (uint32_t)row + 1)},
                            size,
                            curve_at(y - row * size, size)};
}

int32_t knit_noise_along(const knit_noise_row *row, int64_t x)
{
    int64_t column = divide(x, row->size);
    int64_t curve = curve_at(x - column * row->size, row->size);
    int64_t across[2];
    for (int i = 0; i < 2; i++) {
        across[i] = ease(knit_hash(row->hashes[i], (uint32_t)column) >> 16,
                         knit_hash(row->hashes[i], (uint32_t)column + 1) >> 16, curve);
    }
    return (int32_t)ease(across[0], across[1], row->curve);
}
