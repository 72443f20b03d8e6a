/* The eight symmetries of a square. Every permutation is derived from what a transform does to
 * a point; none is stored. A transform is a tile's top three bits, shifted down. */
#ifndef KNIT_GRID_TRANSFORM_H
#define KNIT_GRID_TRANSFORM_H

#include "grid/stencil.h"
#include "tileknit/description.h"

typedef uint8_t knit_transform;
enum { KNIT_SWAP = 1, KNIT_FLIP_Y = 2, KNIT_FLIP_X = 4, KNIT_TRANSFORM_COUNT = 8 };

static inline tkn_tile knit_transform_bits(knit_transform transform)
{
    return (tkn_tile)transform << 29;
}

static inline knit_transform knit_transform_of(tkn_tile tile)
{
    return (knit_transform)(tile >> 29);
}

/* Where a point goes, about the tile's centre. */
knit_site knit_move_site(knit_transform transform, knit_site site);
int knit_move_direction(knit_transform transform, int direction);
int knit_move_quarter(knit_transform transform, int quarter);
/* A bit for each direction, or for each quarter. */
int knit_move_directions(knit_transform transform, int bits);
int knit_move_quarters(knit_transform transform, int bits);

knit_transform knit_then(knit_transform first, knit_transform second);
knit_transform knit_inverse(knit_transform transform);

/* Lists what a symmetry allows, most natural first: as drawn, turns, then mirrors. */
size_t knit_allowed_transforms(tkn_symmetry symmetry, knit_transform list[KNIT_TRANSFORM_COUNT]);

#endif
