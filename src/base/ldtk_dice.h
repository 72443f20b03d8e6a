/* The random numbers of the LDtk editor, bit for bit. The noise depends on the order of its
 * operations, and on none of them being fused. */
#ifndef KNIT_BASE_LDTK_DICE_H
#define KNIT_BASE_LDTK_DICE_H

#include <stdint.h>

/* Below 2^31. */
uint32_t knit_ldtk_roll(uint32_t seed, int64_t x, int64_t y);

/* Perlin noise around 0, of which only the sign is of use. LDtk has no negative positions; here the
 * field carries on smoothly into them. */
double knit_ldtk_noise(uint32_t seed, double x, double y, int32_t octaves);

#endif
