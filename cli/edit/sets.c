/* Lists the tiles of each set with what they stand for, for the page to draw over the sheets. */
#include "server.h"

#include <string.h>

typedef struct listing {
    const tkn_set *set;
    json_object *tiles;
} listing;

static void add_cell(json_object *to, const char *key, tkn_cell cell)
{
    json_object *pair = add_list(to, key);
    add_number(pair, NULL, cell.column);
    add_number(pair, NULL, cell.row);
}

static void add_terrains(json_object *to, const char *key, tkn_terrain_list terrains)
{
    json_object *list = add_list(to, key);
    for (size_t i = 0; i < terrains.count; i++) {
        add_number(list, NULL, terrains.ids[i]);
    }
}

/* `from` is the part of the set that has it. Cells are counted from the set's origin. */
static json_object *add_tile(const listing *l, const char *from, const tkn_art *art)
{
    json_object *tile = add_object(l->tiles, NULL);
    add_json_text(tile, "from", from);
    add_number(tile, "mask", art->mask);
    add_number(tile, "saddle", art->saddle);
    add_number(tile, "pose", art->pose);
    add(tile, "weight", json_object_new_double(art->weight));
    add_cell(tile, "cell", art->cell);
    json_object *quarters = art->quarters ? add_list(tile, "quarters") : NULL;
    for (size_t i = 0; quarters && i < 4; i++) {
        add_cell(quarters, NULL, art->quarters[i]);
    }
    if (l->set->family >= TKN_FAMILY_WANG_CORNER && l->set->family <= TKN_FAMILY_WANG_MIXED) {
        add_terrains(tile, "colors", (tkn_terrain_list){art->colors, TKN_DIRECTION_COUNT});
    }
    return tile;
}

static void add_rules(const listing *l, const tkn_zone *zones, size_t count)
{
    for (size_t zone = 0; zone < count; zone++) {
        for (size_t i = 0; i < zones[zone].rule_count; i++) {
            const tkn_rule *rule = &zones[zone].rules[i];
            for (size_t art = 0; art < rule->tile_count; art++) {
                add_json_text(add_tile(l, "rule", &rule->tiles[art]), "when", rule->when);
            }
        }
    }
}

static void add_layout(const listing *l, const tkn_layout *layout, const tkn_sheet *sheet)
{
    const tkn_set *set = l->set;
    tkn_layout_tile tiles[TKN_MAX_LAYOUT_TILES];
    int32_t columns = set->columns ? set->columns : sheet->columns - set->origin.column;
    size_t count = tkn_layout_tiles(layout, &set->bits, columns, tiles);
    bool cut = layout->form == TKN_FORM_QUARTERS || layout->form == TKN_FORM_SUBTILES;
    for (size_t i = 0; i < count; i++) {
        add_tile(l, "layout",
                 &(tkn_art){.mask = tiles[i].mask,
                            .saddle = tiles[i].saddle,
                            .cell = tiles[i].quarters[0],
                            .quarters = cut ? tiles[i].quarters : NULL});
    }
    add_rules(l, layout->zones, layout->zone_count);
}

/* A table of quarters has five whole tiles: alone, across, down, without diagonals, and full. */
static void add_quarter_table(const listing *l, const tkn_quarter_table *table)
{
    static const int32_t masks[TKN_QUARTER_STATE_COUNT] = {0, 24, 66, 90, 255};
    for (size_t i = 0; table && i < COUNT(masks); i++) {
        add_tile(l, "quarters", &(tkn_art){.mask = masks[i], .quarters = table->cells[i]});
    }
}

static tkn_shape shape_of(const tkn_description *description, const tkn_layer *layer,
                          const tkn_set *set, tkn_family family)
{
    bool dual = (family == TKN_FAMILY_CORNER || family == TKN_FAMILY_WANG_CORNER) &&
                layer->from_cells == TKN_FROM_CELLS_DUAL &&
                description->planes[layer->plane].sites == TKN_SITES_CELLS;
    return description->grid == TKN_GRID_MESH
               ? set->shape
               : tkn_grid_shape(&(tkn_grid){.kind = description->grid},
                                dual ? TKN_SITES_VERTICES : TKN_SITES_CELLS, (tkn_point){0}, NULL);
}

static void add_cells(json_object *item, const tkn_description *description, const tkn_sheet *sheet)
{
    int32_t width = sheet->tile_width ? sheet->tile_width : description->tile_width;
    int32_t height = sheet->tile_height ? sheet->tile_height : description->tile_height;
    json_object *cells = add_list(item, "cells");
    add_number(cells, NULL, width >> sheet->subtiles);
    add_number(cells, NULL, height >> sheet->subtiles);
    add_number(cells, NULL, sheet->margin);
    add_number(cells, NULL, sheet->spacing);
    add(item, "subtiles", json_object_new_boolean(sheet->subtiles));
}

static void add_set(json_object *item, const tkn_description *description, const tkn_layer *layer,
                    const tkn_set *set)
{
    const tkn_layout *layout = set->layout ? tkn_layout_find(set->layout, NULL) : NULL;
    tkn_family family = layout ? layout->family : set->family;
    add_json_text(item, "layerName", layer->name ? layer->name : "tiles");
    add_number(item, "plane", layer->plane);
    add_number(item, "sheet", set->sheet);
    add_json_text(item, "layout", layout ? layout->name : NULL);
    add_json_text(item, "family", tkn_family_name(family));
    add_json_text(item, "shape", tkn_shape_name(shape_of(description, layer, set, family)));
    add_json_text(item, "symmetry",
                  tkn_symmetry_name(layout && !set->symmetry ? layout->symmetry : set->symmetry));
    add(item, "invert", json_object_new_boolean(set->invert));
    size_t first = set->terrains.count > 0 ? set->terrains.ids[0] : 0;
    add(item, "ofSlopes",
        json_object_new_boolean(first > 0 && first <= description->terrain_count &&
                                description->terrains[first - 1].slope));
    add_cells(item, description, &description->sheets[set->sheet]);
    add_cell(item, "origin", set->origin);
    add_terrains(item, "terrains", set->terrains);
    add_terrains(item, "bits", (tkn_terrain_list){set->bits.of, TKN_DIRECTION_COUNT});
    json_object *copies = add_list(item, "copies");
    for (size_t i = 0; i < set->copy_count; i++) {
        add_cell(copies, NULL, set->copies[i].origin);
    }
    listing l = {set, add_list(item, "tiles")};
    if (layout) {
        add_layout(&l, layout, &description->sheets[set->sheet]);
    }
    add_quarter_table(&l, set->quarters);
    add_rules(&l, set->zones, set->zone_count);
    for (size_t i = 0; i < set->tile_count; i++) {
        add_tile(&l, "tiles", &set->tiles[i]);
    }
    for (size_t i = 0; i < set->variant_count; i++) {
        add_tile(&l, "variants", &set->variants[i]);
    }
}

json_object *json_of_sets(const tkn_description *description)
{
    json_object *list = json_object_new_array();
    for (size_t layer = 0; layer < description->layer_count; layer++) {
        for (size_t i = 0; i < description->layers[layer].set_count; i++) {
            json_object *item = add_object(list, NULL);
            add_number(item, "layer", (int64_t)layer);
            add_number(item, "set", (int64_t)i);
            add_set(item, description, &description->layers[layer],
                    &description->layers[layer].sets[i]);
        }
    }
    return list;
}
