/* What each family's masks mean. A mask here is in the family's own numbering; a "number" is the
 * same mask under a set's tkn_bit_values. */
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

static inline bool knit_has_masks(tkn_family family)
{
    return family >= TKN_FAMILY_FILL && family <= TKN_FAMILY_FULL;
}

static inline bool knit_is_wang(tkn_family family)
{
    return family >= TKN_FAMILY_WANG_CORNER && family <= TKN_FAMILY_WANG_MIXED;
}

/* A bit for each direction that the family reads. */
int knit_family_directions(tkn_family family);
int knit_directions_of_mask(tkn_family family, int mask);
const char *knit_direction_name(int direction);

int knit_move_mask(tkn_family family, knit_transform transform, int mask);

/* Clears the bits that the family does not draw. A mask is valid if this leaves it alone. */
int knit_reduce_mask(tkn_family family, int mask);

/* The TKN_QUARTER_* state of quarter 0 to 3 of a neighbour mask. */
int knit_quarter_state(int mask, int quarter);

bool knit_check_bits(tkn_family family, const tkn_bit_values *bits, tkn_error *error);
int32_t knit_number_of_mask(tkn_family family, const tkn_bit_values *bits, int mask);
bool knit_mask_of_number(tkn_family family, const tkn_bit_values *bits, int32_t number, int *mask,
                         tkn_error *error);

/* Reads directions such as "T L R" as a number. */
bool knit_parse_mask(const char *text, tkn_family family, const tkn_bit_values *bits,
                     int32_t *number, tkn_error *error);
void knit_describe_mask(tkn_family family, int mask, char *text, size_t size);

/* How badly one mask stands in for another; docs/schemes.md states the measure. */
int knit_mask_distance(tkn_family family, int wanted, int offered);

#endif
