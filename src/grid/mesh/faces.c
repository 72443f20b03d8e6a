/* Checking and measuring each face by itself. */
#include "grid/mesh/build.h"

#include "base/error.h"

/* Keeps every product of coordinates finite. */
#define MAX_COORDINATE 1e30
/* Below this share of the square of a face's size, its area may be only rounding. */
#define LEAST_AREA 1e-12

typedef struct face_shape {
    int32_t count;
    tkn_position points[TKN_MAX_CORNERS + 1]; /* with the first again at the end */
} face_shape;

/* False for NaN too. */
static bool is_in_range(tkn_position point)
{
    return knit_magnitude(point.x) <= MAX_COORDINATE && knit_magnitude(point.y) <= MAX_COORDINATE;
}

static bool read_shape(knit_mesh_builder *builder, int32_t face, face_shape *shape)
{
    const int32_t *given = builder->arrays.corners + builder->cells.starts[face];
    shape->count = knit_ring_size(&builder->cells, face);
    for (int32_t i = 0; i < shape->count; i++) {
        long long number = knit_mesh_number(builder, given[i]);
        if (given[i] < 0 || given[i] >= builder->vertices.count) {
            return KNIT_BAD_FACE(builder, face, "uses vertex %lld, but the mesh has %ld vertices",
                                 number, (long)builder->vertices.count);
        }
        for (int32_t earlier = 0; earlier < i; earlier++) {
            if (given[earlier] == given[i]) {
                return KNIT_BAD_FACE(builder, face, "uses vertex %lld twice", number);
            }
        }
        shape->points[i] = builder->vertices.positions[given[i]];
        if (!is_in_range(shape->points[i])) {
            return KNIT_BAD_FACE(builder, face,
                                 "uses vertex %lld, which is not finite or is beyond %g", number,
                                 MAX_COORDINATE);
        }
    }
    shape->points[shape->count] = shape->points[0];
    return true;
}

/* A side is two points in a row. */
static bool reaches_line(const tkn_position *side, const tkn_position *line)
{
    double from = knit_turn(line[0], line[1], side[0]);
    double to = knit_turn(line[0], line[1], side[1]);
    return !(from > 0 && to > 0) && !(from < 0 && to < 0);
}

static knit_box side_box(const tkn_position *side)
{
    return knit_box_with(knit_box_with(KNIT_EMPTY_BOX, side[0]), side[1]);
}

static bool sides_meet(const tkn_position *a, const tkn_position *b)
{
    return reaches_line(a, b) && reaches_line(b, a) && knit_boxes_touch(side_box(a), side_box(b));
}

static bool check_sides_apart(knit_mesh_builder *builder, int32_t face, const face_shape *shape)
{
    const int32_t *given = builder->arrays.corners + builder->cells.starts[face];
    for (int32_t a = 0; a < shape->count; a++) {
        /* The last side is next to the first. */
        for (int32_t b = a + 2; b < shape->count - (a == 0); b++) {
            if (sides_meet(&shape->points[a], &shape->points[b])) {
                return KNIT_BAD_FACE(
                    builder, face,
                    "crosses itself, where the edges that start at vertices %lld and %lld meet",
                    knit_mesh_number(builder, given[a]), knit_mesh_number(builder, given[b]));
            }
        }
    }
    return true;
}

typedef struct face_measures {
    double area;       /* doubled, and negative if the face runs anticlockwise */
    double swept_area; /* the same, but with no part cancelling another */
    double least_area;
    tkn_position moment; /* about the first corner */
} face_measures;

static face_measures measure(const face_shape *shape)
{
    face_measures result = {0};
    tkn_position first = shape->points[0];
    for (int32_t i = 1; i < shape->count; i++) {
        tkn_position from = shape->points[i];
        tkn_position to = shape->points[i + 1];
        double part = knit_turn(first, from, to);
        result.area += part;
        result.swept_area += knit_magnitude(part);
        result.least_area += LEAST_AREA * knit_distance_squared(first, from);
        result.moment.x += part * ((from.x - first.x) + (to.x - first.x));
        result.moment.y += part * ((from.y - first.y) + (to.y - first.y));
    }
    return result;
}

static bool read_face(knit_mesh_builder *builder, int32_t face, face_shape *shape)
{
    if (!read_shape(builder, face, shape)) {
        return false;
    }
    face_measures measures = measure(shape);
    /* A line overlaps itself and a figure of eight may have no area, so name the plainer cause. */
    if (measures.swept_area > measures.least_area && !check_sides_apart(builder, face, shape)) {
        return false;
    }
    if (knit_magnitude(measures.area) <= measures.least_area) {
        return KNIT_BAD_FACE(builder, face, "has no area: its %ld corners lie in a line",
                             (long)shape->count);
    }
    knit_rings *cells = &builder->cells;
    cells->positions[face].x = shape->points[0].x + measures.moment.x / (3 * measures.area);
    cells->positions[face].y = shape->points[0].y + measures.moment.y / (3 * measures.area);
    int32_t start = cells->starts[face];
    for (int32_t i = 0; i < shape->count; i++) {
        int32_t from = measures.area > 0 || i == 0 ? i : shape->count - i;
        cells->corners[start + i] = builder->arrays.corners[start + from];
    }
    return true;
}

static bool count_corners(knit_mesh_builder *builder)
{
    knit_rings *cells = &builder->cells;
    for (int32_t face = 0; face < cells->count; face++) {
        int32_t count = builder->arrays.corner_counts[face];
        if (count < 3 || count > TKN_MAX_CORNERS) {
            return KNIT_BAD_FACE(builder, face, "has %ld corner%s; a face has from 3 to %d",
                                 (long)count, count == 1 ? "" : "s", TKN_MAX_CORNERS);
        }
        cells->starts[face + 1] = cells->starts[face] + count;
    }
    return true;
}

static bool start_rings(knit_mesh_builder *builder, knit_rings *rings, size_t count)
{
    rings->count = (int32_t)count;
    rings->starts = KNIT_NEW(builder->arena, int32_t, count + 1);
    rings->positions = rings->starts ? KNIT_NEW(builder->arena, tkn_position, count) : NULL;
    return rings->positions || KNIT_NO_MEMORY(builder->error);
}

bool knit_mesh_read_faces(knit_mesh_builder *builder)
{
    const tkn_mesh_arrays *arrays = &builder->arrays;
    knit_rings *cells = &builder->cells;
    knit_rings *vertices = &builder->vertices;
    if (!start_rings(builder, cells, arrays->face_count) ||
        !start_rings(builder, vertices, arrays->vertex_count) || !count_corners(builder)) {
        return false;
    }
    cells->corners = KNIT_NEW(builder->arena, int32_t, (size_t)cells->starts[cells->count]);
    if (!cells->corners) {
        return KNIT_NO_MEMORY(builder->error);
    }
    for (size_t i = 0; i < arrays->vertex_count; i++) {
        vertices->positions[i] =
            (tkn_position){arrays->points[2 * i], arrays->points[2 * i + 1], 0};
    }
    face_shape shape = {0};
    for (int32_t face = 0; face < cells->count; face++) {
        if (!read_face(builder, face, &shape)) {
            return false;
        }
    }
    for (int32_t vertex = 0; vertex < vertices->count; vertex++) {
        if (!is_in_range(vertices->positions[vertex])) {
            return KNIT_BAD_INPUT(builder->error,
                                  "vertex %lld, which no face uses, is not finite or is beyond %g",
                                  knit_mesh_number(builder, vertex), MAX_COORDINATE);
        }
    }
    return true;
}
