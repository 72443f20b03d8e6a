/* A .knitmap: a living map as tkn_map_save gives it. The editor's have JSON as their note, with
 * `rules` (a path), `mesh_size` (of a mesh that is generated), `world` (what to generate), and the
 * `map`, `level` and `layer` of an editor's file that the rules were fitted to. */
#ifndef KNIT_FORMATS_EDITING_SAVED_MAP_H
#define KNIT_FORMATS_EDITING_SAVED_MAP_H

#include "formats/maps/maps.h"

bool knit_read_saved_map(knit_map_reader *reader);
/* Fills in the rules, if they are NULL, and the map to fit them to. */
bool knit_follow_saved(knit_arena *arena, const char *path, const char **rules,
                       tkn_ruleset_options *options, tkn_error *error);

#endif
