/* What a world adds to the files of a map. */
#ifndef KNIT_FORMATS_WORLD_WORLD_FILES_H
#define KNIT_FORMATS_WORLD_WORLD_FILES_H

#include "formats/tilemap/tile_map.h"

/* world_json.c: adds the key "world" to a map's JSON. */
bool knit_print_world(knit_writer *writer, knit_output *output);

/* debug_picture.c */
bool knit_write_debug_picture(knit_writer *writer, const char *path);

#endif
