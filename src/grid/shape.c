#include "grid/shape.h"

enum {
    TL = 1 << TKN_TOP_LEFT,
    T = 1 << TKN_TOP,
    TR = 1 << TKN_TOP_RIGHT,
    L = 1 << TKN_LEFT,
    R = 1 << TKN_RIGHT,
    BL = 1 << TKN_BOTTOM_LEFT,
    B = 1 << TKN_BOTTOM,
    BR = 1 << TKN_BOTTOM_RIGHT,
    DIAGONALS = TL | TR | BL | BR
};

#define HALF_ROOT_THREE 0.8660254037844386

/* Hexes and triangles are each other's duals, so they share their units. */
// clang-format off
#define POINTY_CORNERS {{-1, -1, 0}, {0, -2, 0}, {1, -1, 0}, {0}, {0}, {-1, 1, 0}, {0, 2, 0}, {1, 1, 0}}
#define FLAT_CORNERS {{-1, -1, 0}, {0}, {1, -1, 0}, {-2, 0, 0}, {2, 0, 0}, {-1, 1, 0}, {0}, {1, 1, 0}}

const knit_shape knit_shapes[KNIT_SHAPE_COUNT] = {
    [TKN_SHAPE_SQUARE] = {
        .name = "square", .unit_x = 1, .unit_y = 1, .turns = 4,
        .places = {{{-1, -1, 0}, {0}, {1, -1, 0}, {0}, {0}, {-1, 1, 0}, {0}, {1, 1, 0}},
                   {{-2, -2, 0}, {0, -2, 0}, {2, -2, 0}, {-2, 0, 0},
                    {2, 0, 0}, {-2, 2, 0}, {0, 2, 0}, {2, 2, 0}}},
        .corners = {DIAGONALS}, .sides = {T | L | R | B}},
    /* A square turned an eighth clockwise, as in Tiled: its top side faces the upper right. */
    [TKN_SHAPE_DIAMOND] = {
        .name = "diamond", .unit_x = 1, .unit_y = 1, .turns = 4,
        .places = {{{0, -1, 0}, {0}, {1, 0, 0}, {0}, {0}, {-1, 0, 0}, {0}, {0, 1, 0}},
                   {{0, -2, 0}, {1, -1, 0}, {2, 0, 0}, {-1, -1, 0},
                    {1, 1, 0}, {-2, 0, 0}, {-1, 1, 0}, {0, 2, 0}}},
        .corners = {DIAGONALS}, .sides = {T | L | R | B}},
    [TKN_SHAPE_HEX] = {
        .name = "hex", .unit_x = HALF_ROOT_THREE, .unit_y = 0.5, .turns = 6,
        .places = {POINTY_CORNERS,
                   {{-1, -3, 0}, {0}, {1, -3, 0}, {-2, 0, 0}, {2, 0, 0}, {-1, 3, 0}, {0}, {1, 3, 0}}},
        .corners = {DIAGONALS | T | B}, .sides = {DIAGONALS | L | R}},
    [TKN_SHAPE_HEX_FLAT] = {
        .name = "hex-flat", .unit_x = 0.5, .unit_y = HALF_ROOT_THREE, .turns = 6,
        .places = {FLAT_CORNERS,
                   {{-3, -1, 0}, {0, -2, 0}, {3, -1, 0}, {0}, {0}, {-3, 1, 0}, {0, 2, 0}, {3, 1, 0}}},
        .corners = {DIAGONALS | L | R}, .sides = {DIAGONALS | T | B}},
    [TKN_SHAPE_TRIANGLE] = {
        .name = "triangle", .unit_x = HALF_ROOT_THREE, .unit_y = 0.5, .turns = 6,
        .places = {POINTY_CORNERS, POINTY_CORNERS},
        .corners = {T | BL | BR, TL | TR | B}, .sides = {TL | TR | B, T | BL | BR},
        .pose_bit = R, .pose_names = {"up", "down"}},
    [TKN_SHAPE_TRIANGLE_SIDEWAYS] = {
        .name = "triangle-sideways", .unit_x = 0.5, .unit_y = HALF_ROOT_THREE, .turns = 6,
        .places = {FLAT_CORNERS, FLAT_CORNERS},
        .corners = {TR | L | BR, TL | R | BL}, .sides = {TL | R | BL, TR | L | BR},
        .pose_bit = B, .pose_names = {"left", "right"}},
    /* Up and down take two of the diagonals, so that opposite directions still add up to 7. */
    [TKN_SHAPE_CUBE] = {
        .name = "cube", .unit_x = 1, .unit_y = 1, .turns = 4,
        .places = {{{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1},
                    {-1, -1, 1}, {1, -1, 1}, {-1, 1, 1}, {1, 1, 1}},
                   {{0, 0, 2}, {0, -2, 0}, {0}, {-2, 0, 0}, {2, 0, 0}, {0}, {0, 2, 0}, {0, 0, -2}}},
        .corners = {0xFF}, .sides = {TL | T | L | R | B | BR}},
};
// clang-format on

const char *tkn_shape_name(tkn_shape shape)
{
    return knit_is_shape(shape) ? knit_shapes[shape].name : NULL;
}

static int side_between(const knit_shape *shape, int first, int second)
{
    const knit_offset *corners = shape->places[KNIT_CORNERS];
    const knit_offset *across = shape->places[KNIT_NEIGHBOURS];
    int side = 0;
    while (across[side].x != corners[first].x + corners[second].x ||
           across[side].y != corners[first].y + corners[second].y) {
        side++;
    }
    return side;
}

size_t knit_ring(tkn_shape shape, knit_places places, int pose, int directions[8])
{
    static const int clockwise[] = {TKN_TOP_LEFT,     TKN_TOP,    TKN_TOP_RIGHT,   TKN_RIGHT,
                                    TKN_BOTTOM_RIGHT, TKN_BOTTOM, TKN_BOTTOM_LEFT, TKN_LEFT};
    const knit_shape *outline = &knit_shapes[shape];
    bool solid = shape == TKN_SHAPE_CUBE;
    int wanted = solid && places == KNIT_NEIGHBOURS ? outline->sides[0] : outline->corners[pose];
    size_t count = 0;
    for (int i = 0; i < TKN_DIRECTION_COUNT; i++) {
        int direction = solid ? i : clockwise[i];
        if (wanted >> direction & 1) {
            directions[count++] = direction;
        }
    }
    int first = count > 0 ? directions[0] : 0;
    for (size_t i = 0; !solid && places == KNIT_NEIGHBOURS && i < count; i++) {
        directions[i] =
            side_between(outline, directions[i], i + 1 < count ? directions[i + 1] : first);
    }
    return count;
}
