/* A tile layer as a plane of terrain. */
#include "base/rect.h"
#include "formats/tiled/rules.h"

#include <stdlib.h>

enum { REMEMBERED = 256 };

typedef struct reading {
    knit_map_reader *reader;
    const tkn_description *description;
    const knit_stored_layer *layer;
    knit_wang_cells cells;
} reading;

static bool fail_at(const reading *r, tkn_point at)
{
    knit_error_prefix(r->reader->error, "%s: layer \"%s\" at %d,%d", r->reader->path,
                      r->layer->full_name, at.x, at.y);
    return false;
}

static int32_t named(const reading *r, const char *name)
{
    int32_t terrain = knit_find_terrain(r->description, name);
    if (terrain < 0) {
        knit_set_unknown_terrain(r->description, name, r->reader->error);
    }
    return terrain;
}

static int32_t numbered(const reading *r, int32_t number, const char *what)
{
    if ((size_t)number > r->description->terrain_count) {
        knit_set_error(r->reader->error, TKN_ERROR_INPUT,
                       "this %s names none of the terrains of %s, and is number %d where that has "
                       "only %zu",
                       what, r->reader->ruleset->path, number, r->description->terrain_count);
        return -1;
    }
    return number;
}

/* By name if the rules know any of the set's names, and otherwise by number. -1 on failure. */
static int32_t terrain_of_color(const reading *r, const knit_wang_set *set, int32_t color)
{
    const knit_tiled_notes *notes = knit_tiled_notes_of(r->reader->ruleset);
    if (color == 0 || r->reader->ruleset->bare) {
        return color > 0;
    }
    for (size_t i = 0; notes && i < notes->set_count; i++) {
        if (notes->sets[i].set == set) {
            return notes->sets[i].terrain_before + color;
        }
    }
    const knit_wang_color *colors = set->colors.items;
    for (size_t i = 0; i < set->colors.count; i++) {
        if (knit_find_terrain(r->description, knit_text(colors[i].node, "name", "")) > 0) {
            return named(r, knit_text(colors[color - 1].node, "name", ""));
        }
    }
    return numbered(r, color, "tile's colour");
}

/* The earliest, of those that it has most of. */
static int32_t main_color(knit_wang_id id)
{
    int counts[KNIT_MAX_WANG_COLORS + 1] = {0};
    int32_t best = 0;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        uint8_t color = knit_wang_color_at(id, direction);
        counts[color] += color > 0;
        best = counts[color] > counts[best] || (counts[color] == counts[best] && color < best)
                   ? color
                   : best;
    }
    return best;
}

static const knit_wang_set *set_with(const reading *r, const knit_stored_tileset *tileset,
                                     int32_t tile)
{
    const knit_tiled_notes *notes = knit_tiled_notes_of(r->reader->ruleset);
    for (size_t i = 0; notes && i < notes->set_count; i++) {
        if (notes->sets[i].set->tileset == tileset && knit_id_of_tile(notes->sets[i].set, tile)) {
            return notes->sets[i].set;
        }
    }
    const knit_wang_set *sets = tileset->sets.items;
    for (size_t i = 0; i < tileset->sets.count; i++) {
        if (knit_id_of_tile(&sets[i], tile)) {
            return &sets[i];
        }
    }
    return NULL;
}

static int32_t terrain_of_marker(const reading *r, uint32_t gid)
{
    int32_t tile = 0;
    const knit_stored_tileset *tileset = knit_tileset_of(r->cells.map, gid, &tile);
    if (!tileset || r->reader->ruleset->bare) {
        return tileset != NULL;
    }
    if (!tileset->node) {
        knit_set_error(r->reader->error, TKN_ERROR_INPUT, "this marker's tileset, %s, is missing",
                       tileset->sheet.name);
        return -1;
    }
    const knit_node *node = knit_tile_node(tileset, tile);
    const char *name = knit_property(node, "terrain");
    if (name) {
        return named(r, name);
    }
    int32_t of_class =
        knit_find_terrain(r->description, knit_text(node, "type", knit_text(node, "class", "")));
    if (of_class >= 0) {
        return of_class;
    }
    const knit_wang_set *set = set_with(r, tileset, tile);
    /* Numbers would be senseless for the other tiles of a tileset that is not made of markers. */
    return set ? terrain_of_color(r, set, main_color(knit_id_of_tile(set, tile)))
           : tileset->sets.count > 0 ? TKN_EMPTY
                                     : numbered(r, tile + 1, "tile");
}

static void put(const reading *r, tkn_point at, int32_t terrain)
{
    const tkn_plane *plane = &r->reader->plane;
    knit_set_value(r->reader,
                   (size_t)(at.y - plane->y) * (size_t)plane->width + (size_t)(at.x - plane->x),
                   (tkn_terrain_id)terrain);
}

static bool read_markers(const reading *r)
{
    const knit_stored_map *map = r->cells.map;
    struct {
        uint32_t gid;
        int32_t terrain;
    } known[REMEMBERED] = {0};
    for (size_t i = 0; i < knit_cell_count(map); i++) {
        uint32_t gid = r->layer->gids[i];
        size_t place = gid % REMEMBERED;
        if (gid && known[place].gid != gid) {
            known[place].gid = gid;
            known[place].terrain = terrain_of_marker(r, gid);
        }
        if (gid && known[place].terrain < 0) {
            return fail_at(r, knit_cell_at(map, i));
        }
        if (gid) {
            put(r, knit_cell_for_rules(&r->cells, knit_cell_at(map, i)), known[place].terrain);
        }
    }
    return true;
}

static bool read_colors(const reading *r, const knit_wang_set *set, tkn_sites sites)
{
    const knit_stored_map *map = r->cells.map;
    knit_wang_id *ids = knit_agree_on_colors(&r->cells, r->layer, set);
    int32_t terrains[KNIT_MAX_WANG_COLORS + 1] = {0};
    bool ok = ids || KNIT_NO_MEMORY(r->reader->error);
    for (size_t i = 0; ok && i < knit_cell_count(map); i++) {
        tkn_point at = knit_cell_at(map, i);
        tkn_point cell = knit_cell_for_rules(&r->cells, at);
        for (int direction = 0; ok && ids[i] && direction < TKN_DIRECTION_COUNT; direction++) {
            int place = knit_place_of_direction(direction);
            uint8_t color = knit_wang_color_at(ids[i], direction);
            if (color == 0 || (sites == TKN_SITES_VERTICES && place % 2 == 1)) {
                continue;
            }
            terrains[color] = terrains[color] ? terrains[color] : terrain_of_color(r, set, color);
            ok = terrains[color] >= 0 || fail_at(r, at);
            tkn_point step = r->cells.vertices[knit_phase(at.x, at.y)][place];
            put(r,
                sites == TKN_SITES_EDGES
                    ? (tkn_point){2 * cell.x + place % 3, 2 * cell.y + place / 3, 0}
                    : (tkn_point){cell.x + step.x, cell.y + step.y, 0},
                terrains[color]);
        }
    }
    free(ids);
    return ok;
}

bool knit_read_layer_terrain(knit_map_reader *reader, const knit_stored_map *map,
                             const knit_stored_layer *layer, const knit_wang_set *set)
{
    const tkn_ruleset *ruleset = reader->ruleset;
    const tkn_grid *grid = &tkn_rules_get_info(ruleset->rules)->grid;
    reading r = {reader, &ruleset->description, layer, {0}};
    knit_open_wang_cells(&r.cells, map, grid->kind);
    tkn_sites sites = ruleset->planes[reader->plane_index].sites;
    tkn_box box = knit_box_for_rules(&r.cells);
    bool alike =
        grid->kind <= TKN_GRID_ISOMETRIC
            ? r.cells.skewed || r.cells.grid.kind <= TKN_GRID_ISOMETRIC
            : grid->kind == r.cells.grid.kind && grid->coordinates == map->grid.coordinates;
    if (set && !alike) {
        return KNIT_BAD_INPUT(
            reader->error, "%s: the corners of its tiles do not lie as those of the %s grid of %s",
            reader->path, ruleset->grid.name, ruleset->path);
    }
    if (set && !knit_box_is_empty(box)) {
        box = sites == TKN_SITES_EDGES
                  ? (tkn_box){2 * box.x, 2 * box.y, 2 * box.width + 1, 2 * box.height + 1, 0, 1}
                  : tkn_grid_extent(grid, TKN_SITES_CELLS, sites, box);
    }
    if (!knit_begin_plane(reader, (size_t)box.width, (size_t)box.height, 1)) {
        return false;
    }
    reader->plane.x = box.x;
    reader->plane.y = box.y;
    return set ? read_colors(&r, set, sites) : read_markers(&r);
}

/* --layer is for the first plane. The others go by their names. */
static bool read_chosen_layer(knit_map_reader *reader, const knit_stored_map *map)
{
    const tkn_plane_description *plane = &reader->ruleset->planes[reader->plane_index];
    const knit_stored_layer *layer =
        knit_choose_layer(map, reader->plane_index > 0 ? plane->name : reader->layer,
                          plane->name ? plane->name : "terrain", reader->error);
    const knit_stored_layer *markers = NULL;
    if (!layer || !knit_find_markers(map, layer, &markers, reader->error)) {
        return false;
    }
    layer = markers ? markers : layer;
    return knit_read_layer_terrain(
        reader, map, layer, plane->sites == TKN_SITES_CELLS ? NULL : knit_main_set(map, layer));
}

bool knit_read_tiled_terrain(knit_map_reader *reader)
{
    const knit_tiled_notes *notes = knit_tiled_notes_of(reader->ruleset);
    if (notes && notes->map && knit_same_file(notes->map->document->path, reader->path)) {
        const knit_set_use *use = (const knit_set_use *)notes->uses.items + reader->plane_index;
        return use->source
                   ? knit_read_layer_terrain(reader, notes->map, use->source,
                                             use->source == use->target ? use->chosen->set : NULL)
                   : read_chosen_layer(reader, notes->map);
    }
    knit_arena arena = {0};
    knit_document *document = knit_read_document(&arena, reader->path, reader->error);
    const knit_stored_map *map =
        document ? knit_read_tiled_map(document, true, reader->reporter, reader->error) : NULL;
    bool ok = map && read_chosen_layer(reader, map);
    knit_arena_free(&arena);
    return ok;
}
