/* Finds the tilesets that rules come from, and settles their grid and planes. */
#include "formats/tiled/rules.h"
#include "base/names.h"
#include "base/rect.h"
#include "formats/tiled/tiled.h"

#include <string.h>

const knit_tiled_notes *knit_tiled_notes_of(const tkn_ruleset *ruleset)
{
    return ruleset->editor == &knit_tiled_editor ? ruleset->editor_notes : NULL;
}

static bool protect_tilesets(tkn_ruleset *ruleset, const knit_stored_map *map, tkn_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < map->tileset_count; i++) {
        const knit_node *node = map->tilesets[i].node;
        ok = !node || knit_add_input(ruleset, node->document->path, error);
    }
    return ok;
}

static const knit_stored_map *read_map(tkn_ruleset *ruleset, knit_document *document, bool layers,
                                       const tkn_reporter *reporter, tkn_error *error)
{
    const knit_stored_map *map =
        document ? knit_read_tiled_map(document, layers, reporter, error) : NULL;
    return map && protect_tilesets(ruleset, map, error) ? map : NULL;
}

static void take_own_tilesets(const char *path, knit_tiled_notes *notes)
{
    const knit_stored_map *map = notes->map;
    notes->own = knit_same_file(path, map->document->path);
    notes->tilesets = map->tilesets;
    notes->tileset_count = map->tileset_count;
    for (size_t i = 0; !notes->own && i < map->tileset_count; i++) {
        const knit_node *node = map->tilesets[i].node;
        notes->own = node && knit_same_file(path, node->document->path);
        notes->tilesets = &map->tilesets[i];
        notes->tileset_count = 1;
    }
}

/* A tileset's own grid is that of its diamonds, or else the size of its tiles. */
static bool read_tileset(knit_document *document, knit_tiled_notes *notes, tkn_grid *grid,
                         tkn_error *error)
{
    knit_stored_tileset *tileset = KNIT_NEW(document->arena, knit_stored_tileset, 1);
    if (!(tileset || KNIT_NO_MEMORY(error)) ||
        !knit_read_tiled_tileset(document->root, tileset, error)) {
        return false;
    }
    notes->tilesets = tileset;
    notes->tileset_count = 1;
    const knit_node *node = knit_child(document->root, "grid");
    bool diamonds = knit_same_name(knit_text(node, "orientation", ""), "isometric");
    *grid = (tkn_grid){.kind = diamonds ? TKN_GRID_ISOMETRIC : TKN_GRID_SQUARE,
                       .cell_width = tileset->sheet.tile_width,
                       .cell_height = tileset->sheet.tile_height};
    return !diamonds ||
           (knit_get_integer(node, "width", 1, TKN_MAX_TILE_SIZE, &grid->cell_width, error) &&
            knit_get_integer(node, "height", 1, TKN_MAX_TILE_SIZE, &grid->cell_height, error));
}

static bool find_tilesets(tkn_ruleset *ruleset, knit_tiled_notes *notes,
                          const tkn_ruleset_options *options, tkn_grid *grid, tkn_error *error)
{
    knit_arena *arena = &ruleset->arena;
    if (options->map && knit_editor_of(options->map) == &knit_tiled_editor) {
        notes->map = read_map(ruleset, knit_read_document(arena, options->map, error), true,
                              options->reporter, error);
        if (!notes->map) {
            return false;
        }
        take_own_tilesets(ruleset->path, notes);
    }
    knit_document *document = notes->own ? NULL : knit_read_document(arena, ruleset->path, error);
    if (document && knit_is_tiled_map(document)) {
        const knit_stored_map *map = read_map(ruleset, document, false, options->reporter, error);
        if (!map) {
            return false;
        }
        notes->tilesets = map->tilesets;
        notes->tileset_count = map->tileset_count;
        *grid = map->grid;
    } else if (!notes->own && !(document && read_tileset(document, notes, grid, error))) {
        return false;
    }
    /* Squares of any size can be drawn from a map of squares. */
    if (notes->map && (notes->own || notes->map->grid.kind != TKN_GRID_SQUARE)) {
        *grid = notes->map->grid;
    }
    return true;
}

static tkn_sites sites_for(tkn_family family)
{
    return family == TKN_FAMILY_WANG_CORNER ? TKN_SITES_VERTICES : TKN_SITES_EDGES;
}

/* A map painted with one set can be drawn exactly with others of its kind. */
static tkn_sites sites_of_other_map(const knit_tiled_notes *notes, const char *layer_name)
{
    const knit_stored_layer *layer = knit_choose_layer(notes->map, layer_name, "terrain", NULL);
    const knit_wang_set *painted = layer ? knit_main_set(notes->map, layer) : NULL;
    for (size_t i = 0; painted && i < notes->set_count; i++) {
        painted = notes->sets[i].set->family == painted->family ? painted : NULL;
    }
    return painted ? sites_for(painted->family) : TKN_SITES_CELLS;
}

static bool make_planes(tkn_ruleset *ruleset, const knit_tiled_notes *notes,
                        const tkn_ruleset_options *options, tkn_error *error)
{
    const knit_set_use *uses = notes->uses.items;
    if (!uses->target) {
        ruleset->planes->sites = options->sites ? *options->sites
                                 : notes->map && !notes->own
                                     ? sites_of_other_map(notes, options->layer)
                                     : TKN_SITES_CELLS;
        return true;
    }
    size_t count = notes->uses.count;
    ruleset->description.planes = ruleset->planes =
        KNIT_NEW(&ruleset->arena, tkn_plane_description, count);
    ruleset->description.plane_count = count;
    for (size_t i = 0; ruleset->planes && i < count; i++) {
        if (uses[i].source == uses[i].target) {
            ruleset->planes[i].sites = sites_for(uses[i].chosen->set->family);
        }
    }
    return ruleset->planes || KNIT_NO_MEMORY(error);
}

/* Tiled drops the odd pixel of any cell that it has to halve. */
static void use_grid(tkn_ruleset *ruleset, tkn_grid grid)
{
    int32_t kept = grid.kind == TKN_GRID_SQUARE ? ~0 : ~1;
    knit_set_grid(ruleset, grid.kind);
    ruleset->description.coordinates = grid.coordinates;
    ruleset->description.hex_side = grid.hex_side;
    ruleset->description.tile_width = grid.cell_width & kept;
    ruleset->description.tile_height = grid.cell_height & kept;
}

/* Tiled's sets have four sides even on hexes, which then lie as staggered diamonds do. Those cannot
 * have terrain on their edges, but the same diamonds in an isometric map can. */
static tkn_grid grid_of_diamonds(const tkn_ruleset *ruleset, tkn_grid grid)
{
    if (grid.kind >= TKN_GRID_HEX) {
        *(grid.kind == TKN_GRID_HEX ? &grid.cell_height : &grid.cell_width) += grid.hex_side;
        grid.kind -= TKN_GRID_HEX - TKN_GRID_STAGGERED;
        grid.hex_side = 0;
    }
    for (size_t i = 0; i < ruleset->description.plane_count; i++) {
        if (grid.kind >= TKN_GRID_STAGGERED && ruleset->planes[i].sites == TKN_SITES_EDGES) {
            grid.kind = TKN_GRID_ISOMETRIC;
            grid.coordinates = TKN_COORDINATES_ODD;
        }
    }
    return grid;
}

bool knit_read_tiled_rules(tkn_ruleset *ruleset, const tkn_ruleset_options *options,
                           tkn_error *error)
{
    knit_tiled_notes *notes = KNIT_NEW(&ruleset->arena, knit_tiled_notes, 1);
    ruleset->editor_notes = notes;
    tkn_grid grid = {0};
    if (!(notes || KNIT_NO_MEMORY(error)) ||
        !find_tilesets(ruleset, notes, options, &grid, error) ||
        !knit_choose_sets(ruleset, notes, options, error) ||
        !make_planes(ruleset, notes, options, error)) {
        return false;
    }
    use_grid(ruleset, grid_of_diamonds(ruleset, grid));
    return knit_describe_wang_sets(ruleset, notes, options->reporter, error);
}

/* Rules that name a grid keep it. Those left on squares go on the map's diamonds or hexes. */
bool knit_fit_to_tiled_map(tkn_ruleset *ruleset, const tkn_ruleset_options *options,
                           tkn_error *error)
{
    if (knit_tiled_notes_of(ruleset)) {
        return true;
    }
    const knit_stored_map *map = read_map(
        ruleset, knit_read_document(&ruleset->arena, options->map, error), false, NULL, error);
    tkn_description *description = &ruleset->description;
    if (map && map->grid.kind == description->grid) {
        description->coordinates = map->grid.coordinates;
    } else if (map && description->grid == TKN_GRID_SQUARE) {
        for (size_t i = 0; i < description->sheet_count; i++) {
            tkn_sheet *sheet = &ruleset->sheets[i];
            sheet->tile_height = sheet->tile_width ? sheet->tile_height : description->tile_height;
            sheet->tile_width = sheet->tile_width ? sheet->tile_width : description->tile_width;
        }
        use_grid(ruleset, map->grid);
    }
    return map != NULL;
}
