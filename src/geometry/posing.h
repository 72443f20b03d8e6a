/* Where a point of a tile's art goes when the tile is turned and placed. */
#ifndef KNIT_GEOMETRY_POSING_H
#define KNIT_GEOMETRY_POSING_H

#include "tileknit/tile_data.h"

/* Turns and flips a point about one middle, as a square's art is, and moves that to another. */
tkn_xy knit_turn_point(tkn_xy point, tkn_xy middle, tkn_transform transform, tkn_xy to);

/* The corners of a regular grid's polygon in that pose, with the bottom left of their box at a
 * point. Returns how many there are. */
size_t knit_corners_at(const tkn_grid *grid, tkn_sites sites, int32_t pose, tkn_xy bottom_left,
                       tkn_xy corners[8]);

/* Carries a point from one such polygon to another, as each corner goes to its own. */
tkn_xy knit_warp_point(tkn_xy point, const tkn_xy *from, const tkn_xy *to, size_t count);

tkn_xy knit_middle_of(const tkn_xy *corners, size_t count);

#endif
