/* A stencil says which terrain values choose a tile. */
#ifndef KNIT_GRID_STENCIL_H
#define KNIT_GRID_STENCIL_H

#include "base/rect.h"
#include "grid/lattice.h"

/* From a tile's *anchor*: the value at its own coordinates, scaled by the stencil's advance. */
typedef struct knit_site {
    int8_t dx, dy, dz;
} knit_site;

/* What a stencil is made from. */
typedef struct knit_reading {
    tkn_sites values, tiles;
    tkn_shape shape;
    knit_places places;
    uint8_t directions;
    /* With values on cells: each corner or side takes the lowest or the highest of the cells that
     * share it. DUAL where none are derived. */
    tkn_from_cells from_cells;
} knit_reading;

/* The values for one direction: one, several to derive it from, or none. */
typedef struct knit_direction_sites {
    uint8_t count;
    knit_site of[8];
} knit_direction_sites;

/* Along one axis. */
typedef struct knit_stride {
    int32_t advance;         /* values from a tile to the next but one */
    int32_t low[2], high[2]; /* the furthest sites of even and of odd tiles */
} knit_stride;

/* On a mesh, which is asked instead, all but the reading is left plain. */
typedef struct knit_stencil {
    knit_reading reading;
    knit_stride strides[3];
    knit_direction_sites sites[KNIT_PHASES][TKN_DIRECTION_COUNT];
    bool poses[KNIT_PHASES];
    bool uniform; /* every tile reads single values at the same offsets from its own */
} knit_stencil;

void knit_make_stencil(const tkn_grid *grid, knit_reading reading, knit_stencil *stencil);

static inline int64_t knit_anchor(const knit_stride *stride, int64_t tile)
{
    return knit_floor_divide(tile * stride->advance, 2);
}

/* The tiles that a box of values gives. */
tkn_box knit_stencil_extent(const knit_stencil *stencil, tkn_box values);

#endif
