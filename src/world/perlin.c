#include "world/perlin.h"

#include "base/hash.h"

#include <string.h>

/* Positions have 16 bits of fraction, of which the blends use 12. Signed values are divided, never
 * shifted, since C leaves shifting them to the platform. */
enum { UNIT = 4096, GRADIENT_LENGTH = 256, FULL_STRENGTH = 1024, SIXTEENTHS = 16 };

static int32_t fade(int32_t share)
{
    uint32_t t = (uint32_t)share;
    return (int32_t)(t * t / UNIT * (3 * UNIT - 2 * t) / UNIT);
}

/* Along one row, a column of the lattice gives a straight line. */
typedef struct slope {
    int32_t level, rise;
} slope;

static slope slope_at(uint32_t seed, uint32_t column, uint32_t y)
{
    /* Sixteen directions, none along an axis, where they would show the lattice. */
    static const int16_t cosines[16] = {251,  213,  142,  50,  -50, -142, -213, -251,
                                        -251, -213, -142, -50, 50,  142,  213,  251};
    int32_t down = (int32_t)(y >> 4) % UNIT;
    int32_t shares[2] = {UNIT - fade(down), fade(down)};
    slope sum = {0};
    for (int32_t i = 0; i < 2; i++) {
        uint32_t angle = knit_hash(knit_hash(seed, (y >> 16) + (uint32_t)i), column) >> 28;
        sum.level += cosines[(angle + 12) % 16] * (down - i * UNIT) / GRADIENT_LENGTH * shares[i];
        sum.rise += cosines[angle] * shares[i];
    }
    return (slope){sum.level / UNIT, sum.rise / GRADIENT_LENGTH};
}

static void add_octave(uint32_t seed, uint32_t step, int32_t strength, int32_t y, int32_t *row,
                       int32_t width)
{
    uint32_t down = (uint32_t)y * step + step / 2 + (seed >> 16);
    uint32_t across = step / 2 + (seed & 0xFFFF);
    slope right = slope_at(seed, across >> 16, down);
    for (int32_t x = 0; x < width;) {
        uint32_t column = across >> 16;
        slope left = right;
        right = slope_at(seed, column + 1, down);
        /* With its end known beforehand, compilers do several cells of this loop at once. */
        int32_t end = x + (int32_t)((0xFFFF - (across & 0xFFFF)) / step) + 1;
        for (end = end < width ? end : width; x < end; x++, across += step) {
            int32_t t = (int32_t)(across >> 4 & (UNIT - 1));
            int32_t from = left.level + left.rise * t / UNIT;
            int32_t to = right.level + right.rise * (t - UNIT) / UNIT;
            row[x] += (from + (to - from) * fade(t) / UNIT) * strength / FULL_STRENGTH;
        }
    }
}

void knit_fractal_row(const knit_fractal *fractal, int32_t y, int32_t *row, int32_t width)
{
    memset(row, 0, (size_t)width * sizeof *row);
    int32_t wavelength = fractal->longest * SIXTEENTHS;
    int32_t strength = FULL_STRENGTH;
    uint32_t seed = fractal->seed;
    do {
        add_octave(seed, (uint32_t)((SIXTEENTHS << 16) / wavelength), strength, y, row, width);
        seed = knit_hash(seed, 1);
        /* Not quite half, so that the lattices never line up. */
        wavelength = wavelength * 10 / 19;
        strength = strength * fractal->persistence / 100;
    } while (wavelength >= fractal->shortest * SIXTEENTHS);
}
