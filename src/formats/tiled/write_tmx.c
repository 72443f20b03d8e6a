#include "formats/tiled/document.h"
#include "formats/tiled/tiled.h"

static void print_attribute(knit_output *output, const char *name, const char *text)
{
    knit_print(output, " %s=", name);
    knit_print_text(output, false, text);
}

static void print_objects(const knit_writer *writer, knit_output *output, const knit_tiled_map *map,
                          const knit_tiled_layer *layer, size_t *id)
{
    knit_object object;
    tkn_position at;
    knit_print(output, " draworder=\"index\">\n");
    for (size_t cursor = 0; knit_next_tiled_object(writer, map, layer, &cursor, &object, &at);) {
        knit_print(output,
                   "  <object id=\"%zu\" gid=\"%u\" x=\"%.15g\" y=\"%.15g\" width=\"%d\" "
                   "height=\"%d\"",
                   ++*id, object.tile, at.x, at.y, object.width, object.height);
        if (object.name) {
            print_attribute(output, "type", object.name);
        }
        knit_print(output, "/>\n");
    }
    knit_print(output, " </objectgroup>\n");
}

static bool print_map(knit_writer *writer, knit_output *output, const knit_tiled_map *map)
{
    size_t layer_count = map->layer_count;
    knit_orientation orientation = knit_orientation_of(&map->grid);
    knit_print(output, "%s<map version=\"%s\"", KNIT_XML_START, KNIT_TILED_VERSION);
    knit_print(output,
               " orientation=\"%s\" renderorder=\"right-down\" width=\"%d\" height=\"%d\""
               " tilewidth=\"%d\" tileheight=\"%d\" infinite=\"0\" nextlayerid=\"%zu\""
               " nextobjectid=\"%zu\"",
               orientation.name, map->width, map->height, map->grid.cell_width,
               map->grid.cell_height, layer_count + 1, map->object_count + 1);
    if (orientation.axis) {
        knit_print(output, " hexsidelength=\"%d\" staggeraxis=\"%s\" staggerindex=\"%s\"",
                   map->grid.hex_side, orientation.axis, orientation.index);
    }
    knit_print(output, ">\n");
    for (size_t i = 0; i < map->tileset_count; i++) {
        knit_print(output, " <tileset firstgid=\"%d\"", map->tilesets[i].sheet.info.first_tile + 1);
        print_attribute(output, "source", map->tilesets[i].source);
        knit_print(output, "/>\n");
    }
    bool ok = true;
    size_t object_id = 0;
    for (size_t i = 0; ok && i < layer_count; i++) {
        const knit_tiled_layer *layer = &map->layers[i];
        const knit_tile_grid *grid = &layer->grid;
        knit_print(output, " <%s id=\"%zu\"", grid->tiles ? "layer" : "objectgroup", i + 1);
        print_attribute(output, "name", grid->name);
        if (layer->offset_x || layer->offset_y) {
            knit_print(output, " offsetx=\"%lld\" offsety=\"%lld\"", (long long)layer->offset_x,
                       (long long)layer->offset_y);
        }
        if (grid->transparency > 0) {
            knit_print(output, " opacity=\"%.6g\"", 1 - grid->transparency);
        }
        if (!grid->tiles) {
            print_objects(writer, output, map, layer, &object_id);
            continue;
        }
        tkn_encoding encoding = writer->options->encoding;
        knit_print(output, " width=\"%d\" height=\"%d\">\n  <data", map->width, map->height);
        print_attribute(output, "encoding", encoding == TKN_ENCODING_CSV ? "csv" : "base64");
        if (encoding > TKN_ENCODING_BASE64) {
            print_attribute(output, "compression", tkn_encoding_name(encoding));
        }
        knit_print(output, ">\n");
        ok = knit_print_tiled_layer(writer, output, map, grid);
        knit_print(output, "\n</data>\n </layer>\n");
    }
    knit_print(output, "</map>\n");
    return ok;
}

bool knit_write_tmx(knit_writer *writer, const char *path)
{
    static const knit_tiled_syntax xml = {.print_map = print_map};
    return knit_write_tiled(writer, path, &xml);
}
