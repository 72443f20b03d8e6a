/* Draws solved layers, a band of pixel rows at a time, so a picture need not fit in memory. */
#ifndef KNIT_ART_RENDER_H
#define KNIT_ART_RENDER_H

#include "art/sheet.h"

/* A sprite that no grid can hold. */
typedef struct knit_object {
    tkn_tile tile;
    int64_t x, y; /* its bottom left in the world's pixels, before the layer's offset */
    int32_t width, height;
    bool in_window; /* otherwise it only shows at the picture's edge */
} knit_object;

/* Some of a tile layer: a grid, or a list of objects. Rectangles are in tiles, which for quarter
 * tiles are half cells. */
typedef struct knit_tile_grid {
    const tkn_tile_layer *layer;
    const char *name;
    tkn_rect stored; /* all that can show in the window's picture */
    tkn_rect window; /* what was asked for */
    tkn_tile *tiles; /* NULL for objects */
    knit_list objects;
} knit_tile_grid;

static inline tkn_tile *knit_tile_at(const knit_tile_grid *grid, int64_t x, int64_t y)
{
    return grid->tiles + (y - grid->stored.y) * grid->stored.width + (x - grid->stored.x);
}

typedef struct knit_renderer {
    const tkn_rules *rules;
    uint64_t milliseconds;
    const knit_sheet_art *art; /* for each described sheet */
    knit_image *assembled;     /* for each of the rules' sheets, where it needs one */
} knit_renderer;

bool knit_renderer_open(knit_renderer *renderer, const tkn_rules *rules, const knit_sheet_art *art,
                        uint64_t milliseconds, tkn_error *error);
void knit_renderer_close(knit_renderer *renderer);

/* The cells of a layer that can reach into an area of the map's cells. */
tkn_rect knit_visible_cells(const tkn_rules *rules, const tkn_tile_layer *layer, tkn_rect area);

/* Draws a layer over `band`, whose top left is at that pixel of the world. */
void knit_render_grid(const knit_renderer *renderer, const knit_tile_grid *grid, int64_t left,
                      int64_t top, knit_image *band);

#endif
