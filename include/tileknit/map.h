/* A map that is edited while a game runs. It stores terrain and pins, in chunks, and its tiles are
 * always what a fresh solve of that terrain would give, with the pins on top.
 *
 * A call that fails leaves the map as it was. Any number of threads may use the functions that take
 * a const map, so long as none is changing it. */
#ifndef TILEKNIT_MAP_H
#define TILEKNIT_MAP_H

#include "tileknit/inspect.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tkn_map tkn_map;

#define TKN_MAP_RADIUS (1 << 28) /* cells from the origin to the end of an endless map */
#define TKN_NOTE_SIZE 1024

typedef struct tkn_map_options {
    uint32_t struct_size;
    /* In cells. Along an axis whose size is 0 the map is endless. On a mesh it is not used. */
    tkn_box bounds;
    /* Beyond those; default: the rules'. Where both sides of an axis wrap, so do all the points
     * and windows that the functions here are given. */
    tkn_outside outside;
    const tkn_mesh *mesh; /* for rules on one; like them, it must outlive the map */
    uint64_t seed;
    /* For each plane, its terrain in chunks that are not loaded and in new ones; default: empty. */
    const tkn_terrain_id *backgrounds;
    size_t background_count; /* default: one for each plane */

    /* Edits pass over chunks that are not loaded. Otherwise they load them, as background. */
    bool streamed;
    bool wide;               /* store 16-bit terrain, even if the rules declare no more than 255 */
    bool chunks_only;        /* report no single tiles, which in a large edit saves much memory */
    int32_t undo_steps;      /* default 256; or TKN_NONE */
    tkn_jobs jobs;           /* for reading large windows */
    tkn_allocator allocator; /* default: that of the rules */

    const tkn_context *contexts; /* as for tkn_map_set_contexts */
    size_t context_count;
} tkn_map_options;

/* `options` may be NULL. Returns NULL on failure. */
tkn_map *tkn_map_new(const tkn_rules *rules, const tkn_map_options *options, tkn_error *error);
/* NULL is allowed. */
void tkn_map_free(tkn_map *map);

typedef struct tkn_map_info {
    const tkn_rules *rules;
    tkn_grid grid; /* with the mesh */
    tkn_box bounds;
    uint64_t seed;
    tkn_point chunk_size; /* in cells: 32 by 32, 16 cubed, or 1,024 polygons of a mesh */
    size_t chunk_count;   /* that are loaded */
    size_t undo_count, redo_count;
} tkn_map_info;

const tkn_map_info *tkn_map_get_info(const tkn_map *map);

/* Reading. Tiles are counted as tkn_solve counts them, except that a single quarter tile, in
 * tkn_map_tile, a pin or a change, has coordinates of its own: twice its cell's, plus 0 or 1. */

/* TKN_EMPTY off the map. */
tkn_terrain_id tkn_map_terrain(const tkn_map *map, uint32_t plane, tkn_point at);
/* Fills `values`, row by row. */
tkn_status tkn_map_read_terrain(const tkn_map *map, uint32_t plane, tkn_box window,
                                tkn_terrain_id *values, size_t capacity, tkn_error *error);
/* The same, as a tile layer sees it once it is derived. */
tkn_status tkn_map_read_derived(const tkn_map *map, uint32_t tile_layer, tkn_box window,
                                tkn_terrain_id *values, size_t capacity, tkn_error *error);

tkn_tile tkn_map_tile(const tkn_map *map, uint32_t tile_layer, tkn_point at);
/* These two fill their buffers as tkn_solve and tkn_solve_sprites do, and allocate nothing. */
tkn_status tkn_map_read_tiles(const tkn_map *map, uint32_t tile_layer, tkn_box window,
                              tkn_tile *tiles, size_t capacity, tkn_error *error);
tkn_status tkn_map_read_sprites(const tkn_map *map, uint32_t tile_layer, tkn_box window,
                                tkn_sprite *sprites, size_t capacity, size_t *count,
                                tkn_error *error);

/* tkn_explain and tkn_find_gaps, for a map. They leave pins aside, and do not wrap. */
tkn_status tkn_map_explain(const tkn_map *map, uint32_t tile_layer, tkn_point at,
                           tkn_explanation *explanation, tkn_verdict_visitor *visit, void *user,
                           tkn_error *error);
tkn_status tkn_map_find_gaps(const tkn_map *map, uint32_t tile_layer, tkn_box window,
                             tkn_gap_visitor *visit, void *user, tkn_error *error);

/* Editing. Each call is one step to undo, if it changes anything. Points off the map are passed
 * over. */

tkn_status tkn_map_set(tkn_map *map, uint32_t plane, tkn_point at, tkn_terrain_id terrain,
                       tkn_error *error);
tkn_status tkn_map_set_many(tkn_map *map, uint32_t plane, const tkn_point *points,
                            const tkn_terrain_id *terrains, size_t count, tkn_error *error);
/* Copies an array to where its x, y and z say. */
tkn_status tkn_map_set_array(tkn_map *map, uint32_t plane, const tkn_plane *values,
                             tkn_error *error);

typedef struct tkn_brush {
    uint32_t struct_size;
    uint32_t plane;
    tkn_terrain_id terrain;
    /* Where that would meet a colour of a Wang set with which it shares no tile, what is around the
     * painting gives way to the colours between them. */
    bool transitions;
} tkn_brush;

tkn_status tkn_map_paint(tkn_map *map, const tkn_brush *brush, const tkn_point *points,
                         size_t count, tkn_error *error);
/* The cell or vertex, as the plane has them, that is at a position. */
tkn_status tkn_map_paint_under(tkn_map *map, const tkn_brush *brush, tkn_position position,
                               tkn_error *error);
/* Each point of the line shares a side with the next. */
tkn_status tkn_map_paint_line(tkn_map *map, const tkn_brush *brush, tkn_point from, tkn_point to,
                              tkn_error *error);
tkn_status tkn_map_paint_box(tkn_map *map, const tkn_brush *brush, tkn_box box, tkn_error *error);
/* All of one terrain that is joined to `start` by sides, within a box. Without one, a flood on an
 * endless map ends with the chunks that are loaded. */
tkn_status tkn_map_paint_flood(tkn_map *map, const tkn_brush *brush, tkn_point start,
                               const tkn_box *within, tkn_error *error);

/* A pinned tile, which may be TKN_NO_TILE, stays whatever the terrain. Sprites cannot be pinned. */
tkn_status tkn_map_pin(tkn_map *map, uint32_t tile_layer, tkn_point at, tkn_tile tile,
                       tkn_error *error);
tkn_status tkn_map_unpin(tkn_map *map, uint32_t tile_layer, tkn_point at, tkn_error *error);
bool tkn_map_is_pinned(const tkn_map *map, uint32_t tile_layer, tkn_point at);

/* The edits between these two, such as those of one stroke, are a single step. */
void tkn_map_begin_step(tkn_map *map);
void tkn_map_end_step(tkn_map *map);
/* With no step to take, these succeed and change nothing. A step that touched a chunk which has
 * since been unloaded fails until that is back. */
tkn_status tkn_map_undo(tkn_map *map, tkn_error *error);
tkn_status tkn_map_redo(tkn_map *map, tkn_error *error);

/* Shows what some edits would do. The end takes them all back, and reports that as an edit; what
 * could be undone and redone before the beginning then still can. Previews do not nest. */
tkn_status tkn_map_begin_preview(tkn_map *map, tkn_error *error);
tkn_status tkn_map_end_preview(tkn_map *map, tkn_error *error);

/* Picks all variants anew. It is not undone, and its report is `everything`. */
void tkn_map_set_seed(tkn_map *map, uint64_t seed);
/* Replaces the layers' own seeds, switches and masks with copies of these. It too is not undone,
 * and reports `everything`. */
tkn_status tkn_map_set_contexts(tkn_map *map, const tkn_context *contexts, size_t count,
                                tkn_error *error);

/* What changed. */

typedef struct tkn_tile_change {
    uint32_t tile_layer;
    tkn_point at;  /* in a layer of sprites, the cell that they come from */
    tkn_tile tile; /* now; in a layer of sprites, TKN_NO_TILE */
} tkn_tile_change;

typedef struct tkn_chunk_change {
    uint32_t tile_layer;
    tkn_point chunk; /* it need not be loaded: tiles reach past the terrain that chooses them */
} tkn_chunk_change;

typedef struct tkn_changes {
    const tkn_tile_change *tiles;
    size_t tile_count;
    const tkn_chunk_change *chunks;
    size_t chunk_count;
    bool everything;       /* the lists are empty, and all must be read again */
    uint64_t tiles_solved; /* the work that it took: the tiles within reach */
} tkn_changes;

/* Exactly the tiles that the last call to change the map made different, each once, and the chunks
 * that they are in. The lists last until the next such call; one that fails adds nothing new. */
const tkn_changes *tkn_map_changes(const tkn_map *map);

/* Lists the pins in no promised order, and returns how many there are in all. */
size_t tkn_map_list_pins(const tkn_map *map, tkn_tile_change *pins, size_t capacity);

/* Chunks. Loading and unloading are reported like edits, but are not undone. */

/* The chunk of a cell or a vertex, and the cells or vertices of a chunk, on the map or not. */
tkn_point tkn_map_chunk_at(const tkn_map *map, tkn_sites sites, tkn_point at);
tkn_box tkn_map_chunk_box(const tkn_map *map, tkn_sites sites, tkn_point chunk);

bool tkn_map_has_chunk(const tkn_map *map, tkn_point chunk);
/* Lists loaded chunks in no promised order, and returns how many there are in all. */
size_t tkn_map_list_chunks(const tkn_map *map, tkn_point *chunks, size_t capacity);

/* Replaces a chunk with the parts of some planes that lie in it, and background for the rest. */
tkn_status tkn_map_load_chunk(tkn_map *map, tkn_point chunk, const tkn_plane *planes,
                              size_t plane_count, tkn_error *error);
/* Forgets its terrain and its pins. */
tkn_status tkn_map_unload_chunk(tkn_map *map, tkn_point chunk, tkn_error *error);

/* Saving. Terrains, planes and layers are saved by name, and pins by sheet, column and row, so the
 * rules may have grown by the time that a map is opened. `size` works as in tkn_rules_pack. */

/* The bounds, the outside, the seed, the contexts, the backgrounds, and every loaded chunk. */
tkn_status tkn_map_save(const tkn_map *map, void *bytes, size_t capacity, size_t *size,
                        tkn_error *error);
/* The same with just one chunk. */
tkn_status tkn_map_save_chunk(const tkn_map *map, tkn_point chunk, void *bytes, size_t capacity,
                              size_t *size, tkn_error *error);

/* What was saved replaces those of the options. The bytes need not be trusted. */
tkn_map *tkn_map_open(const tkn_rules *rules, const void *bytes, size_t size,
                      const tkn_map_options *options, tkn_error *error);
/* The caller's own text, shorter than TKN_NOTE_SIZE, which is saved with the whole map. It can be
 * read without rules, so it may say which those are. */
tkn_status tkn_map_set_note(tkn_map *map, const char *note, tkn_error *error);
const char *tkn_map_note(const tkn_map *map);
tkn_status tkn_map_peek_note(const void *bytes, size_t size, char note[TKN_NOTE_SIZE],
                             tkn_error *error);
/* Loads the chunks of a save into a map. */
tkn_status tkn_map_load_saved(tkn_map *map, const void *bytes, size_t size, tkn_error *error);

#ifdef __cplusplus
}
#endif

#endif
