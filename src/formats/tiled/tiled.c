#include "formats/tiled/tiled.h"

#include "base/rect.h"
#include "formats/io/little_endian.h"
#include "formats/io/paths.h"
#include "formats/tiled/encoding.h"
#include "grid/lattice.h"

#include <stdlib.h>
#include <string.h>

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

bool knit_print_tiled_layer(knit_writer *writer, knit_output *output, const knit_tiled_map *map,
                            const knit_tile_grid *grid)
{
    if (writer->options->encoding == TKN_ENCODING_CSV) {
        return knit_print_grid(writer, output, grid, map->width, map->height, KNIT_AS_GIDS, ",\n");
    }
    size_t width = (size_t)map->width;
    /* Tiles that lie as the file has them need no copy. */
    bool in_place = knit_is_little_endian() && grid->stored.width == map->width &&
                    grid->window.width == map->width && grid->window.height == map->height;
    uint32_t *copy = in_place ? NULL : calloc(width * (size_t)map->height, sizeof *copy);
    for (int32_t y = 0; copy && y < grid->window.height; y++) {
        memcpy(copy + (size_t)y * width, knit_tile_at(grid, grid->window.x, grid->window.y + y),
               (size_t)grid->window.width * sizeof *copy);
    }
    uint32_t *gids = in_place ? knit_tile_at(grid, grid->window.x, grid->window.y) : copy;
    bool ok = (gids || KNIT_NO_MEMORY(writer->error)) &&
              knit_progress(writer->outputs.reporter, output->path, 0, 1, writer->error) &&
              knit_print_encoded(output, writer->options->encoding, gids,
                                 width * (size_t)map->height, writer->error);
    free(copy);
    return ok;
}

static bool write_tileset(knit_writer *writer, const char *map_path, knit_tileset *tileset)
{
    knit_arena *arena = &writer->outputs.arena;
    const char *path = knit_path_beside(arena, map_path, tileset->sheet.info.name, ".tsx");
    knit_output output;
    if (!(path || KNIT_NO_MEMORY(writer->error)) ||
        !knit_path_for_file(arena, map_path, path, &tileset->source, writer->error) ||
        !knit_output_open(&writer->outputs, path, KNIT_COMPANION, &output, writer->error)) {
        return false;
    }
    knit_print_tileset(&output, tileset, KNIT_TSX_BESIDE_MAP);
    return knit_output_close(&output, true, writer->error);
}

static bool lay_squares(knit_writer *writer, knit_tiled_map *map)
{
    int32_t split = tkn_rules_get_info(writer->rules)->tiles_per_cell;
    knit_tiled_layer *layers =
        KNIT_NEW(&writer->outputs.arena, knit_tiled_layer, writer->map->drawn_count);
    if (!layers) {
        return KNIT_NO_MEMORY(writer->error);
    }
    map->grid.cell_width /= split;
    map->grid.cell_height /= split;
    map->layers = layers;
    map->layer_count = writer->map->drawn_count;
    for (size_t i = 0; i < map->layer_count; i++) {
        knit_tile_grid grid = writer->map->drawn[i];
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
    map->tileset_count = sheet_count + (map->turned.tiles.count > 0);
    knit_tileset *tilesets = KNIT_NEW(&writer->outputs.arena, knit_tileset, map->tileset_count);
    map->tilesets = tilesets;
    knit_list brushes = {0};
    bool ok = (tilesets || KNIT_NO_MEMORY(writer->error)) &&
              knit_list_brushes(writer, path, NULL, &brushes);
    for (size_t i = 0; ok && i < map->tileset_count; i++) {
        if (i < sheet_count) {
            tilesets[i].sheet = sheets[i];
        }
        ok = (i < sheet_count
                  ? knit_mark_tileset(writer, &brushes, &tilesets[i])
                  : knit_write_redrawn(writer, path, "turned-tiles", &map->turned, &tilesets[i])) &&
             knit_list_tile_notes(writer, &tilesets[i]) &&
             (syntax->embeds_tilesets || write_tileset(writer, path, &tilesets[i]));
    }
    return ok;
}

bool knit_write_tiled(knit_writer *writer, const char *path, const knit_tiled_syntax *syntax)
{
    knit_output output;
    if (!tkn_encoding_name(writer->options->encoding)) {
        return KNIT_BAD_ARGUMENT(writer->error, "%d is not a tkn_encoding",
                                 writer->options->encoding);
    }
    if (!knit_output_open(&writer->outputs, path, KNIT_NAMED, &output, writer->error)) {
        return false;
    }
    knit_tiled_map map;
    bool ok = plan(writer, path, syntax, &map) && syntax->print_map(writer, &output, &map);
    return knit_output_close_readable(&output, knit_kind_of_tiled_file(path), ok, writer->error);
}
