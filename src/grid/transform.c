#include "grid/transform.h"

const char *tkn_transform_name(tkn_tile tile)
{
    static const char *const names[KNIT_TRANSFORM_COUNT] = {
        [0] = "as drawn",
        [KNIT_SWAP | KNIT_FLIP_X] = "turned 90 degrees clockwise",
        [KNIT_FLIP_X | KNIT_FLIP_Y] = "turned 180 degrees",
        [KNIT_SWAP | KNIT_FLIP_Y] = "turned 90 degrees anticlockwise",
        [KNIT_FLIP_X] = "mirrored left to right",
        [KNIT_FLIP_Y] = "mirrored top to bottom",
        [KNIT_SWAP] = "mirrored about the falling diagonal",
        [KNIT_SWAP | KNIT_FLIP_X | KNIT_FLIP_Y] = "mirrored about the rising diagonal",
    };
    return names[knit_transform_of(tile)];
}

knit_site knit_move_site(knit_transform transform, knit_site site)
{
    if (transform & KNIT_SWAP) {
        site = (knit_site){site.dy, site.dx};
    }
    return (knit_site){(int8_t)(transform & KNIT_FLIP_X ? -site.dx : site.dx),
                       (int8_t)(transform & KNIT_FLIP_Y ? -site.dy : site.dy)};
}

int knit_move_direction(knit_transform transform, int direction)
{
    knit_site moved = knit_move_site(transform, knit_square_neighbours.sites[direction]);
    int place = (moved.dy + 1) * 3 + moved.dx + 1;
    return place - (place > 4);
}

int knit_move_quarter(knit_transform transform, int quarter)
{
    knit_site corner = {(int8_t)(quarter & 1 ? 1 : -1), (int8_t)(quarter & 2 ? 1 : -1)};
    knit_site moved = knit_move_site(transform, corner);
    return (moved.dx > 0) + 2 * (moved.dy > 0);
}

int knit_move_directions(knit_transform transform, int bits)
{
    int moved = 0;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        moved |= (bits >> direction & 1) << knit_move_direction(transform, direction);
    }
    return moved;
}

int knit_move_quarters(knit_transform transform, int bits)
{
    int moved = 0;
    for (int quarter = 0; quarter < 4; quarter++) {
        moved |= (bits >> quarter & 1) << knit_move_quarter(transform, quarter);
    }
    return moved;
}

knit_transform knit_then(knit_transform first, knit_transform second)
{
    /* A point on no axis of symmetry tells all eight apart. */
    knit_site moved = knit_move_site(second, knit_move_site(first, (knit_site){1, 2}));
    return (knit_transform)((moved.dx % 2 == 0 ? KNIT_SWAP : 0) | (moved.dx < 0 ? KNIT_FLIP_X : 0) |
                            (moved.dy < 0 ? KNIT_FLIP_Y : 0));
}

knit_transform knit_inverse(knit_transform transform)
{
    return knit_then(transform, knit_then(transform, transform));
}

size_t knit_allowed_transforms(tkn_symmetry symmetry, knit_transform list[KNIT_TRANSFORM_COUNT])
{
    size_t count = 0;
    list[count++] = 0;
    for (int turn = 1;
         turn < 4 && (symmetry == TKN_SYMMETRY_ROTATE || symmetry == TKN_SYMMETRY_MIRROR);
         turn++, count++) {
        list[count] = knit_then(list[count - 1], KNIT_SWAP | KNIT_FLIP_X);
    }
    bool flips_x = symmetry == TKN_SYMMETRY_MIRROR || symmetry == TKN_SYMMETRY_FLIP_X ||
                   symmetry == TKN_SYMMETRY_FLIP_XY;
    bool flips_y = symmetry == TKN_SYMMETRY_FLIP_Y || symmetry == TKN_SYMMETRY_FLIP_XY;
    for (size_t i = 0, before = count; flips_x && i < before; i++) {
        list[count++] = knit_then(list[i], KNIT_FLIP_X);
    }
    for (size_t i = 0, before = count; flips_y && i < before; i++) {
        list[count++] = knit_then(list[i], KNIT_FLIP_Y);
    }
    return count;
}
