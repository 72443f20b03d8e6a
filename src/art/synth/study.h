/* A sample while it is being prepared: as large as its image, and with no padding. */
#ifndef KNIT_ART_SYNTH_STUDY_H
#define KNIT_ART_SYNTH_STUDY_H

#include "art/synth/sample.h"

#include <math.h>

typedef struct knit_study {
    knit_sample *sample;
    const knit_image *image;
    const bool *terrain;
    int32_t count;
    float *depths;
    knit_texel *texels;
    knit_oddness *oddness;
    float mean[2][4], median[2][4]; /* the colour of each plain texture */
} knit_study;

static inline bool knit_is_plain(const knit_study *s, int32_t index)
{
    return fabsf(s->depths[index]) >= s->sample->reach[s->terrain[index]];
}

/* textures.c: from the colours and depths, completes the texels and the sample's figures. */
void knit_study_textures(knit_study *s);

/* pattern.c: gives the sample one side's pattern, if it has one. False if memory runs out. */
bool knit_find_pattern(knit_arena *arena, knit_study *s, bool side);

#endif
