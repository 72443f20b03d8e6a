#include "formats/tiled/tiled.h"

#include "base/rect.h"
#include "formats/io/paths.h"
#include "grid/lattice.h"

knit_orientation knit_orientation_of(const tkn_grid *grid)
{
    if (grid->kind <= TKN_GRID_ISOMETRIC) {
        return (knit_orientation){grid->kind == TKN_GRID_SQUARE ? "orthogonal" : "isometric", NULL,
                                  NULL};
    }
    return (knit_orientation){grid->kind < TKN_GRID_HEX ? "staggered" : "hexagonal",
                              knit_runs_in_columns(grid->kind) ? "x" : "y",
                              grid->coordinates == TKN_COORDINATES_EVEN ? "even" : "odd"};
}

bool knit_next_tiled_object(const knit_writer *writer, const knit_tiled_map *map,
                            const knit_tiled_layer *layer, size_t *cursor, knit_object *object,
                            tkn_position *position)
{
    if (!knit_next_object(writer, &layer->grid, cursor, object)) {
        return false;
    }
    *position = (tkn_position){(double)object->x, (double)object->y, 0};
    if (map->grid.kind == TKN_GRID_ISOMETRIC) {
        /* There an object stands on its bottom middle, measured along the grid's own axes. */
        double width = map->grid.cell_width;
        double across = (position->x + object->width / 2.0 - map->height * width / 2) *
                        map->grid.cell_height / width;
        *position = (tkn_position){position->y + across, position->y - across, 0};
    }
    return true;
}

static void find_animations(const tkn_rules *rules, knit_tileset *tileset)
{
    const tkn_animation *animation = NULL;
    for (size_t i = 0; (animation = tkn_rules_animation(rules, i)); i++) {
        int32_t id = knit_local_id(tileset, animation->tile);
        if (id >= 0 && id < tileset->sheet.info.tile_count && tileset->animation_count++ == 0) {
            tileset->animations = animation;
        }
    }
}

static bool write_tileset(knit_writer *writer, const char *map_path,
                          const knit_tiled_syntax *syntax, knit_tileset *tileset)
{
    knit_arena *arena = &writer->outputs.arena;
    const char *path =
        knit_path_beside(arena, map_path, tileset->sheet.info.name, syntax->tileset_extension);
    knit_output output;
    if (!(path || KNIT_NO_MEMORY(writer->error)) ||
        !knit_path_for_file(arena, map_path, path, &tileset->source, writer->error) ||
        !knit_output_open(&writer->outputs, path, KNIT_COMPANION, &output, writer->error)) {
        return false;
    }
    bool ok = syntax->print_tileset(writer, &output, tileset);
    return knit_output_close(&output, ok, writer->error);
}

static bool lay_squares(knit_writer *writer, knit_tiled_map *map)
{
    int32_t split = tkn_rules_get_info(writer->rules)->tiles_per_cell;
    knit_tiled_layer *layers =
        KNIT_NEW(&writer->outputs.arena, knit_tiled_layer, writer->map->grid_count);
    if (!layers) {
        return KNIT_NO_MEMORY(writer->error);
    }
    map->grid.cell_width /= split;
    map->grid.cell_height /= split;
    map->layers = layers;
    map->layer_count = writer->map->grid_count;
    for (size_t i = 0; i < map->layer_count; i++) {
        knit_tile_grid grid = writer->map->grids[i];
        /* A region opens alone, so the dual grid needs its extra row and column there too. */
        int32_t extra = grid.layer->sites == TKN_SITES_VERTICES ? split : 0;
        grid.window.width += extra;
        grid.window.height += extra;
        grid.window = knit_rect_overlap(grid.window, grid.stored);
        layers[i] = (knit_tiled_layer){grid, grid.layer->offset_x, grid.layer->offset_y};
        map->width = (int32_t)knit_max(map->width, grid.window.width);
        map->height = (int32_t)knit_max(map->height, grid.window.height);
    }
    return true;
}

static bool plan(knit_writer *writer, const char *path, const knit_tiled_syntax *syntax,
                 knit_tiled_map *map)
{
    *map = (knit_tiled_map){.grid = writer->map->grid};
    knit_sheet_file *sheets = NULL;
    size_t sheet_count = 0;
    if (!(map->grid.kind == TKN_GRID_SQUARE ? lay_squares(writer, map)
                                            : knit_regrid(writer, map)) ||
        !knit_list_sheet_files(writer, path, &sheets, &sheet_count)) {
        return false;
    }
    for (size_t i = 0; i < map->layer_count; i++) {
        map->object_count += map->layers[i].grid.objects.count;
    }
    map->tileset_count = sheet_count + (map->turned.count > 0);
    knit_tileset *tilesets = KNIT_NEW(&writer->outputs.arena, knit_tileset, map->tileset_count);
    map->tilesets = tilesets;
    bool ok = tilesets || KNIT_NO_MEMORY(writer->error);
    for (size_t i = 0; ok && i < map->tileset_count; i++) {
        if (i < sheet_count) {
            tilesets[i].sheet = sheets[i];
            find_animations(writer->rules, &tilesets[i]);
        }
        ok = (i < sheet_count || knit_write_turned_tiles(writer, path, map, &tilesets[i])) &&
             write_tileset(writer, path, syntax, &tilesets[i]);
    }
    return ok;
}

bool knit_write_tiled(knit_writer *writer, const char *path, const knit_tiled_syntax *syntax)
{
    knit_output output;
    if (!knit_output_open(&writer->outputs, path, KNIT_NAMED, &output, writer->error)) {
        return false;
    }
    knit_tiled_map map;
    bool ok = plan(writer, path, syntax, &map) && syntax->print_map(writer, &output, &map);
    return knit_output_close(&output, ok, writer->error);
}
