/* A mesh and its dual, held in one form, so that code need not know which of them it tiles. */
#ifndef KNIT_GRID_MESH_MESH_H
#define KNIT_GRID_MESH_MESH_H

#include "base/arena.h"
#include "tileknit/mesh.h"

enum { KNIT_OFF_MESH = -1 };

/* The cells with their vertices as corners, or the vertices with their cells as corners. */
typedef struct knit_polygons {
    int32_t count;
    const tkn_position *positions; /* a cell's is its centroid */
    const int32_t *starts;         /* of each one's ring in the two lists below, and of the end */
    /* Clockwise, with y downwards. A ring of three, four or six starts where art stands most
     * nearly upright on it: at the top of a triangle, and at the top left of a square or of a hex
     * with a pointy top. The ring of a vertex on the border ends with KNIT_OFF_MESH, and that of
     * an unused vertex is empty. */
    const int32_t *corners;
    /* The polygon across the side from each corner to the next, or KNIT_OFF_MESH. */
    const int32_t *neighbours;
    const struct knit_polygon_index *index;
} knit_polygons;

struct tkn_mesh {
    knit_arena arena;
    tkn_mesh_info info;
    knit_polygons of[2]; /* cells, then vertices */
};

/* The cell that holds a position, or KNIT_OFF_MESH. */
int32_t knit_mesh_cell_at(const tkn_mesh *mesh, tkn_position position);
/* The vertex whose dual polygon holds it. On the border, where there is none, the nearest corner
 * of its cell. */
int32_t knit_mesh_vertex_at(const tkn_mesh *mesh, tkn_position position);
/* The nearest corner of the cell there. A vertex need not lie inside its own polygon, so this is
 * the one that someone pointing means. */
int32_t knit_mesh_corner_near(const tkn_mesh *mesh, tkn_position position);

#endif
