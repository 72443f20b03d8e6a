/* Spells what a tileset says of one tile. */
#include "formats/tiled/printer.h"
#include "formats/tiled/tileset.h"

#include <math.h>
#include <string.h>

static void print_property(knit_output *output, bool json, int depth, const tkn_property *property)
{
    static const char *const types[] = {"string", "int", "float", "bool", "color"};
    /* Tiled's whole numbers have 32 bits. */
    bool too_large = property->type == TKN_PROPERTY_INTEGER && fabs(property->number) > INT32_MAX;
    knit_printer p = knit_begin_node(output, json, depth, "property");
    knit_put_text(&p, "name", property->name);
    knit_put_text(&p, "type", types[too_large ? TKN_PROPERTY_NUMBER : property->type]);
    knit_put_key(&p, "value");
    if (property->type == TKN_PROPERTY_TEXT) {
        knit_print_text(output, json, property->text);
    } else if (property->type == TKN_PROPERTY_COLOR) {
        knit_print(output, "\"#%08x\"", (uint32_t)property->number);
    } else {
        knit_decimal number = knit_spell_decimal(property->number);
        knit_print(output, json ? "%s" : "\"%s\"",
                   property->type != TKN_PROPERTY_FLAG ? number.text
                   : property->number != 0             ? "true"
                                                       : "false");
    }
    knit_end_leaf(&p);
}

/* An old node keeps those that have other names. */
static void print_properties(knit_printer *p, int depth, const tkn_property *properties,
                             size_t count, const knit_node *old)
{
    knit_begin_list(p, "properties", depth, "properties");
    for (size_t i = 0; i < count; i++) {
        knit_begin_entry(p, i);
        print_property(p->output, p->json, depth + 1, &properties[i]);
    }
    const knit_node *item = knit_first_item(old, "properties", "properties", "property");
    for (; item; item = knit_next_item(item)) {
        bool replaced = false;
        for (size_t i = 0; i < count; i++) {
            replaced |= strcmp(properties[i].name, knit_text(item, "name", "")) == 0;
        }
        if (!replaced) {
            knit_begin_entry(p, count);
            knit_print(p->output, "\n%*s", depth + 1, "");
            knit_print_span(p->output, item->document, item->whole);
        }
    }
    knit_end_list(p, depth, "properties");
}

static tkn_xy in_objects(const knit_tileset *tileset, tkn_xy at)
{
    tkn_xy diamond = tileset->diamond;
    if (diamond.x == 0) {
        return at;
    }
    double across = (at.x - diamond.x / 2) * diamond.y / diamond.x;
    double down = at.y - (tileset->sheet.info.tile_height - diamond.y);
    return knit_rounded((tkn_xy){down + across, down - across});
}

/* Games that read Tiled's files take rectangles more readily than polygons. */
static bool find_box(const knit_tileset *tileset, const tkn_polygon *polygon, tkn_xy *corner,
                     tkn_xy *size)
{
    tkn_xy a = in_objects(tileset, polygon->points[0]);
    tkn_xy b = in_objects(tileset, polygon->points[1]);
    tkn_xy c = in_objects(tileset, polygon->points[2]);
    tkn_xy d = in_objects(tileset, polygon->points[polygon->point_count - 1]);
    bool box = polygon->point_count == 4 && a.x != c.x && a.y != c.y &&
               ((a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x) ||
                (a.x == b.x && b.y == c.y && c.x == d.x && d.y == a.y));
    *corner = box ? (tkn_xy){fmin(a.x, c.x), fmin(a.y, c.y)} : (tkn_xy){0, 0};
    *size = box ? (tkn_xy){fabs(a.x - c.x), fabs(a.y - c.y)} : (tkn_xy){0, 0};
    return box;
}

static void print_object(knit_output *output, bool json, const knit_tileset *tileset,
                         const tkn_polygon *polygon, size_t id)
{
    tkn_xy corner;
    tkn_xy size;
    bool box = find_box(tileset, polygon, &corner, &size);
    knit_printer p = knit_begin_node(output, json, 3, "object");
    knit_put_number(&p, "id", (double)id);
    knit_put_number(&p, "x", corner.x);
    knit_put_number(&p, "y", corner.y);
    if (box || json) {
        knit_put_number(&p, "width", size.x);
        knit_put_number(&p, "height", size.y);
    }
    const tkn_property flags[] = {
        {KNIT_ONE_WAY_PROPERTY, TKN_PROPERTY_FLAG, NULL, 1},
        {KNIT_PHYSICS_LAYER_PROPERTY, TKN_PROPERTY_INTEGER, NULL, polygon->physics_layer}};
    size_t count = (size_t)polygon->one_way + (polygon->physics_layer > 0);
    knit_print(output, "%s",
               json            ? ", \"rotation\": 0, \"visible\": true"
               : box && !count ? ""
                               : ">");
    if (count > 0) {
        print_properties(&p, 4, flags + !polygon->one_way, count, NULL);
    }
    for (size_t i = 0; !box && i < polygon->point_count; i++) {
        tkn_xy at = in_objects(tileset, polygon->points[i]);
        knit_print(output, json ? "%s{\"x\": %s, \"y\": %s}" : "%s%s,%s",
                   json ? (i ? ", " : ", \"polygon\": [") : (i ? " " : "\n    <polygon points=\""),
                   knit_spell_decimal(at.x).text, knit_spell_decimal(at.y).text);
    }
    knit_print(output, "%s", box ? "" : json ? "]" : "\"/>");
    if (box && !count) {
        knit_end_leaf(&p);
    } else {
        knit_end_parent(&p, 3, "object");
    }
}

static void print_objects(knit_output *output, bool json, const knit_tileset *tileset,
                          const knit_tile_note *note)
{
    knit_printer p = {output, json, true};
    knit_print(output, "%s",
               json ? ",\n  \"objectgroup\": {\"type\": \"objectgroup\", \"draworder\": \"index\", "
                      "\"name\": \"\", \"opacity\": 1, \"visible\": true, \"x\": 0, \"y\": 0"
                    : "\n  <objectgroup draworder=\"index\">");
    knit_begin_list(&p, "objects", 3, NULL);
    for (size_t i = 0; i < note->polygon_count; i++) {
        knit_begin_entry(&p, i);
        print_object(output, json, tileset, &note->polygons[i], i + 1);
    }
    knit_end_list(&p, 3, NULL);
    knit_end_parent(&p, 2, "objectgroup");
}

void knit_print_tile(knit_output *output, bool json, const knit_tileset *tileset,
                     const knit_tile_note *note, const knit_node *old)
{
    const tkn_animation *animation = note->animation;
    knit_printer p = knit_begin_node(output, json, 1, "tile");
    knit_put_number(&p, "id", note->id);
    if (note->probability > 0) {
        knit_put_number(&p, "probability", note->probability);
    }
    char ours[64] = "";
    knit_append(ours, sizeof ours, " id %s%s%s%s", note->probability > 0 ? "probability " : "",
                animation ? "animation " : "", note->properties.count ? "properties " : "",
                note->polygon_count ? "objectgroup " : "");
    knit_keep_node(&p, old, 2, ours);
    if (note->properties.count > 0) {
        print_properties(&p, 2, note->properties.items, note->properties.count, old);
    }
    if (note->polygon_count > 0) {
        print_objects(output, json, tileset, note);
    }
    if (animation) {
        knit_begin_list(&p, "animation", 2, "animation");
        for (uint32_t i = 0; i < animation->frame_count; i++) {
            knit_begin_entry(&p, i);
            knit_printer frame = knit_begin_node(output, json, 3, "frame");
            knit_put_number(&frame, "tileid", knit_local_id(tileset, animation->frames[i].tile));
            knit_put_number(&frame, "duration", animation->frames[i].milliseconds);
            knit_end_leaf(&frame);
        }
        knit_end_list(&p, 2, "animation");
    }
    knit_end_parent(&p, 1, "tile");
}
