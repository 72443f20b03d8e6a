/* Tiles' data, and their shapes merged so that nothing catches where two of them meet. Merging is
 * done in whole 64ths of a pixel, so it gives the same on every machine. See docs/collision.md. */
#ifndef TILEKNIT_COLLISION_H
#define TILEKNIT_COLLISION_H

#include "tileknit/draw.h"
#include "tileknit/map.h"

#ifdef __cplusplus
extern "C" {
#endif

/* NULL if the tile has none. Whatever its `collision`, `polygons` has all its shapes. */
const tkn_tile_data *tkn_tile_get_data(const tkn_rules *rules, tkn_tile tile);
/* NULL if it has none of that name. */
const tkn_property *tkn_tile_property(const tkn_rules *rules, tkn_tile tile, const char *name);
bool tkn_tile_has_tag(const tkn_rules *rules, tkn_tile tile, const char *tag);
/* One of its polygons in the world's pixels, as it lies when a tile layer has the tile at x, y. For
 * a sprite, add its dx and dy. Returns how many points there are, which are written only if they
 * all fit, and 0 past the last polygon. */
size_t tkn_tile_polygon(const tkn_rules *rules, tkn_tile tile, size_t index, uint32_t tile_layer,
                        int32_t x, int32_t y, tkn_xy *points, size_t capacity);
/* Lists the tiles that have data, by number; TKN_NO_TILE past the last. One with a transform is
 * listed only where it was given data of its own. */
tkn_tile tkn_rules_tile_with_data(const tkn_rules *rules, size_t index);

/* In the world's pixels, with the solid on its right: so a floor runs from left to right. */
typedef struct tkn_edge {
    tkn_xy from, to;
    /* Points that the surface comes from and goes on to, even beyond the window: Box2D's ghosts. */
    tkn_xy before, after;
    /* The solid goes on past it, outside the window or as a rectangle. It only closes the outline:
     * give it no body. */
    bool cut;
    bool one_way;
} tkn_edge;

/* A closed run of edges, clockwise on the screen unless it is a hole. */
typedef struct tkn_outline {
    uint32_t first_edge, edge_count;
    bool hole;
    bool one_way;
} tkn_outline;

typedef struct tkn_rectangle {
    double x, y, width, height;
    bool one_way;
} tkn_rectangle;

typedef struct tkn_merged {
    const tkn_edge *edges;
    size_t edge_count;
    const tkn_outline *outlines;
    size_t outline_count;
    const tkn_rectangle *rectangles;
    size_t rectangle_count;
} tkn_merged;

/* Holds the last result and the memory to make the next, so it soon stops allocating. One thread
 * may use it at a time. The rules must outlive it. NULL on failure. */
typedef struct tkn_merger tkn_merger;
tkn_merger *tkn_merger_new(const tkn_rules *rules, tkn_error *error);
/* NULL is allowed. */
void tkn_merger_free(tkn_merger *merger);

typedef struct tkn_merge_options {
    uint32_t struct_size;
    /* Shapes whose sides are all level or upright come as rectangles that do not overlap, and only
     * the rest as outlines. */
    bool rectangles;
    uint32_t physics_layer;
    const char *tag;   /* only the tiles that have it; default: all */
    const char *layer; /* only the described layer of that name; default: all together */
} tkn_merge_options;

/* Each of these merges the shapes of the tiles on a window of cells and on their corners, or of a
 * chunk's own tiles. The tiles around those tell which edges are `cut`. `options` may be NULL. The
 * result lasts until the merger's next use, and is NULL on failure. */

/* `layers` are as for tkn_make_quads. A window without a size is all that they hold, or the whole
 * of a map that has bounds. */
const tkn_merged *tkn_merge_tiles(tkn_merger *merger, const tkn_draw_request *layers,
                                  size_t layer_count, tkn_rect window,
                                  const tkn_merge_options *options, tkn_error *error);
const tkn_merged *tkn_merge_window(tkn_merger *merger, const tkn_map *map, tkn_rect window,
                                   const tkn_merge_options *options, tkn_error *error);
const tkn_merged *tkn_merge_chunk(tkn_merger *merger, const tkn_map *map, tkn_point chunk,
                                  const tkn_merge_options *options, tkn_error *error);

/* The chunks to merge again after the map's last change. They can be more than tkn_map_changes has,
 * since digging at a border uncovers the next chunk's edges; if that says `everything`, there are
 * none. The list lasts until the next call of this function, and is NULL on failure. */
const tkn_point *tkn_merger_stale_chunks(tkn_merger *merger, const tkn_map *map, size_t *count,
                                         tkn_error *error);

#ifdef __cplusplus
}
#endif

#endif
