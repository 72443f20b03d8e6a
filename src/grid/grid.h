/* Geometry that the public questions about grids share with the solver and the renderer. */
#ifndef KNIT_GRID_GRID_H
#define KNIT_GRID_GRID_H

#include "grid/lattice.h"
#include "grid/mesh/mesh.h"

/* On a regular grid: where a point's corners or neighbours are, in the order of its ring. */
size_t knit_spots_around(const tkn_grid *grid, tkn_sites sites, knit_places places, tkn_point at,
                         knit_spot spots[8]);

/* 0 for a vertex on the border. */
int32_t knit_closed_corner_count(const knit_polygons *polygons, int32_t index);
tkn_shape knit_shape_on_mesh(const knit_polygons *polygons, int32_t index);

/* A point on a side that two polygons share is in just one of them. */
bool knit_polygon_holds(const tkn_position *corners, size_t count, double x, double y);

typedef struct knit_frame {
    double left, top, right, bottom;
} knit_frame;

static inline knit_frame knit_frame_around(knit_frame a, knit_frame b)
{
    return (knit_frame){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                        a.right > b.right ? a.right : b.right,
                        a.bottom > b.bottom ? a.bottom : b.bottom};
}

knit_frame knit_frame_around_all(const tkn_position *points, size_t count);
/* The box around a polygon. */
knit_frame knit_frame_of(const tkn_grid *grid, tkn_sites sites, tkn_point at);

#endif
