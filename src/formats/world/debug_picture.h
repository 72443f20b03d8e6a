#ifndef KNIT_FORMATS_WORLD_DEBUG_PICTURE_H
#define KNIT_FORMATS_WORLD_DEBUG_PICTURE_H

#include "formats/tilemap/tile_map.h"

bool knit_write_debug_picture(knit_writer *writer, const char *path);

#endif
