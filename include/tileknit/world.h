/* From a seed to an overworld: land, regions, places, roads, doodads and clouds.
 *
 *     tkn_world *world = tkn_world_generate(rules, &theme, &options, &error);
 *     tkn_map *map = tkn_world_map(world, NULL, &error);
 *
 * All its arithmetic is in integers, so one seed gives one world on every platform.
 * docs/worlds.md explains a theme; the fields here carry the same names. */
#ifndef TILEKNIT_WORLD_H
#define TILEKNIT_WORLD_H

#include "tileknit/map.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Heights, moisture and shares are in hundredths of a per cent. */
#define TKN_WHOLE 10000
#define TKN_MIN_WORLD_SIZE 8
#define TKN_MAX_WORLD_SIZE 16384
#define TKN_MAX_FOOTPRINT 16
#define TKN_MAX_KINDS 255 /* of places, and of doodads */

/* Both ends are included. 0 to 0 allows anything. */
typedef struct tkn_range {
    int32_t low, high;
} tkn_range;

typedef struct tkn_weight {
    int32_t id, weight;
} tkn_weight;

typedef struct tkn_weights {
    const tkn_weight *items;
    size_t count;
} tkn_weights;

/* A cell takes the first band that it is in, or else the last. A theme's terrains are below 256. */
typedef struct tkn_band {
    tkn_terrain_id terrain;
    tkn_terrain_id cover; /* what stands on it, such as forest; places and roads clear this */
    tkn_range height;     /* of water, its depth */
    tkn_range moisture, coast;
} tkn_band;

typedef int32_t tkn_land_shape;
enum { TKN_LAND_ISLAND = 0, TKN_LAND_CONTINENT = 1, TKN_LAND_ARCHIPELAGO = 2 };

/* "island" and so on; NULL past the last. */
const char *tkn_land_shape_name(tkn_land_shape shape);

/* Row by row. It is stretched to the world's size. */
typedef struct tkn_heightmap {
    const uint16_t *values;
    int32_t width, height;
    int32_t sea_level; /* a share of 65535, below which is water; default: half */
} tkn_heightmap;

typedef struct tkn_land_theme {
    tkn_land_shape shape;
    int32_t share;           /* of the map that is land; default: to suit the shape */
    tkn_heightmap heightmap; /* if it has values, it replaces those two */
    uint32_t plane, cover_plane;
    const tkn_band *water; /* shallowest first */
    size_t water_count;
    const tkn_band *bands;
    size_t band_count;
} tkn_land_theme;

typedef struct tkn_river_theme {
    uint32_t plane;
    tkn_terrain_id terrain; /* without one there are no rivers */
    tkn_terrain_id mouth;   /* optional: for the first cell of the sea */
    int32_t spacing;        /* cells between springs; default 14 */
    tkn_range height;       /* of springs; default 5000 to 8000 */
} tkn_river_theme;

/* What a place or a doodad looks like. */
typedef struct tkn_figure {
    const char *name;
    int32_t width, height; /* its footprint in cells; default 1 */
    const tkn_tile *tiles; /* optional: variants, each as large as the footprint */
    size_t tile_count;
} tkn_figure;

typedef struct tkn_place_kind {
    tkn_figure figure;
    int32_t weight;           /* default 1; or TKN_NONE */
    int32_t minimum, maximum; /* default: any number */
    tkn_terrain_list on;      /* all its cells; default: any land. Cover hides the ground. */
    tkn_terrain_list beside;  /* optional: at least one cell that touches it */
    tkn_range coast;          /* of its cell that is nearest to water */
    bool port;                /* it has the sea along one side */
    int32_t gate;             /* the column, from 1, that roads lead to; default: the middle */
    int32_t clearing;         /* cells around it that lose their cover */
} tkn_place_kind;

/* Links are made even where a terrain is left out; they are then not painted. */
typedef struct tkn_road_theme {
    uint32_t plane;
    tkn_terrain_id terrain;
    tkn_terrain_id bridge; /* default: the road */
    tkn_terrain_id pier;   /* default: the bridge */
    tkn_terrain_id lane;   /* across water */
    tkn_weights costs;     /* by terrain, from 1 to 100; default 1 */
    int32_t loops;         /* the share of spare links that are kept; default 4000; or TKN_NONE */
} tkn_road_theme;

typedef struct tkn_doodad_kind {
    tkn_figure figure;
    tkn_weights on; /* by terrain, the share of cells that get one */
    /* By the kind of a region's place, a percentage of that, up to 10000. The id TKN_NONE stands
     * for all other regions, and is 100 by default. */
    tkn_weights regions;
    int32_t clump; /* cells across a clump and a clearing; default 8; TKN_NONE spreads evenly */
} tkn_doodad_kind;

typedef struct tkn_cloud_theme {
    uint32_t plane; /* of their own */
    tkn_terrain_id terrain;
} tkn_cloud_theme;

/* It grows whenever a struct inside it grows. */
typedef struct tkn_world_theme {
    uint32_t struct_size;
    tkn_land_theme land;
    tkn_river_theme rivers;
    int32_t region_size; /* cells across; default 12, and at most a third of the world */
    const tkn_place_kind *places;
    size_t place_count;
    tkn_road_theme roads;
    const tkn_doodad_kind *doodads;
    size_t doodad_count;
    tkn_cloud_theme clouds;
} tkn_world_theme;

typedef struct tkn_world_options {
    uint32_t struct_size;
    int32_t width, height; /* default: those of the heightmap, or else 64 by 48 */
    uint64_t seed;
    tkn_allocator allocator; /* default: that of the rules */
} tkn_world_options;

typedef struct tkn_world tkn_world;

/* Whether a theme makes sense for these rules, which need a square grid and planes of cells. */
tkn_status tkn_check_theme(const tkn_rules *rules, const tkn_world_theme *theme, tkn_error *error);

/* A theme as bytes, for a game to ship beside its packed rules. `size` works as in tkn_rules_pack.
 * Unpacking checks every byte, and that they suit the rules; it returns NULL on failure. */
tkn_status tkn_world_theme_pack(const tkn_world_theme *theme, void *bytes, size_t capacity,
                                size_t *size, tkn_error *error);
tkn_world_theme *tkn_world_theme_unpack(const tkn_rules *rules, const void *bytes, size_t size,
                                        tkn_error *error);
void tkn_world_theme_free(tkn_world_theme *theme);

/* What a player might choose. A shape or a share takes the place of a heightmap. */
typedef struct tkn_theme_changes {
    uint32_t struct_size;
    tkn_land_shape shape;
    bool has_shape;
    int32_t share, region_size, river_spacing; /* default: the theme's */
} tkn_theme_changes;

/* Changes it in place, and none of the arrays that it points to. */
tkn_status tkn_world_theme_change(tkn_world_theme *theme, const tkn_theme_changes *changes,
                                  tkn_error *error);

/* An empty world. The rules, and all that the theme points to, must outlive it. `options` may be
 * NULL. Returns NULL on failure. */
tkn_world *tkn_world_new(const tkn_rules *rules, const tkn_world_theme *theme,
                         const tkn_world_options *options, tkn_error *error);
/* NULL is allowed. */
void tkn_world_free(tkn_world *world);

/* The stages. Each runs at most once, and any that is not needed by a later one may be left out.
 * After one has begun and failed, the world can only be freed. */
tkn_status tkn_world_make_land(tkn_world *world, tkn_error *error);
tkn_status tkn_world_make_regions(tkn_world *world, tkn_error *error);
/* After both of those. */
tkn_status tkn_world_make_places(tkn_world *world, tkn_error *error);
/* After the places. */
tkn_status tkn_world_make_roads(tkn_world *world, tkn_error *error);
/* After the land, and after any places and roads. */
tkn_status tkn_world_make_doodads(tkn_world *world, tkn_error *error);

/* tkn_world_new and those five stages. */
tkn_world *tkn_world_generate(const tkn_rules *rules, const tkn_world_theme *theme,
                              const tkn_world_options *options, tkn_error *error);

/* Covers all regions but these. Call it as often as they change, once there are regions. */
tkn_status tkn_world_set_clouds(tkn_world *world, const uint32_t *discovered, size_t count,
                                tkn_error *error);

/* What is in a cell. A bridge is ROAD and RIVER, a lane or a pier is ROAD and SEA or LAKE, and a
 * river's mouth is RIVER and SEA. */
enum {
    TKN_FEATURE_SEA = 1, /* water that reaches the map's edge; all water, if none does */
    TKN_FEATURE_LAKE = 2,
    TKN_FEATURE_RIVER = 4,
    TKN_FEATURE_ROAD = 8,
    TKN_FEATURE_PLACE = 16,
    TKN_FEATURE_DOODAD = 32
};

/* Each cell shares a side with the next. */
typedef struct tkn_path {
    const tkn_point *cells;
    size_t count;
} tkn_path;

typedef struct tkn_region {
    tkn_point center; /* no other region's is nearer to any of its cells */
    tkn_rect bounds;
    int32_t place; /* or TKN_NONE, where no kind fits */
} tkn_region;

typedef struct tkn_world_object {
    uint32_t kind;
    tkn_rect footprint;
    tkn_tile tile;
} tkn_world_object;

typedef struct tkn_place {
    tkn_world_object object;
    uint32_t region;
    tkn_point gate; /* the cell below it where its roads start */
    tkn_point dock; /* for a port, the cell of the sea where its lanes start */
} tkn_place;

typedef struct tkn_link {
    uint32_t from, to; /* places */
    bool by_sea;
    tkn_path path; /* between their gates or docks */
} tkn_link;

/* The arrays of cells are row by row, and zero until their stage has run. */
typedef struct tkn_world_info {
    const tkn_rules *rules;
    const tkn_world_theme *theme; /* with its defaults filled in */
    int32_t width, height;
    uint64_t seed;
    const int16_t *heights; /* up to TKN_WHOLE either way; seas and lakes are below 0 */
    const int16_t *moisture;
    const uint8_t *coast; /* steps, diagonals too, to the other side of a shore; at most 255 */
    const uint8_t *features;
    const uint32_t *owners;  /* the region of each cell */
    const tkn_plane *planes; /* one for each of the rules' planes, ready for tkn_solve */

    const tkn_path *rivers; /* from a spring to the sea, or to a cell of an earlier river */
    size_t river_count;
    const tkn_region *regions;
    size_t region_count;
    const tkn_place *places; /* those that a minimum asked for come first, by kind */
    size_t place_count;
    const tkn_link *links;
    size_t link_count;
    const tkn_world_object *doodads; /* in drawing order: by bottom row, then from the left */
    size_t doodad_count;
} tkn_world_info;

/* It lasts as long as the world, and each stage fills in more of it. */
const tkn_world_info *tkn_world_get_info(const tkn_world *world);

/* A live map with the world's terrain, bounds and seed, and nothing to undo. It does not need the
 * world afterwards. `options` may be NULL. Returns NULL on failure. */
tkn_map *tkn_world_map(const tkn_world *world, const tkn_map_options *options, tkn_error *error);

/* Whether such a map still has the world's terrain, clouds aside, in some cells. A place or a
 * doodad is shown only while its footprint does. */
bool tkn_world_is_untouched(const tkn_world *world, const tkn_map *map, tkn_rect cells);

#ifdef __cplusplus
}
#endif

#endif
