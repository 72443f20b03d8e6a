/* What a world adds to the files of a map. */
#ifndef KNIT_FORMATS_WORLD_WORLD_FILES_H
#define KNIT_FORMATS_WORLD_WORLD_FILES_H

#include "formats/tilemap/tile_map.h"

/* world_map.c: adds the layers `places` and `doodads`, less what has been painted over if `painted`
 * is not NULL. */
bool knit_add_figures(tkn_tile_map *map, const tkn_world *world, const tkn_map *painted,
                      tkn_error *error);

/* world_json.c: adds the key "world" to a map's JSON. */
bool knit_print_world(knit_writer *writer, knit_output *output);

/* debug_picture.c */
bool knit_write_debug_picture(knit_writer *writer, const char *path);

#endif
