/* tileknit's own map format, which docs/outputs.md describes. It is streamed, since a tree of a
 * large map would take gigabytes. */
#include "formats/tilemap/shapes.h"
#include "grid/shape.h"

static void print_sheet(knit_output *output, const knit_sheet_file *sheet)
{
    const tkn_sheet_info *info = &sheet->info;
    knit_print(output, "    {\"name\": ");
    knit_print_json_string(output, info->name);
    knit_print(output, ", \"image\": ");
    knit_print_json_string(output, sheet->image);
    knit_print(output,
               ",\n     \"first_tile\": %d, \"columns\": %d, \"rows\": %d, "
               "\"tile_size\": [%d, %d], \"margin\": %d, \"spacing\": %d",
               info->first_tile, info->columns, info->rows, info->tile_width, info->tile_height,
               info->margin, info->spacing);
    if (info->offset_x || info->offset_y) {
        knit_print(output, ", \"offset\": [%d, %d]", info->offset_x, info->offset_y);
    }
    if (sheet->info.has_color_key) {
        knit_print(output, ", \"color_key\": \"#%06x\"", sheet->info.color_key);
    }
    knit_print(output, "}");
}

static void print_animations(const knit_writer *writer, knit_output *output)
{
    const char *separator = "";
    const tkn_animation *animation = NULL;
    for (size_t i = 0; (animation = tkn_rules_animation(writer->rules, i)); i++) {
        tkn_tile_info info;
        if (!tkn_tile_get_info(writer->rules, animation->tile, &info) ||
            !writer->map->sheet_used[info.sheet]) {
            continue;
        }
        knit_print(output, "%s\n    {\"tile\": %d, \"frames\": [", separator,
                   tkn_tile_number(animation->tile));
        for (uint32_t frame = 0; frame < animation->frame_count; frame++) {
            knit_print(output, "%s{\"tile\": %d, \"ms\": %u}", frame ? ", " : "",
                       tkn_tile_number(animation->frames[frame].tile),
                       animation->frames[frame].milliseconds);
        }
        knit_print(output, "]}");
        separator = ",";
    }
}

static void print_sprites(const knit_writer *writer, knit_output *output,
                          const knit_tile_grid *grid)
{
    const char *separator = "";
    knit_object object;
    knit_print(output, "\"sprites\": [");
    for (size_t cursor = 0; knit_next_object(writer, grid, &cursor, &object); separator = ",") {
        knit_print(output, "%s\n      {\"tile\": %d, \"transform\": %u, \"x\": %lld, \"y\": %lld",
                   separator, tkn_tile_number(object.tile),
                   (unsigned)tkn_tile_transform(object.tile), (long long)object.x,
                   (long long)(object.y - object.height));
        if (grid->layer->y_sort) {
            knit_print(output, ", \"foot\": %lld", (long long)object.foot);
        }
        knit_print(output, "}");
    }
    knit_print(output, "]}");
}

static bool print_layer(knit_writer *writer, knit_output *output, const knit_tile_grid *grid)
{
    const tkn_rules_info *info = tkn_rules_get_info(writer->rules);
    tkn_rect window = grid->window;
    int32_t rows = window.width > 0 ? window.height : 0;
    knit_print(output, "    {\"name\": ");
    knit_print_json_string(output, grid->name);
    knit_print(output,
               ", \"x\": %d, \"y\": %d, \"width\": %d, \"height\": %d,\n"
               "     \"tile_size\": [%d, %d], \"offset\": [%d, %d],\n     ",
               window.x, window.y, window.width, window.height,
               info->grid.cell_width / info->tiles_per_cell,
               info->grid.cell_height / info->tiles_per_cell, grid->layer->offset_x,
               grid->layer->offset_y);
    tkn_grid_kind kind = writer->map->grid.kind;
    knit_print(output, "\"sites\": \"%s\", \"shape\": \"%s\", ",
               grid->layer->sites == TKN_SITES_CELLS ? "cells" : "vertices",
               tkn_shape_name(grid->layer->shape));
    if (kind == TKN_GRID_CUBE) {
        knit_print(output, "\"z\": %d, \"depth\": %d, ", grid->z, grid->depth);
    }
    if (grid->transparency > 0) {
        knit_print(output, "\"opacity\": %.6g, ", 1 - grid->transparency);
    }
    if (grid->layer->y_sort) {
        knit_print(output, "\"y_sort\": true, ");
    }
    if (!grid->tiles) {
        print_sprites(writer, output, grid);
        return true;
    }
    knit_print(output, "\"tiles\": [\n");
    bool ok = knit_print_grid(writer, output, grid, window.width, rows, KNIT_AS_NUMBERS, ",\n");
    knit_print(output, "],\n     \"transforms\": [\n");
    ok = ok && knit_print_grid(writer, output, grid, window.width, rows, KNIT_AS_TRANSFORMS, ",\n");
    knit_print(output, "]");
    if (kind >= TKN_GRID_TRIANGLE || knit_shapes[grid->layer->shape].pose_bit) {
        ok = ok && knit_print_placements(writer, output, grid);
    }
    knit_print(output, "}");
    return ok;
}

static void print_grid(const tkn_tile_map *map, knit_output *output)
{
    static const char *const coordinates[] = {"odd", "even", "axial"};
    const tkn_grid *grid = &map->grid;
    knit_print(output, "  \"grid\": {\"kind\": \"%s\"", tkn_grid_name(grid->kind));
    if (grid->kind >= TKN_GRID_STAGGERED && grid->kind < TKN_GRID_CUBE) {
        knit_print(output, ", \"coordinates\": \"%s\"", coordinates[grid->coordinates]);
    }
    if (grid->hex_side) {
        knit_print(output, ", \"side\": %d", grid->hex_side);
    }
    if (grid->mesh) {
        knit_print(output, ", \"scale\": %.17g", map->mesh_scale);
    }
    if (grid->kind != TKN_GRID_CUBE) {
        knit_print(output, ", \"picture\": [%lld, %lld, %lld, %lld]", (long long)map->pixels.x,
                   (long long)map->pixels.y, (long long)map->pixels.width,
                   (long long)map->pixels.height);
    }
    knit_print(output, "},\n");
}

bool knit_write_json(knit_writer *writer, const char *path)
{
    const tkn_tile_map *map = writer->map;
    const tkn_rules_info *info = tkn_rules_get_info(writer->rules);
    knit_sheet_file *sheets = NULL;
    size_t sheet_count = 0;
    knit_output output;
    if (!knit_output_open(&writer->outputs, path, KNIT_NAMED, &output, writer->error)) {
        return false;
    }
    bool is_ruleset = (knit_file_contains(path, "\"tileknit\"") ||
                       knit_file_contains(path, "\"tileknit_theme\"")) &&
                      !knit_file_contains(path, "\"tileknit_map\"");
    bool ok =
        is_ruleset
            ? KNIT_FAIL(writer->error, TKN_ERROR_FILE,
                        "%s: writing it would overwrite a ruleset or a theme; choose another name",
                        path)
            : knit_list_sheet_files(writer, path, &sheets, &sheet_count);
    knit_print(&output,
               "{\n  \"tileknit_map\": 1,\n  \"seed\": %llu,\n"
               "  \"x\": %d, \"y\": %d, \"width\": %d, \"height\": %d,\n"
               "  \"tile_size\": [%d, %d],\n",
               (unsigned long long)map->seed, map->picture.x, map->picture.y, map->picture.width,
               map->picture.height, info->grid.cell_width, info->grid.cell_height);
    print_grid(map, &output);
    knit_print(&output, "  \"sheets\": [");
    for (size_t i = 0; ok && i < sheet_count; i++) {
        knit_print(&output, "%s\n", i ? "," : "");
        print_sheet(&output, &sheets[i]);
    }
    knit_print(&output, "\n  ],\n  \"animations\": [");
    print_animations(writer, &output);
    knit_print(&output, "\n  ],\n  \"layers\": [");
    for (size_t i = 0; ok && i < map->grid_count; i++) {
        knit_print(&output, "%s\n", i ? "," : "");
        ok = print_layer(writer, &output, &map->grids[i]);
    }
    knit_print(&output, "\n  ]");
    ok = ok && knit_print_shapes(writer, &output) &&
         (!map->world || knit_print_world(writer, &output));
    knit_print(&output, "\n}\n");
    return knit_output_close(&output, ok, writer->error);
}
