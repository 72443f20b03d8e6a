/* A tile's shapes where its art is drawn. */
#ifndef KNIT_COLLISION_PLACING_H
#define KNIT_COLLISION_PLACING_H

#include "tileknit/collision.h"

typedef struct knit_tile_pose {
    tkn_transform transform;
    /* With no corners, the art is turned as a whole, and its middle is the first of each. */
    size_t corner_count;
    tkn_xy in_art[8], placed[8];
} knit_tile_pose;

/* The rules must have the tile. Without `warped` it lies as a sprite does. `bottom_left` is where
 * its polygon's box starts, and `pose` which way that points. */
void knit_pose_tile(const tkn_rules *rules, tkn_tile tile, tkn_sites sites, bool warped,
                    int32_t pose, tkn_xy bottom_left, knit_tile_pose *result);
/* The same for a tile of a layer, or the sprite of a cell, moved by some pixels. */
void knit_pose_in_layer(const tkn_rules *rules, tkn_tile tile, uint32_t tile_layer, tkn_point at,
                        bool sprite, tkn_xy moved, knit_tile_pose *result);
void knit_place_polygon(const knit_tile_pose *pose, const tkn_polygon *polygon, tkn_xy *points);

#endif
