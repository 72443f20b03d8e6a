#include "formats/tiled/tiled.h"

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
                   " \"name\": \"\", \"rotation\": 0, \"visible\": true, \"type\": ",
                   separator, ++*id, object.tile, at.x, at.y, object.width, object.height);
        knit_print_json_string(output, object.name ? object.name : "");
        knit_print(output, "}");
    }
}

static bool print_tiles(knit_writer *writer, knit_output *output, const knit_tiled_map *map,
                        const knit_tile_grid *grid)
{
    tkn_encoding encoding = writer->options->encoding;
    bool listed = encoding == TKN_ENCODING_CSV;
    knit_print(output, "\"width\": %d, \"height\": %d, ", map->width, map->height);
    if (encoding > TKN_ENCODING_BASE64) {
        knit_print(output, "\"compression\": \"%s\", ", tkn_encoding_name(encoding));
    }
    knit_print(output, "%s", listed ? "\"data\": [\n" : "\"encoding\": \"base64\", \"data\": \"");
    bool ok = knit_print_tiled_layer(writer, output, map, grid);
    knit_print(output, "%s", listed ? "]}" : "\"}");
    return ok;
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
        knit_print(output, "%s\n", i ? "," : "");
        knit_print_tileset(output, &map->tilesets[i], KNIT_JSON_IN_MAP);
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
            ", \"x\": 0, \"y\": 0, \"offsetx\": %lld, \"offsety\": %lld,\n   \"opacity\": %.6g, "
            "\"visible\": true, ",
            (long long)layer->offset_x, (long long)layer->offset_y, 1 - grid->transparency);
        if (grid->tiles) {
            ok = print_tiles(writer, output, map, grid);
        } else {
            print_objects(writer, output, map, layer, &object_id);
            knit_print(output, "]}");
        }
    }
    knit_print(output, "]}\n");
    return ok;
}

bool knit_write_tmj(knit_writer *writer, const char *path)
{
    /* Phaser, like other engines for the web, reads no tileset from a file of its own. */
    static const knit_tiled_syntax json = {.embeds_tilesets = true, .print_map = print_map};
    return knit_write_tiled(writer, path, &json);
}
