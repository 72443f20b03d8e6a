/* Grids: where cells and vertices lie, what touches what, and how their tiles can be turned.
 * Nothing here allocates. docs/grids.md gives each grid's coordinates. */
#ifndef TILEKNIT_GRID_H
#define TILEKNIT_GRID_H

#include "tileknit/mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t tkn_grid_kind;
enum {
    TKN_GRID_SQUARE = 0,
    TKN_GRID_ISOMETRIC = 1,         /* diamonds: x runs down to the right, y down to the left */
    TKN_GRID_STAGGERED = 2,         /* diamonds in rows, every other one moved right */
    TKN_GRID_STAGGERED_COLUMNS = 3, /* or in columns, every other one moved down */
    TKN_GRID_HEX = 4,               /* pointy tops, in rows */
    TKN_GRID_HEX_FLAT = 5,          /* flat tops, in columns */
    TKN_GRID_TRIANGLE = 6,          /* up and down by turns, in rows */
    TKN_GRID_TRIANGLE_SIDEWAYS = 7, /* left and right by turns, in columns */
    TKN_GRID_CUBE = 8,
    TKN_GRID_MESH = 9
};

/* "square", "hex-flat" and so on; NULL past the last. */
const char *tkn_grid_name(tkn_grid_kind kind);

/* Which rows or columns are moved. Triangle 0,0 points up or left if ODD, else down or right. */
typedef int32_t tkn_coordinates;
enum {
    TKN_COORDINATES_ODD = 0,
    TKN_COORDINATES_EVEN = 1,
    TKN_COORDINATES_AXIAL = 2 /* hexes only: each is moved half a cell further than the last */
};

typedef struct tkn_grid {
    tkn_grid_kind kind;
    tkn_coordinates coordinates;
    int32_t cell_width, cell_height; /* of the box around a cell, in pixels; default 16 */
    int32_t hex_side;                /* the two sides on that box; default: half of it */
    const tkn_mesh *mesh;            /* for TKN_GRID_MESH */
} tkn_grid;

/* Vertices are the cells of the dual grid, so every question below can be asked of either. */
typedef int32_t tkn_sites;
enum {
    TKN_SITES_CELLS = 0,
    TKN_SITES_VERTICES = 1,
    /* Terrain for Wang sets on a square or isometric grid: cell x, y has the 3x3 values from
     * 2x, 2y. Of the functions here, only tkn_grid_extent takes it. */
    TKN_SITES_EDGES = 2
};

/* The lists below are clockwise and have at most TKN_MAX_CORNERS items; each function returns how
 * many, which is 0 for a grid or a point that does not exist. A list starts at the top left
 * corner, or at the next one clockwise. A cube's corners are in the order x + 2y + 4z. */

/* A cell's vertices, or the cells at a vertex. This is the dual mapping both ways: the values that
 * choose a corner tile, and the corner tiles that change with a value. */
size_t tkn_grid_corners(const tkn_grid *grid, tkn_sites sites, tkn_point at, tkn_point *corners);

/* What lies across the side from each corner to the next; x is -1 past the border of a mesh.
 * For a cube: up, north, west, east, south and down. */
size_t tkn_grid_neighbors(const tkn_grid *grid, tkn_sites sites, tkn_point at,
                          tkn_point *neighbors);

/* Where those corners are. A vertex on the border of a mesh has no polygon. */
size_t tkn_grid_polygon(const tkn_grid *grid, tkn_sites sites, tkn_point at, tkn_position *corners);

/* Where a vertex, or the middle of a cell, is. */
tkn_position tkn_grid_position(const tkn_grid *grid, tkn_sites sites, tkn_point at);

/* Finds the polygon that holds a position. False off a mesh, or beyond 32-bit coordinates. */
bool tkn_grid_locate(const tkn_grid *grid, tkn_sites sites, tkn_position position, tkn_point *at);

/* The box around all the vertices of some cells, or of the cells that some vertices or edges
 * enclose. On a mesh it is all of them. */
tkn_box tkn_grid_extent(const tkn_grid *grid, tkn_sites from, tkn_sites to, tkn_box box);

/* The outline of a tile's art. */
typedef int32_t tkn_shape;
enum {
    TKN_NO_SHAPE = -1, /* a polygon of a mesh that has not three, four or six corners */
    TKN_SHAPE_SQUARE = 0,
    TKN_SHAPE_DIAMOND = 1,
    TKN_SHAPE_HEX = 2,
    TKN_SHAPE_HEX_FLAT = 3,
    TKN_SHAPE_TRIANGLE = 4,          /* pose 0 points up, and pose 1 down */
    TKN_SHAPE_TRIANGLE_SIDEWAYS = 5, /* pose 0 points left, and pose 1 right */
    TKN_SHAPE_CUBE = 6
};

/* NULL past the last. */
const char *tkn_shape_name(tkn_shape shape);

/* `pose`, which may be NULL, gets 0 for all but half the triangles of a regular grid. */
tkn_shape tkn_grid_shape(const tkn_grid *grid, tkn_sites sites, tkn_point at, int32_t *pose);

/* The ways in which a tile may be reused for masks that have no art of their own. */
typedef int32_t tkn_symmetry;
enum {
    TKN_SYMMETRY_INHERITED = 0, /* a tile's is its set's, and a set's its layout's */
    TKN_SYMMETRY_NONE = 1,
    TKN_SYMMETRY_ROTATE = 2,
    TKN_SYMMETRY_MIRROR = 3, /* all turns and all mirrors */
    TKN_SYMMETRY_FLIP_X = 4,
    TKN_SYMMETRY_FLIP_Y = 5,
    TKN_SYMMETRY_FLIP_XY = 6,
    TKN_SYMMETRY_UPRIGHT = 7,       /* cubes: turns about the vertical axis */
    TKN_SYMMETRY_UPRIGHT_MIRROR = 8 /* and the mirrors that keep up where it is */
};

/* "none", "flip-x" and so on; "" for INHERITED, and NULL past the last. */
const char *tkn_symmetry_name(tkn_symmetry symmetry);

/* A tile's top six bits as a sum, applied to its art in this order:
 *   squares, diamonds  1 swaps x and y, as shares of the art's size; 2 flips y; 4 flips x
 *   hexes, triangles   2 flips y; 4 flips x; 1 turns 60 degrees clockwise; 8 turns 120
 *   cubes              16 takes x, y, z to y, z, x, or 32 to z, x, y; 1, 2, 4 as above; 8 flips z
 */
typedef int32_t tkn_transform;
#define TKN_MAX_TRANSFORMS 48

static inline tkn_transform tkn_tile_transform(tkn_tile tile)
{
    return (tkn_transform)(tile >> 29 | (tile >> 25 & 8) | (tile >> 23 & 16) | (tile >> 21 & 32));
}

static inline tkn_tile tkn_transform_bits(tkn_transform transform)
{
    tkn_tile sum = (tkn_tile)transform;
    return sum << 29 | (sum & 8) << 25 | (sum & 16) << 23 | (sum & 32) << 21;
}

/* Lists what a symmetry allows, most natural first, and returns how many. */
size_t tkn_shape_transforms(tkn_shape shape, tkn_symmetry symmetry,
                            tkn_transform transforms[TKN_MAX_TRANSFORMS]);
tkn_transform tkn_transform_compose(tkn_shape shape, tkn_transform first, tkn_transform second);
tkn_transform tkn_transform_invert(tkn_shape shape, tkn_transform transform);

/* Row by row, for a regular shape centred on the origin. */
void tkn_transform_matrix(tkn_shape shape, tkn_transform transform, double matrix[9]);

/* For a tile that lies in `pose` once transformed: which corner of its art is at each of its
 * corners. Returns the pose that the art is drawn in. */
int32_t tkn_transform_corners(tkn_shape shape, tkn_transform transform, int32_t pose,
                              int32_t art_corners[8]);

#define TKN_TRANSFORM_NAME_SIZE 80
/* Such as "turned 90 degrees clockwise". Returns `name`. */
const char *tkn_transform_name(tkn_shape shape, tkn_transform transform,
                               char name[TKN_TRANSFORM_NAME_SIZE]);

#ifdef __cplusplus
}
#endif

#endif
