/* Terrain that fills only part of its cell. docs/slopes.md lists the shapes. */
#ifndef TILEKNIT_SLOPE_H
#define TILEKNIT_SLOPE_H

#include "tileknit/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Each is named after the sides that it lies against. A two-cell ramp is a thin and a thick one. */
typedef int32_t tkn_slope;
enum {
    TKN_SLOPE_NONE = 0, /* the whole cell */
    TKN_SLOPE_FLOOR_RIGHT = 1,
    TKN_SLOPE_FLOOR_LEFT = 2,
    TKN_SLOPE_FLOOR_RIGHT_THIN = 3,
    TKN_SLOPE_FLOOR_RIGHT_THICK = 4,
    TKN_SLOPE_FLOOR_LEFT_THICK = 5,
    TKN_SLOPE_FLOOR_LEFT_THIN = 6,
    TKN_SLOPE_FLOOR_HALF = 7,
    TKN_SLOPE_CEILING_RIGHT = 8,
    TKN_SLOPE_CEILING_LEFT = 9,
    TKN_SLOPE_CEILING_RIGHT_THIN = 10,
    TKN_SLOPE_CEILING_RIGHT_THICK = 11,
    TKN_SLOPE_CEILING_LEFT_THICK = 12,
    TKN_SLOPE_CEILING_LEFT_THIN = 13,
    TKN_SLOPE_CEILING_HALF = 14,
    TKN_SLOPE_COUNT
};

/* "none", "floor-right" and so on; NULL for any other number. */
const char *tkn_slope_name(tkn_slope slope);

/* The solid part of a cell that runs from 0,0 at its top left to 1,1: a convex polygon, clockwise
 * on the screen. Gives how many corners it has, 3 or 4; 0 if there is no such slope. */
size_t tkn_slope_polygon(tkn_slope slope, tkn_position corners[4]);

#ifdef __cplusplus
}
#endif

#endif
