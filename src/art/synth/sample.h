/* A painted sample, prepared for matching. */
#ifndef KNIT_ART_SYNTH_SAMPLE_H
#define KNIT_ART_SYNTH_SAMPLE_H

#include "art/synth/plan.h"

#include <stdlib.h>

enum { KNIT_LEVELS = 256, KNIT_LEVEL_BYTE = 7 };

/* What a seam must not break: premultiplied RGBA, the same RGB blurred, and the level. A level is a
 * depth in a byte, finest at the outline. Level 0 is padding, which is no part of the picture. */
typedef struct knit_texel {
    uint8_t values[8];
} knit_texel;

/* How much a place would catch the eye if it were repeated. */
typedef struct knit_oddness {
    uint8_t detail; /* such as a flower */
    uint8_t tone;   /* of an area that is lighter or darker than the rest */
} knit_oddness;

/* Pixels have one index, and padding as wide as a tile lies all round them. So a patch is a number
 * to add to an index, and needs no clipping. */
typedef struct knit_sample {
    int32_t stride, count;
    int32_t tile[2], tile_size; /* the shorter of the two */
    knit_pixel *pixels;
    knit_texel *texels;
    knit_oddness *oddness;
    int32_t *sites; /* every pixel, sorted by level */
    int32_t first_site[KNIT_LEVELS + 1];
    /* By axis and level: the mean change of colour to the next pixel, along the outline. */
    float change[2][KNIT_LEVELS];
    /* These pairs are background and terrain. */
    int32_t deepest[2]; /* pixels from the outline, as far as a tile's width */
    int32_t fringe[2];  /* how far from the outline the painting differs from the plain texture */
    float reach[2];     /* beyond this, all depths are alike */
    int32_t grain[2];   /* the usual difference between two texels of a plain texture */
    /* One tile of a texture that repeats at that size, as bricks may; otherwise NULL. Its texels
     * have only a colour, and a level of 1 where that is known. */
    knit_texel *patterns[2];
    bool has_background; /* that is not clear */
} knit_sample;

/* `terrain` has a flag for each pixel. The sample gets a copy of the image for each transform. */
bool knit_prepare_sample(knit_arena *arena, const knit_image *image, const bool *terrain,
                         const int32_t tile[2], tkn_symmetry symmetry, knit_sample *sample,
                         tkn_error *error);

uint8_t knit_level_of(const knit_sample *sample, float depth);

/* With only its colour filled in. */
static inline knit_texel knit_texel_of(knit_pixel pixel)
{
    return (knit_texel){{(uint8_t)(pixel.red * pixel.alpha / 255),
                         (uint8_t)(pixel.green * pixel.alpha / 255),
                         (uint8_t)(pixel.blue * pixel.alpha / 255), pixel.alpha}};
}

static inline int32_t knit_level_at(const knit_sample *sample, int32_t index)
{
    return sample->texels[index].values[KNIT_LEVEL_BYTE];
}

static inline int32_t knit_byte_distance(const uint8_t *a, const uint8_t *b, int count)
{
    int32_t sum = 0;
    for (int i = 0; i < count; i++) {
        sum += abs(a[i] - b[i]);
    }
    return sum;
}

static inline int32_t knit_texel_distance(const knit_sample *sample, int32_t a, int32_t b)
{
    return knit_byte_distance(sample->texels[a].values, sample->texels[b].values, 8);
}

static inline int32_t knit_color_change(const knit_sample *sample, int32_t a, int32_t b)
{
    return knit_byte_distance(sample->texels[a].values, sample->texels[b].values, 4);
}

#endif
