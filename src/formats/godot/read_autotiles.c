/* Reads a TileSet of Godot 3. */
#include "formats/godot/tileset.h"

#include <stdlib.h>
#include <string.h>

enum { AUTOTILE = 1, TWO_BY_TWO = 0, FULL_THREE_BY_THREE = 2, CENTRE = 16, MAX_ID = (1 << 29) - 1 };

/* Steps through a list of cells, each with one number more. */
static bool next_cell(knit_gd *gd, const knit_gd_property *list, const char **at, knit_gd_id *id,
                      uint32_t *value)
{
    double numbers[3];
    for (int i = 0; i < 3; i++) {
        bool found = knit_gd_next_number(at, &numbers[i]);
        if (!found && i == 0) {
            return false;
        }
        if (!found || !(numbers[i] >= 0 && numbers[i] <= (i < 2 ? KNIT_GD_MAX_PLACE : INT32_MAX))) {
            return knit_gd_refuse(gd, list, "each cell needs a column, a row and a value, from 0");
        }
    }
    id->x = (int32_t)numbers[0];
    id->y = (int32_t)numbers[1];
    *value = (uint32_t)numbers[2];
    return true;
}

static knit_gd_marks marks_of(uint32_t mask, const knit_gd_terrain_set *set)
{
    enum { SIDES_AND_CENTRE = 186 };
    tkn_terrain_id terrain = (tkn_terrain_id)(set->first + 1);
    uint32_t ignored = mask >> 16 | (set->two_by_two ? SIDES_AND_CENTRE : 0);
    knit_gd_marks marks = {.centre = (mask | ignored) & CENTRE ? terrain : TKN_EMPTY};
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        uint32_t bit = knit_gd_bind_bit(direction);
        marks.peering[direction] = ignored & bit ? TKN_ANY_TERRAIN
                                   : mask & bit  ? terrain
                                                 : TKN_EMPTY;
    }
    return marks;
}

static void read_subtiles(knit_gd *gd, knit_gd_tileset *tileset, const knit_gd_terrain_set *set)
{
    const knit_gd_section *section = tileset->section;
    const knit_gd_property *flags = knit_gd_find(section, "%d/autotile/bitmask_flags", set->number);
    const knit_gd_property *weights =
        knit_gd_find(section, "%d/autotile/priority_map", set->number);
    knit_gd_tile tile = {.id = set->icon,
                         .source = tileset->sources.count - 1,
                         .span = {1, 1, 0},
                         .origin =
                             knit_gd_pair(gd, knit_gd_find(section, "%d/tex_offset", set->number),
                                          0, -TKN_MAX_TILE_SIZE, TKN_MAX_TILE_SIZE),
                         .weight = 1};
    size_t first = tileset->tiles.count;
    bool has_icon = false;
    uint32_t value = 0;
    knit_gd_tile *added = NULL;
    for (const char *at = flags ? flags->value : "";
         next_cell(gd, flags, &at, &tile.id, &value) &&
         (added = KNIT_GD_ADD(gd, &tileset->tiles, knit_gd_tile));) {
        *added = tile;
        added->marks = marks_of(value, set);
        has_icon |= knit_gd_compare_ids(&tile.id, &set->icon) == 0;
    }
    if (!has_icon && (added = KNIT_GD_ADD(gd, &tileset->tiles, knit_gd_tile))) {
        *added = tile;
        added->id = set->icon;
    }
    for (const char *at = weights ? weights->value : "";
         next_cell(gd, weights, &at, &tile.id, &value);) {
        for (size_t i = first; i < tileset->tiles.count; i++) {
            knit_gd_tile *each = (knit_gd_tile *)tileset->tiles.items + i;
            each->weight = knit_gd_compare_ids(&each->id, &tile.id) == 0 ? value : each->weight;
        }
    }
}

static void read_autotile(knit_gd *gd, knit_gd_tileset *tileset, int32_t id)
{
    knit_gd_section *section = tileset->section;
    knit_gd_source *source = KNIT_GD_ADD(gd, &tileset->sources, knit_gd_source);
    knit_gd_terrain *terrain = KNIT_GD_ADD(gd, &tileset->terrains, knit_gd_terrain);
    knit_gd_terrain_set *set = KNIT_GD_ADD(gd, &tileset->sets, knit_gd_terrain_set);
    if (!source || !terrain || !set) {
        return;
    }
    int32_t spacing =
        knit_gd_int(gd, knit_gd_find(section, "%d/autotile/spacing", id), 0, 0, TKN_MAX_TILE_SIZE);
    *source = (knit_gd_source){
        .id = id,
        .size = knit_gd_pair(gd, knit_gd_find(section, "%d/autotile/tile_size", id), 64, 1,
                             TKN_MAX_TILE_SIZE),
        .margin = knit_gd_pair(gd, knit_gd_find(section, "%d/region", id), 0, 0, KNIT_GD_MAX_PLACE),
        .spacing = {spacing, spacing, 0},
        .section = section};
    knit_gd_read_texture(gd, knit_gd_find(section, "%d/texture", id), source);
    const char *name = knit_gd_text(gd, knit_gd_find(section, "%d/name", id));
    *terrain = (knit_gd_terrain){.shown.name = *name ? name : knit_gd_format(gd, "tile %d", id),
                                 .set = tileset->sets.count - 1};
    int32_t mode = knit_gd_int(gd, knit_gd_find(section, "%d/autotile/bitmask_mode", id),
                               TWO_BY_TWO, 0, FULL_THREE_BY_THREE);
    tkn_point icon = knit_gd_pair(gd, knit_gd_find(section, "%d/autotile/icon_coordinate", id), 0,
                                  0, KNIT_GD_MAX_PLACE);
    *set = (knit_gd_terrain_set){.number = id,
                                 .first = tileset->terrains.count - 1,
                                 .count = 1,
                                 .unreduced = mode == FULL_THREE_BY_THREE,
                                 .two_by_two = mode == TWO_BY_TWO,
                                 .icon = {id, icon.x, icon.y, 0}};
    /* The cell's size is a scene's to say; without one it is that of the first autotile. */
    tileset->geometry.size = tileset->sets.count == 1 ? source->size : tileset->geometry.size;
    read_subtiles(gd, tileset, set);
}

void knit_gd_read_autotiles(knit_gd *gd, knit_gd_tileset *tileset)
{
    for (const knit_gd_property *each = tileset->section->properties; each && !gd->failed;
         each = each->next) {
        char *rest = NULL;
        long id = strtol(each->key, &rest, 10);
        bool autotile = strcmp(rest, "/tile_mode") == 0
                            ? knit_gd_int(gd, each, 0, 0, 2) == AUTOTILE
                            : strcmp(rest, "/is_autotile") == 0 && knit_gd_is(each, "true");
        if (autotile && (id < 0 || id > MAX_ID || tileset->sets.count == KNIT_GD_MAX_TERRAINS)) {
            knit_gd_refuse(gd, each, "a TileSet can have %d autotiles, with ids from 0 to %d",
                           KNIT_GD_MAX_TERRAINS, MAX_ID);
        } else if (autotile) {
            read_autotile(gd, tileset, (int32_t)id);
        }
    }
}
