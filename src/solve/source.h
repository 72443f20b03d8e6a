/* Terrain at any world position: from the caller's plane inside the map, and by the outside
 * rules beyond it. Everything after this step sees a plain array with no edges. */
#ifndef KNIT_SOLVE_SOURCE_H
#define KNIT_SOLVE_SOURCE_H

#include "tileknit/solve.h"

typedef struct knit_axis {
    int64_t start, end;           /* of the map */
    int64_t held_start, held_end; /* of the plane */
    int64_t period;               /* of wrapping; the last row of vertices is the first again */
    tkn_outside_side before, after;
} knit_axis;

/* Positions may lie just beyond what 32 bits hold. */
typedef struct knit_area {
    int64_t x, y, width, height, z, depth;
} knit_area;

static inline knit_area knit_area_of(tkn_box box)
{
    return (knit_area){box.x, box.y, box.width, box.height, box.z, box.depth};
}

/* Copies one slice of an area that lies on the map into rows `pitch` values apart. */
typedef void knit_terrain_reader(const void *reader, knit_area area, size_t pitch, uint8_t *values);

typedef struct knit_source {
    const uint8_t *bytes;
    size_t value_size, stride;
    knit_axis x, y, z;
    /* For terrain that is not one array, these replace `bytes`. */
    knit_terrain_reader *read;
    const void *reader;
} knit_source;

static inline tkn_terrain_id knit_value_at(const void *values, size_t value_size, size_t index)
{
    return value_size == 1 ? ((const uint8_t *)values)[index] : ((const uint16_t *)values)[index];
}

void knit_fill_values(uint8_t *to, size_t value_size, size_t count, tkn_terrain_id terrain);

bool knit_source_open(knit_source *source, const tkn_plane *plane, tkn_box bounds,
                      const tkn_outside *outside, tkn_error *error);

/* Whether the plane holds every value that fetching this area would read. */
bool knit_source_covers(const knit_source *source, knit_area area, tkn_error *error);

/* Copies an area, slice by slice, into rows of area.width values, each of the plane's own size. */
void knit_source_fetch(const knit_source *source, knit_area area, void *values);

#endif
