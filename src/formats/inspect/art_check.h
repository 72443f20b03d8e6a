/* What the seam check and its two pictures share. */
#ifndef KNIT_FORMATS_INSPECT_ART_CHECK_H
#define KNIT_FORMATS_INSPECT_ART_CHECK_H

#include "art/identify/strip.h"
#include "formats/editors/flat.h"
#include "tileknit/sheets.h"

/* The tile that comes first is on the left, or above. */
typedef struct knit_seam {
    const knit_flat_set *set;
    const knit_flat_tile *tile, *other; /* the one to blame, and its worst partner */
    knit_side side;                     /* of `tile` */
    uint32_t bad_partners, partners;
    double excess;     /* the misfit as a multiple of what is allowed */
    uint8_t bad_spots; /* a bit for each eighth of the side */
} knit_seam;

/* seams.c: adds a knit_seam for each side at fault, and for each right or bottom that passes. */
bool knit_find_seams(knit_writer *writer, const knit_renderer *renderer, const knit_flat_set *set,
                     knit_list *seams, uint64_t *pairs);

/* seam_picture.c. The seams are in order, and there is at least one. */
bool knit_draw_seams(const knit_renderer *renderer, const knit_seam *seams, size_t count,
                     knit_image *picture, tkn_error *error);

/* preview.c. There is at least one set. */
bool knit_draw_preview(knit_writer *writer, const knit_renderer *renderer,
                       const knit_flat_set *sets, size_t count, knit_image *picture);

/* The colours of these lie on the lines between tiles; those of the others, in the next cells. */
static inline bool knit_has_shared_colors(const knit_flat_set *set)
{
    return set->family == TKN_FAMILY_CORNER || set->family >= TKN_FAMILY_WANG_CORNER;
}

/* Draws a tile of the size of a cell with its top left at x, y. A larger one sticks out as it does
 * on a map. */
static inline void knit_draw_lone_tile(const knit_renderer *renderer, tkn_tile tile, int64_t x,
                                       int64_t y, knit_image *picture)
{
    knit_tile_art art;
    if (knit_find_art(renderer, tile, &art)) {
        knit_draw_piece(picture, x, y + renderer->grid.cell_height - art.area.height, art.image,
                        &(tkn_piece){.from = art.area, .transform = tile & ~TKN_TILE_NUMBER_BITS});
    }
}

#endif
