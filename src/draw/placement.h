/* How a tile's art lies on its polygon, on any flat grid. */
#ifndef KNIT_DRAW_PLACEMENT_H
#define KNIT_DRAW_PLACEMENT_H

#include "grid/grid.h"
#include "tileknit/rules.h"

/* Where a tile goes. */
typedef struct knit_placement {
    tkn_shape shape;
    int32_t pose;
    size_t count;
    tkn_position corners[TKN_MAX_CORNERS];
} knit_placement;

knit_placement knit_placement_of(const tkn_grid *grid, tkn_sites sites, tkn_point at);
void knit_move_placement(knit_placement *placement, double scale, double dx, double dy);
knit_frame knit_placement_box(const knit_placement *placement);

/* Where a tile's art has its corners. On a lattice the polygon shares its bottom left with the
 * tile, less the sheet's offset. A mesh's polygons have no one size, so there it is centred. */
void knit_art_outline(bool on_mesh, const tkn_sheet_info *sheet, const knit_placement *placement,
                      int32_t pose, tkn_position *outline);

/* The point that a rigid transform about the polygon's middle brings to one of its corners, from
 * that middle. */
tkn_position knit_turned_back(const knit_placement *placement, tkn_transform transform,
                              size_t corner);

/* Whether flipping and turning the tile's whole image, as Tiled does, lands it on its polygon. */
bool knit_turns_rigidly(const tkn_sheet_info *sheet, tkn_transform transform,
                        const knit_placement *placement);

#endif
