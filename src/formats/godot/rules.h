/* A TileSet's terrains as a description. */
#ifndef KNIT_FORMATS_GODOT_RULES_H
#define KNIT_FORMATS_GODOT_RULES_H

#include "formats/editors/editor.h"
#include "formats/godot/scene.h"

/* One use of a tile. Only in Godot 3 can a tile have several. */
typedef struct knit_gd_use {
    const knit_gd_tile *tile;
    knit_gd_marks marks; /* with nothing ignored */
    tkn_art art;
} knit_gd_use;

/* Where a plane of the rules is read from. */
typedef struct knit_gd_plane {
    const knit_gd_board *board;
    const knit_gd_terrain_set *corners; /* the one set that it is for, or NULL for those on cells */
} knit_gd_plane;

/* These are a ruleset's `editor_notes`. */
typedef struct knit_gd_rules {
    const knit_gd_tileset *tileset;
    const knit_gd_terrain_set *only; /* or NULL for all */
    knit_list layers;                /* of the scene that is the map, if they use this TileSet */
    /* Each use is the next cell of one sheet that has no art, so that a solved tile says which use
     * it is. Alternatives can share a cell of their real sheet. */
    bool numbered;

    /* The rest are filled in. */
    tkn_terrain_id *ids; /* the description's, for each of the TileSet's terrains */
    knit_list uses, sheets;
    knit_list planes; /* with `layers`, a knit_gd_plane for each of the description's */
    tkn_rect bounds;  /* of all those */
} knit_gd_rules;

extern const knit_editor knit_godot_editor;

/* describe.c */
bool knit_gd_describe(knit_gd *gd, knit_gd_rules *rules, tkn_ruleset *ruleset);

/* sets.c: adds the sets that stand for one terrain set to a list of them. */
void knit_gd_describe_set(knit_gd *gd, knit_gd_rules *rules, const knit_gd_terrain_set *set,
                          knit_list *sets);
/* Whether a tile is right where those marks are wanted. */
bool knit_gd_fits(const knit_gd_marks *tile, const knit_gd_marks *wanted);

/* sheets.c */
tkn_art knit_gd_art_of(knit_gd *gd, knit_gd_rules *rules, const knit_gd_tile *tile);
void knit_gd_load_sheets(knit_gd *gd, const knit_gd_rules *rules, tkn_ruleset *ruleset);
/* The number of sheets, if it is on none of them. */
size_t knit_gd_find_sheet(const knit_gd_rules *rules, const knit_gd_tile *tile, tkn_cell *cell);

/* read_data.c, once the sheets are loaded. */
void knit_gd_read_data(knit_gd *gd, const knit_gd_rules *rules, tkn_ruleset *ruleset);

/* read.c */
bool knit_gd_read_rules(tkn_ruleset *ruleset, const tkn_ruleset_options *options, tkn_error *error);
bool knit_gd_fit_rules(tkn_ruleset *ruleset, const tkn_ruleset_options *options, tkn_error *error);
bool knit_gd_read_map(knit_map_reader *reader);
/* By its number, or the name of one of its terrains; otherwise NULL. */
const knit_gd_terrain_set *knit_gd_find_set(knit_gd *gd, const knit_gd_tileset *tileset,
                                            const char *name);
bool knit_gd_refuse_set(knit_gd *gd, const knit_gd_tileset *tileset, const char *name);
/* Gives the reader one of the `planes`. */
bool knit_gd_paint_plane(knit_gd *gd, const knit_gd_rules *rules, knit_map_reader *reader);

/* retile.c */
bool knit_gd_retile(knit_retiling *retiling);

static inline knit_gd_geometry knit_gd_geometry_for(const knit_gd_rules *rules)
{
    const knit_gd_layer *layer = rules->layers.items;
    return layer ? layer->geometry : rules->tileset->geometry;
}

#endif
