/* Draws solved layers, a band of pixel rows at a time, so a picture need not fit in memory. */
#ifndef KNIT_ART_RENDER_H
#define KNIT_ART_RENDER_H

#include "art/sheet.h"

/* A sprite that no grid can hold. */
typedef struct knit_object {
    tkn_tile tile;
    int64_t x, y; /* its bottom left in the world's pixels, before the layer's offset */
    int32_t width, height;
    bool in_window;     /* otherwise it only shows at the picture's edge */
    const char *name;   /* or NULL */
    float transparency; /* its own, where layers have been merged */
    int64_t foot;       /* tkn_tile_foot */
} knit_object;

/* Some of a tile layer: a grid, or a list of objects. Rectangles are in tiles, which for quarter
 * tiles are half cells. */
typedef struct knit_tile_grid {
    const tkn_tile_layer *layer;
    const char *name;
    tkn_rect stored;  /* all that can show in the window's picture */
    tkn_rect window;  /* what was asked for */
    int32_t z, depth; /* the rows of each slice follow those of the last */
    tkn_tile *tiles;  /* NULL for objects */
    knit_list objects;
    bool of_figures;     /* they are a world's, and no rule draws them */
    double transparency; /* 1 less the opacity of each of its tiles */
} knit_tile_grid;

static inline tkn_tile *knit_tile_at(const knit_tile_grid *grid, int64_t x, int64_t y)
{
    return grid->tiles + (y - grid->stored.y) * grid->stored.width + (x - grid->stored.x);
}

typedef struct knit_renderer {
    const tkn_rules *rules;
    tkn_grid grid;     /* with the map's mesh, if it is on one */
    double mesh_scale; /* pixels to one of that mesh's units; otherwise 1 */
    uint64_t milliseconds;
    const knit_sheet_art *art; /* for each described sheet */
    knit_image *assembled;     /* for each of the rules' sheets, where it needs one */
} knit_renderer;

bool knit_renderer_open(knit_renderer *renderer, const tkn_rules *rules, const knit_sheet_art *art,
                        uint64_t milliseconds, tkn_error *error);
void knit_renderer_close(knit_renderer *renderer);

/* Where a tile's pixels are. */
typedef struct knit_tile_art {
    const tkn_sheet_info *sheet;
    const knit_image *image;
    tkn_rect area;
} knit_tile_art;

bool knit_find_art(const knit_renderer *renderer, tkn_tile tile, knit_tile_art *art);

/* The most pixels that a cell or a tile's art extends from its place. */
int64_t knit_furthest_reach(const tkn_rules *rules);

/* On the square grid: the cells of a layer that can reach into an area of the map's cells. */
tkn_rect knit_visible_cells(const tkn_rules *rules, const tkn_tile_layer *layer, tkn_rect area);

/* Draws a layer over `band`, whose top left is at that pixel of the world. */
void knit_render_grid(const knit_renderer *renderer, const knit_tile_grid *grid, int64_t left,
                      int64_t top, knit_image *band);

#endif
