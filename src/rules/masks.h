/* What each family's masks mean on each shape. A mask here has a bit for each direction, except
 * that the corners of a square or a diamond are its four quarters. A "number" is the same mask as
 * its user writes it, under a set's tkn_bit_values. */
#ifndef KNIT_RULES_MASKS_H
#define KNIT_RULES_MASKS_H

#include "base/bits.h"
#include "grid/transform.h"
#include "tileknit/layouts.h"

enum {
    KNIT_MASK_COUNT = 256,
    KNIT_TOP = 1 << TKN_TOP,
    KNIT_LEFT = 1 << TKN_LEFT,
    KNIT_RIGHT = 1 << TKN_RIGHT,
    KNIT_BOTTOM = 1 << TKN_BOTTOM,
    KNIT_SIDES = KNIT_TOP | KNIT_LEFT | KNIT_RIGHT | KNIT_BOTTOM,
    KNIT_ALL_CORNERS = 15
};

typedef struct knit_scheme {
    tkn_family family;
    tkn_shape shape;
} knit_scheme;

static inline knit_scheme knit_on_squares(tkn_family family)
{
    return (knit_scheme){family, TKN_SHAPE_SQUARE};
}

static inline bool knit_has_masks(tkn_family family)
{
    return family >= TKN_FAMILY_FILL && family <= TKN_FAMILY_FULL;
}

static inline bool knit_is_wang(tkn_family family)
{
    return family >= TKN_FAMILY_WANG_CORNER && family <= TKN_FAMILY_WANG_MIXED;
}

static inline knit_places knit_places_of(tkn_family family)
{
    return family == TKN_FAMILY_CORNER || family == TKN_FAMILY_WANG_CORNER ? KNIT_CORNERS
                                                                           : KNIT_NEIGHBOURS;
}

static inline int knit_pose_bit(knit_scheme scheme)
{
    return knit_shapes[scheme.shape].pose_bit;
}

/* A bit for each direction that a tile reads in one pose, or in either. */
int knit_pose_directions(knit_scheme scheme, bool pose);
int knit_scheme_directions(knit_scheme scheme);
/* A direction's bit in a mask, or 0 if it has none. */
int knit_mask_bit(knit_scheme scheme, int direction);
int knit_directions_of_mask(knit_scheme scheme, int mask);
const char *knit_direction_name(knit_scheme scheme, int direction);

int knit_move_mask(knit_scheme scheme, tkn_transform transform, int mask);

/* Clears the bits that the family does not draw. A mask is valid if this leaves it alone. */
int knit_reduce_mask(knit_scheme scheme, int mask);
/* The mask in the same pose with every bit changed. */
int knit_opposite_mask(knit_scheme scheme, int mask);

/* The TKN_QUARTER_* state of quarter 0 to 3 of a neighbour mask. */
int knit_quarter_state(int mask, int quarter);

/* How badly one mask stands in for another of its pose; docs/schemes.md states the measure. */
int knit_mask_distance(knit_scheme scheme, int wanted, int offered);

/* mask_words.c */
bool knit_check_bits(knit_scheme scheme, const tkn_bit_values *bits, tkn_error *error);
int32_t knit_number_of_mask(knit_scheme scheme, const tkn_bit_values *bits, int mask);
bool knit_mask_of_number(knit_scheme scheme, const tkn_bit_values *bits, int32_t number, int *mask,
                         tkn_error *error);

/* Takes a triangle's "down:" or the like from the front of some text; -1 if there is none. */
int knit_read_pose(tkn_shape shape, const char **text);
/* Reads directions such as "T L R" as a mask. */
bool knit_parse_mask(const char *text, knit_scheme scheme, int *mask, tkn_error *error);
void knit_describe_directions(knit_scheme scheme, int directions, char *text, size_t size);
void knit_describe_mask(knit_scheme scheme, int mask, char *text, size_t size);

#endif
