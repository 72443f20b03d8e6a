/* Retiling solves a layer anew, and then changes only the cells whose tiles were wrong. */
#ifndef KNIT_FORMATS_TILED_RETILE_H
#define KNIT_FORMATS_TILED_RETILE_H

#include "formats/tiled/rules.h"

typedef enum { KNIT_RIGHT, KNIT_MENDED, KNIT_NO_TILE_FITS } knit_cell_state;

/* One layer, while it is being retiled. Its arrays are for the map's area. */
typedef struct knit_mending {
    knit_retiling *retiling;
    const tkn_ruleset *ruleset;
    const knit_stored_layer *layer;
    knit_wang_cells cells;
    knit_arena arena;
    const knit_stored_tileset **tilesets; /* for each of the rules' sheets, or NULL */
    uint32_t *solved;
    uint8_t *states;
} knit_mending;

/* In `solved`, for a tile that none of the map's tilesets has. */
#define KNIT_UNPLACEABLE UINT32_MAX

/* retile.c. Lays the tiles of one of the rules' tile layers over `solved`. Its terrain comes from
 * the tiles of `set` in `source`, or if that is NULL from markers. */
bool knit_solve_layer(knit_mending *m, uint32_t tile_layer, const knit_stored_layer *source,
                      const knit_wang_set *set);
uint32_t knit_gid_of_tile(const knit_mending *m, tkn_tile tile);
/* Puts the solved tile into a cell, unless its own is `right` and may stay. */
void knit_merge_cell(knit_mending *m, size_t index, bool right);

/* retile_others.c: with rules that are not the map's own. */
bool knit_mend_with_other_rules(knit_mending *m, const knit_stored_layer *markers);

#endif
