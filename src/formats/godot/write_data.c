/* Gives tiles their collision polygons, and in Godot 4 their custom data. A tile whose rules say
 * nothing of these keeps what it had. */
#include "formats/godot/export.h"
#include "formats/godot/tile_data.h"
#include "formats/io/paths.h"

#include <string.h>

static tkn_tile_data data_of(const knit_gd_export *job, const knit_gd_item *item)
{
    const tkn_rules *rules = job->writer->rules;
    tkn_tile_data data = {0};
    knit_tile_pose pose;
    knit_pose_tile(rules, item->tile, TKN_SITES_CELLS, true, 0,
                   knit_gd_cell_corner(job->version, job->grid.cell_width, job->grid.cell_height),
                   &pose);
    bool ok = knit_posed_data(job->gd->arena, rules, item->tile, &pose, &data);
    return knit_gd_check(job->gd, ok || KNIT_NO_MEMORY(job->gd->error)) ? data : (tkn_tile_data){0};
}

/* As segments, each point but the first ends one and starts the next. */
static const char *spell_points(knit_gd *gd, const tkn_polygon *polygon, bool as_segments)
{
    size_t count = polygon->point_count * (as_segments ? 2 : 1);
    size_t room = count * 2 * (sizeof(knit_decimal) + 2);
    char *text = KNIT_GD_NEW(gd, char, room);
    for (size_t i = 0; text && i < count; i++) {
        tkn_xy at = polygon->points[as_segments ? (i + 1) / 2 % polygon->point_count : i];
        knit_append(text, room, "%s%s, %s", i ? ", " : "", knit_spell_decimal(at.x).text,
                    knit_spell_decimal(at.y).text);
    }
    return text ? text : "";
}

/* Godot must know a layer before it reads a source that uses it. */
static knit_gd_pen pen_for_layers(knit_gd *gd, knit_gd_section *tileset)
{
    knit_gd_pen pen = {gd, tileset, "", NULL};
    for (knit_gd_property *each = tileset->properties;
         each && strncmp(each->key, "sources/", strlen("sources/")) != 0; each = each->next) {
        pen.previous = each;
    }
    return pen;
}

/* Rules that came from a TileSet bring what its layers collide with. */
static void need_physics_layer(const knit_gd_export *job, knit_gd_section *tileset, uint32_t wanted)
{
    const tkn_ruleset *ruleset = job->writer->ruleset;
    const knit_gd_rules *own = ruleset->editor == &knit_godot_editor ? ruleset->editor_notes : NULL;
    for (uint32_t layer = knit_gd_physics_layers(tileset); layer <= wanted; layer++) {
        knit_gd_pen pen = pen_for_layers(job->gd, tileset);
        pen.prefix = knit_gd_format(job->gd, "physics_layer_%u/collision_", layer);
        const knit_gd_section *source = own ? own->tileset->section : NULL;
        const knit_gd_property *bits = knit_gd_find(source, "%slayer", pen.prefix);
        const knit_gd_property *mask = knit_gd_find(source, "%smask", pen.prefix);
        knit_gd_set(&pen, "layer", "%s",
                    bits ? bits->value : knit_gd_format(job->gd, "%u", 1U << layer));
        if (mask) {
            knit_gd_set(&pen, "mask", "%s", mask->value);
        }
    }
}

static void write_polygons(const knit_gd_export *job, knit_gd_section *tileset, knit_gd_pen *pen,
                           const tkn_tile_data *data)
{
    knit_gd *gd = job->gd;
    int counts[TKN_MAX_PHYSICS_LAYERS] = {0};
    for (const tkn_polygon *each = data->polygons; each < data->polygons + data->polygon_count;
         each++) {
        need_physics_layer(job, tileset, each->physics_layer);
        const char *key = knit_gd_format(gd, "physics_layer_%u/polygon_%d/", each->physics_layer,
                                         counts[each->physics_layer]++);
        knit_gd_set(pen, knit_gd_format(gd, "%spoints", key), "PackedVector2Array(%s)",
                    spell_points(gd, each, false));
        key = knit_gd_format(gd, "%sone_way", key);
        if (each->one_way) {
            knit_gd_set(pen, key, "true");
        } else {
            knit_gd_unset(pen, key);
        }
    }
    for (int layer = 0; layer < TKN_MAX_PHYSICS_LAYERS; layer++) {
        for (int i = counts[layer]; i > 0; i++) {
            const char *key = knit_gd_format(gd, "physics_layer_%d/polygon_%d/", layer, i);
            knit_gd_unset(pen, knit_gd_format(gd, "%sone_way", key));
            knit_gd_unset(pen, knit_gd_format(gd, "%sone_way_margin", key));
            if (!knit_gd_unset(pen, knit_gd_format(gd, "%spoints", key))) {
                break;
            }
        }
    }
}

/* The one type that holds a property on every tile. */
static int type_for(const tkn_rules *rules, const tkn_property *property)
{
    static const int types[] = {KNIT_GD_STRING, KNIT_GD_INT, KNIT_GD_FLOAT, KNIT_GD_BOOL,
                                KNIT_GD_COLOR};
    unsigned found = 1U << property->type;
    tkn_tile tile = TKN_NO_TILE;
    for (size_t i = 0; (tile = tkn_rules_tile_with_data(rules, i)); i++) {
        const tkn_property *other = tkn_tile_property(rules, tile, property->name);
        found |= other ? 1U << other->type : 0;
    }
    return found == 1U << property->type ? types[property->type]
           : found == (1U << TKN_PROPERTY_INTEGER | 1U << TKN_PROPERTY_NUMBER) ? KNIT_GD_FLOAT
                                                                               : KNIT_GD_ANY;
}

static int need_data_layer(const knit_gd_export *job, knit_gd_section *tileset,
                           const tkn_property *property)
{
    knit_gd *gd = job->gd;
    int index = 0;
    for (; knit_gd_has_data_layer(tileset, index); index++) {
        if (strcmp(knit_gd_text(gd, knit_gd_find(tileset, "custom_data_layer_%d/name", index)),
                   property->name) == 0) {
            return index;
        }
    }
    knit_gd_pen pen = pen_for_layers(gd, tileset);
    pen.prefix = knit_gd_format(gd, "custom_data_layer_%d/", index);
    knit_gd_set(&pen, "name", "%s", knit_gd_quote(gd, property->name));
    knit_gd_set(&pen, "type", "%d", type_for(job->writer->rules, property));
    return index;
}

static const char *spell_value(knit_gd *gd, const tkn_property *property, bool as_float)
{
    if (property->type == TKN_PROPERTY_TEXT) {
        return knit_gd_allocated(gd, (void *)property->text) ? knit_gd_quote(gd, property->text)
                                                             : "";
    }
    if (property->type == TKN_PROPERTY_FLAG) {
        return property->number != 0 ? "true" : "false";
    }
    if (property->type == TKN_PROPERTY_COLOR) {
        uint32_t color = (uint32_t)property->number;
        return knit_gd_format(
            gd, "Color(%s, %s, %s, %s)", knit_gd_real(gd, (color >> 16 & UINT8_MAX) / 255.0),
            knit_gd_real(gd, (color >> 8 & UINT8_MAX) / 255.0),
            knit_gd_real(gd, (color & UINT8_MAX) / 255.0), knit_gd_real(gd, (color >> 24) / 255.0));
    }
    knit_decimal real = knit_spell_decimal(property->number);
    return property->type == TKN_PROPERTY_INTEGER && !as_float
               ? knit_gd_format(gd, "%.0f", property->number)
               : knit_gd_format(gd, "%s%s", real.text, strpbrk(real.text, ".e") ? "" : ".0");
}

void knit_gd_write_layers(const knit_gd_export *job, knit_gd_section *tileset, knit_gd_pen *pen,
                          const knit_gd_item *item)
{
    knit_gd *gd = job->gd;
    tkn_tile_data data = data_of(job, item);
    if (data.polygon_count > 0) {
        write_polygons(job, tileset, pen, &data);
    }
    tkn_property property;
    for (size_t i = 0; knit_property_at(gd->arena, &data, i, &property); i++) {
        int layer = need_data_layer(job, tileset, &property);
        int32_t type = knit_gd_int(gd, knit_gd_find(tileset, "custom_data_layer_%d/type", layer), 0,
                                   0, INT32_MAX);
        knit_gd_set(pen, knit_gd_format(gd, "custom_data_%d", layer), "%s",
                    spell_value(gd, &property, type == KNIT_GD_FLOAT));
    }
}

static bool is_convex(const tkn_polygon *polygon)
{
    bool left = false;
    bool right = false;
    for (size_t i = 0; i < polygon->point_count; i++) {
        tkn_xy a = polygon->points[i];
        tkn_xy b = polygon->points[(i + 1) % polygon->point_count];
        tkn_xy c = polygon->points[(i + 2) % polygon->point_count];
        double turn = (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
        left |= turn < 0;
        right |= turn > 0;
    }
    return !left || !right;
}

/* Tiles with the same polygon share one resource. Gives its id. */
static int32_t need_shape(knit_gd *gd, knit_gd_document *document, const tkn_polygon *polygon)
{
    bool convex = is_convex(polygon);
    const char *key = convex ? "points" : "segments";
    const char *value =
        knit_gd_format(gd, "PoolVector2Array( %s )", spell_points(gd, polygon, !convex));
    int32_t last = 0;
    for (const knit_gd_section *each = document->sections; each; each = each->next) {
        if (strcmp(each->tag, "sub_resource") != 0) {
            continue;
        }
        int32_t id = knit_gd_int(gd, knit_gd_attribute(each, "id"), 0, 0, INT32_MAX - 1);
        if (knit_gd_is(knit_gd_find(each, "%s", key), value)) {
            return id;
        }
        last = id > last ? id : last;
    }
    const char *header = knit_gd_format(gd, "[sub_resource type=\"%sPolygonShape2D\" id=%d]",
                                        convex ? "Convex" : "Concave", last + 1);
    knit_gd_set(&(knit_gd_pen){gd, knit_gd_add_section(gd, document, header), "", NULL}, key, "%s",
                value);
    return last + 1;
}

size_t knit_gd_write_shapes(const knit_gd_export *job, knit_gd_pen *pen, knit_gd_item *const *items,
                            size_t count)
{
    enum { LONGEST_ENTRY = 192 };
    knit_gd *gd = job->gd;
    size_t room = 1;
    for (size_t i = 0; i < count; i++) {
        const tkn_tile_data *data = tkn_tile_get_data(job->writer->rules, items[i]->tile);
        room += data ? data->polygon_count * LONGEST_ENTRY : 0;
    }
    char *list = KNIT_GD_NEW(gd, char, room);
    size_t lost = 0;
    for (size_t i = 0; list && !gd->failed && i < count; i++) {
        tkn_tile_data data = data_of(job, items[i]);
        bool loses = data.tag_count + data.property_count > 0;
        for (const tkn_polygon *each = data.polygons;
             each && each < data.polygons + data.polygon_count; each++) {
            loses |= each->physics_layer > 0;
            if (each->physics_layer == 0) {
                knit_append(list, room,
                            "%s{ \"autotile_coord\": Vector2( %d, %d ), \"one_way\": %s, "
                            "\"one_way_margin\": 1.0, \"shape\": SubResource( %d ) }",
                            *list ? ", " : "", items[i]->id.x, items[i]->id.y,
                            each->one_way ? "true" : "false",
                            need_shape(gd, pen->section->document, each));
            }
        }
        lost += loses;
    }
    if (list && *list) {
        knit_gd_set(pen, "shapes", "[ %s ]", list);
    }
    return lost;
}
