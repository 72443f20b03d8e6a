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

void knit_fill_values(uint8_t *to, size_t value_size, size_t count, tkn_terrain_id terrain)
{
    if (value_size == 1) {
        memset(to, terrain, count);
    }
    for (size_t i = 0; value_size == 2 && i < count; i++) {
        memcpy(to + i * 2, &terrain, sizeof terrain);
    }
}

/* One slice of an area that lies on the map. */
static void read_inside(const knit_source *source, knit_area area, size_t pitch, uint8_t *to)
{
    if (source->read) {
        source->read(source->reader, area, pitch, to);
        return;
    }
    size_t size = source->value_size;
    int64_t row = (area.z - source->z.held_start) * (source->y.held_end - source->y.held_start) +
                  area.y - source->y.held_start;
    const uint8_t *from =
        source->bytes +
        ((size_t)row * source->stride + (size_t)(area.x - source->x.held_start)) * size;
    for (size_t i = 0; i < (size_t)area.height; i++) {
        if (area.width == 1 && size == 1) {
            to[i * pitch] = from[i * source->stride];
        } else {
            memcpy(to + i * pitch * size, from + i * source->stride * size,
                   (size_t)area.width * size);
        }
    }
}

/* How many positions from this one, up to `end`, are read as a run: those on the map, or just one.
 */
static int64_t run_from(const knit_axis *axis, int64_t position, int64_t end)
{
    return position >= axis->start && position < axis->end ? knit_min(end, axis->end) - position
                                                           : 1;
}

static void fetch_slice(const knit_source *source, knit_area area, uint8_t *values)
{
    size_t size = source->value_size;
    size_t pitch = (size_t)area.width;
    knit_area part = area;
    for (int64_t y = 0; y < area.height; y += part.height) {
        part.y = area.y + y;
        part.height = run_from(&source->y, part.y, area.y + area.height);
        const tkn_outside_side *beyond_row = resolve(&source->y, &part.y);
        for (int64_t x = 0; x < area.width; x += part.width) {
            part.x = area.x + x;
            part.width = run_from(&source->x, part.x, area.x + area.width);
            const tkn_outside_side *fixed = beyond_row ? beyond_row : resolve(&source->x, &part.x);
            uint8_t *to = values + (size_t)(y * area.width + x) * size;
            for (int64_t row = 0; fixed && row < part.height; row++) {
                knit_fill_values(to + (size_t)row * pitch * size, size, (size_t)part.width,
                                 fixed->terrain);
            }
            if (!fixed) {
                read_inside(source, part, pitch, to);
            }
        }
    }
}

void knit_source_fetch(const knit_source *source, knit_area area, void *values)
{
    size_t slice = (size_t)(area.width * area.height);
    bool inside = area.x >= source->x.start && area.x + area.width <= source->x.end &&
                  area.y >= source->y.start && area.y + area.height <= source->y.end;
    for (int64_t level = 0, first = area.z; level < area.depth; level++) {
        uint8_t *to = (uint8_t *)values + (size_t)level * slice * source->value_size;
        area.z = first + level;
        const tkn_outside_side *fixed = resolve(&source->z, &area.z);
        if (fixed) {
            knit_fill_values(to, source->value_size, slice, fixed->terrain);
        } else if (inside) {
            read_inside(source, area, (size_t)area.width, to);
        } else {
            fetch_slice(source, area, to);
        }
    }
}
