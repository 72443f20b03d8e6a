/* A tile's class, custom properties and collision objects. */
#include "formats/io/tile_data.h"
#include "formats/tiled/read.h"

#include <libxml/parser.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ROUND_POINTS = 16 };

static const double far = 1e9;

typedef struct reading {
    knit_data_builder builder;
    tkn_xy corner;  /* of the box that objects are counted from, in the tile's art */
    tkn_xy diamond; /* the size of an isometric tileset's grid, or 0 */
    size_t left_out;
    tkn_error *error;
} reading;

/* XML has text of several lines between the property's tags. */
static const char *text_of(knit_arena *arena, const knit_node *property)
{
    const char *text = knit_text(property, "value", property->value);
    if (text || property->document->json) {
        return text ? text : "";
    }
    xmlDoc *tree = xmlReadMemory(property->document->text + property->whole.start,
                                 (int)(property->whole.end - property->whole.start), NULL, "UTF-8",
                                 XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    xmlChar *content = xmlNodeGetContent(xmlDocGetRootElement(tree));
    text = knit_copy_string(arena, content ? (const char *)content : "");
    xmlFree(content);
    xmlFreeDoc(tree);
    return text;
}

static bool read_property(reading *r, const knit_node *node)
{
    const char *type = knit_text(node, "type", "string");
    tkn_property property = {knit_text(node, "name", node->name),
                             .text = text_of(r->builder.arena, node)};
    bool whole = strcmp(type, "int") == 0 || strcmp(type, "object") == 0;
    if (!property.text) {
        return KNIT_NO_MEMORY(r->error);
    }
    if (whole || strcmp(type, "float") == 0) {
        property.type = whole ? TKN_PROPERTY_INTEGER : TKN_PROPERTY_NUMBER;
        property.number = knit_parse_decimal(property.text, NULL);
    } else if (strcmp(type, "bool") == 0) {
        property.type = TKN_PROPERTY_FLAG;
        property.number = knit_is_set(node, "value");
    } else if (strcmp(type, "color") == 0) {
        property.type = TKN_PROPERTY_COLOR;
        knit_parse_argb(property.text, &property.number);
    }
    r->left_out += strcmp(type, "class") == 0 || strcmp(type, "list") == 0 ||
                   !knit_add_property(&r->builder, property);
    return true;
}

static bool list_points(reading *r, const knit_node *list, tkn_xy *points, size_t *count)
{
    enum { ROOM = TKN_MAX_POLYGON_POINTS + 1 };
    bool ok = true;
    if (list->document->json) {
        for (const knit_node *at = list->first; ok && at && *count < ROOM;
             at = at->next, ++*count) {
            points[*count] = (tkn_xy){0, 0};
            ok = knit_get_number(at, "x", -far, far, &points[*count].x, r->error) &&
                 knit_get_number(at, "y", -far, far, &points[*count].y, r->error);
        }
        return ok;
    }
    for (const char *at = knit_text(list, "points", "");
         ok && *(at += strspn(at, " ")) && *count < ROOM; ++*count) {
        char *end = NULL;
        points[*count].x = knit_parse_decimal(at, &end);
        ok = end != at && *end == ',';
        at = end + ok;
        points[*count].y = knit_parse_decimal(at, &end);
        ok = (ok && end != at) ||
             KNIT_NODE_FAIL(list, r->error, "its points must be like \"0,0 16,0 16,8\"");
        at = end;
    }
    return ok;
}

/* Gives no points for what has no inside. */
static bool outline_object(reading *r, const knit_node *object, tkn_xy *points, size_t *count)
{
    const knit_node *line = knit_child(object, "polyline");
    const knit_node *list = line ? line : knit_child(object, "polygon");
    tkn_xy size = {0, 0};
    if (list) {
        bool ok = list_points(r, list, points, count);
        bool closed =
            *count > 1 && points[*count - 1].x == points->x && points[*count - 1].y == points->y;
        *count = closed ? *count - 1 : line ? 0 : *count;
        return ok;
    }
    if (!knit_get_number(object, "width", -far, far, &size.x, r->error) ||
        !knit_get_number(object, "height", -far, far, &size.y, r->error)) {
        return false;
    }
    bool round =
        (knit_child(object, "ellipse") && strcmp(knit_text(object, "ellipse", ""), "false") != 0) ||
        knit_child(object, "capsule");
    *count = size.x == 0 || size.y == 0 || knit_child(object, "gid") || knit_child(object, "text")
                 ? 0
             : round ? ROUND_POINTS
                     : 4;
    double least = fmin(size.x, size.y);
    tkn_xy radii = knit_child(object, "capsule") ? (tkn_xy){least / 2, least / 2}
                                                 : (tkn_xy){size.x / 2, size.y / 2};
    for (size_t i = 0; i < *count; i++) {
        double x = cos(2 * M_PI * (double)i / ROUND_POINTS);
        double y = sin(2 * M_PI * (double)i / ROUND_POINTS);
        points[i] = round ? (tkn_xy){(x < 0 ? radii.x : size.x - radii.x) + x * radii.x,
                                     (y < 0 ? radii.y : size.y - radii.y) + y * radii.y}
                          : (tkn_xy){i == 1 || i == 2 ? size.x : 0, i < 2 ? 0 : size.y};
    }
    return true;
}

/* An isometric tileset measures objects along its diamond's sides, each as long as that is high. */
static tkn_xy on_screen(const reading *r, tkn_xy way)
{
    return r->diamond.y > 0
               ? (tkn_xy){(way.x - way.y) * r->diamond.x / r->diamond.y / 2, (way.x + way.y) / 2}
               : way;
}

static bool read_object(reading *r, const knit_node *object)
{
    tkn_xy points[TKN_MAX_POLYGON_POINTS + 1];
    const char *one_way = knit_property(object, KNIT_ONE_WAY_PROPERTY);
    const char *layer = knit_property(object, KNIT_PHYSICS_LAYER_PROPERTY);
    tkn_polygon polygon = {points, 0, one_way && strcmp(one_way, "true") == 0,
                           layer ? (uint32_t)strtoul(layer, NULL, 10) : 0};
    tkn_xy at = {0, 0};
    double degrees = 0;
    if (!knit_get_number(object, "x", -far, far, &at.x, r->error) ||
        !knit_get_number(object, "y", -far, far, &at.y, r->error) ||
        !knit_get_number(object, "rotation", -far, far, &degrees, r->error) ||
        !outline_object(r, object, points, &polygon.point_count)) {
        return false;
    }
    at = on_screen(r, at);
    tkn_xy turn = {cos(degrees * M_PI / 180), sin(degrees * M_PI / 180)};
    for (size_t i = 0; i < polygon.point_count; i++) {
        tkn_xy way = on_screen(r, points[i]);
        points[i] = knit_rounded((tkn_xy){r->corner.x + at.x + way.x * turn.x - way.y * turn.y,
                                          r->corner.y + at.y + way.x * turn.y + way.y * turn.x});
    }
    r->left_out += !knit_offer_polygon(&r->builder, polygon);
    return true;
}

static bool find_corner(reading *r, const knit_stored_tileset *tileset, const knit_node *tile)
{
    const knit_node *grid = knit_child(tileset->node, "grid");
    bool json = tile->document->json;
    double height = tileset->sheet.tile_height;
    bool ok = true;
    if (strcmp(knit_text(grid, "orientation", ""), "isometric") == 0) {
        ok = knit_get_number(grid, "width", 0, far, &r->diamond.x, r->error) &&
             knit_get_number(grid, "height", 0, far, &r->diamond.y, r->error);
        height = r->diamond.y;
    } else if (!tileset->sheet.image) {
        /* A collection's image stands on the bottom of its place in our sheet. */
        ok = knit_get_number(json ? tile : knit_child(tile, "image"),
                             json ? "imageheight" : "height", 0, far, &height, r->error) &&
             knit_get_number(tile, "height", 0, far, &height, r->error);
    }
    r->corner = (tkn_xy){r->diamond.x / 2, tileset->sheet.tile_height - height};
    return ok;
}

bool knit_read_tiled_data(knit_arena *arena, const knit_stored_tileset *tileset,
                          const knit_node *tile, tkn_tile_data *data, size_t *left_out,
                          tkn_error *error)
{
    reading r = {.builder.arena = arena, .error = error};
    knit_add_property(
        &r.builder, (tkn_property){KNIT_TAGS_PROPERTY,
                                   .text = knit_text(tile, "class", knit_text(tile, "type", ""))});
    bool ok = find_corner(&r, tileset, tile);
    const knit_node *node = knit_first_item(tile, "properties", "properties", "property");
    for (; ok && node; node = knit_next_item(node)) {
        ok = read_property(&r, node);
    }
    node = knit_first_item(knit_child(tile, "objectgroup"), "objects", NULL, "object");
    for (; ok && node; node = knit_next_item(node)) {
        ok = read_object(&r, node);
    }
    *data = knit_take_data(&r.builder);
    *left_out += r.left_out;
    return ok && (!r.builder.out_of_memory || KNIT_NO_MEMORY(error));
}

bool knit_use_tiled_data(tkn_ruleset *ruleset, size_t index, const knit_stored_tileset *tileset,
                         const tkn_reporter *reporter, tkn_error *error)
{
    const tkn_sheet *sheet = &ruleset->sheets[index];
    size_t left_out = 0;
    bool ok = true;
    for (int32_t id = 0; ok && id < tileset->tile_limit && id / sheet->columns < sheet->rows;
         id++) {
        tkn_cell_data cell = {.cell = {id % sheet->columns, id / sheet->columns}};
        ok = !tileset->tiles[id] ||
             (knit_read_tiled_data(&ruleset->arena, tileset, tileset->tiles[id], &cell.data,
                                   &left_out, error) &&
              (knit_data_is_unset(&cell.data) || knit_add_cell_data(ruleset, index, cell, error)));
    }
    if (ok && left_out > 0) {
        knit_note(reporter,
                  "%s: %zu of its tiles' objects and properties are left out: points, open lines, "
                  "classes, and any that are too large",
                  tileset->node->document->path, left_out);
    }
    return ok;
}
