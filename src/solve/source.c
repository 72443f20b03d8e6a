#include "solve/source.h"

#include "base/error.h"
#include "base/rect.h"

#include <string.h>

bool knit_source_open(knit_source *source, const tkn_plane *plane, tkn_box bounds,
                      const tkn_outside *outside, tkn_error *error)
{
    if (!plane->values == !plane->wide_values) {
        return KNIT_BAD_ARGUMENT(error, "a plane needs either `values` or `wide_values`");
    }
    if (plane->width <= 0 || plane->height <= 0 || plane->depth < 0) {
        return KNIT_BAD_ARGUMENT(error, "the plane is %dx%d; it needs at least one value",
                                 plane->width, plane->height);
    }
    if (plane->stride != 0 && plane->stride < (size_t)plane->width) {
        return KNIT_BAD_ARGUMENT(error, "the plane's stride, %zu, is less than its width, %d",
                                 plane->stride, plane->width);
    }
    *source = (knit_source){
        .bytes = plane->values ? plane->values : (const uint8_t *)plane->wide_values,
        .value_size = plane->values ? 1 : 2,
        .stride = plane->stride ? plane->stride : (size_t)plane->width,
        .x = {bounds.x, (int64_t)bounds.x + bounds.width, plane->x,
              (int64_t)plane->x + plane->width, bounds.width, outside->left, outside->right},
        .y = {bounds.y, (int64_t)bounds.y + bounds.height, plane->y,
              (int64_t)plane->y + plane->height, bounds.height, outside->top, outside->bottom},
        .z = {bounds.z, (int64_t)bounds.z + bounds.depth, plane->z,
              plane->z + knit_max(plane->depth, 1), bounds.depth, outside->below, outside->above},
    };
    const tkn_outside_side sides[] = {outside->top,  outside->right, outside->bottom,
                                      outside->left, outside->above, outside->below};
    for (size_t i = 0; plane->values && i < KNIT_COUNT(sides); i++) {
        if (sides[i].mode == TKN_OUTSIDE_TERRAIN && sides[i].terrain > UINT8_MAX) {
            return KNIT_BAD_ARGUMENT(error, "terrain %d outside the map needs `wide_values`",
                                     sides[i].terrain);
        }
    }
    return true;
}

/* Moves a position onto the map, or returns the side whose fixed terrain lies there. */
static const tkn_outside_side *resolve(const knit_axis *axis, int64_t *position)
{
    if (*position >= axis->start && *position < axis->end) {
        return NULL;
    }
    const tkn_outside_side *side = *position < axis->start ? &axis->before : &axis->after;
    if (side->mode == TKN_OUTSIDE_TERRAIN) {
        return side;
    }
    if (side->mode == TKN_OUTSIDE_WRAP) {
        int64_t length = axis->period;
        *position = axis->start + ((*position - axis->start) % length + length) % length;
    } else {
        *position = *position < axis->start ? axis->start : axis->end - 1;
    }
    return NULL;
}

static bool axis_covers(const knit_axis *axis, int64_t from, int64_t to, const char *line,
                        tkn_error *error)
{
    /* Between the first and last positions on the map, all are held if those two are. */
    int64_t last_on_map = knit_min(to, axis->end) - 1;
    for (int64_t at = from; at < to;
         at = at >= axis->start && at < last_on_map ? last_on_map : at + 1) {
        int64_t position = at;
        if (!resolve(axis, &position) &&
            (position < axis->held_start || position >= axis->held_end)) {
            return KNIT_BAD_ARGUMENT(error,
                                     "the window needs terrain in %s %lld, but the plane holds "
                                     "%lld to %lld; include the layer's reach around the window",
                                     line, (long long)position, (long long)axis->held_start,
                                     (long long)axis->held_end - 1);
        }
    }
    return true;
}

bool knit_source_covers(const knit_source *source, knit_area area, tkn_error *error)
{
    return axis_covers(&source->x, area.x, area.x + area.width, "column", error) &&
           axis_covers(&source->y, area.y, area.y + area.height, "row", error) &&
           axis_covers(&source->z, area.z, area.z + area.depth, "slice", error);
}

static void fill(const knit_source *source, uint8_t *to, int64_t count, tkn_terrain_id terrain)
{
    if (source->value_size == 1) {
        memset(to, terrain, (size_t)count);
        return;
    }
    for (int64_t i = 0; i < count; i++) {
        memcpy(to + i * 2, &terrain, sizeof terrain);
    }
}

static void fetch_outside(const knit_source *source, const uint8_t *row, int64_t x, uint8_t *to)
{
    const tkn_outside_side *fixed = resolve(&source->x, &x);
    if (fixed) {
        fill(source, to, 1, fixed->terrain);
    } else if (source->value_size == 1) {
        *to = row[x - source->x.held_start];
    } else {
        memcpy(to, row + (x - source->x.held_start) * 2, 2);
    }
}

static void fetch_slice(const knit_source *source, const uint8_t *slice, knit_area area,
                        void *values)
{
    int64_t size = (int64_t)source->value_size;
    int64_t end = area.x + area.width;
    int64_t inside_start = knit_min(knit_max(area.x, source->x.start), end);
    int64_t inside_end = knit_max(knit_min(end, source->x.end), inside_start);
    for (int64_t line = 0; line < area.height; line++) {
        uint8_t *to = (uint8_t *)values + line * area.width * size;
        int64_t y = area.y + line;
        const tkn_outside_side *fixed = resolve(&source->y, &y);
        if (fixed) {
            fill(source, to, area.width, fixed->terrain);
            continue;
        }
        const uint8_t *row =
            slice + (size_t)(y - source->y.held_start) * source->stride * source->value_size;
        for (int64_t x = area.x; x < inside_start; x++) {
            fetch_outside(source, row, x, to + (x - area.x) * size);
        }
        if (inside_end > inside_start) {
            memcpy(to + (inside_start - area.x) * size,
                   row + (inside_start - source->x.held_start) * size,
                   (size_t)((inside_end - inside_start) * size));
        }
        for (int64_t x = inside_end; x < end; x++) {
            fetch_outside(source, row, x, to + (x - area.x) * size);
        }
    }
}

void knit_source_fetch(const knit_source *source, knit_area area, void *values)
{
    size_t rows = (size_t)(source->y.held_end - source->y.held_start);
    for (int64_t level = 0; level < area.depth; level++) {
        uint8_t *to =
            (uint8_t *)values + (size_t)(level * area.width * area.height) * source->value_size;
        int64_t z = area.z + level;
        const tkn_outside_side *fixed = resolve(&source->z, &z);
        if (fixed) {
            fill(source, to, area.width * area.height, fixed->terrain);
        } else {
            size_t before = (size_t)(z - source->z.held_start) * rows * source->stride;
            fetch_slice(source, source->bytes + before * source->value_size, area, to);
        }
    }
}
