/* Composes a set from two textures, with a painted edge or an outline between them. */
#ifndef KNIT_ART_SYNTH_COMPOSE_H
#define KNIT_ART_SYNTH_COMPOSE_H

#include "art/synth/plan.h"

/* An image without pixels is left out. */
typedef struct knit_ingredients {
    knit_image textures[2]; /* background and terrain */
    knit_image edge;        /* the terrain's top edge, with the outline along its middle */
    knit_pixel outline;
    int32_t outline_width;
} knit_ingredients;

/* Whether a texture repeats in every piece as it is. Any other is grown into pieces that join. */
bool knit_texture_repeats(const knit_synth_plan *plan, const knit_image *texture);

bool knit_compose_pieces(knit_synth_work *work, const knit_synth_plan *plan,
                         const knit_ingredients *ingredients, knit_image *sheet);

#endif
