/* Irregular grids: any flat mesh of polygons. Each face is a cell. A mesh never changes once made,
 * so threads may share it; ask it questions through <tileknit/grid.h>. */
#ifndef TILEKNIT_MESH_H
#define TILEKNIT_MESH_H

#include "tileknit/base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TKN_MAX_MESH_CELLS (1 << 22)
#define TKN_MAX_CORNERS 64 /* of a face, and faces at a vertex */

typedef struct tkn_mesh tkn_mesh;

/* Faces and vertices keep their indexes. A face may wind either way. */
typedef struct tkn_mesh_arrays {
    uint32_t struct_size;
    const double *points; /* x and y of each vertex, with y downwards */
    size_t vertex_count;
    const int32_t *corner_counts; /* of each face */
    size_t face_count;
    const int32_t *corners; /* the vertices of the first face, then of the second, and so on */
    int32_t first_number;   /* what messages call the first face and the first vertex */
    tkn_allocator allocator;
} tkn_mesh_arrays;

/* Copies the arrays. Returns NULL on failure; if the mesh is not manifold, the message names a
 * face where it is not. */
tkn_mesh *tkn_mesh_new(const tkn_mesh_arrays *arrays, tkn_error *error);

/* A generated mesh covers the rectangle from 0,0 to width,height with about one cell to each unit
 * of area. So does its dual. The same options give the same mesh on every platform. */
typedef struct tkn_mesh_options {
    uint32_t struct_size;
    int32_t width, height;
    uint64_t seed;
    tkn_allocator allocator;
} tkn_mesh_options;

/* Evenly spread cells, three at each vertex: paint the cells, and tile the dual with triangles. */
tkn_mesh *tkn_mesh_voronoi(const tkn_mesh_options *options, tkn_error *error);
/* Relaxed quads, as in Townscaper: paint the vertices, and tile the cells with squares. */
tkn_mesh *tkn_mesh_townscaper(const tkn_mesh_options *options, tkn_error *error);

/* NULL is allowed. */
void tkn_mesh_free(tkn_mesh *mesh);

typedef struct tkn_mesh_info {
    int32_t cell_count, vertex_count;
    int32_t first_number;
    /* A generator's rectangle, or else the box around every face. */
    double left, top, right, bottom;
} tkn_mesh_info;

const tkn_mesh_info *tkn_mesh_get_info(const tkn_mesh *mesh);

#ifdef __cplusplus
}
#endif

#endif
