/* The symmetries of each shape. A transform is a matrix; every permutation is derived from what
 * that does to coordinates, and none is stored. */
#ifndef KNIT_GRID_TRANSFORM_H
#define KNIT_GRID_TRANSFORM_H

#include "grid/shape.h"

/* A tkn_transform, as tables hold it. */
typedef uint8_t knit_transform;
enum {
    KNIT_SWAP = 1,
    KNIT_FLIP_Y = 2,
    KNIT_FLIP_X = 4,
    KNIT_FLIPS = KNIT_FLIP_X | KNIT_FLIP_Y,
    KNIT_FLIP_Z = 8,
    KNIT_ROLL = 16,
    KNIT_ROLL_BACK = 32,
    KNIT_SIXTH_TURN = 1,
    KNIT_THIRD_TURN = 8
};

/* Where each direction goes. A direction that the shape lacks stays. */
typedef struct knit_permutation {
    uint8_t to[TKN_DIRECTION_COUNT];
    bool changes_pose;
} knit_permutation;

knit_permutation knit_permute(tkn_shape shape, knit_places places, tkn_transform transform);

/* A bit for each direction, with the shape's pose bit if it has one. */
int knit_move_directions(tkn_shape shape, knit_places places, tkn_transform transform, int bits);

/* The quarters of a square: TL, TR, BL, BR. */
int knit_move_quarter(tkn_transform transform, int quarter);
int knit_move_quarters(tkn_transform transform, int bits);

#endif
