/* Any rules can fill a layer from its markers, if the map has their sheets as tilesets. */
#include "base/names.h"
#include "formats/editors/flat.h"
#include "formats/tiled/retile.h"
#include "grid/transform.h"

#include <stdlib.h>
#include <string.h>

/* Tiles of one kind are variants of each other. */
typedef struct known_tile {
    uint32_t gid, kind;
} known_tile;

static bool holds_sheet(const knit_stored_tileset *tileset, const tkn_sheet_info *sheet)
{
    const tkn_sheet *own = &tileset->sheet;
    return own->tile_width == sheet->tile_width && own->tile_height == sheet->tile_height &&
           (sheet->regular && sheet->image
                ? own->image && knit_same_file(own->image, sheet->image) &&
                      own->margin == sheet->margin && own->spacing == sheet->spacing
                : strcmp(own->name, sheet->name) == 0);
}

static bool find_tilesets(knit_mending *m)
{
    const knit_stored_map *map = m->cells.map;
    const tkn_sheet_info *sheet = NULL;
    bool any = false;
    for (size_t i = 0; (sheet = tkn_rules_sheet(m->ruleset->rules, i)); i++) {
        for (size_t t = map->tileset_count; t-- > 0;) {
            m->tilesets[i] =
                holds_sheet(&map->tilesets[t], sheet) ? &map->tilesets[t] : m->tilesets[i];
        }
        any |= m->tilesets[i] != NULL;
    }
    return any || KNIT_BAD_INPUT(m->retiling->error,
                                 "%s: none of its tilesets is a sheet of %s, with the same image, "
                                 "tile size, margin and spacing; add one in Tiled",
                                 m->retiling->path, m->ruleset->path);
}

static bool find_tile_layer(const knit_mending *m, uint32_t *index)
{
    const tkn_rules_info *info = tkn_rules_get_info(m->ruleset->rules);
    const char *name = knit_property(m->layer->node, KNIT_SET_PROPERTY);
    char all[400] = "";
    const tkn_tile_layer *layer = NULL;
    for (*index = 0; (layer = tkn_rules_tile_layer(m->ruleset->rules, *index)); ++*index) {
        if (info->tile_layer_count == 1 ||
            knit_same_name(layer->name, name ? name : m->layer->name)) {
            break;
        }
        knit_append(all, sizeof all, "%s\"%s\"", *all ? ", " : "", layer->name);
    }
    tkn_error *error = m->retiling->error;
    if (!layer) {
        return KNIT_NODE_FAIL(m->layer->node, error,
                              "give layer \"%s\", or its property \"%s\", the name of one of the "
                              "layers of %s: %s",
                              m->layer->full_name, KNIT_SET_PROPERTY, m->ruleset->path, all);
    }
    bool square = info->grid.kind == TKN_GRID_SQUARE;
    if (layer->sprites || info->tiles_per_cell > 1 || info->grid.kind > TKN_GRID_HEX_FLAT ||
        layer->terrain_sites != TKN_SITES_CELLS || (!square && layer->sites != TKN_SITES_CELLS) ||
        (layer->shape == TKN_SHAPE_DIAMOND && (info->transform_bits & KNIT_SWAP))) {
        return KNIT_BAD_INPUT(error,
                              "%s: \"%s\" of %s does not give each marked cell one tile that Tiled "
                              "can draw; `tileknit tile` writes such rules to a new map",
                              m->retiling->path, layer->name, m->ruleset->path);
    }
    if (layer->sites != TKN_SITES_CELLS &&
        (m->layer->offset_x != layer->offset_x || m->layer->offset_y != layer->offset_y)) {
        knit_warn(m->retiling->options->reporter,
                  "%s: %s: its tiles lie between the markers, so give it the offset %d,%d",
                  m->retiling->path, m->layer->full_name, layer->offset_x, layer->offset_y);
    }
    return true;
}

static int compare_gids(const void *first, const void *second)
{
    uint32_t a = ((const known_tile *)first)->gid;
    uint32_t b = ((const known_tile *)second)->gid;
    return (a > b) - (a < b);
}

static bool list_tiles(knit_mending *m, uint32_t tile_layer, knit_list *known, bool *complete)
{
    knit_writer writer = {.ruleset = m->ruleset,
                          .rules = m->ruleset->rules,
                          .options = &(tkn_write_options){0},
                          .error = m->retiling->error};
    knit_flat_set *sets = NULL;
    size_t count = 0;
    bool ok = knit_flatten(&writer, "", KNIT_QUIETLY, &sets, &count);
    uint32_t kind = 0;
    *complete = true;
    for (size_t s = 0; ok && s < count; s++) {
        const knit_flat_tile *tiles = sets[s].tiles;
        bool wanted = sets[s].layer == tkn_rules_tile_layer(m->ruleset->rules, tile_layer);
        const tkn_set *set = sets[s].described;
        *complete &=
            !wanted ||
            set->zone_count + set->field_count + set->blends.count + set->touches.count == 0;
        for (size_t i = 0; ok && wanted && i < sets[s].tile_count; i++) {
            kind += i == 0 || tiles[i].centre != tiles[i - 1].centre ||
                    memcmp(tiles[i].colors, tiles[i - 1].colors, sizeof tiles->colors) != 0;
            known_tile *added = KNIT_ADD(&m->arena, known, known_tile);
            ok = added || KNIT_NO_MEMORY(writer.error);
            if (ok) {
                *added = (known_tile){knit_gid_of_tile(m, tiles[i].tile), kind};
            }
        }
    }
    if (known->items) {
        qsort(known->items, known->count, sizeof(known_tile), compare_gids);
    }
    knit_arena_free(&writer.outputs.arena);
    return ok;
}

static uint32_t kind_of(const knit_list *known, uint32_t gid)
{
    known_tile key = {.gid = gid};
    const known_tile *found =
        known->items ? bsearch(&key, known->items, known->count, sizeof key, compare_gids) : NULL;
    return found ? found->kind : 0;
}

/* Where the rules have more tiles than their masks show, any tile of their sheets may be theirs. */
static bool is_on_a_sheet(const knit_mending *m, uint32_t gid)
{
    int32_t id = 0;
    const knit_stored_tileset *tileset = knit_tileset_of(m->cells.map, gid, &id);
    bool found = false;
    for (size_t i = 0; tileset && tkn_rules_sheet(m->ruleset->rules, i); i++) {
        found |= m->tilesets[i] == tileset;
    }
    return found;
}

bool knit_mend_with_other_rules(knit_mending *m, const knit_stored_layer *markers)
{
    uint32_t tile_layer = 0;
    knit_list known = {0};
    bool complete = false;
    bool ok = find_tilesets(m) && find_tile_layer(m, &tile_layer) &&
              list_tiles(m, tile_layer, &known, &complete) &&
              knit_solve_layer(m, tile_layer, markers, NULL);
    for (size_t i = 0; ok && i < knit_cell_count(m->cells.map); i++) {
        uint32_t gid = m->layer->gids[i];
        uint32_t kind = kind_of(&known, gid);
        if (gid == 0 || kind || kind_of(&known, gid & KNIT_GID_BITS) ||
            (!complete && is_on_a_sheet(m, gid))) {
            knit_merge_cell(m, i,
                            gid == m->solved[i] || (kind && kind == kind_of(&known, m->solved[i])));
        }
    }
    return ok;
}
