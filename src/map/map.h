/* Inside a living map. It keeps no tiles: solving a window takes little longer than copying it
 * would. While an edit is open each chunk has two sides, as it was and as it is, so that the edit
 * can be reported by solving both, recorded by comparing them, or dropped. */
#ifndef KNIT_MAP_MAP_H
#define KNIT_MAP_MAP_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/rect.h"
#include "solve/job.h"
#include "tileknit/map.h"

/* No tile has this value, since no transform has all six bits. */
#define KNIT_UNPINNED UINT32_MAX

enum { KNIT_BEFORE, KNIT_NOW, KNIT_SIDE_COUNT };

typedef struct knit_pin {
    uint32_t tile_layer;
    tkn_point at;
    tkn_tile tile;
} knit_pin;

typedef struct knit_chunk_side {
    uint8_t *values; /* of each plane in turn; NULL if it is not loaded */
    knit_pin *pins;  /* by layer, then slice, row and column */
    size_t pin_count;
} knit_chunk_side;

typedef struct knit_chunk {
    tkn_point key;
    uint32_t touched; /* in an open edit, its place among the touched, from 1 */
    knit_chunk_side sides[KNIT_SIDE_COUNT]; /* they share whatever the edit has not changed */
} knit_chunk;

/* The cells, the vertices or the edges of a map. Each array is by axis. */
typedef struct knit_space {
    tkn_box box;
    int32_t shifts[3];  /* a chunk is 1 << shift across */
    int32_t periods[3]; /* after which it repeats, or 0 */
    tkn_box stored;     /* the box, less any last points that are its first again */
} knit_space;

/* What a job fetches terrain through. */
typedef struct knit_map_view {
    const struct tkn_map *map;
    uint32_t plane;
    int side;
} knit_map_view;

typedef struct knit_map_plane {
    const knit_space *space;
    tkn_sites sites;
    size_t offset; /* in a chunk's values, in bytes */
    tkn_terrain_id background;
    tkn_outside outside;
    bool half_wraps; /* its terrain is read across an edge where the map as a whole does not wrap */
    tkn_box previewed; /* where a single value can be set by knit_set_single; may be empty */
    knit_map_view views[KNIT_SIDE_COUNT];
} knit_map_plane;

/* One run of values along a row, or one pin, as it was and as it became. */
typedef struct knit_record {
    tkn_point at;
    uint32_t target; /* a plane, or a pin's tile layer */
    int32_t length;  /* 0 for a pin */
    uint32_t values[KNIT_SIDE_COUNT];
} knit_record;

typedef struct knit_history {
    knit_buffer records;
    knit_buffer ends;     /* size_t: where each step's records end */
    size_t first;         /* the steps before this are forgotten */
    size_t done;          /* and those from this on are undone */
    bool grouping, joins; /* the next edit adds to the last step */
} knit_history;

/* Some tiles of one layer, in one chunk, that an edit may have changed. */
typedef struct knit_suspect {
    uint32_t tile_layer;
    tkn_point chunk;
    tkn_box box;
} knit_suspect;

struct tkn_map {
    knit_arena arena;         /* holds the map itself, and what never changes size */
    knit_arena context_arena; /* holds those of `options` */
    tkn_allocator allocator;
    tkn_map_options options;
    tkn_map_info info;
    const tkn_rules *rules;
    knit_space spaces[3]; /* by tkn_sites */
    knit_map_plane *planes;
    knit_job (*jobs)[KNIT_SIDE_COUNT]; /* for each tile layer */
    size_t value_size, chunk_bytes;

    knit_chunk **table; /* open addressing; never more than half full */
    size_t table_size, table_count;

    knit_buffer touched; /* knit_chunk * */
    knit_buffer dirty;   /* for each of those, a tkn_box for each plane */
    knit_buffer suspects;
    knit_buffer scratch[KNIT_SIDE_COUNT];
    uint8_t *spare_values; /* kept from the last edit for the next */
    bool has_had_pins;
    bool out_of_memory; /* in the open edit */

    knit_history history;
    knit_history set_aside; /* the real one, during a preview */
    bool previewing;
    char note[TKN_NOTE_SIZE];
    tkn_changes changes;
    knit_buffer changed_tiles, changed_chunks;
};

/* map.c: copies the options, and fills in their defaults. */
bool knit_read_map_options(const tkn_rules *rules, const tkn_map_options *given,
                           tkn_map_options *options, tkn_error *error);

/* setting.c: whether any of a chunk is on the map. */
bool knit_check_chunk(const tkn_map *map, tkn_point key, tkn_error *error);

static inline bool knit_check_tile_layer(const tkn_map *map, uint32_t tile_layer, tkn_error *error)
{
    return (map && tkn_rules_tile_layer(map->rules, tile_layer)) ||
           KNIT_BAD_ARGUMENT(error, "there is no map, or it has no tile layer %u", tile_layer);
}

/* spaces.c */
bool knit_settle_spaces(tkn_map *map, tkn_error *error);
tkn_box knit_chunk_box(const knit_space *space, tkn_point chunk);
/* Wraps a point onto the stored part of the map. False if it is off the map. */
bool knit_bring_home(const knit_space *space, tkn_point *at);

static inline int32_t knit_shift_down(int32_t value, int32_t shift)
{
    return value < 0 ? ~(~value >> shift) : value >> shift;
}

static inline tkn_point knit_chunk_of(const knit_space *space, tkn_point at)
{
    return (tkn_point){knit_shift_down(at.x, space->shifts[0]),
                       knit_shift_down(at.y, space->shifts[1]),
                       knit_shift_down(at.z, space->shifts[2])};
}

/* Where a point's value is among those of its plane in its chunk. */
static inline size_t knit_index_in_chunk(const knit_space *space, tkn_point at)
{
    const int32_t *shifts = space->shifts;
    uint32_t row = ((uint32_t)at.z & ((1U << shifts[2]) - 1)) << shifts[1] |
                   ((uint32_t)at.y & ((1U << shifts[1]) - 1));
    return row << shifts[0] | ((uint32_t)at.x & ((1U << shifts[0]) - 1));
}

/* Whether a box lies at home, and in a single chunk, as those of small edits mostly do. */
static inline bool knit_lies_in_one_chunk(const knit_space *space, tkn_box box)
{
    return knit_box_contains(space->stored, box) && !knit_box_is_empty(box) &&
           !((uint32_t)(box.x ^ (box.x + box.width - 1)) >> space->shifts[0] |
             (uint32_t)(box.y ^ (box.y + box.height - 1)) >> space->shifts[1] |
             (uint32_t)(box.z ^ (box.z + box.depth - 1)) >> space->shifts[2]);
}

/* A part of some box that lies in one piece on the map, and how far it was moved to get there. */
typedef struct knit_map_part {
    tkn_box box;
    int64_t offsets[3]; /* from the whole box's first point */
    bool started;
} knit_map_part;

/* Steps through the parts of a box that are on the map, wrapped if it wraps, and cut at each chunk
 * if `by_chunk`. `part` starts zeroed. */
bool knit_next_part(const knit_space *space, tkn_box whole, bool by_chunk, knit_map_part *part);

/* chunks.c */
knit_chunk *knit_find_chunk(const tkn_map *map, tkn_point key);
/* Neither side of a new chunk is loaded. NULL if memory runs out. */
knit_chunk *knit_add_chunk(tkn_map *map, tkn_point key);
/* It must hold nothing. */
void knit_remove_chunk(tkn_map *map, knit_chunk *chunk);
/* A knit_terrain_reader, for a knit_map_view. */
void knit_read_chunks(const void *view, knit_area area, size_t pitch, uint8_t *values);

/* `chunk` may be NULL, and the point must be in it. */
static inline tkn_terrain_id knit_value_in(const tkn_map *map, const knit_chunk *chunk, int side,
                                           uint32_t plane, tkn_point at)
{
    const knit_map_plane *own = &map->planes[plane];
    if (!chunk || !chunk->sides[side].values) {
        return own->background;
    }
    return knit_value_at(chunk->sides[side].values + own->offset, map->value_size,
                         knit_index_in_chunk(own->space, at));
}

/* edit.c. Between begin and finish nothing reports failure: running out of memory is remembered,
 * later steps do nothing, and finishing puts the map back. */
bool knit_check_plane(const tkn_map *map, uint32_t plane, tkn_terrain_id terrain, tkn_error *error);
void knit_begin_edit(tkn_map *map);
/* The chunk with its own copy of what it holds now. It is loaded, as background, if need be. */
knit_chunk *knit_touch_chunk(tkn_map *map, tkn_point key);
/* Empties a chunk, leaving it loaded or not. */
knit_chunk *knit_reset_chunk(tkn_map *map, tkn_point key, bool loaded);
/* Whether an edit may change a chunk. */
bool knit_is_editable(const tkn_map *map, tkn_point key);
/* The box must lie in the chunk, which must be touched. */
void knit_mark_dirty(tkn_map *map, const knit_chunk *chunk, uint32_t plane, tkn_box box);
/* Sets a box that lies at home, in one chunk. */
void knit_put_box(tkn_map *map, uint32_t plane, tkn_box box, tkn_terrain_id terrain);
/* The same from an array, whose value `from` goes to the box's first. */
void knit_put_array(tkn_map *map, uint32_t plane, tkn_box box, const tkn_plane *array,
                    tkn_point from);
typedef enum { KNIT_RECORDED, KNIT_NOT_RECORDED, KNIT_UNREPORTED, KNIT_DROPPED } knit_edit_end;
tkn_status knit_finish_edit(tkn_map *map, knit_edit_end end, tkn_error *error);
void knit_release_side(tkn_map *map, knit_chunk_side *side, const knit_chunk_side *kept);

/* Gives NULL, and remembers it, if memory runs out. */
static inline void *knit_map_add(tkn_map *map, knit_buffer *buffer, size_t count, size_t size)
{
    void *items = map->out_of_memory ? NULL : knit_buffer_add(&map->allocator, buffer, count, size);
    map->out_of_memory = !items;
    return items;
}
#define KNIT_MAP_ADD(map, buffer, type) ((type *)knit_map_add(map, buffer, 1, sizeof(type)))

/* pins.c. A pin's point is in tiles, and at home. */
tkn_point knit_cell_of_tile(const tkn_map *map, tkn_point tile);
bool knit_bring_tile_home(const tkn_map *map, uint32_t tile_layer, tkn_point *tile);
tkn_point knit_chunk_of_pin(const tkn_map *map, uint32_t tile_layer, tkn_point at);
bool knit_check_pin(const tkn_map *map, uint32_t tile_layer, tkn_tile tile, tkn_error *error);
int knit_compare_pins(const void *first, const void *second);
/* The chunk, which must be touched, takes over the sorted list. */
void knit_replace_pins(tkn_map *map, knit_chunk *chunk, knit_pin *pins, size_t count);
void knit_put_pin(tkn_map *map, knit_pin pin);
/* Lays the pins over the tiles of a box of cells that lies at home. */
void knit_apply_pins(const tkn_map *map, int side, uint32_t tile_layer, tkn_box box,
                     const knit_tile_target *target);

/* changes.c */
void knit_suspect_pin(tkn_map *map, knit_pin pin);
void knit_report_changes(tkn_map *map);
/* Points the public report at the lists. */
void knit_publish_changes(tkn_map *map);

bool knit_reads_plane(const knit_pass *pass, uint32_t plane);

/* single.c: the commonest edit, of one value, without the two sides of an open one. The second
 * gives false, having done nothing, where the edit needs those. */
void knit_find_previewed(tkn_map *map, uint32_t plane);
bool knit_set_single(tkn_map *map, uint32_t plane, tkn_point at, tkn_terrain_id terrain);

/* history.c: the first adds the open edit's records, and the second makes a step of those from
 * `start` on. */
void knit_record_edit(tkn_map *map);
void knit_commit_step(tkn_map *map, size_t start);

#endif
