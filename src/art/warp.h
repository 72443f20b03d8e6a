/* Drawing a tile's art onto a polygon that is not simply a copy of its outline. */
#ifndef KNIT_ART_WARP_H
#define KNIT_ART_WARP_H

#include "art/image.h"

enum { KNIT_MAX_TILE_CORNERS = 6 };

typedef struct knit_warp {
    size_t count;
    tkn_position to[KNIT_MAX_TILE_CORNERS];      /* on the target */
    tkn_position from[KNIT_MAX_TILE_CORNERS];    /* the point of the tile that goes to each */
    tkn_position outline[KNIT_MAX_TILE_CORNERS]; /* of the art, in the tile's pixels */
    tkn_rect tile;                               /* on the source */
    /* Art that sticks out of the polygon is drawn as far as this box of the target. Without one
     * it is cut off, so that neighbours neither overlap nor leave a gap. */
    tkn_rect overhang;
    bool rigid; /* the whole image turns, as it would in an editor */
} knit_warp;

/* Copies pixels, and never mixes them. */
void knit_draw_warped(knit_image *target, const knit_image *source, const knit_warp *warp);

#endif
