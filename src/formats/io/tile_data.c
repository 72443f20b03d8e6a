#include "formats/io/tile_data.h"

#include "formats/io/paths.h"
#include "rules/compiled.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool knit_parse_argb(const char *text, double *color)
{
    text += *text == '#';
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] || (digits != 6 && digits != 8)) {
        return false;
    }
    *color = (double)(strtoul(text, NULL, 16) | (digits == 6 ? 0xFF000000U : 0));
    return true;
}

/* Adding zero takes the sign from -0. */
tkn_xy knit_rounded(tkn_xy point)
{
    return (tkn_xy){round(point.x * 1e6) / 1e6 + 0.0, round(point.y * 1e6) / 1e6 + 0.0};
}

bool knit_offer_polygon(knit_data_builder *builder, tkn_polygon polygon)
{
    bool fits = builder->polygons.count < TKN_MAX_TILE_DATA && knit_check_polygon(&polygon, NULL);
    if (fits) {
        knit_add_polygon(builder, polygon, NULL);
    }
    return fits;
}

bool knit_add_property(knit_data_builder *builder, tkn_property property)
{
    if (property.type != TKN_PROPERTY_TEXT || strcmp(property.name, KNIT_TAGS_PROPERTY) != 0) {
        bool fits =
            builder->properties.count < TKN_MAX_TILE_DATA && knit_check_property(&property, NULL);
        knit_add_labels(builder, &(tkn_tile_data){.properties = &property, .property_count = fits});
        return fits;
    }
    const char *at = property.text;
    while (*(at += strspn(at, ", ")) && builder->tags.count < TKN_MAX_TILE_DATA) {
        size_t length = strcspn(at, ",");
        while (at[length - 1] == ' ') {
            length--;
        }
        const char *tag = knit_format(builder->arena, "%.*s", (int)length, at);
        builder->out_of_memory |= !tag;
        knit_add_labels(builder, &(tkn_tile_data){.tags = &tag, .tag_count = 1});
        at += length;
    }
    return !*at;
}

bool knit_property_at(knit_arena *arena, const tkn_tile_data *data, size_t index,
                      tkn_property *property)
{
    if (data->tag_count > 0 && index-- == 0) {
        *property = (tkn_property){KNIT_TAGS_PROPERTY, .text = data->tags[0]};
        for (size_t i = 1; property->text && i < data->tag_count; i++) {
            property->text = knit_format(arena, "%s,%s", property->text, data->tags[i]);
        }
        return true;
    }
    if (index < data->property_count) {
        *property = data->properties[index];
    }
    return index < data->property_count;
}

bool knit_posed_data(knit_arena *arena, const tkn_rules *rules, tkn_tile tile,
                     const knit_tile_pose *pose, tkn_tile_data *posed)
{
    const tkn_tile_data *data = tkn_tile_get_data(rules, tile);
    *posed = data ? *data : (tkn_tile_data){0};
    posed->collision = TKN_COLLISION_INHERITED;
    posed->one_way = TKN_ONE_WAY_INHERITED;
    tkn_polygon *polygons =
        knit_copy(arena, posed->polygons, posed->polygon_count, sizeof *polygons);
    posed->polygons = polygons;
    for (size_t i = 0; polygons && i < posed->polygon_count; i++) {
        tkn_xy *points = KNIT_NEW(arena, tkn_xy, polygons[i].point_count);
        if (!points) {
            return false;
        }
        knit_place_polygon(pose, &polygons[i], points);
        for (size_t j = 0; j < polygons[i].point_count; j++) {
            points[j] = knit_rounded(points[j]);
        }
        polygons[i].points = points;
    }
    return polygons != NULL;
}

tkn_tile knit_tile_of_cell(const tkn_rules *rules, size_t sheet, const tkn_cell_data *cell)
{
    const tkn_sheet_info *info = tkn_rules_sheet(rules, sheet);
    int32_t number = info->first_tile + cell->cell.row * info->columns + cell->cell.column;
    return rules->quarters || rules->sheets[sheet].drawn.subtiles
               ? TKN_NO_TILE
               : (tkn_tile)(number + 1) | tkn_transform_bits(cell->transform);
}

static bool is_same_ring(const tkn_polygon *a, const tkn_polygon *b)
{
    size_t count = a->point_count;
    bool same = false;
    for (size_t way = 0; !same && count == b->point_count && way < 2 * count; way++) {
        same = true;
        for (size_t i = 0; same && i < count; i++) {
            tkn_xy other = b->points[(way / 2 + (way % 2 ? count - i : i)) % count];
            same = fabs(a->points[i].x - other.x) + fabs(a->points[i].y - other.y) < 1e-3;
        }
    }
    return same && a->one_way == b->one_way && a->physics_layer == b->physics_layer;
}

bool knit_data_is_alike(const tkn_tile_data *a, const tkn_tile_data *b)
{
    bool alike = a->polygon_count == b->polygon_count &&
                 knit_same_data(&(tkn_tile_data){.tags = a->tags,
                                                 .tag_count = a->tag_count,
                                                 .properties = a->properties,
                                                 .property_count = a->property_count},
                                &(tkn_tile_data){.tags = b->tags,
                                                 .tag_count = b->tag_count,
                                                 .properties = b->properties,
                                                 .property_count = b->property_count});
    for (size_t i = 0; alike && i < a->polygon_count; i++) {
        alike = is_same_ring(&a->polygons[i], &b->polygons[i]);
    }
    return alike;
}

static void print_polygon(knit_output *output, const tkn_polygon *polygon)
{
    knit_print(output, "{\"points\": [");
    for (size_t i = 0; i < polygon->point_count; i++) {
        knit_print(output, "%s[%s, %s]", i ? ", " : "",
                   knit_spell_decimal(polygon->points[i].x).text,
                   knit_spell_decimal(polygon->points[i].y).text);
    }
    knit_print(output, "]%s", polygon->one_way ? ", \"one_way\": true" : "");
    if (polygon->physics_layer) {
        knit_print(output, ", \"physics_layer\": %u", polygon->physics_layer);
    }
    knit_print(output, "}");
}

static void print_property(knit_output *output, const tkn_property *property)
{
    knit_print_json_string(output, property->name);
    knit_print(output, ": ");
    knit_decimal number = knit_spell_decimal(property->number);
    switch (property->type) {
    case TKN_PROPERTY_TEXT:
        knit_print_json_string(output, property->text);
        break;
    case TKN_PROPERTY_INTEGER:
        knit_print(output, "%.0f", property->number);
        break;
    case TKN_PROPERTY_NUMBER:
        knit_print(output, "%s%s", number.text, strpbrk(number.text, ".e") ? "" : ".0");
        break;
    case TKN_PROPERTY_FLAG:
        knit_print(output, "%s", property->number != 0 ? "true" : "false");
        break;
    default:
        knit_print(output, "{\"color\": \"#%08x\"}", (uint32_t)property->number);
    }
}

void knit_print_data_keys(knit_output *output, const char *between, const tkn_tile_data *data)
{
    static const char *const words[] = {NULL, "\"none\"", "\"full\"", "\"alpha\"", "\"rim\"", "["};
    tkn_collision collision = knit_collision_of(data);
    if (collision) {
        knit_print(output, "%s\"collision\": %s", between, words[collision]);
    }
    for (size_t i = 0; collision == TKN_COLLISION_POLYGONS && i < data->polygon_count; i++) {
        knit_print(output, "%s", i ? ", " : "");
        print_polygon(output, &data->polygons[i]);
    }
    knit_print(output, "%s", collision == TKN_COLLISION_POLYGONS ? "]" : "");
    if (collision == TKN_COLLISION_RIM && data->rim_width > 0) {
        knit_print(output, "%s\"rim_width\": %s", between,
                   knit_spell_decimal(data->rim_width).text);
    }
    if (data->one_way) {
        knit_print(output, "%s\"one_way\": %s", between,
                   data->one_way == TKN_ONE_WAY_YES ? "true" : "false");
    }
    for (size_t i = 0; i < data->tag_count; i++) {
        knit_print(output, "%s%s", i ? ", " : between, i ? "" : "\"tags\": [");
        knit_print_json_string(output, data->tags[i]);
    }
    knit_print(output, "%s", data->tag_count > 0 ? "]" : "");
    for (size_t i = 0; i < data->property_count; i++) {
        knit_print(output, "%s%s", i ? ", " : between, i ? "" : "\"properties\": {");
        print_property(output, &data->properties[i]);
    }
    knit_print(output, "%s", data->property_count > 0 ? "}" : "");
}
