#ifndef KNIT_FORMATS_WORLD_DIAGRAM_H
#define KNIT_FORMATS_WORLD_DIAGRAM_H

#include "formats/tilemap/tile_map.h"

bool knit_write_diagram(knit_writer *writer, const char *path);

#endif
