/* Tiles on any flat grid but the square one. */
#ifndef KNIT_ART_SHAPED_TILES_H
#define KNIT_ART_SHAPED_TILES_H

#include "art/render.h"
#include "art/warp.h"

/* Where a tile goes. */
typedef struct knit_placement {
    tkn_shape shape;
    int32_t pose;
    size_t count;
    tkn_position corners[TKN_MAX_CORNERS];
} knit_placement;

knit_placement knit_placement_of(const tkn_grid *grid, tkn_sites sites, tkn_point at);
void knit_move_placement(knit_placement *placement, double scale, double dx, double dy);

/* Fills in all of a warp but its `tile` and `overhang`. */
void knit_plan_warp(const tkn_rules *rules, const tkn_sheet_info *sheet, tkn_transform transform,
                    const knit_placement *placement, knit_warp *warp);

/* Whether flipping and turning the tile's whole image, as Tiled does, lands it on its polygon. */
bool knit_turns_rigidly(const tkn_sheet_info *sheet, tkn_transform transform,
                        const knit_placement *placement);

/* Draws the tile itself, not a frame of its animation. */
void knit_draw_shaped(const knit_renderer *renderer, tkn_tile tile, const knit_placement *placement,
                      knit_image *target);

void knit_render_shaped_grid(const knit_renderer *renderer, const knit_tile_grid *grid,
                             int64_t left, int64_t top, knit_image *band);

#endif
