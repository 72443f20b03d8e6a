/* A TileSet of Godot 3 or 4, as far as it bears on choosing and drawing tiles. Each autotile of
 * Godot 3 is a source, and a terrain set of one terrain. */
#ifndef KNIT_FORMATS_GODOT_TILESET_H
#define KNIT_FORMATS_GODOT_TILESET_H

#include "formats/godot/document.h"
#include "grid/lattice.h"

enum { KNIT_GD_MAX_PLACE = 32767, KNIT_GD_MAX_TERRAINS = 4096 };

/* Godot 4's numbers for what a terrain set matches, and for how cells are counted. */
enum { KNIT_GD_CORNERS_AND_SIDES, KNIT_GD_CORNERS, KNIT_GD_SIDES };
enum { KNIT_GD_SQUARE, KNIT_GD_ISOMETRIC, KNIT_GD_HALF_OFFSET, KNIT_GD_HEXAGON };
enum {
    KNIT_GD_STACKED,
    KNIT_GD_STACKED_OFFSET,
    KNIT_GD_STAIRS_RIGHT,
    KNIT_GD_STAIRS_DOWN,
    KNIT_GD_DIAMOND_RIGHT,
    KNIT_GD_DIAMOND_DOWN
};

typedef struct knit_gd_geometry {
    int32_t shape, layout;
    bool vertical;
    tkn_point size;
} knit_gd_geometry;

/* What a cell of a scene holds. */
typedef struct knit_gd_id {
    int32_t source, x, y, alternative;
} knit_gd_id;

/* Terrains are numbered from 1 through all the sets. In Godot 3 a peering terrain can be
 * TKN_ANY_TERRAIN, for a neighbour that is ignored. */
typedef struct knit_gd_marks {
    tkn_terrain_id centre; /* TKN_EMPTY if the tile has no terrain */
    tkn_terrain_id peering[TKN_DIRECTION_COUNT];
} knit_gd_marks;

typedef struct knit_gd_source {
    int32_t id;
    const char *image; /* NULL if it is no file */
    tkn_point size, margin, spacing;
    knit_gd_section *section;
} knit_gd_source;

typedef struct knit_gd_tile {
    knit_gd_id id;
    size_t source;
    tkn_point span;   /* in cells of its source */
    tkn_point origin; /* Godot 4's texture_origin, or Godot 3's tex_offset */
    tkn_transform transform;
    knit_gd_marks marks;
    bool centre_assumed;
    double weight;
    const tkn_frame *frames; /* whose offsets count cells of its source */
    size_t frame_count;
} knit_gd_tile;

typedef struct knit_gd_terrain {
    tkn_terrain shown;
    size_t set;
    int32_t number; /* within that */
    int32_t rank;   /* from 1; a terrain is drawn over those of lower rank */
} knit_gd_terrain;

typedef struct knit_gd_terrain_set {
    int32_t number, mode;
    size_t first, count; /* among the terrains */
    bool shows_empty;    /* some of its tiles end at empty cells */
    bool dual;           /* only its plain tiles have a centre, as add-ons for dual grids ask */
    /* Godot 3 */
    bool unreduced, two_by_two;
    knit_gd_id icon;
} knit_gd_terrain_set;

typedef struct knit_gd_tileset {
    knit_gd_section *section;
    int version;
    knit_gd_geometry geometry;
    knit_list sources, terrains, sets;
    knit_list tiles; /* in order of their ids */
} knit_gd_tileset;

static inline knit_gd_terrain *knit_gd_terrain_of(const knit_gd_tileset *tileset, size_t id)
{
    return (knit_gd_terrain *)tileset->terrains.items + (id - 1);
}

static inline knit_gd_terrain_set *knit_gd_set_of(const knit_gd_tileset *tileset, size_t terrain)
{
    return (knit_gd_terrain_set *)tileset->sets.items + knit_gd_terrain_of(tileset, terrain)->set;
}

static inline int32_t knit_gd_rank(const knit_gd_tileset *tileset, size_t terrain)
{
    return terrain ? knit_gd_terrain_of(tileset, terrain)->rank : 0;
}

/* tileset.c */
knit_gd_tileset *knit_gd_read_tileset(knit_gd *gd, knit_gd_section *section);
/* The one that is the whole of a .tres. */
knit_gd_tileset *knit_gd_tileset_in(knit_gd *gd, const knit_gd_document *document);
int knit_gd_compare_ids(const void *a, const void *b);
const knit_gd_tile *knit_gd_find_tile(const knit_gd_tileset *tileset, knit_gd_id id);
/* Follows a texture to its file, and adds to the margin where it is part of one. */
void knit_gd_read_texture(knit_gd *gd, const knit_gd_property *texture, knit_gd_source *source);

/* read_terrains.c and read_autotiles.c: Godot 4 and Godot 3. */
void knit_gd_read_terrains(knit_gd *gd, knit_gd_tileset *tileset);
void knit_gd_read_autotiles(knit_gd *gd, knit_gd_tileset *tileset);

/* Godot 3's bit for a neighbour; that of the cell itself is 16. */
static inline uint32_t knit_gd_bind_bit(int direction)
{
    return 1U << (direction + (direction > TKN_LEFT));
}

/* geometry.c */
tkn_grid knit_gd_grid_of(knit_gd_geometry geometry);
knit_gd_geometry knit_gd_geometry_of(const tkn_grid *grid);
tkn_shape knit_gd_shape_of(knit_gd_geometry geometry);
/* A bit for each direction that a mode reads. */
int knit_gd_directions(tkn_shape shape, int32_t mode);
bool knit_gd_is_corner(tkn_shape shape, int32_t mode, int direction);
/* Such as "terrains_peering_bit/top_side". */
const char *knit_gd_peering_key(knit_gd *gd, tkn_shape shape, bool corner, int direction);
/* From one of Godot's cells to a point of a lattice like it, and back; 0,0 is 0,0. */
tkn_point knit_gd_point_of(knit_gd_geometry geometry, const knit_lattice *lattice, tkn_point cell);
tkn_point knit_gd_cell_of(knit_gd_geometry geometry, const knit_lattice *lattice, tkn_point point);

#endif
