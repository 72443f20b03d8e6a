/* Solved tiles as the ids of a map. */
#include "base/rect.h"
#include "formats/rpgmaker/rpgmaker.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { EDITOR_MAX_SIDE = 256, KNOWN_TILES = 8192 };

/* Finding an id takes a search, and a map has few different tiles. */
typedef struct known_tile {
    tkn_tile tile;
    int32_t id;
} known_tile;

static bool place_grid(const tkn_tile_map *tiles, const knit_tile_grid *grid, known_tile *known,
                       knit_rpg_map *into, unsigned *drawn, tkn_error *error)
{
    const tkn_ruleset *ruleset = tiles->ruleset;
    if (!grid->tiles || grid->layer->sites != TKN_SITES_CELLS ||
        ruleset->description.quarter_tiles) {
        return KNIT_BAD_INPUT(error,
                              "layer \"%s\" is not of whole tiles on the cells, which are all that "
                              "RPG Maker's maps hold",
                              grid->name);
    }
    int lowest = knit_rpg_layer_named(ruleset->description.layers[grid->layer->layer].name);
    lowest = lowest >= 0 ? lowest : (int)knit_min(grid->layer->layer, KNIT_RPG_LAYERS - 1);
    *drawn |= 1U << lowest;
    tkn_point at;
    tkn_tile tile = 0;
    for (size_t cursor = 0; knit_next_tile(grid, &cursor, &at, &tile);) {
        known_tile *entry = &known[tile % KNOWN_TILES];
        if (entry->tile != tile) {
            *entry = (known_tile){tile, knit_rpg_id_of_tile(ruleset->rules, tile)};
        }
        if (!entry->id) {
            return KNIT_BAD_INPUT(error,
                                  "the tile at %d,%d in layer \"%s\" has no id in RPG Maker; use "
                                  "its sheets as the rules, or make one with `tileknit convert "
                                  "RULES -o Name_A2.png --format rpgmaker`",
                                  at.x, at.y, grid->name);
        }
        size_t cell = (size_t)(at.y - tiles->region.y) * (size_t)into->width +
                      (size_t)(at.x - tiles->region.x);
        int z = lowest;
        while (z < KNIT_RPG_LAYERS && knit_rpg_plane(into, z)[cell]) {
            z++;
        }
        if (z == KNIT_RPG_LAYERS) {
            return KNIT_BAD_INPUT(error, "layer \"%s\" would lie above RPG Maker's fourth at %d,%d",
                                  grid->name, at.x, at.y);
        }
        knit_rpg_plane(into, z)[cell] = entry->id;
        *drawn |= 1U << z;
    }
    return true;
}

bool knit_rpg_place_tiles(const tkn_tile_map *tiles, knit_rpg_map *into, unsigned *drawn,
                          tkn_error *error)
{
    known_tile *known = calloc(KNOWN_TILES, sizeof *known);
    bool ok = known || KNIT_NO_MEMORY(error);
    for (size_t i = 0; ok && i < tiles->grid_count; i++) {
        ok = place_grid(tiles, &tiles->grids[i], known, into, drawn, error);
    }
    free(known);
    return ok;
}

/* Of a map that is already there, all stays but the layers that are drawn. */
static void keep_the_rest(const knit_writer *writer, const knit_rpg_map *old, unsigned drawn,
                          knit_rpg_map *map)
{
    map->path = old->path;
    map->text = old->text;
    map->tileset = old->tileset;
    size_t width = (size_t)knit_min(old->width, map->width);
    size_t height = (size_t)knit_min(old->height, map->height);
    for (int z = 0; z < KNIT_RPG_PLANES; z++) {
        for (size_t y = 0; !(drawn >> z & 1) && y < height; y++) {
            memcpy(knit_rpg_plane(map, z) + y * (size_t)map->width,
                   knit_rpg_plane(old, z) + y * (size_t)old->width, width * sizeof *map->data);
        }
    }
    if (map->width < old->width || map->height < old->height) {
        knit_warn(writer->options->reporter,
                  "%s: it shrinks from %dx%d to %dx%d, which cuts its other layers and may leave "
                  "events outside",
                  old->path, old->width, old->height, map->width, map->height);
    }
}

bool knit_rpg_write_map(knit_writer *writer, const char *path)
{
    knit_arena *arena = &writer->outputs.arena;
    tkn_rect region = writer->map->region;
    knit_rpg_map map;
    unsigned drawn = 0;
    if (!knit_rpg_new_map(arena, region.width, region.height, &map, writer->error) ||
        !knit_rpg_place_tiles(writer->map, &map, &drawn, writer->error)) {
        knit_error_prefix(writer->error, "%s", path);
        return false;
    }
    knit_rpg_map old;
    if (access(path, F_OK) == 0) {
        if (!knit_rpg_load_map(arena, path, &old, writer->error)) {
            return false;
        }
        keep_the_rest(writer, &old, drawn, &map);
    }
    const knit_rpg_tileset *tileset = writer->ruleset->editor_notes;
    if (writer->ruleset->editor == &knit_rpgmaker_editor && tileset) {
        map.tileset = tileset->id;
    }
    if (map.width > EDITOR_MAX_SIDE || map.height > EDITOR_MAX_SIDE) {
        knit_warn(writer->options->reporter,
                  "%s: it is %dx%d, and RPG Maker's editor stops at %dx%d", path, map.width,
                  map.height, EDITOR_MAX_SIDE, EDITOR_MAX_SIDE);
    }
    return knit_rpg_save_map(&writer->outputs, &map, path, writer->error);
}
