/* Plane geometry on positions, whose z is ignored. */
#ifndef KNIT_GRID_MESH_GEOMETRY_H
#define KNIT_GRID_MESH_GEOMETRY_H

#include "tileknit/base.h"

#include <float.h>

#define KNIT_HALF_ROOT_3 0.8660254037844386

/* Twice the area of a triangle: positive if it runs clockwise, with y downwards. */
static inline double knit_turn(tkn_position a, tkn_position b, tkn_position c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static inline double knit_magnitude(double value)
{
    return value < 0 ? -value : value;
}

static inline double knit_distance_squared(tkn_position a, tkn_position b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

typedef struct knit_box {
    double left, top, right, bottom;
} knit_box;

#define KNIT_EMPTY_BOX ((knit_box){DBL_MAX, DBL_MAX, -DBL_MAX, -DBL_MAX})

static inline knit_box knit_box_with(knit_box box, tkn_position point)
{
    box.left = point.x < box.left ? point.x : box.left;
    box.top = point.y < box.top ? point.y : box.top;
    box.right = point.x > box.right ? point.x : box.right;
    box.bottom = point.y > box.bottom ? point.y : box.bottom;
    return box;
}

static inline bool knit_boxes_touch(knit_box a, knit_box b)
{
    return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

#endif
