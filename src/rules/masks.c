#include "rules/masks.h"

#include "base/error.h"

static const int diagonals[4] = {TKN_TOP_LEFT, TKN_TOP_RIGHT, TKN_BOTTOM_LEFT, TKN_BOTTOM_RIGHT};

const char *tkn_family_name(tkn_family family)
{
    static const char *const names[] = {"fill",      "corner",     "edge",     "horizontal",
                                        "blob",      "full",       "rules",    "wang-corner",
                                        "wang-edge", "wang-mixed", "compound", "patterns"};
    return family > 0 && (size_t)family <= KNIT_COUNT(names) ? names[family - 1] : NULL;
}

int knit_pose_directions(knit_scheme scheme, bool pose)
{
    const knit_shape *shape = &knit_shapes[scheme.shape];
    switch (scheme.family) {
    case TKN_FAMILY_CORNER:
    case TKN_FAMILY_WANG_CORNER:
        return shape->corners[pose];
    case TKN_FAMILY_EDGE:
    case TKN_FAMILY_WANG_EDGE:
        return shape->sides[pose];
    case TKN_FAMILY_HORIZONTAL:
        return pose ? 0 : KNIT_LEFT | KNIT_RIGHT;
    case TKN_FAMILY_BLOB:
    case TKN_FAMILY_FULL:
    case TKN_FAMILY_RULES:
    case TKN_FAMILY_WANG_MIXED:
        return shape->sides[pose] | (knit_has_four_sides(scheme.shape) ? shape->corners[pose] : 0);
    default:
        return 0;
    }
}

int knit_scheme_directions(knit_scheme scheme)
{
    return knit_pose_directions(scheme, false) | knit_pose_directions(scheme, true);
}

static bool has_quarters(knit_scheme scheme)
{
    return knit_places_of(scheme.family) == KNIT_CORNERS && knit_has_four_sides(scheme.shape);
}

int knit_mask_bit(knit_scheme scheme, int direction)
{
    int directions = knit_scheme_directions(scheme);
    int bit = directions & 1 << direction;
    return bit && has_quarters(scheme) ? 1 << knit_bit_count((uint64_t)(directions & (bit - 1)))
                                       : bit;
}

int knit_directions_of_mask(knit_scheme scheme, int mask)
{
    int directions = 0;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        directions |= ((mask & knit_mask_bit(scheme, direction)) != 0) << direction;
    }
    return directions;
}

int knit_move_mask(knit_scheme scheme, tkn_transform transform, int mask)
{
    int moved =
        knit_move_directions(scheme.shape, knit_places_of(scheme.family), transform,
                             has_quarters(scheme) ? knit_directions_of_mask(scheme, mask) : mask);
    int quarters = 0;
    for (int quarter = 0; quarter < 4; quarter++) {
        quarters |= (moved >> diagonals[quarter] & 1) << quarter;
    }
    return has_quarters(scheme) ? quarters : moved;
}

int knit_quarter_state(int mask, int quarter)
{
    bool horizontal = mask & (quarter & 1 ? KNIT_RIGHT : KNIT_LEFT);
    bool vertical = mask & (quarter & 2 ? KNIT_BOTTOM : KNIT_TOP);
    if (horizontal && vertical && (mask >> diagonals[quarter] & 1)) {
        return TKN_QUARTER_FULL;
    }
    return horizontal + 2 * vertical;
}

int knit_reduce_mask(knit_scheme scheme, int mask)
{
    int pose = mask & knit_pose_bit(scheme);
    int kept = has_quarters(scheme) ? KNIT_ALL_CORNERS : knit_pose_directions(scheme, pose) | pose;
    for (int quarter = 0; scheme.family == TKN_FAMILY_BLOB && quarter < 4; quarter++) {
        if (knit_quarter_state(mask, quarter) != TKN_QUARTER_FULL) {
            kept &= ~(1 << diagonals[quarter]);
        }
    }
    return mask & kept;
}

int knit_opposite_mask(knit_scheme scheme, int mask)
{
    return knit_reduce_mask(scheme, ~mask ^ knit_pose_bit(scheme));
}

static int bit_count(int mask)
{
    return knit_bit_count((uint64_t)mask);
}

int knit_mask_distance(knit_scheme scheme, int wanted, int offered)
{
    int differing = wanted ^ offered;
    int sides = 0;
    int visible = 0;
    if (scheme.family != TKN_FAMILY_CORNER && knit_has_four_sides(scheme.shape)) {
        knit_scheme blob = knit_on_squares(TKN_FAMILY_BLOB);
        sides = bit_count(differing & KNIT_SIDES);
        visible = bit_count(knit_reduce_mask(blob, wanted) ^ knit_reduce_mask(blob, offered));
    }
    /* Each count is below 16, so an earlier one outweighs all the later ones. */
    return sides << 12 | visible << 8 | bit_count(differing) << 4 | bit_count(wanted & ~offered);
}
