/* What a game knows of a tile besides its picture: its shapes, tags and properties. A description
 * gives these to sets and to cells of sheets, and <tileknit/collision.h> reads them back. */
#ifndef TILEKNIT_TILE_DATA_H
#define TILEKNIT_TILE_DATA_H

#include "tileknit/grid.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TKN_MAX_POLYGON_POINTS 1024
#define TKN_MAX_POLYGON_PIXELS 8192 /* from the top left of a tile's art, either way */
#define TKN_MAX_PHYSICS_LAYERS 32
#define TKN_MAX_TILE_DATA 256 /* polygons, tags or properties in one tkn_tile_data */

typedef struct tkn_xy {
    double x, y;
} tkn_xy;

/* In pixels from the top left of a tile's art, before any transform. It runs either way round, and
 * need not be convex. */
typedef struct tkn_polygon {
    const tkn_xy *points;
    size_t point_count;
    bool one_way;           /* it stops only what comes from above */
    uint32_t physics_layer; /* as in Godot; each is merged apart from the others */
} tkn_polygon;

typedef int32_t tkn_collision;
enum {
    TKN_COLLISION_INHERITED = 0, /* POLYGONS if there are any; else a tile's is its set's */
    TKN_COLLISION_NONE = 1,
    /* The cell. On a set, only its terrain's part: a slope, or some quarters of a corner tile. */
    TKN_COLLISION_FULL = 2,
    TKN_COLLISION_ALPHA = 3, /* what the sheet's `traced` has for the tile */
    TKN_COLLISION_RIM = 4,   /* for a set: a strip just inside each edge of its terrain */
    TKN_COLLISION_POLYGONS = 5
};

typedef int32_t tkn_one_way;
enum { TKN_ONE_WAY_INHERITED = 0, TKN_ONE_WAY_YES = 1, TKN_ONE_WAY_NO = 2 };

typedef int32_t tkn_property_type;
enum {
    TKN_PROPERTY_TEXT = 0,
    TKN_PROPERTY_INTEGER = 1,
    TKN_PROPERTY_NUMBER = 2,
    TKN_PROPERTY_FLAG = 3,
    TKN_PROPERTY_COLOR = 4 /* its number is 0xAARRGGBB */
};

typedef struct tkn_property {
    const char *name;
    tkn_property_type type;
    const char *text; /* for TEXT */
    double number;    /* for the rest; a flag is 0 or 1 */
} tkn_property;

/* A tile has its set's tags and properties as well as its own, which win. */
typedef struct tkn_tile_data {
    tkn_collision collision;
    tkn_one_way one_way; /* YES makes all its polygons so */
    double rim_width;    /* pixels across that strip; default: a quarter of a cell */
    const tkn_polygon *polygons;
    size_t polygon_count;
    const char *const *tags; /* without commas */
    size_t tag_count;
    const tkn_property *properties;
    size_t property_count;
} tkn_tile_data;

/* Of several for one cell, the last has the last word. */
typedef struct tkn_cell_data {
    tkn_cell cell;           /* counted from the sheet's top left */
    tkn_transform transform; /* if not 0, it replaces the cell's data where that is drawn so */
    tkn_tile_data data;
} tkn_cell_data;

#ifdef __cplusplus
}
#endif

#endif
