/* A .knitmap: a living map as tkn_map_save gives it. The editor's have JSON as their note, with
 * `rules` (a path), `mesh_size` (of a mesh that is generated) and `world` (what to generate). */
#ifndef KNIT_FORMATS_EDITING_SAVED_MAP_H
#define KNIT_FORMATS_EDITING_SAVED_MAP_H

#include "formats/maps/maps.h"
#include "formats/tilemap/tile_map.h"

bool knit_read_saved_map(knit_map_reader *reader);
/* The path of the rules that it names, or NULL. */
const char *knit_rules_of_saved(knit_arena *arena, const char *path, tkn_error *error);
/* Lays its pins over the solved grids, and adds its world's places and doodads. */
bool knit_add_painted(tkn_tile_map *map, const tkn_terrain_map *first, tkn_error *error);

#endif
