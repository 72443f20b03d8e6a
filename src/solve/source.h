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

typedef struct knit_source {
    const uint8_t *bytes;
    size_t value_size, stride;
    knit_axis x, y, z;
} knit_source;

/* Positions may lie just beyond what 32 bits hold. */
typedef struct knit_area {
    int64_t x, y, width, height, z, depth;
} knit_area;

static inline knit_area knit_area_of(tkn_box box)
{
    return (knit_area){box.x, box.y, box.width, box.height, box.z, box.depth};
}

bool knit_source_open(knit_source *source, const tkn_plane *plane, tkn_box bounds,
                      const tkn_outside *outside, tkn_error *error);

/* Whether the plane holds every value that fetching this area would read. */
bool knit_source_covers(const knit_source *source, knit_area area, tkn_error *error);

/* Copies an area, slice by slice, into rows of area.width values, each of the plane's own size. */
void knit_source_fetch(const knit_source *source, knit_area area, void *values);

#endif
