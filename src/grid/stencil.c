#include "grid/stencil.h"

#include <string.h>

typedef struct survey {
    knit_reading reading;
    knit_lattice tiles, corners, values;
    tkn_point anchor;
} survey;

static void add_site(const survey *s, knit_spot spot, knit_direction_sites *sites)
{
    tkn_point at = {0};
    knit_point_at(&s->values, spot, &at);
    sites->of[sites->count++] =
        (knit_site){(int8_t)(at.x - s->anchor.x), (int8_t)(at.y - s->anchor.y), (int8_t)at.z};
}

static void add_cells_at_vertex(const survey *s, knit_spot vertex, knit_direction_sites *sites)
{
    tkn_shape dual = s->corners.shape;
    int ring[8];
    size_t count = knit_ring(dual, KNIT_CORNERS, knit_pose_at(dual, &s->tiles, vertex), ring);
    for (size_t i = 0; i < count; i++) {
        add_site(s, knit_spot_beside(vertex, knit_shapes[dual].places[KNIT_CORNERS][ring[i]]),
                 sites);
    }
}

static void find_sites(const survey *s, knit_spot middle, int pose, int direction,
                       knit_direction_sites *sites)
{
    const knit_reading *reading = &s->reading;
    const knit_shape *shape = &knit_shapes[reading->shape];
    bool side = reading->places == KNIT_NEIGHBOURS && (shape->sides[pose] >> direction & 1);
    bool corner = !side && (shape->corners[pose] >> direction & 1) &&
                  (reading->places == KNIT_CORNERS || knit_has_four_sides(reading->shape));
    if (!(reading->directions >> direction & 1) || !(side || corner)) {
        return;
    }
    if (reading->values == TKN_SITES_EDGES) {
        int place = direction + (direction > TKN_LEFT);
        sites->of[sites->count++] = (knit_site){(int8_t)(place % 3), (int8_t)(place / 3), 0};
    } else if (reading->from_cells && corner) {
        add_cells_at_vertex(s, knit_spot_beside(middle, shape->places[KNIT_CORNERS][direction]),
                            sites);
    } else {
        add_site(s, knit_spot_beside(middle, shape->places[reading->places][direction]), sites);
        if (reading->from_cells) {
            add_site(s, middle, sites);
        }
    }
}

/* How far a step of the tiles' lattice goes in the values'. */
static tkn_point step_in_values(const knit_lattice *values, knit_spot step)
{
    knit_spot from = values->phases[0];
    tkn_point to = {0};
    knit_point_at(values, (knit_spot){from.x + step.x, from.y + step.y, from.z}, &to);
    return to;
}

static void measure(knit_stencil *stencil, int phase, const knit_direction_sites *sites)
{
    for (size_t i = 0; i < sites->count; i++) {
        const int8_t along[3] = {sites->of[i].dx, sites->of[i].dy, sites->of[i].dz};
        /* Slices have no phases, so each site counts for the even and for the odd. */
        const int parities[3] = {phase % 2, phase / 2, phase % 2};
        for (int axis = 0; axis < 3; axis++) {
            int32_t *low = &stencil->strides[axis].low[parities[axis]];
            int32_t *high = &stencil->strides[axis].high[parities[axis]];
            *low = (int32_t)knit_min(*low, along[axis]);
            *high = (int32_t)knit_max(*high, along[axis]);
        }
    }
}

void knit_make_stencil(const tkn_grid *grid, knit_reading reading, knit_stencil *stencil)
{
    memset(stencil, 0, sizeof *stencil);
    stencil->reading = reading;
    knit_stride *strides = stencil->strides;
    strides[0].advance = strides[1].advance = strides[2].advance = 2;
    if (grid->kind == TKN_GRID_MESH) {
        return;
    }
    survey s = {.reading = reading,
                .tiles = knit_lattice_of(grid, reading.tiles),
                .corners = knit_lattice_of(grid, knit_dual_sites(reading.tiles)),
                .values = knit_lattice_of(grid, reading.values)};
    bool doubled = reading.values == TKN_SITES_EDGES;
    strides[0].advance = doubled ? 4 : step_in_values(&s.values, s.tiles.across).x;
    strides[1].advance = doubled ? 4 : step_in_values(&s.values, s.tiles.down).y;
    stencil->uniform = strides[0].advance == 2 && strides[1].advance == 2 && !reading.from_cells;
    for (int axis = 0; axis < 3 && reading.values != reading.tiles; axis++) {
        /* A tile that is not among the values need not read its own anchor. */
        strides[axis] = (knit_stride){strides[axis].advance, {8, 8}, {-8, -8}};
    }
    for (int phase = 0; phase < KNIT_PHASES; phase++) {
        knit_spot middle = s.tiles.phases[phase];
        int pose = knit_pose_at(reading.shape, &s.corners, middle);
        stencil->poses[phase] = pose;
        s.anchor = (tkn_point){(int32_t)knit_anchor(&strides[0], phase % 2),
                               (int32_t)knit_anchor(&strides[1], phase / 2), 0};
        for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
            find_sites(&s, middle, pose, direction, &stencil->sites[phase][direction]);
            measure(stencil, phase, &stencil->sites[phase][direction]);
        }
        stencil->uniform &= pose == stencil->poses[0] &&
                            !memcmp(stencil->sites[phase], stencil->sites, sizeof *stencil->sites);
    }
}

/* Narrows a run of values to the tiles that read only those, or widens it to all that read any. */
static void convert_span(const knit_stride *stride, bool touching, int32_t *start, int32_t *length)
{
    const int32_t *before = touching ? stride->high : stride->low;
    const int32_t *after = touching ? stride->low : stride->high;
    int64_t end = (int64_t)*start + *length;
    int64_t first = knit_floor_divide(*start * 2LL, stride->advance) - 4;
    int64_t last = knit_floor_divide(end * 2, stride->advance) + 4;
    while (knit_anchor(stride, first) + before[first & 1] < *start) {
        first++;
    }
    while (knit_anchor(stride, last) + after[last & 1] >= end) {
        last--;
    }
    first = knit_min(knit_max(first, INT32_MIN), INT32_MAX);
    *start = (int32_t)first;
    *length = (int32_t)knit_min(knit_max(knit_min(last + 1, INT32_MAX) - first, 0), INT32_MAX);
}

tkn_box knit_stencil_extent(const knit_stencil *stencil, tkn_box values)
{
    if (stencil->reading.values != stencil->reading.tiles && !knit_box_is_empty(values)) {
        bool touching = stencil->reading.values == TKN_SITES_CELLS;
        convert_span(&stencil->strides[0], touching, &values.x, &values.width);
        convert_span(&stencil->strides[1], touching, &values.y, &values.height);
        convert_span(&stencil->strides[2], touching, &values.z, &values.depth);
    }
    return knit_box_is_empty(values) ? (tkn_box){.x = values.x, .y = values.y} : values;
}
