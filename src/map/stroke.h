/* One use of a brush. */
#ifndef KNIT_MAP_STROKE_H
#define KNIT_MAP_STROKE_H

#include "grid/contacts.h"
#include "map/map.h"

typedef struct knit_stroke {
    tkn_map *map;
    tkn_brush brush;
    const knit_map_plane *plane;
    knit_buffer painted; /* tkn_point, if the brush has transitions */
    knit_buffer pending; /* tkn_point: the work of a line, a flood or the transitions */
    knit_contacts contacts;
} knit_stroke;

static inline void knit_push_point(tkn_map *map, knit_buffer *points, tkn_point at)
{
    tkn_point *added = KNIT_MAP_ADD(map, points, tkn_point);
    if (added) {
        *added = at;
    }
}

/* Brings a point home, and says whether the stroke may change it. */
static inline bool knit_can_paint(const knit_stroke *stroke, tkn_point *at)
{
    return knit_bring_home(stroke->plane->space, at) &&
           knit_is_editable(stroke->map, knit_chunk_of(stroke->plane->space, *at));
}

/* line.c: leaves the line's points in `pending`. */
void knit_trace_line(knit_stroke *stroke, tkn_point from, tkn_point to);

/* in_between.c */
void knit_insert_transitions(knit_stroke *stroke);

#endif
