/* A merge gathers the shapes of some tiles, and then lays them over one another. */
#ifndef KNIT_COLLISION_MERGER_H
#define KNIT_COLLISION_MERGER_H

#include "base/error.h"
#include "geometry/overlay.h"
#include "rules/compiled.h"
#include "tileknit/collision.h"

/* A polygon in its place. Its points follow those of the one before it. */
typedef struct knit_gathered {
    size_t point_count;
    bool inside, one_way;
    bool upright; /* all its sides are level or upright */
    bool box;
} knit_gathered;

struct tkn_merger {
    const tkn_rules *rules;
    tkn_merge_options options;
    knit_overlay overlay; /* its allocator and its status serve the whole merger */
    tkn_xy origin;        /* of the points, so that they stay exact however far off they are */
    knit_buffer shapes, points, boxes;
    knit_buffer tiles, stale_chunks; /* for maps */
    knit_buffer edges, outlines, rectangles;
    tkn_merged merged;
};

bool knit_begin_merge(tkn_merger *merger, const tkn_merge_options *options, tkn_error *error);
bool knit_merges_layer(const tkn_merger *merger, const tkn_tile_layer *layer);
/* The tiles of a layer that are on some cells, or on their corners. */
tkn_box knit_tiles_on(const tkn_merger *merger, const tkn_tile_layer *layer, tkn_rect cells);
/* Those in `inside` are merged, and the rest tell which edges are cut. A zeroed box holds all. */
void knit_gather_shapes(tkn_merger *merger, const tkn_draw_request *layer, tkn_box inside);
const tkn_merged *knit_finish_merge(tkn_merger *merger, tkn_error *error);

/* Gives NULL, and remembers it, if memory runs out. */
static inline void *knit_merger_add(tkn_merger *merger, knit_buffer *buffer, size_t count,
                                    size_t size)
{
    return knit_overlay_push(&merger->overlay, buffer, count, size);
}

#endif
