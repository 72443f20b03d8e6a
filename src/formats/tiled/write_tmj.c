#include "formats/tiled/tiled.h"

static bool print_tileset(knit_writer *writer, knit_output *output, const knit_tileset *tileset)
{
    (void)writer;
    const knit_sheet_file *sheet = &tileset->sheet;
    const tkn_sheet_info *info = &sheet->info;
    knit_print(output,
               "{\"type\": \"tileset\", \"version\": \"%s\", \"name\": ", KNIT_TILED_VERSION);
    knit_print_json_string(output, info->name);
    knit_print(output,
               ",\n \"tilewidth\": %d, \"tileheight\": %d, \"spacing\": %d, \"margin\": %d,"
               " \"tilecount\": %d, \"columns\": %d,\n \"properties\": [{\"name\": \"generator\","
               " \"type\": \"string\", \"value\": \"%s\"}],\n \"image\": ",
               info->tile_width, info->tile_height, info->spacing, info->margin, info->tile_count,
               info->columns, KNIT_GENERATOR);
    knit_print_json_string(output, sheet->image);
    if (info->offset_x || info->offset_y) {
        knit_print(output, ", \"tileoffset\": {\"x\": %d, \"y\": %d}", info->offset_x,
                   info->offset_y);
    }
    if (sheet->info.has_color_key) {
        knit_print(output, ", \"transparentcolor\": \"#%06x\"", sheet->info.color_key);
    }
    knit_print(output, ", \"imagewidth\": %d, \"imageheight\": %d,\n \"tiles\": [",
               sheet->info.image_width, sheet->info.image_height);
    for (size_t i = 0; i < tileset->animation_count; i++) {
        const tkn_animation *animation = &tileset->animations[i];
        knit_print(output, "%s\n  {\"id\": %d, \"animation\": [", i ? "," : "",
                   knit_local_id(tileset, animation->tile));
        for (uint32_t frame = 0; frame < animation->frame_count; frame++) {
            knit_print(output, "%s{\"tileid\": %d, \"duration\": %u}", frame ? ", " : "",
                       knit_local_id(tileset, animation->frames[frame].tile),
                       animation->frames[frame].milliseconds);
        }
        knit_print(output, "]}");
    }
    knit_print(output, "]}\n");
    return true;
}

static void print_objects(const knit_writer *writer, knit_output *output, const knit_tiled_map *map,
                          const knit_tiled_layer *layer, size_t *id)
{
    const char *separator = "";
    knit_object object;
    tkn_position at;
    knit_print(output, "\"draworder\": \"index\", \"objects\": [");
    for (size_t cursor = 0; knit_next_tiled_object(writer, map, layer, &cursor, &object, &at);
         separator = ",") {
        knit_print(output,
                   "%s\n   {\"id\": %zu, \"gid\": %u, \"x\": %.15g, \"y\": %.15g, \"width\": %d, "
                   "\"height\": %d,"
                   " \"name\": \"\", \"type\": \"\", \"rotation\": 0, \"visible\": true}",
                   separator, ++*id, object.tile, at.x, at.y, object.width, object.height);
    }
}

static bool print_map(knit_writer *writer, knit_output *output, const knit_tiled_map *map)
{
    size_t layer_count = map->layer_count;
    knit_orientation orientation = knit_orientation_of(&map->grid);
    knit_print(output,
               "{\"type\": \"map\", \"version\": \"%s\", \"orientation\": \"%s\","
               " \"renderorder\": \"right-down\",\n \"width\": %d, \"height\": %d,"
               " \"tilewidth\": %d, \"tileheight\": %d, \"infinite\": false,\n"
               " \"nextlayerid\": %zu, \"nextobjectid\": %zu,\n",
               KNIT_TILED_VERSION, orientation.name, map->width, map->height, map->grid.cell_width,
               map->grid.cell_height, layer_count + 1, map->object_count + 1);
    if (orientation.axis) {
        knit_print(output,
                   " \"hexsidelength\": %d, \"staggeraxis\": \"%s\", \"staggerindex\": \"%s\",\n",
                   map->grid.hex_side, orientation.axis, orientation.index);
    }
    knit_print(output, " \"tilesets\": [");
    for (size_t i = 0; i < map->tileset_count; i++) {
        knit_print(output, "%s\n  {\"firstgid\": %d, \"source\": ", i ? "," : "",
                   map->tilesets[i].sheet.info.first_tile + 1);
        knit_print_json_string(output, map->tilesets[i].source);
        knit_print(output, "}");
    }
    knit_print(output, "],\n \"layers\": [");
    bool ok = true;
    size_t object_id = 0;
    for (size_t i = 0; ok && i < layer_count; i++) {
        const knit_tiled_layer *layer = &map->layers[i];
        const knit_tile_grid *grid = &layer->grid;
        knit_print(output, "%s\n  {\"type\": \"%s\", \"id\": %zu, \"name\": ", i ? "," : "",
                   grid->tiles ? "tilelayer" : "objectgroup", i + 1);
        knit_print_json_string(output, grid->name);
        knit_print(
            output,
            ", \"x\": 0, \"y\": 0, \"offsetx\": %lld, \"offsety\": %lld,\n   \"opacity\": 1, "
            "\"visible\": true, ",
            (long long)layer->offset_x, (long long)layer->offset_y);
        if (grid->tiles) {
            knit_print(output, "\"width\": %d, \"height\": %d, \"data\": [\n", map->width,
                       map->height);
            ok =
                knit_print_grid(writer, output, grid, map->width, map->height, KNIT_AS_GIDS, ",\n");
        } else {
            print_objects(writer, output, map, layer, &object_id);
        }
        knit_print(output, "]}");
    }
    knit_print(output, "]}\n");
    return ok;
}

bool knit_write_tmj(knit_writer *writer, const char *path)
{
    static const knit_tiled_syntax json = {".tsj", print_tileset, print_map};
    return knit_write_tiled(writer, path, &json);
}
