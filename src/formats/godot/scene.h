/* The tile layers of a scene, and the terrain that their tiles stand for. */
#ifndef KNIT_FORMATS_GODOT_SCENE_H
#define KNIT_FORMATS_GODOT_SCENE_H

#include "formats/godot/tileset.h"
#include "formats/maps/maps.h"

/* The name of a node's metadata: the cells of the map that it was written from, where the terrain
 * was taken to go on beyond them. */
#define KNIT_GD_EXTENDS "tileknit_extends"

typedef struct knit_gd_cell {
    tkn_point at;
    knit_gd_id id;
    tkn_transform transform; /* of this cell alone */
} knit_gd_cell;

typedef enum { KNIT_GD_BASE64, KNIT_GD_BYTES, KNIT_GD_INTS, KNIT_GD_POOL } knit_gd_encoding;

/* A TileMapLayer, a layer of Godot 4's TileMap, or a TileMap of Godot 3. */
typedef struct knit_gd_layer {
    const char *name; /* its node's path, and then its own name if the node has several */
    const char *node;
    const knit_gd_section *section;
    knit_gd_property *data; /* NULL if it has no cells */
    knit_gd_encoding encoding;
    knit_list cells;
    const knit_gd_tileset *tileset; /* one with terrains */
    knit_gd_geometry geometry;
    tkn_point position;
    tkn_rect extends;
    bool visible;
} knit_gd_layer;

typedef struct knit_gd_layer_choice {
    const char *name; /* NULL for all */
    /* For a layer whose TileSet is not to be found, or with `replaces` for every layer. */
    const knit_gd_tileset *stand_in;
    bool replaces;
} knit_gd_layer_choice;

/* scene.c */
/* Lists the layers that have terrains to use, lowest first. It fails if there are none. */
bool knit_gd_read_layers(knit_gd *gd, const knit_gd_document *scene, knit_gd_layer_choice choice,
                         knit_list *layers);
/* By its whole name, its last part, or its node's. */
bool knit_gd_is_called(const knit_gd_layer *layer, const char *name);
const char *knit_gd_list_names(knit_gd *gd, const knit_list *layers);

/* cells.c */
bool knit_gd_decode(knit_gd *gd, knit_gd_layer *layer);
const char *knit_gd_encode(knit_gd *gd, const knit_list *cells, knit_gd_encoding encoding);

typedef struct knit_gd_place {
    tkn_point at;
    uint32_t cell; /* its index in the layer */
} knit_gd_place;

/* A layer's cells, laid on one of our grids. They may lie far apart, so no work is done for the
 * space between them. */
typedef struct knit_gd_board {
    const knit_gd_layer *layer;
    tkn_grid grid;
    knit_lattice lattice;
    tkn_rect bounds;
    bool extends;          /* the bounds are the layer's `extends` */
    tkn_outside outside;   /* where it is not empty, what lies beyond is unknown */
    knit_gd_place *places; /* those with terrain, in reading order */
    size_t place_count;
    uint32_t *rows;       /* the first place of each row of the bounds, and then their count */
    knit_gd_marks *marks; /* for each of the layer's cells, as it is drawn */
} knit_gd_board;

static inline bool knit_gd_is_empty(tkn_outside_side side)
{
    return side.mode == TKN_OUTSIDE_TERRAIN && side.terrain == TKN_EMPTY;
}

/* terrain.c */
knit_gd_marks knit_gd_marks_of(const knit_gd_layer *layer, const knit_gd_cell *cell);
bool knit_gd_lay_board(knit_gd *gd, const knit_gd_layer *layer, const tkn_grid *grid,
                       knit_gd_board *board);
/* NULL where there is no terrain. */
knit_gd_marks *knit_gd_marks_at(const knit_gd_board *board, tkn_point at);
tkn_point knit_gd_neighbour(const knit_gd_board *board, tkn_point at, int direction);
/* Whether the tile there meets those around it without a seam. */
bool knit_gd_is_seamless(const knit_gd_board *board, tkn_point at);

typedef struct knit_gd_painting {
    tkn_rect bounds;                /* of the plane's cells */
    const knit_gd_terrain_set *set; /* the only one to read, or NULL for all */
    const tkn_terrain_id *ids;      /* the rules' for each of the TileSet's terrains */
    bool keeps_outline;             /* no empty cell may get a corner that has terrain */
} knit_gd_painting;

/* Gives the reader its plane, on whichever sites its rules ask for. */
bool knit_gd_paint(knit_gd *gd, const knit_gd_board *board, const knit_gd_painting *painting,
                   knit_map_reader *reader);

#endif
