/* RPG Maker MV and MZ: whole sheets, Tilesets.json and MapNNN.json. */
#ifndef KNIT_FORMATS_RPGMAKER_RPGMAKER_H
#define KNIT_FORMATS_RPGMAKER_RPGMAKER_H

#include "formats/editors/editor.h"
#include "formats/io/files.h"
#include "formats/rpgmaker/tile_ids.h"

extern const knit_editor knit_rpgmaker_editor;

/* A map's layers of tiles are followed by a plane of shadows and one of regions. */
enum { KNIT_RPG_LAYERS = 4, KNIT_RPG_PLANES = 6 };

/* map_file.c. All of a map lives in the arena. */
typedef struct knit_rpg_map {
    const char *path;
    const char *text; /* the file, byte for byte */
    int32_t width, height, tileset;
    int32_t *data;
} knit_rpg_map;

static inline size_t knit_rpg_area(const knit_rpg_map *map)
{
    return (size_t)map->width * (size_t)map->height;
}

static inline int32_t *knit_rpg_plane(const knit_rpg_map *map, int z)
{
    return map->data + (size_t)z * knit_rpg_area(map);
}

bool knit_rpg_is_map(json_object *root);
bool knit_rpg_load_map(knit_arena *arena, const char *path, knit_rpg_map *map, tkn_error *error);
/* An empty map, with the text that the editor gives a new one. */
bool knit_rpg_new_map(knit_arena *arena, int32_t width, int32_t height, knit_rpg_map *map,
                      tkn_error *error);
/* Writes the map's text, with its numbers in place of those that were there. */
bool knit_rpg_save_map(knit_outputs *outputs, const knit_rpg_map *map, const char *path,
                       tkn_error *error);
/* "layer1" to "layer4" give 0 to 3, and any other name -1. */
int knit_rpg_layer_named(const char *name);
/* The value of --layer, which may be just the number. Without one `z` is -1. */
bool knit_rpg_parse_layer(const char *path, const char *text, int *z, tkn_error *error);

/* tilesets.c */
typedef struct knit_rpg_tileset {
    int32_t id;                         /* 0 if it is not from a project */
    const char *images[KNIT_RPG_SLOTS]; /* NULL for a slot that is empty */
    const char *unknown;                /* why a map's tileset was not found, if it was not */
    const char *names[KNIT_RPG_KINDS];  /* all different */
} knit_rpg_tileset;

bool knit_rpg_is_tilesets(json_object *root);
/* Takes the names from the text files beside the sheets, where there are any. */
bool knit_rpg_name_kinds(knit_arena *arena, knit_rpg_tileset *tileset, tkn_error *error);
/* Looks in the Tilesets.json beside a map. It fails only for want of memory. */
bool knit_rpg_find_tileset(knit_arena *arena, const knit_rpg_map *map, knit_rpg_tileset *tileset,
                           tkn_error *error);
bool knit_rpg_read_rules(tkn_ruleset *ruleset, const tkn_ruleset_options *options,
                         tkn_error *error);

/* whole_sheet.c: whether a PNG is to be read as all of A1, A2, A3 or A4, and which; or -1. */
int knit_rpg_whole_sheet(const char *path, const tkn_bare_sheet *given);
bool knit_rpg_read_sheet(tkn_ruleset *ruleset, int slot, const tkn_ruleset_options *options,
                         tkn_error *error);

/* describe.c */
typedef struct knit_rpg_plan {
    knit_rpg_tileset tileset;
    int kinds[KNIT_RPG_KINDS]; /* of the first terrains, in order; default: all */
    size_t kind_count;
    /* With a map there is a plane for each of its layers, and sets for just what those hold. */
    const knit_rpg_map *map;
    const char *layer;
    bool keeps_blank;            /* transparent blocks get sets too */
    const tkn_bare_sheet *sheet; /* for a lone image, which must be there */
    const tkn_reporter *reporter;
} knit_rpg_plan;

/* Starts a plan from the options, and reads their map if it is RPG Maker's. */
bool knit_rpg_begin_plan(tkn_ruleset *ruleset, const tkn_ruleset_options *options,
                         knit_rpg_plan *plan, tkn_error *error);
bool knit_rpg_describe(tkn_ruleset *ruleset, const knit_rpg_plan *plan, tkn_error *error);

/* sheet_art.c: adds the sheets of those slots in order, and settles the tile size. */
bool knit_rpg_load_sheets(tkn_ruleset *ruleset, const knit_rpg_plan *plan,
                          const bool slots[KNIT_RPG_SLOTS], tkn_error *error);
/* The tile size at which an image is just a slot's sheet, or 0. */
int32_t knit_rpg_tile_size(const knit_image *image, int slot);

/* read_map.c */
bool knit_rpg_read_map(knit_map_reader *reader);
bool knit_rpg_read_terrain(knit_map_reader *reader, const knit_rpg_map *map);

/* write_map.c. `into` is empty and of the region's size. Each layer that is drawn sets a bit. */
bool knit_rpg_place_tiles(const tkn_tile_map *tiles, knit_rpg_map *into, unsigned *drawn,
                          tkn_error *error);
bool knit_rpg_write_map(knit_writer *writer, const char *path);

bool knit_rpg_retile(knit_retiling *retiling);
bool knit_rpg_write_blocks(knit_writer *writer, const char *path);

#endif
