#include "formats/tiled/tiled.h"

#include <errno.h>
#include <libxml/entities.h>

static void print_attribute(knit_output *output, const char *name, const char *text)
{
    xmlChar *escaped = xmlEncodeSpecialChars(NULL, (const xmlChar *)text);
    if (escaped) {
        knit_print(output, " %s=\"%s\"", name, (const char *)escaped);
        xmlFree(escaped);
    } else {
        output->failure = ENOMEM;
    }
}

static void begin_document(knit_output *output, const char *root)
{
    knit_print(output, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<%s version=\"%s\"", root,
               KNIT_TILED_VERSION);
}

static bool print_tileset(knit_writer *writer, knit_output *output, const knit_tileset *tileset)
{
    (void)writer;
    const knit_sheet_file *sheet = &tileset->sheet;
    const tkn_sheet_info *info = &sheet->info;
    begin_document(output, "tileset");
    print_attribute(output, "name", info->name);
    knit_print(output,
               " tilewidth=\"%d\" tileheight=\"%d\" spacing=\"%d\" margin=\"%d\" tilecount=\"%d\""
               " columns=\"%d\">\n",
               info->tile_width, info->tile_height, info->spacing, info->margin, info->tile_count,
               info->columns);
    if (info->offset_x || info->offset_y) {
        knit_print(output, " <tileoffset x=\"%d\" y=\"%d\"/>\n", info->offset_x, info->offset_y);
    }
    knit_print(
        output,
        " <properties>\n  <property name=\"generator\" value=\"%s\"/>\n </properties>\n <image",
        KNIT_GENERATOR);
    print_attribute(output, "source", sheet->image);
    if (sheet->info.has_color_key) {
        knit_print(output, " trans=\"%06x\"", sheet->info.color_key);
    }
    knit_print(output, " width=\"%d\" height=\"%d\"/>\n", sheet->info.image_width,
               sheet->info.image_height);
    for (size_t i = 0; i < tileset->animation_count; i++) {
        const tkn_animation *animation = &tileset->animations[i];
        knit_print(output, " <tile id=\"%d\">\n  <animation>\n",
                   knit_local_id(tileset, animation->tile));
        for (uint32_t frame = 0; frame < animation->frame_count; frame++) {
            knit_print(output, "   <frame tileid=\"%d\" duration=\"%u\"/>\n",
                       knit_local_id(tileset, animation->frames[frame].tile),
                       animation->frames[frame].milliseconds);
        }
        knit_print(output, "  </animation>\n </tile>\n");
    }
    knit_print(output, "</tileset>\n");
    return true;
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
                   "height=\"%d\"/>\n",
                   ++*id, object.tile, at.x, at.y, object.width, object.height);
    }
    knit_print(output, " </objectgroup>\n");
}

static bool print_map(knit_writer *writer, knit_output *output, const knit_tiled_map *map)
{
    size_t layer_count = map->layer_count;
    knit_orientation orientation = knit_orientation_of(&map->grid);
    begin_document(output, "map");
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
        if (!grid->tiles) {
            print_objects(writer, output, map, layer, &object_id);
            continue;
        }
        knit_print(output, " width=\"%d\" height=\"%d\">\n  <data encoding=\"csv\">\n", map->width,
                   map->height);
        ok = knit_print_grid(writer, output, grid, map->width, map->height, KNIT_AS_GIDS, ",\n");
        knit_print(output, "\n</data>\n </layer>\n");
    }
    knit_print(output, "</map>\n");
    return ok;
}

bool knit_write_tmx(knit_writer *writer, const char *path)
{
    static const knit_tiled_syntax xml = {".tsx", print_tileset, print_map};
    return knit_write_tiled(writer, path, &xml);
}
