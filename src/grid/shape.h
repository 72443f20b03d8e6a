/* The outlines that tiles have. Every corner and every neighbour is named by one of eight
 * *directions*, so masks, colours and 3x3 pictures serve all shapes alike. */
#ifndef KNIT_GRID_SHAPE_H
#define KNIT_GRID_SHAPE_H

#include "tileknit/description.h"

/* From a shape's middle, in the whole units of its grid's lattice. */
typedef struct knit_offset {
    int8_t x, y, z;
} knit_offset;

typedef enum { KNIT_CORNERS, KNIT_NEIGHBOURS } knit_places;

typedef struct knit_shape {
    const char *name;
    double unit_x, unit_y; /* the lengths of those units when the shape is regular */
    int turns;             /* that make a full circle */
    knit_offset places[2][TKN_DIRECTION_COUNT]; /* by knit_places; zero where there is none */
    /* For each pose, a bit for each direction. A square's other neighbours are diagonal. */
    uint8_t corners[2], sides[2];
    /* With two poses, a direction that neither uses stands for the second. */
    uint8_t pose_bit;
    const char *pose_names[2];
} knit_shape;

enum { KNIT_SHAPE_COUNT = TKN_SHAPE_CUBE + 1 };

extern const knit_shape knit_shapes[KNIT_SHAPE_COUNT];

static inline bool knit_is_shape(tkn_shape shape)
{
    return shape >= 0 && shape < KNIT_SHAPE_COUNT;
}

static inline bool knit_has_four_sides(tkn_shape shape)
{
    return shape == TKN_SHAPE_SQUARE || shape == TKN_SHAPE_DIAMOND;
}

static inline bool knit_is_hex(tkn_shape shape)
{
    return shape == TKN_SHAPE_HEX || shape == TKN_SHAPE_HEX_FLAT;
}

/* The directions of the corners or of the sides, in the order of the public lists. */
size_t knit_ring(tkn_shape shape, knit_places places, int pose, int directions[8]);

#endif
