/* Keeps the chunks near the player loaded: made up on first sight, and saved when left behind. */
#ifndef DIGGER_LAND_H
#define DIGGER_LAND_H

#include <tileknit/tileknit.h>

typedef struct land {
    struct saved_chunk *saved; /* a real game would put these on disk */
} land;

bool stream_chunks(land *world, tkn_map *map, tkn_box view, tkn_error *error);
void free_land(land *world);

#endif
