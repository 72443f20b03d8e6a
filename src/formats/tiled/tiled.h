/* Tiled maps. One plan is made of the map and its tilesets; XML and JSON only spell it. */
#ifndef KNIT_FORMATS_TILED_TILED_H
#define KNIT_FORMATS_TILED_TILED_H

#include "formats/tiled/tileset.h"

extern const knit_editor knit_tiled_editor;

bool knit_write_tmx(knit_writer *writer, const char *path);
bool knit_write_tmj(knit_writer *writer, const char *path);

typedef struct knit_tiled_layer {
    knit_tile_grid grid; /* on Tiled's cells, with a window that fills the picture */
    int64_t offset_x, offset_y;
} knit_tiled_layer;

typedef struct knit_tiled_map {
    tkn_grid grid; /* Tiled's */
    const knit_tiled_layer *layers;
    size_t layer_count;
    int32_t width, height; /* of every layer: the largest of them */
    knit_redrawn turned;   /* the tiles that Tiled cannot turn for itself */
    const knit_tileset *tilesets;
    size_t tileset_count;
    size_t object_count; /* no fewer than are written */
} knit_tiled_map;

typedef struct knit_tiled_syntax {
    bool embeds_tilesets;
    bool (*print_map)(knit_writer *writer, knit_output *output, const knit_tiled_map *map);
} knit_tiled_syntax;

bool knit_write_tiled(knit_writer *writer, const char *path, const knit_tiled_syntax *syntax);

/* "orthogonal" and the rest; then "x" or "y" and "odd" or "even", or NULL if it is not staggered.
 */
typedef struct knit_orientation {
    const char *name, *axis, *index;
} knit_orientation;

knit_orientation knit_orientation_of(const tkn_grid *grid);

/* Steps through a layer's objects, as knit_next_object does, in Tiled's coordinates. */
bool knit_next_tiled_object(const knit_writer *writer, const knit_tiled_map *map,
                            const knit_tiled_layer *layer, size_t *cursor, knit_object *object,
                            tkn_position *position);

/* Its tiles in the encoding that was asked for, as a list or as base64. */
bool knit_print_tiled_layer(knit_writer *writer, knit_output *output, const knit_tiled_map *map,
                            const knit_tile_grid *grid);

/* regrid.c: gives a map that is not on the square grid its layers. */
bool knit_regrid(knit_writer *writer, knit_tiled_map *map);

#endif
