/* Tiles on any flat grid but the square one. */
#ifndef KNIT_ART_SHAPED_TILES_H
#define KNIT_ART_SHAPED_TILES_H

#include "art/render.h"
#include "art/warp.h"
#include "draw/placement.h"

/* Fills in all of a warp but its `tile` and `overhang`. */
void knit_plan_warp(const tkn_rules *rules, const tkn_sheet_info *sheet, tkn_transform transform,
                    const knit_placement *placement, knit_warp *warp);

/* Draws the tile itself, not a frame of its animation. */
void knit_draw_shaped(const knit_renderer *renderer, tkn_tile tile, const knit_placement *placement,
                      knit_image *target);

void knit_render_shaped_grid(const knit_renderer *renderer, const knit_tile_grid *grid,
                             int64_t left, int64_t top, knit_image *band);

#endif
