/* Wang sets as rules, and maps as terrain for any rules. */
#ifndef KNIT_FORMATS_TILED_RULES_H
#define KNIT_FORMATS_TILED_RULES_H

#include "formats/tiled/read.h"
#include "grid/lattice.h"

/* The properties of a tile layer that name its layer of markers, and the one set that it shows. */
#define KNIT_MARKERS_PROPERTY "markers"
#define KNIT_SET_PROPERTY "set"

typedef struct knit_chosen_set {
    const knit_wang_set *set;
    /* These are filled in when it is described. */
    uint32_t sheet;
    tkn_terrain_id terrain_before; /* its colour 1 is the next */
} knit_chosen_set;

/* One of the rules' layers. */
typedef struct knit_set_use {
    knit_chosen_set *chosen;
    const knit_stored_layer *source; /* of its terrain; NULL unless the rules are the map's own */
    const knit_stored_layer
        *target; /* what its tiles are for; the source, unless that has markers */
} knit_set_use;

typedef struct knit_tiled_notes {
    const knit_stored_map *map; /* the Tiled map that the rules are for, or NULL */
    const knit_stored_tileset *tilesets;
    size_t tileset_count;
    bool own; /* those are the map's */
    knit_chosen_set *sets;
    size_t set_count;
    knit_list uses;
} knit_tiled_notes;

/* NULL for rules that are not Tiled's. */
const knit_tiled_notes *knit_tiled_notes_of(const tkn_ruleset *ruleset);

/* rules.c */
bool knit_read_tiled_rules(tkn_ruleset *ruleset, const tkn_ruleset_options *options,
                           tkn_error *error);
bool knit_fit_to_tiled_map(tkn_ruleset *ruleset, const tkn_ruleset_options *options,
                           tkn_error *error);

/* choose.c: fills in the notes' sets and their uses. */
bool knit_choose_sets(tkn_ruleset *ruleset, knit_tiled_notes *notes,
                      const tkn_ruleset_options *options, tkn_error *error);
/* The layer that has the terrain. Either name may be NULL, and so may `error`. */
const knit_stored_layer *knit_choose_layer(const knit_stored_map *map, const char *name,
                                           const char *usual_name, tkn_error *error);
/* Gives NULL for a layer that has none. */
bool knit_find_markers(const knit_stored_map *map, const knit_stored_layer *layer,
                       const knit_stored_layer **markers, tkn_error *error);
/* The set that has the most of a layer's tiles, or NULL. */
const knit_wang_set *knit_main_set(const knit_stored_map *map, const knit_stored_layer *layer);

/* describe.c: the terrains, sheets and layers, once the grid and the planes are settled. */
bool knit_describe_wang_sets(tkn_ruleset *ruleset, const knit_tiled_notes *notes,
                             const tkn_reporter *reporter, tkn_error *error);
/* Adds a number to it if one of `items`, which begin with their names, has it already. */
const char *knit_unique_name(knit_arena *arena, const char *name, const void *items, size_t count,
                             size_t size);

/* wang_cells.c: how a map's cells meet, in Tiled's terms and in the rules'. */
typedef struct knit_wang_cells {
    const knit_stored_map *map;
    tkn_grid grid;         /* the map's; Tiled treats hexes as staggered diamonds */
    bool skewed;           /* the rules take those as an isometric map */
    knit_lattice from, to; /* if so */
    /* For each phase, from a cell to its neighbours and its vertices, in reading order. */
    tkn_point neighbours[KNIT_PHASES][9], vertices[KNIT_PHASES][9];
    uint8_t moves[8][TKN_DIRECTION_COUNT]; /* for each transform, where each colour goes */
} knit_wang_cells;

void knit_open_wang_cells(knit_wang_cells *cells, const knit_stored_map *map, tkn_grid_kind rules);
tkn_point knit_cell_for_rules(const knit_wang_cells *cells, tkn_point at);
/* The box around the map in the rules' cells. */
tkn_box knit_box_for_rules(const knit_wang_cells *cells);
/* With its flips applied; 0 unless the tile is in the set. */
knit_wang_id knit_id_of_gid(const knit_wang_cells *cells, const knit_wang_set *set, uint32_t gid);
/* For each cell of the map's area with a tile of the set, the colours that most of the tiles which
 * share each place have there; otherwise 0. Free the result. NULL for want of memory. */
knit_wang_id *knit_agree_on_colors(const knit_wang_cells *cells, const knit_stored_layer *layer,
                                   const knit_wang_set *set);

/* The place of a direction among nine in reading order. */
static inline int knit_place_of_direction(int direction)
{
    return direction + (direction > TKN_LEFT);
}

/* terrain.c */
bool knit_read_tiled_terrain(knit_map_reader *reader);
/* From the tiles of `set`, or as markers if that is NULL. */
bool knit_read_layer_terrain(knit_map_reader *reader, const knit_stored_map *map,
                             const knit_stored_layer *layer, const knit_wang_set *set);

/* retile.c */
bool knit_retile_tiled(knit_retiling *retiling);

#endif
