/* The data behind a world, as docs/worlds.md lists it. */
#include "formats/tilemap/tile_map.h"

#include <stdlib.h>

typedef enum { OF_BYTES, OF_SHORTS, OF_WORDS } cell_type;

static bool print_cells(knit_writer *writer, knit_output *output, const char *name,
                        const void *cells, cell_type type)
{
    const tkn_world_info *world = writer->map->world;
    /* Room for each number, its sign and its comma. */
    char *line = malloc((size_t)world->width * 12 + 1);
    bool ok = line || KNIT_NO_MEMORY(writer->error);
    knit_print(output, "\n    ");
    knit_print_json_string(output, name);
    knit_print(output, ": [");
    size_t cell = 0;
    for (int32_t y = 0; ok && y < world->height; y++) {
        char *end = line;
        *end++ = '\n';
        for (int32_t x = 0; x < world->width; x++, cell++) {
            int64_t value = type == OF_BYTES    ? ((const uint8_t *)cells)[cell]
                            : type == OF_SHORTS ? ((const int16_t *)cells)[cell]
                                                : (int64_t)((const uint32_t *)cells)[cell];
            end += sprintf(end, "%lld,", (long long)value);
        }
        knit_write(output, line, (size_t)(end - line) - (y + 1 == world->height));
        ok = knit_progress(writer->outputs.reporter, output->path, y, world->height, writer->error);
    }
    knit_print(output, "]");
    free(line);
    return ok;
}

static bool print_planes(knit_writer *writer, knit_output *output)
{
    knit_print(output, "\n   \"terrains\": [\"empty\"");
    const tkn_terrain *terrain = NULL;
    for (size_t id = 1; (terrain = tkn_rules_terrain(writer->rules, id)); id++) {
        knit_print(output, ", ");
        knit_print_json_string(output, terrain->name ? terrain->name : "");
    }
    knit_print(output, "],\n   \"planes\": {");
    bool ok = true;
    const tkn_plane_description *plane = NULL;
    for (size_t i = 0; ok && (plane = tkn_rules_plane(writer->rules, i)); i++) {
        knit_print(output, "%s", i ? "," : "");
        ok = print_cells(writer, output, plane->name ? plane->name : "terrain",
                         writer->map->world->planes[i].values, OF_BYTES);
    }
    knit_print(output, "},");
    return ok;
}

static bool print_fields(knit_writer *writer, knit_output *output)
{
    const tkn_world_info *world = writer->map->world;
    const struct {
        const char *name;
        const void *cells;
        cell_type type;
    } fields[] = {{"heights", world->heights, OF_SHORTS},
                  {"moisture", world->moisture, OF_SHORTS},
                  {"features", world->features, OF_BYTES},
                  {"owners", world->owners, OF_WORDS}};
    bool ok = true;
    for (size_t i = 0; ok && i < KNIT_COUNT(fields); i++) {
        ok = print_cells(writer, output, fields[i].name, fields[i].cells, fields[i].type);
        knit_print(output, ",");
    }
    return ok;
}

static void print_path(knit_output *output, tkn_path path)
{
    for (size_t i = 0; i < path.count; i++) {
        knit_print(output, "%c[%d,%d]", i ? ',' : '[', path.cells[i].x, path.cells[i].y);
    }
    knit_print(output, "]");
}

static void begin_item(knit_output *output, size_t index)
{
    knit_print(output, "%s\n    ", index ? "," : "");
}

/* It leaves the object open. */
static void print_object(knit_output *output, const tkn_world_object *object, const char *kind)
{
    tkn_rect area = object->footprint;
    knit_print(output, "{\"kind\": ");
    knit_print_json_string(output, kind);
    knit_print(output, ", \"x\": %d, \"y\": %d, \"width\": %d, \"height\": %d, \"tile\": %d",
               area.x, area.y, area.width, area.height, tkn_tile_number(object->tile));
}

static void print_regions(knit_output *output, const tkn_world_info *world)
{
    knit_print(output, "\n   \"regions\": [");
    for (size_t i = 0; i < world->region_count; i++) {
        const tkn_region *region = &world->regions[i];
        begin_item(output, i);
        knit_print(output, "{\"center\": [%d, %d], \"place\": ", region->center.x,
                   region->center.y);
        if (region->place == TKN_NONE) {
            knit_print(output, "null}");
        } else {
            knit_print(output, "%d}", region->place);
        }
    }
    knit_print(output, "],\n   \"places\": [");
    for (size_t i = 0; i < world->place_count; i++) {
        const tkn_place *place = &world->places[i];
        const tkn_place_kind *kind = &world->theme->places[place->object.kind];
        begin_item(output, i);
        print_object(output, &place->object, kind->figure.name);
        knit_print(output, ", \"region\": %u, \"gate\": [%d, %d]", place->region, place->gate.x,
                   place->gate.y);
        if (kind->port) {
            knit_print(output, ", \"dock\": [%d, %d]", place->dock.x, place->dock.y);
        }
        knit_print(output, "}");
    }
    knit_print(output, "],");
}

static void print_ways(knit_output *output, const tkn_world_info *world)
{
    knit_print(output, "\n   \"links\": [");
    for (size_t i = 0; i < world->link_count; i++) {
        const tkn_link *link = &world->links[i];
        begin_item(output, i);
        knit_print(output, "{\"from\": %u, \"to\": %u, \"by\": \"%s\", \"path\": ", link->from,
                   link->to, link->by_sea ? "sea" : "road");
        print_path(output, link->path);
        knit_print(output, "}");
    }
    knit_print(output, "],\n   \"rivers\": [");
    for (size_t i = 0; i < world->river_count; i++) {
        begin_item(output, i);
        print_path(output, world->rivers[i]);
    }
    knit_print(output, "],");
}

bool knit_print_world(knit_writer *writer, knit_output *output)
{
    const tkn_world_info *world = writer->map->world;
    knit_print(output, ",\n  \"world\": {\"width\": %d, \"height\": %d,", world->width,
               world->height);
    if (!print_planes(writer, output) || !print_fields(writer, output)) {
        return false;
    }
    print_regions(output, world);
    print_ways(output, world);
    knit_print(output, "\n   \"doodads\": [");
    for (size_t i = 0; i < world->doodad_count; i++) {
        begin_item(output, i);
        print_object(output, &world->doodads[i],
                     world->theme->doodads[world->doodads[i].kind].figure.name);
        knit_print(output, "}");
    }
    knit_print(output, "]}");
    return true;
}
