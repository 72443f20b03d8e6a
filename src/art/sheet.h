/* A sheet's pixels, and how its size bears on tiles and layouts. */
#ifndef KNIT_ART_SHEET_H
#define KNIT_ART_SHEET_H

#include "art/image.h"
#include "base/arena.h"
#include "tileknit/tools.h"

typedef struct knit_sheet_art {
    knit_image image;    /* with the colour key already made transparent */
    const char *missing; /* why there are no pixels, or NULL */
} knit_sheet_art;

/* Fails with the reason why a sheet's image could not be read. */
bool knit_has_pixels(const knit_sheet_art *art, tkn_error *error);

/* Counted as Tiled counts them: the margin is taken off once. */
int32_t knit_tiles_across(int32_t pixels, int32_t tile, int32_t margin, int32_t spacing);

/* Sets a sheet's columns, rows and blank cells from its image. */
bool knit_measure_sheet(knit_arena *arena, const knit_image *image, tkn_sheet *sheet,
                        tkn_error *error);

/* Fails if a set's layout runs off the image, saying what would fit. `drawn` tells whether any
 * of its cells has art. */
bool knit_check_set_fits(const knit_image *image, const tkn_sheet *sheet, const tkn_set *set,
                         const tkn_layout *layout, bool *drawn, tkn_error *error);

/* For a sheet without gaps whose tiles do not fill it: whether a usual margin and spacing would. */
bool knit_suggest_gaps(const knit_image *image, const tkn_sheet *sheet, int32_t *margin,
                       int32_t *spacing);

/* The square tile size at which a layout fills the image exactly, or 0. */
int32_t knit_exact_tile_size(const knit_image *image, const tkn_layout *layout, int32_t margin,
                             int32_t spacing);

/* Adds a sentence that lists those layouts, if there are any. */
void knit_append_exact_fits(const knit_image *image, int32_t margin, int32_t spacing,
                            tkn_error *error);

/* Draws all of a sheet's tiles, with no margin or spacing, from the artist's image. */
bool knit_assemble_sheet(const tkn_rules *rules, const tkn_sheet_info *sheet,
                         const knit_image *source, knit_image *assembled, tkn_error *error);

#endif
