#include "formats/tiled/tiled.h"

#include "base/rect.h"
#include "formats/io/paths.h"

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
    find_animations(writer->rules, tileset);
    bool ok = syntax->print_tileset(writer, &output, tileset);
    return knit_output_close(&output, ok, writer->error);
}

static bool plan(knit_writer *writer, const char *path, const knit_tiled_syntax *syntax,
                 knit_tiled_map *map)
{
    const tkn_rules_info *info = tkn_rules_get_info(writer->rules);
    *map = (knit_tiled_map){.tile_width = info->cell_width / info->tiles_per_cell,
                            .tile_height = info->cell_height / info->tiles_per_cell};
    knit_tile_grid *grids = knit_copy(&writer->outputs.arena, writer->map->grids,
                                      writer->map->grid_count, sizeof *grids);
    if (!grids) {
        return KNIT_NO_MEMORY(writer->error);
    }
    map->grids = grids;
    for (size_t i = 0; i < writer->map->grid_count; i++) {
        /* A region opens alone, so the dual grid needs its extra row and column there too. */
        tkn_rect window = grids[i].window;
        int32_t extra = grids[i].layer->extra > 0 ? info->tiles_per_cell : 0;
        window = (tkn_rect){window.x, window.y, window.width + extra, window.height + extra};
        grids[i].window = knit_rect_overlap(window, grids[i].stored);
        map->object_count += grids[i].objects.count;
        map->width = (int32_t)knit_max(map->width, grids[i].window.width);
        map->height = (int32_t)knit_max(map->height, grids[i].window.height);
    }
    knit_sheet_file *sheets = NULL;
    if (!knit_list_sheet_files(writer, path, &sheets, &map->tileset_count)) {
        return false;
    }
    knit_tileset *tilesets = KNIT_NEW(&writer->outputs.arena, knit_tileset, map->tileset_count);
    map->tilesets = tilesets;
    bool ok = tilesets || KNIT_NO_MEMORY(writer->error);
    for (size_t i = 0; ok && i < map->tileset_count; i++) {
        tilesets[i].sheet = sheets[i];
        ok = write_tileset(writer, path, syntax, &tilesets[i]);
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
