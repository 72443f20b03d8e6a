/* Compiled rules. They never change once made, so any number of threads may use them at once.
 * Every pointer returned here lives as long as the rules. */
#ifndef TILEKNIT_RULES_H
#define TILEKNIT_RULES_H

#include "tileknit/description.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tkn_rules tkn_rules;

/* Returns NULL on failure. `allocator` may be NULL; it is copied, and frees the rules too. */
tkn_rules *tkn_rules_compile(const tkn_description *description, const tkn_allocator *allocator,
                             tkn_error *error);

/* The fields mean what they do in description.h. */
typedef struct tkn_layout_options {
    uint32_t struct_size;
    int32_t tile_width, tile_height;
    int32_t margin;
    int32_t spacing; /* default: the layout's usual one, which only Terraria's have */
    int32_t sheet_columns, sheet_rows; /* give these when the sheet is larger than the layout */
    tkn_cell origin;
    tkn_grid_kind grid; /* square, isometric, staggered, or a mesh of quads */
    tkn_coordinates coordinates;
    tkn_sites sites;
    bool quarter_tiles;
    tkn_allocator allocator;
    tkn_collision collision; /* FULL or RIM */
} tkn_layout_options;

/* Rules for one sheet in a standard layout, where every value but 0 is terrain.
 * `options` may be NULL. Returns NULL on failure. */
tkn_rules *tkn_rules_from_layout(const char *layout, const tkn_layout_options *options,
                                 tkn_error *error);

/* NULL is allowed. */
void tkn_rules_free(tkn_rules *rules);

/* One grid or list of output. A described layer gives several when its tiles stack. */
typedef struct tkn_tile_layer {
    const char *name; /* unique */
    uint32_t layer;   /* the described layer it comes from */
    uint32_t set;     /* the first of that layer's sets that it draws */
    uint32_t plane;
    bool sprites;            /* it comes from tkn_solve_sprites, not tkn_solve */
    tkn_sites terrain_sites; /* where that plane's values are */
    tkn_sites sites;         /* where the tiles are: on the vertices, for the dual grid */
    tkn_shape shape;
    int32_t reach; /* terrain further than this from a tile cannot change it */
    int32_t spill; /* cells beyond its own that a sprite can cover */
    /* Pixels to shift it by when drawing. On a square grid that includes the dual's half cell, so
     * tile x, y goes at x * cell_width + offset_x; tkn_tile_place serves every grid. */
    int32_t offset_x, offset_y;
    int32_t cell_width, cell_height; /* the grid's, unless its plane has a `cell_size` */
    /* It is drawn in order of tkn_tile_foot, together with any such layers next to it in the list.
     * Equal feet keep their usual order. */
    bool y_sort;
} tkn_tile_layer;

typedef struct tkn_sheet_info {
    const char *name;
    const char *image;
    uint32_t source; /* the described sheet that holds its pixels */
    /* No artist drew it: draw each tile from its pieces, or let the tools write the image. */
    bool assembled;
    /* Its tiles lie at margin + cell * (size + spacing) in the source image. False when it is
     * assembled, when its gaps differ across and down, and for quarter tiles cut from a sheet with
     * spacing. */
    bool regular;
    int32_t first_tile, tile_count;
    int32_t columns, rows;
    int32_t tile_width, tile_height;
    int32_t margin, spacing;
    int32_t offset_x, offset_y;
    int32_t image_width, image_height; /* of the source */
    uint32_t color_key;
    bool has_color_key;
} tkn_sheet_info;

typedef struct tkn_rules_info {
    tkn_grid grid;          /* without a mesh, since that belongs to a map */
    int32_t tiles_per_cell; /* along each axis: 1, or 2 for quarter tiles */
    double cube_size[3];
    tkn_transform transform_bits; /* all that any tile can have, or-ed together */
    size_t terrain_count, plane_count, tile_layer_count, sheet_count;
} tkn_rules_info;

const tkn_rules_info *tkn_rules_get_info(const tkn_rules *rules);

/* In drawing order, lowest first. Like the other lists here, it gives NULL past the last. */
const tkn_tile_layer *tkn_rules_tile_layer(const tkn_rules *rules, size_t index);
/* The described sheets in order, then any assembled ones. */
const tkn_sheet_info *tkn_rules_sheet(const tkn_rules *rules, size_t index);

/* On a flat, regular grid: where a tile layer's tile has the bottom left corner of its art, before
 * its sheet's offset. */
tkn_position tkn_tile_place(const tkn_rules *rules, uint32_t tile_layer, tkn_point at);

/* Where that tile, or any sprite of that cell, stands: the same y without the described layer's
 * offset. So what is raised above its cell is still sorted with it. */
double tkn_tile_foot(const tkn_rules *rules, uint32_t tile_layer, tkn_point at);

/* For an id from 1; NULL past the last. */
const tkn_terrain *tkn_rules_terrain(const tkn_rules *rules, size_t id);
const tkn_plane_description *tkn_rules_plane(const tkn_rules *rules, size_t index);

/* The id of a terrain by exact name, or -1. */
int32_t tkn_rules_find_terrain(const tkn_rules *rules, const char *name);

/* The part of a piece's rectangle that is drawn: all of it, or the triangle at one corner. */
typedef int32_t tkn_clip;
enum {
    TKN_CLIP_NONE = 0,
    TKN_CLIP_TOP_LEFT = 1,
    TKN_CLIP_TOP_RIGHT = 2,
    TKN_CLIP_BOTTOM_LEFT = 3,
    TKN_CLIP_BOTTOM_RIGHT = 4
};

typedef struct tkn_piece {
    tkn_rect from;      /* pixels of the source image */
    int32_t x, y;       /* where they go, from the tile's top left */
    tkn_tile transform; /* TKN_FLIP_X and the rest, applied before the clip */
    tkn_clip clip;
} tkn_piece;

/* All that is needed to draw a tile from the artist's image. A tile whose size is not that of
 * its grid shares its bottom left corner with its cell. The tile's own transform then applies
 * to the whole. */
typedef struct tkn_tile_info {
    uint32_t sheet;
    tkn_cell cell;
    uint32_t piece_count;
    tkn_piece pieces[4]; /* lowest first */
} tkn_tile_info;

/* False for TKN_NO_TILE and for a tile that these rules do not have. */
bool tkn_tile_get_info(const tkn_rules *rules, tkn_tile tile, tkn_tile_info *info);

/* On a grid of cubes, the name of a tile's module; NULL where its sheet names no tiles. */
const char *tkn_tile_name(const tkn_rules *rules, tkn_tile tile);

typedef struct tkn_animation_frame {
    tkn_tile tile;
    uint32_t milliseconds;
} tkn_animation_frame;

typedef struct tkn_animation {
    tkn_tile tile; /* what a solve gives */
    uint32_t frame_count;
    const tkn_animation_frame *frames;
} tkn_animation;

/* In rising order of tile. */
const tkn_animation *tkn_rules_animation(const tkn_rules *rules, size_t index);

/* The frame to draw at a time; a tile that is not animated is its own frame. */
tkn_tile tkn_tile_at_time(const tkn_rules *rules, tkn_tile tile, uint64_t milliseconds);

#ifdef __cplusplus
}
#endif

#endif
