/* A regular grid is two lattices, of its cells and of its vertices, at whole *spots* on the screen.
 * Neighbours, duals and stencils are all found by adding a shape's offsets to a spot and asking
 * what is there, so a new grid is one formula and a pair of shapes. */
#ifndef KNIT_GRID_LATTICE_H
#define KNIT_GRID_LATTICE_H

#include "grid/shape.h"

typedef struct knit_spot {
    int64_t x, y, z;
} knit_spot;

/* Every grid repeats after two points along each axis. The four points of that pattern are its
 * *phases*, numbered by whether x is odd, plus 2 if y is. */
enum { KNIT_PHASES = 4 };

typedef struct knit_lattice {
    tkn_shape shape;
    knit_spot phases[KNIT_PHASES];
    knit_spot across, down; /* two points further along x, and along y */
} knit_lattice;

static inline int knit_phase(int64_t x, int64_t y)
{
    return (int)((x & 1) + 2 * (y & 1));
}

static inline tkn_sites knit_dual_sites(tkn_sites sites)
{
    return sites == TKN_SITES_CELLS ? TKN_SITES_VERTICES : TKN_SITES_CELLS;
}

static inline knit_spot knit_spot_beside(knit_spot spot, knit_offset offset)
{
    return (knit_spot){spot.x + offset.x, spot.y + offset.y, spot.z + offset.z};
}

/* Whether its lines are columns. Such a grid is another with x and y exchanged. */
bool knit_runs_in_columns(tkn_grid_kind kind);

knit_lattice knit_lattice_of(const tkn_grid *grid, tkn_sites sites);
knit_spot knit_spot_of(const knit_lattice *lattice, tkn_point at);
/* False if no point is there, or it lies beyond 32 bits. */
bool knit_point_at(const knit_lattice *lattice, knit_spot spot, tkn_point *at);
/* `dual` is the lattice of the spot's corners. */
int knit_pose_at(tkn_shape shape, const knit_lattice *dual, knit_spot spot);

/* Fills in a grid's defaults, and refuses sizes whose tiles would not meet on whole pixels. */
bool knit_settle_grid(tkn_grid *grid, tkn_error *error);

/* These take a settled grid. */
tkn_position knit_pixels_of(const tkn_grid *grid, knit_spot spot);
/* Within two units of a position. */
knit_spot knit_spot_near(const tkn_grid *grid, tkn_position position);

/* Whether a map of this size meets itself when it wraps along an axis (0 for x, 1 for y). */
bool knit_check_wrap(const tkn_grid *grid, int axis, int64_t length, tkn_error *error);

#endif
