#include "grid/transform.h"

#include "base/error.h"

#include <string.h>

typedef struct vector {
    double of[3];
} vector;

const char *tkn_symmetry_name(tkn_symmetry symmetry)
{
    static const char *const names[] = {"",       "none",    "rotate",  "mirror",        "flip-x",
                                        "flip-y", "flip-xy", "upright", "upright-mirror"};
    return symmetry >= 0 && (size_t)symmetry < KNIT_COUNT(names) ? names[symmetry] : NULL;
}

static bool turns_in_sixths(tkn_shape shape)
{
    return knit_is_shape(shape) && knit_shapes[shape].turns == 6;
}

/* What each bit means. All else in this file follows from it. */
static vector apply(tkn_shape shape, tkn_transform transform, vector v)
{
    bool solid = shape == TKN_SHAPE_CUBE;
    bool sixths = turns_in_sixths(shape);
    for (int rolls = solid ? transform >> 4 & 3 : 0; rolls > 0; rolls--) {
        v = (vector){{v.of[1], v.of[2], v.of[0]}};
    }
    if (!sixths && (transform & KNIT_SWAP)) {
        v = (vector){{v.of[1], v.of[0], v.of[2]}};
    }
    v = (vector){{transform & KNIT_FLIP_X ? 0 - v.of[0] : v.of[0],
                  transform & KNIT_FLIP_Y ? 0 - v.of[1] : v.of[1],
                  solid && (transform & KNIT_FLIP_Z) ? 0 - v.of[2] : v.of[2]}};
    double sine = knit_shapes[TKN_SHAPE_HEX].unit_x;
    int turns = (transform & KNIT_SIXTH_TURN) + (transform & KNIT_THIRD_TURN ? 2 : 0);
    for (; sixths && turns > 0; turns--) {
        v = (vector){{v.of[0] / 2 - v.of[1] * sine, v.of[0] * sine + v.of[1] / 2, v.of[2]}};
    }
    return v;
}

static bool coincide(vector a, vector b)
{
    double distance = 0;
    for (int axis = 0; axis < 3; axis++) {
        distance += (a.of[axis] - b.of[axis]) * (a.of[axis] - b.of[axis]);
    }
    return distance < 1e-6;
}

/* It lies on no axis or plane of any symmetry, so where it goes tells them all apart. */
static const vector probe = {{1, 3, 7}};

/* The lowest transform that takes one point to another. */
static tkn_transform find(tkn_shape shape, vector from, vector to)
{
    tkn_transform found = 0;
    while (found < TKN_MAX_TRANSFORMS && !coincide(apply(shape, found, from), to)) {
        found++;
    }
    return found % TKN_MAX_TRANSFORMS;
}

tkn_transform tkn_transform_compose(tkn_shape shape, tkn_transform first, tkn_transform second)
{
    return find(shape, probe, apply(shape, second, apply(shape, first, probe)));
}

tkn_transform tkn_transform_invert(tkn_shape shape, tkn_transform transform)
{
    return find(shape, apply(shape, transform, probe), probe);
}

void tkn_transform_matrix(tkn_shape shape, tkn_transform transform, double matrix[9])
{
    for (int column = 0; matrix && column < 3; column++) {
        vector moved = apply(shape, transform, (vector){{column == 0, column == 1, column == 2}});
        for (int row = 0; row < 3; row++) {
            matrix[row * 3 + column] = moved.of[row];
        }
    }
}

static bool is_mirror(tkn_shape shape, tkn_transform transform)
{
    double m[9];
    tkn_transform_matrix(shape, transform, m);
    return m[0] * (m[4] * m[8] - m[5] * m[7]) - m[1] * (m[3] * m[8] - m[5] * m[6]) +
               m[2] * (m[3] * m[7] - m[4] * m[6]) <
           0;
}

static size_t list_turns(tkn_shape shape, bool tilting, tkn_transform *list)
{
    tkn_transform step = turns_in_sixths(shape) ? KNIT_SIXTH_TURN : KNIT_SWAP | KNIT_FLIP_X;
    size_t count = 1;
    for (; count < (size_t)knit_shapes[shape].turns; count++) {
        list[count] = tkn_transform_compose(shape, list[count - 1], step);
    }
    for (tkn_transform t = KNIT_FLIP_Z; tilting && t < TKN_MAX_TRANSFORMS; t++) {
        if (!is_mirror(shape, t)) {
            list[count++] = t;
        }
    }
    return count;
}

/* Flips keep every pixel of a hex or a diamond, and its other turns do not. */
static void put_flips_first(tkn_transform *list, size_t count)
{
    for (size_t i = 0, flips = 0; i < count; i++) {
        tkn_transform transform = list[i];
        if (!(transform & ~KNIT_FLIPS)) {
            memmove(list + flips + 1, list + flips, (i - flips) * sizeof *list);
            list[flips++] = transform;
        }
    }
}

size_t tkn_shape_transforms(tkn_shape shape, tkn_symmetry symmetry,
                            tkn_transform transforms[TKN_MAX_TRANSFORMS])
{
    if (!knit_is_shape(shape) || !transforms) {
        return 0;
    }
    bool freely = symmetry == TKN_SYMMETRY_ROTATE || symmetry == TKN_SYMMETRY_MIRROR;
    bool upright = symmetry == TKN_SYMMETRY_UPRIGHT || symmetry == TKN_SYMMETRY_UPRIGHT_MIRROR;
    bool flips_y = symmetry == TKN_SYMMETRY_FLIP_Y || symmetry == TKN_SYMMETRY_FLIP_XY;
    bool flips_x = symmetry == TKN_SYMMETRY_MIRROR || symmetry == TKN_SYMMETRY_UPRIGHT_MIRROR ||
                   symmetry == TKN_SYMMETRY_FLIP_X || symmetry == TKN_SYMMETRY_FLIP_XY;
    transforms[0] = 0;
    size_t count =
        freely || upright ? list_turns(shape, freely && shape == TKN_SHAPE_CUBE, transforms) : 1;
    for (size_t i = 0, before = count; flips_x && i < before; i++) {
        transforms[count++] = tkn_transform_compose(shape, transforms[i], KNIT_FLIP_X);
    }
    for (size_t i = 0, before = count; flips_y && i < before; i++) {
        transforms[count++] = tkn_transform_compose(shape, transforms[i], KNIT_FLIP_Y);
    }
    if (shape != TKN_SHAPE_SQUARE && shape != TKN_SHAPE_CUBE) {
        put_flips_first(transforms, count);
    }
    return count;
}

static vector place_of(const knit_shape *shape, knit_places places, int direction)
{
    knit_offset offset = shape->places[places][direction];
    return (vector){{offset.x * shape->unit_x, offset.y * shape->unit_y, offset.z}};
}

knit_permutation knit_permute(tkn_shape shape, knit_places places, tkn_transform transform)
{
    const knit_shape *outline = &knit_shapes[shape];
    knit_permutation result = {{0, 1, 2, 3, 4, 5, 6, 7}, false};
    for (int from = 0; transform && from < TKN_DIRECTION_COUNT; from++) {
        vector moved = apply(shape, transform, place_of(outline, places, from));
        /* Starting from itself leaves a direction without a place where it is. */
        for (int i = 0; i < TKN_DIRECTION_COUNT; i++) {
            if (coincide(moved, place_of(outline, places, result.to[from]))) {
                break;
            }
            result.to[from] = (uint8_t)((result.to[from] + 1) % TKN_DIRECTION_COUNT);
        }
    }
    const uint8_t *poses = places == KNIT_CORNERS ? outline->corners : outline->sides;
    for (int from = 0; from < TKN_DIRECTION_COUNT; from++) {
        result.changes_pose |= poses[0] >> from & poses[1] >> result.to[from] & 1;
    }
    return result;
}

int knit_move_directions(tkn_shape shape, knit_places places, tkn_transform transform, int bits)
{
    knit_permutation permutation = knit_permute(shape, places, transform);
    int moved = 0;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        moved |= (bits >> direction & 1) << permutation.to[direction];
    }
    return permutation.changes_pose ? moved ^ knit_shapes[shape].pose_bit : moved;
}

int knit_move_quarter(tkn_transform transform, int quarter)
{
    vector moved = apply(TKN_SHAPE_SQUARE, transform,
                         (vector){{quarter & 1 ? 1 : -1, quarter & 2 ? 1 : -1, 0}});
    return (moved.of[0] > 0) + 2 * (moved.of[1] > 0);
}

int knit_move_quarters(tkn_transform transform, int bits)
{
    int moved = 0;
    for (int quarter = 0; quarter < 4; quarter++) {
        moved |= (bits >> quarter & 1) << knit_move_quarter(transform, quarter);
    }
    return moved;
}

int32_t tkn_transform_corners(tkn_shape shape, tkn_transform transform, int32_t pose,
                              int32_t art_corners[8])
{
    if (!knit_is_shape(shape) || !art_corners) {
        return 0;
    }
    knit_permutation permutation = knit_permute(shape, KNIT_CORNERS, transform);
    pose = pose && knit_shapes[shape].pose_bit;
    int32_t drawn_pose = pose != permutation.changes_pose;
    int drawn[8];
    int shown[8];
    size_t count = knit_ring(shape, KNIT_CORNERS, drawn_pose, drawn);
    knit_ring(shape, KNIT_CORNERS, pose, shown);
    for (size_t i = 0; i < count * count; i++) {
        if (permutation.to[drawn[i % count]] == shown[i / count]) {
            art_corners[i / count] = (int32_t)(i % count);
        }
    }
    return drawn_pose;
}

static void name_tilt(tkn_transform transform, char *name)
{
    static const char *const ways[3][2] = {{"west", "east"}, {"north", "south"}, {"down", "up"}};
    double matrix[9];
    tkn_transform_matrix(TKN_SHAPE_CUBE, transform, matrix);
    knit_append(name, TKN_TRANSFORM_NAME_SIZE, "%s",
                is_mirror(TKN_SHAPE_CUBE, transform) ? "mirrored" : "turned");
    for (int i = 0; i < 9; i++) {
        double entry = matrix[i % 3 * 3 + i / 3];
        if (entry != 0) {
            knit_append(name, TKN_TRANSFORM_NAME_SIZE, "%s %s to %s", i < 3 ? "" : ",",
                        ways[i / 3][1], ways[i % 3][entry > 0]);
        }
    }
}

const char *tkn_transform_name(tkn_shape shape, tkn_transform transform,
                               char name[TKN_TRANSFORM_NAME_SIZE])
{
    static const char *const names[] = {
        [0] = "as drawn",
        [KNIT_SWAP | KNIT_FLIP_X] = "turned 90 degrees clockwise",
        [KNIT_FLIPS] = "turned 180 degrees",
        [KNIT_SWAP | KNIT_FLIP_Y] = "turned 90 degrees anticlockwise",
        [KNIT_FLIP_X] = "mirrored left to right",
        [KNIT_FLIP_Y] = "mirrored top to bottom",
        [KNIT_SWAP] = "mirrored about the falling diagonal",
        [KNIT_SWAP | KNIT_FLIPS] = "mirrored about the rising diagonal",
    };
    if (!name) {
        return NULL;
    }
    name[0] = '\0';
    transform = tkn_transform_compose(shape, transform, 0);
    int flips = transform & KNIT_FLIPS;
    if (turns_in_sixths(shape) && transform != flips) {
        bool mirrored = flips && flips != KNIT_FLIPS;
        int degrees = (transform & KNIT_SIXTH_TURN ? 60 : 120) + (flips == KNIT_FLIPS ? 180 : 0);
        knit_append(name, TKN_TRANSFORM_NAME_SIZE, "%s%sturned %d degrees clockwise",
                    mirrored ? names[flips] : "", mirrored ? ", then " : "", degrees);
    } else if (transform >= KNIT_FLIP_Z) {
        name_tilt(transform, name);
    } else if (shape == TKN_SHAPE_CUBE && transform == KNIT_FLIP_Y) {
        knit_append(name, TKN_TRANSFORM_NAME_SIZE, "mirrored north to south");
    } else {
        knit_append(name, TKN_TRANSFORM_NAME_SIZE, "%s", names[transform]);
    }
    return name;
}
