/* The cube example's modules. A corner module spans the centres of eight voxels, so it holds a
 * quarter of each face that lies between a solid one and an empty one. */
#ifndef ART_CUBE_FACES_H
#define ART_CUBE_FACES_H

#include "model.h"

/* Bits of a corner's number. The corner itself is that bit of a mask. */
enum { EASTWARD = 1, SOUTHWARD = 2, UPWARD = 4 };

typedef struct quarter_face {
    int mask;
    int corner; /* the solid voxel */
    int axis;   /* the bit in which the empty one differs */
} quarter_face;

/* From the module's centre: u and v along the face, and `out` away from the solid. On a wall, v
 * is the vertical one. */
vertex on_face(quarter_face face, double u, double v, double out);
/* Corners in the order (0, 0), (1, 0), (1, 1), (0, 1) of u and v. */
void add_face_quad(model *target, quarter_face face, const vertex corners[4], color ink);
/* A wall whose voxel has open air above it, where this module can see that. */
bool is_brink(quarter_face face);

typedef void face_builder(model *target, quarter_face face);

/* Adds the 68 modules with faces that upright turns need, named with their masks. */
void add_corner_modules(model_kit *kit, const char *name, face_builder *build);

/* cube_cliffs.c, cube_castle.c and cube_props.c */
void add_cliffs(model_kit *kit);
void add_castle(model_kit *kit);
void add_props(model_kit *kit);

#endif
