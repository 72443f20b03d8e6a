/* Fractal Perlin noise in fixed point, a row at a time. */
#ifndef KNIT_WORLD_PERLIN_H
#define KNIT_WORLD_PERLIN_H

#include <stdint.h>

typedef struct knit_fractal {
    uint32_t seed;
    int32_t longest, shortest; /* wavelengths in cells; each octave's is about half the last's */
    int32_t persistence;       /* each octave's strength as a percentage of the last's */
} knit_fractal;

/* Samples the centres of a row's cells. The first octave lies within about 2900 of 0, and is
 * usually within 1000. */
void knit_fractal_row(const knit_fractal *fractal, int32_t y, int32_t *row, int32_t width);

#endif
