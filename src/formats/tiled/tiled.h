/* Tiled maps. One plan is made of the map and its tilesets; XML and JSON only spell it. */
#ifndef KNIT_FORMATS_TILED_TILED_H
#define KNIT_FORMATS_TILED_TILED_H

#include "formats/tilemap/tile_map.h"

#define KNIT_TILED_VERSION "1.8"

bool knit_write_tmx(knit_writer *writer, const char *path);
bool knit_write_tmj(knit_writer *writer, const char *path);

typedef struct knit_tileset {
    knit_sheet_file sheet;
    const char *source; /* its own file, relative to the map */
    const tkn_animation *animations;
    size_t animation_count;
} knit_tileset;

typedef struct knit_tiled_map {
    const knit_tile_grid *grids; /* the map's, with windows that fill its picture */
    int32_t width, height;       /* of every layer: the largest of them */
    int32_t tile_width, tile_height;
    const knit_tileset *tilesets;
    size_t tileset_count;
    size_t object_count; /* no fewer than are written */
} knit_tiled_map;

typedef struct knit_tiled_syntax {
    const char *tileset_extension;
    bool (*print_tileset)(knit_writer *writer, knit_output *output, const knit_tileset *tileset);
    bool (*print_map)(knit_writer *writer, knit_output *output, const knit_tiled_map *map);
} knit_tiled_syntax;

bool knit_write_tiled(knit_writer *writer, const char *path, const knit_tiled_syntax *syntax);

static inline int32_t knit_local_id(const knit_tileset *tileset, tkn_tile tile)
{
    return tkn_tile_number(tile) - tileset->sheet.info.first_tile;
}

#endif
