/* tileknit's own map format, which docs/outputs.md describes. It is streamed, since a tree of a
 * large map would take gigabytes. */
#include "formats/tilemap/tile_map.h"
#include "grid/transform.h"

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
    if (sheet->has_color_key) {
        knit_print(output, ", \"color_key\": \"#%06x\"", sheet->color_key);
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
        knit_print(output, "%s\n      {\"tile\": %d, \"transform\": %u, \"x\": %lld, \"y\": %lld}",
                   separator, tkn_tile_number(object.tile),
                   (unsigned)knit_transform_of(object.tile), (long long)object.x,
                   (long long)(object.y - object.height));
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
               info->cell_width / info->tiles_per_cell, info->cell_height / info->tiles_per_cell,
               grid->layer->offset_x, grid->layer->offset_y);
    if (!grid->tiles) {
        print_sprites(writer, output, grid);
        return true;
    }
    knit_print(output, "\"tiles\": [\n");
    bool ok = knit_print_grid(writer, output, grid, window.width, rows, KNIT_AS_NUMBERS, ",\n");
    knit_print(output, "],\n     \"transforms\": [\n");
    ok = ok && knit_print_grid(writer, output, grid, window.width, rows, KNIT_AS_TRANSFORMS, ",\n");
    knit_print(output, "]}");
    return ok;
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
    bool is_ruleset =
        knit_file_contains(path, "\"tileknit\"") && !knit_file_contains(path, "\"tileknit_map\"");
    bool ok = is_ruleset
                  ? KNIT_FAIL(writer->error, TKN_ERROR_FILE,
                              "%s: writing it would overwrite a ruleset; choose another name", path)
                  : knit_list_sheet_files(writer, path, &sheets, &sheet_count);
    knit_print(&output,
               "{\n  \"tileknit_map\": 1,\n  \"seed\": %llu,\n"
               "  \"x\": %d, \"y\": %d, \"width\": %d, \"height\": %d,\n"
               "  \"tile_size\": [%d, %d],\n  \"sheets\": [",
               (unsigned long long)map->seed, map->picture.x, map->picture.y, map->picture.width,
               map->picture.height, info->cell_width, info->cell_height);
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
    knit_print(&output, "\n  ]\n}\n");
    return knit_output_close(&output, ok, writer->error);
}
