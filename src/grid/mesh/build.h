/* The steps from a caller's arrays to a mesh. */
#ifndef KNIT_GRID_MESH_BUILD_H
#define KNIT_GRID_MESH_BUILD_H

#include "base/error.h"
#include "grid/mesh/geometry.h"
#include "grid/mesh/mesh.h"

/* knit_polygons, while it is being filled. */
typedef struct knit_rings {
    int32_t count;
    tkn_position *positions;
    int32_t *starts, *corners, *neighbours;
} knit_rings;

static inline int32_t knit_ring_size(const knit_rings *rings, int32_t polygon)
{
    return rings->starts[polygon + 1] - rings->starts[polygon];
}

/* Whether a ring goes all the way round, and so is a polygon. */
static inline bool knit_ring_is_closed(const knit_rings *rings, int32_t polygon)
{
    return knit_ring_size(rings, polygon) > 0 &&
           rings->corners[rings->starts[polygon + 1] - 1] != KNIT_OFF_MESH;
}

/* Only for a closed ring. `points` are the positions of its corners. */
static inline knit_box knit_ring_box(const knit_rings *rings, int32_t polygon,
                                     const tkn_position *points)
{
    knit_box box = KNIT_EMPTY_BOX;
    for (int32_t i = rings->starts[polygon]; i < rings->starts[polygon + 1]; i++) {
        box = knit_box_with(box, points[rings->corners[i]]);
    }
    return box;
}

typedef struct knit_mesh_builder {
    tkn_mesh_arrays arrays;
    knit_arena *arena; /* holds the rings */
    tkn_error *error;
    int32_t failed_face;
    knit_rings cells, vertices;
} knit_mesh_builder;

/* What messages call a face or a vertex. */
static inline long long knit_mesh_number(const knit_mesh_builder *builder, int32_t index)
{
    return (long long)builder->arrays.first_number + index;
}

/* Fills the error with "face N" and the rest of a sentence, and is false. */
#define KNIT_BAD_FACE(builder, face, format, ...)                                           \
    ((builder)->failed_face = (face),                                                       \
     KNIT_BAD_INPUT((builder)->error, "face %lld " format, knit_mesh_number(builder, face), \
                    __VA_ARGS__))

/* Checks each face alone, and fills in the positions and the cells' clockwise corners. */
bool knit_mesh_read_faces(knit_mesh_builder *builder);
/* Checks how the faces meet, and fills in the rest of the rings. */
bool knit_mesh_link(knit_mesh_builder *builder);
/* Turns each ring to start where art stands upright. */
void knit_stand_upright(knit_rings *rings, const tkn_position *points);
/* NULL when memory runs out. */
const struct knit_polygon_index *knit_index_polygons(knit_arena *arena, const knit_rings *rings,
                                                     const tkn_position *points, knit_box bounds);

/* tkn_mesh_new, which also gives the index of the face that it refuses, or else KNIT_OFF_MESH. */
tkn_mesh *knit_mesh_build(const tkn_mesh_arrays *arrays, int32_t *failed_face, tkn_error *error);

#endif
