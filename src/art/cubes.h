/* Plain meshes for the tiles of a grid of cubes, to try a map with and to model over. Each lies in
 * a unit cube about the origin, with x east, y south and z up. Colour 0 is empty. Turning or
 * mirroring a tile's colours turns or mirrors its mesh, and tiles that match join without a gap. */
#ifndef KNIT_ART_CUBES_H
#define KNIT_ART_CUBES_H

#include "tileknit/base.h"

/* A pipe with six arms has the most: eight quads for each. */
enum { KNIT_MAX_CUBE_TRIANGLES = 6 * 8 * 2 };

typedef struct knit_triangle {
    double corners[3][3];
    double normal[3]; /* outwards: (second - first) x (third - first), at length 1 */
    uint8_t color;
} knit_triangle;

typedef struct knit_cube_mesh {
    knit_triangle triangles[KNIT_MAX_CUBE_TRIANGLES];
    size_t count;
} knit_cube_mesh;

/* The surface between empty and solid corners; a corner's colour is colors[x + 2y + 4z]. Solid
 * corners that meet only across a diagonal are kept apart. */
void knit_corner_mesh(const uint8_t colors[8], knit_cube_mesh *mesh);

/* A hub with an open-ended arm to each face that is not empty: colors[0] is up, [1] north,
 * [3] west, [4] east, [6] south and [7] down. The hub has the lowest of its arms' colours. Without
 * arms it has colour 1, and is there only if `lone_hub`. */
void knit_pipe_mesh(const uint8_t colors[8], bool lone_hub, knit_cube_mesh *mesh);

/* One channel of an sRGB colour as linear light from 0 to 1, which is what materials take. */
double knit_linear_light(uint8_t channel);

#endif
