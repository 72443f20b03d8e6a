/* Tiled's tilesets and maps as they are read. All of it lives in the document's arena. */
#ifndef KNIT_FORMATS_TILED_READ_H
#define KNIT_FORMATS_TILED_READ_H

#include "formats/editors/editor.h"
#include "formats/tiled/document.h"

#include <string.h>

#define KNIT_GID_BITS 0x0FFFFFFFU

/* Some scripts write every whole number as 7.0. */
static inline const char *knit_past_zero_fraction(const char *end)
{
    return *end == '.' ? end + 1 + strspn(end + 1, "0") : end;
}

enum { KNIT_MAX_TILE_ID = (1 << 20) - 1, KNIT_MAX_WANG_COLORS = 255 };

/* A byte for each of our directions: the number of the colour there, or 0. */
typedef uint64_t knit_wang_id;

static inline uint8_t knit_wang_color_at(knit_wang_id id, int direction)
{
    return (uint8_t)(id >> 8 * direction);
}

/* `moves` says where each direction goes. */
static inline knit_wang_id knit_move_wang_id(knit_wang_id id, const uint8_t *moves)
{
    knit_wang_id moved = 0;
    for (int direction = 0; id && direction < TKN_DIRECTION_COUNT; direction++) {
        moved |= (knit_wang_id)knit_wang_color_at(id, direction) << 8 * moves[direction];
    }
    return moved;
}

/* A bit for each direction in which a Wang family has colours. */
uint8_t knit_wang_directions_of(tkn_family family);
tkn_symmetry knit_symmetry_of_flags(bool flip_x, bool flip_y, bool turns);

/* Our direction for each place of Tiled's lists, which run clockwise from the top. */
extern const int knit_wang_directions[TKN_DIRECTION_COUNT];

typedef struct knit_wang_color {
    const knit_node *node;
    double probability;
} knit_wang_color;

typedef struct knit_wang_tile {
    int32_t tile;
    uint32_t order;
    knit_wang_id id;
} knit_wang_tile;

typedef struct knit_wang_set {
    const knit_node *node; /* NULL for the terrains of an old tileset */
    const char *name;
    const struct knit_stored_tileset *tileset;
    tkn_family family;
    uint8_t directions; /* a bit for each that the family reads */
    bool old;           /* it has separate colours for edges and corners */
    knit_list colors;   /* knit_wang_color */
    knit_list tiles;    /* knit_wang_tile, by tile */
} knit_wang_set;

typedef struct knit_stored_tileset {
    const knit_node *node; /* NULL if its file is missing */
    tkn_sheet sheet;       /* without columns, if the file does not give its image's size */
    int32_t first_gid;
    const knit_node **tiles; /* by id, for those that have something to say */
    int32_t tile_limit;
    knit_list sets; /* knit_wang_set */
} knit_stored_tileset;

/* read_tileset.c. The tileset must not move afterwards. */
bool knit_read_tiled_tileset(const knit_node *node, knit_stored_tileset *tileset, tkn_error *error);
const knit_node *knit_tile_node(const knit_stored_tileset *tileset, int64_t id);
/* Fills in one of a ruleset's sheets, and its art if that can be read. */
bool knit_use_tileset(tkn_ruleset *ruleset, size_t sheet, const knit_stored_tileset *tileset,
                      tkn_error *error);

/* read_tile_data.c. A collision object says more of itself in these properties. */
#define KNIT_ONE_WAY_PROPERTY "one_way"
#define KNIT_PHYSICS_LAYER_PROPERTY "physics_layer"

/* Adds to `left_out` the objects and properties that it cannot hold. */
bool knit_read_tiled_data(knit_arena *arena, const knit_stored_tileset *tileset,
                          const knit_node *tile, tkn_tile_data *data, size_t *left_out,
                          tkn_error *error);
/* Gives a sheet from knit_use_tileset that of all its tiles. */
bool knit_use_tiled_data(tkn_ruleset *ruleset, size_t index, const knit_stored_tileset *tileset,
                         const tkn_reporter *reporter, tkn_error *error);

/* read_wang_sets.c */
bool knit_read_wang_sets(knit_stored_tileset *tileset, tkn_error *error);
/* 0 for a tile that is not in the set. */
knit_wang_id knit_id_of_tile(const knit_wang_set *set, int64_t tile);

enum { KNIT_ENCODING_XML = -1 };

typedef struct knit_chunk {
    tkn_rect area;
    const knit_node *data;
} knit_chunk;

typedef struct knit_stored_layer {
    const knit_node *node;
    const char *name, *full_name; /* the second starts with its groups: "house/roof" */
    int32_t offset_x, offset_y;
    tkn_encoding encoding;
    knit_list chunks; /* just one, unless the map is infinite */
    uint32_t *gids;   /* for the map's `area` */
} knit_stored_layer;

typedef struct knit_stored_map {
    knit_document *document;
    tkn_grid grid;
    bool infinite;
    tkn_rect area;  /* around every chunk */
    tkn_rect cells; /* the same, or on an infinite map just around the tiles */
    knit_stored_tileset *tilesets;
    size_t tileset_count;
    knit_list layers; /* its tile layers, lowest first */
} knit_stored_map;

/* read_map.c */
bool knit_is_tiled_map(const knit_document *document);
bool knit_read_map_grid(const knit_document *document, tkn_grid *grid, tkn_error *error);
/* NULL on failure. Without `layers`, only its grid and its tilesets are read. */
knit_stored_map *knit_read_tiled_map(knit_document *document, bool layers,
                                     const tkn_reporter *reporter, tkn_error *error);
/* NULL for an empty cell. */
const knit_stored_tileset *knit_tileset_of(const knit_stored_map *map, uint32_t gid, int32_t *id);
/* By its name, or that with its groups. NULL, with the error set, unless just one has it. */
knit_stored_layer *knit_find_layer(const knit_stored_map *map, const char *name, tkn_error *error);
void knit_append_layer_names(const knit_stored_map *map, tkn_error *error);

static inline size_t knit_cell_count(const knit_stored_map *map)
{
    return (size_t)map->area.width * (size_t)map->area.height;
}

static inline tkn_point knit_cell_at(const knit_stored_map *map, size_t index)
{
    return (tkn_point){map->area.x + (int32_t)index % map->area.width,
                       map->area.y + (int32_t)index / map->area.width, 0};
}

static inline size_t knit_cell_index(const knit_stored_map *map, int64_t x, int64_t y)
{
    return (size_t)((y - map->area.y) * map->area.width + (x - map->area.x));
}

/* layer_data.c */
bool knit_decode_chunk(const knit_stored_map *map, knit_stored_layer *layer,
                       const knit_chunk *chunk, tkn_error *error);
/* Splices in whatever differs from the gids that the layer was read with, and spoils those. */
bool knit_store_layer(const knit_stored_map *map, const knit_stored_layer *layer, uint32_t *was,
                      tkn_error *error);

#endif
