/* A guide sheet: flat colours that already join, for an artist to paint over. */
#ifndef KNIT_ART_GUIDE_H
#define KNIT_ART_GUIDE_H

#include "art/shaped_tiles.h"

enum { KNIT_GUIDE_COLORS = 10, KNIT_LABEL_HEIGHT = 7, KNIT_LABEL_PITCH = 4 };

/* 0xRRGGBB for each terrain; the first is the background of corner tiles. */
extern const uint32_t knit_guide_colors[KNIT_GUIDE_COLORS];

/* `colors` has a terrain for each direction. The art runs `bleed` pixels past the polygon,
 * and if it `flips` it has every pixel that the outline halves. */
void knit_draw_guide_tile(knit_image *sheet, const knit_placement *placement, tkn_family family,
                          const uint8_t colors[TKN_DIRECTION_COUNT], int32_t bleed, bool flips);

/* Digits and spaces, on a plate that shows against any background. */
void knit_draw_label(knit_image *sheet, int32_t x, int32_t y, const char *digits);

#endif
