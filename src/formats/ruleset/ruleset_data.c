/* Collision, tags and properties, which layers, sets and tiles all spell alike. */
#include "formats/ruleset/reader.h"

#include <math.h>
#include <string.h>

#define A_POLYGON "a polygon such as [[0, 16], [16, 0], [16, 16]], or {\"rect\": [0, 0, 16, 4]}"

static bool read_pixels(const knit_json *node, size_t count, const char *what, double *numbers)
{
    bool ok = (knit_json_is(node, json_type_array) && knit_json_length(node) == count) ||
              KNIT_JSON_EXPECTED(node, what);
    for (size_t i = 0; ok && i < count; i++) {
        knit_json item = knit_json_item(node, i);
        ok = (item.value || KNIT_JSON_EXPECTED(&item, "a number")) &&
             knit_json_number(&item, -TKN_MAX_POLYGON_PIXELS, TKN_MAX_POLYGON_PIXELS, &numbers[i]);
    }
    return ok;
}

static bool read_points(const knit_reader *reader, const knit_json *node, tkn_polygon *polygon)
{
    polygon->point_count = knit_json_length(node);
    tkn_xy *points = KNIT_READER_NEW(reader, tkn_xy, polygon->point_count);
    polygon->points = points;
    bool ok = points && ((knit_json_is(node, json_type_array) && polygon->point_count >= 3) ||
                         KNIT_JSON_EXPECTED(node, A_POLYGON));
    for (size_t i = 0; ok && i < polygon->point_count; i++) {
        knit_json item = knit_json_item(node, i);
        double at[2] = {0};
        ok = read_pixels(&item, 2, "[x, y], in pixels from the tile's top left", at);
        points[i] = (tkn_xy){at[0], at[1]};
    }
    return ok;
}

static bool read_rectangle(const knit_reader *reader, const knit_json *node, tkn_polygon *polygon)
{
    double box[4] = {0};
    tkn_xy *points = KNIT_READER_NEW(reader, tkn_xy, 4);
    if (!points || !read_pixels(node, 4, "[x, y, width, height]", box)) {
        return false;
    }
    for (int i = 0; i < 4; i++) {
        points[i] =
            (tkn_xy){box[0] + (i == 1 || i == 2 ? box[2] : 0), box[1] + (i < 2 ? 0 : box[3])};
    }
    polygon->points = points;
    polygon->point_count = 4;
    return (box[2] > 0 && box[3] > 0) ||
           KNIT_JSON_FAIL(node, "a rectangle's width and height must be above 0");
}

static bool read_polygon(const knit_reader *reader, const knit_json *node, tkn_polygon *polygon)
{
    static const char *const keys[] = {"points", "rect", "one_way", "physics_layer", NULL};
    if (!knit_json_is(node, json_type_object)) {
        return read_points(reader, node, polygon);
    }
    knit_json points = knit_json_key(node, "points");
    knit_json box = knit_json_key(node, "rect");
    int32_t layer = 0;
    bool ok = knit_json_object(node, keys) &&
              knit_read_boolean(node, "one_way", &polygon->one_way) &&
              knit_read_integer(node, "physics_layer", 0, TKN_MAX_PHYSICS_LAYERS - 1, &layer) &&
              (!points.value != !box.value ||
               KNIT_JSON_FAIL(node, "a shape has either \"points\" or \"rect\""));
    polygon->physics_layer = (uint32_t)layer;
    return ok && (box.value ? read_rectangle(reader, &box, polygon)
                            : read_points(reader, &points, polygon));
}

static bool starts_with_a_point(const knit_json *list)
{
    knit_json first = knit_json_item(list, 0);
    if (!knit_json_is(&first, json_type_array)) {
        return first.value && !knit_json_is(&first, json_type_object);
    }
    knit_json inner = knit_json_item(&first, 0);
    return !knit_json_is(&inner, json_type_array);
}

static bool read_collision(const knit_reader *reader, const knit_json *node, tkn_tile_data *data)
{
    static const char *const words[] = {"", "none", "full", "alpha", "rim", NULL};
    if (!node->value) {
        return true;
    }
    data->polygons = NULL;
    data->polygon_count = 0;
    bool is_list = knit_json_is(node, json_type_array);
    if (!is_list && !knit_json_is(node, json_type_object)) {
        return knit_json_is(node, json_type_string)
                   ? knit_json_choice(node, words, &data->collision)
                   : KNIT_JSON_EXPECTED(node, "\"full\", \"alpha\", \"rim\", \"none\" or polygons");
    }
    bool alone = !is_list || starts_with_a_point(node);
    data->collision = TKN_COLLISION_POLYGONS;
    data->polygon_count = alone ? 1 : knit_json_length(node);
    tkn_polygon *polygons = KNIT_READER_NEW(reader, tkn_polygon, data->polygon_count);
    data->polygons = polygons;
    bool ok = polygons != NULL;
    for (size_t i = 0; ok && i < data->polygon_count; i++) {
        knit_json item = alone ? *node : knit_json_item(node, i);
        ok = read_polygon(reader, &item, &polygons[i]);
    }
    return ok;
}

static bool keep_text(const knit_reader *reader, const char *text, const char **kept)
{
    return (*kept = knit_copy_string(&reader->ruleset->arena, text)) ||
           KNIT_NO_MEMORY(reader->error);
}

static bool read_tags(const knit_reader *reader, const knit_json *node, tkn_tile_data *data)
{
    bool is_list = knit_json_is(node, json_type_array);
    size_t count = is_list ? knit_json_length(node) : node->value != NULL;
    const char **tags = KNIT_READER_NEW(reader, const char *, data->tag_count + count);
    bool ok = tags != NULL;
    for (size_t i = 0; ok && i < data->tag_count; i++) {
        tags[i] = data->tags[i];
    }
    data->tags = tags;
    for (size_t i = 0; ok && i < count; i++) {
        knit_json item = is_list ? knit_json_item(node, i) : *node;
        const char *tag = NULL;
        ok = knit_json_string(&item, &tag) &&
             ((tag && !strchr(tag, ',')) ||
              KNIT_JSON_EXPECTED(&item, "one tag, without commas; several make a list")) &&
             keep_text(reader, tag, &tags[data->tag_count++]);
    }
    return ok;
}

static bool read_color(const knit_reader *reader, const knit_json *node, tkn_property *property)
{
    static const char *const keys[] = {"color", NULL};
    const char *text = "";
    property->type = TKN_PROPERTY_COLOR;
    return knit_json_object(node, keys) && knit_read_string(reader, node, "color", &text) &&
           (knit_parse_argb(text, &property->number) ||
            KNIT_JSON_EXPECTED(node, "{\"color\": \"#rrggbb\"}, or \"#aarrggbb\""));
}

static bool read_property(const knit_reader *reader, const knit_json *node, tkn_property *property)
{
    if (!knit_json_key_is_text(node) || !keep_text(reader, node->key, &property->name)) {
        return false;
    }
    if (strcmp(node->key, KNIT_TAGS_PROPERTY) == 0) {
        return KNIT_JSON_FAIL(node, "editors keep a tile's tags under this name; put \"tags\" "
                                    "beside \"properties\"");
    }
    if (knit_json_is(node, json_type_object)) {
        return read_color(reader, node, property);
    }
    if (knit_json_is(node, json_type_string)) {
        return keep_text(reader, json_object_get_string(node->value), &property->text);
    }
    property->type = knit_json_is(node, json_type_boolean) ? TKN_PROPERTY_FLAG
                     : knit_json_is(node, json_type_int)   ? TKN_PROPERTY_INTEGER
                                                           : TKN_PROPERTY_NUMBER;
    property->number = json_object_get_double(node->value);
    return (node->value && !knit_json_is(node, json_type_array) && isfinite(property->number)) ||
           KNIT_JSON_EXPECTED(node, "text, a number, true, false or {\"color\": \"#rrggbb\"}");
}

static bool read_properties(const knit_reader *reader, const knit_json *node, tkn_tile_data *data)
{
    tkn_property *all =
        KNIT_READER_NEW(reader, tkn_property, data->property_count + knit_json_length(node));
    bool ok = all && knit_expect_object(node, "an object such as {\"friction\": 0.1}");
    for (size_t i = 0; ok && i < data->property_count; i++) {
        all[i] = data->properties[i];
    }
    data->properties = all;
    knit_json member;
    for (const void *cursor = NULL; ok && knit_json_next_member(node, &cursor, &member);) {
        ok = read_property(reader, &member, &all[data->property_count++]);
    }
    return ok;
}

bool knit_read_data(const knit_reader *reader, const knit_json *object, tkn_tile_data *data)
{
    knit_json collision = knit_json_key(object, "collision");
    knit_json one_way = knit_json_key(object, "one_way");
    knit_json rim = knit_json_key(object, "rim_width");
    knit_json tags = knit_json_key(object, "tags");
    knit_json properties = knit_json_key(object, "properties");
    bool is_one_way = false;
    bool ok = read_collision(reader, &collision, data) &&
              knit_json_boolean(&one_way, &is_one_way) &&
              knit_json_number(&rim, 1, TKN_MAX_TILE_SIZE, &data->rim_width) &&
              (!rim.value || data->collision == TKN_COLLISION_RIM ||
               KNIT_JSON_FAIL(&rim, "it goes with \"collision\": \"rim\"")) &&
              (!tags.value || read_tags(reader, &tags, data)) &&
              (!properties.value || read_properties(reader, &properties, data));
    data->one_way = !one_way.value ? data->one_way : is_one_way ? TKN_ONE_WAY_YES : TKN_ONE_WAY_NO;
    return ok;
}

bool knit_read_cell_data(const knit_reader *reader, const knit_json *object, uint32_t sheet,
                         const tkn_rect *cells)
{
    const tkn_sheet *described = &reader->ruleset->sheets[sheet];
    tkn_cell_data given = {0};
    if (!knit_read_data(reader, object, &given.data)) {
        return false;
    }
    if (knit_data_is_unset(&given.data)) {
        return true;
    }
    if (!cells) {
        return KNIT_JSON_FAIL(object, "a tile of \"quarters\" has the data of their cells; give it "
                                      "to those, in the sheet's \"tiles\"");
    }
    if (cells->x < 0 || cells->y < 0 || cells->x + cells->width > described->columns ||
        cells->y + cells->height > described->rows) {
        return KNIT_JSON_FAIL(object, "this is off sheet \"%s\", which has %d columns and %d rows",
                              described->name, described->columns, described->rows);
    }
    bool ok = true;
    for (int32_t i = 0; ok && i < cells->width * cells->height; i++) {
        given.cell = (tkn_cell){cells->x + i % cells->width, cells->y + i / cells->width};
        ok = knit_add_cell_data(reader->ruleset, sheet, given, reader->error);
    }
    return ok;
}

bool knit_read_sheet_data(const knit_reader *reader, const knit_json *object, uint32_t sheet)
{
    static const char *const keys[] = {"at", "size", KNIT_DATA_KEYS, NULL};
    knit_json list = knit_json_key(object, "tiles");
    knit_set_reader r = {.reader = reader,
                         .set = &(tkn_set){.sheet = sheet},
                         .columns = reader->ruleset->sheets[sheet].columns};
    bool ok = knit_expect_list(&list, "a list such as [{\"at\": [3, 0], \"collision\": \"full\"}]");
    for (size_t i = 0; ok && i < knit_json_length(&list); i++) {
        knit_json item = knit_json_item(&list, i);
        knit_json at = knit_json_key(&item, "at");
        tkn_cell first = {0};
        tkn_cell size = {1, 1};
        ok = knit_json_object(&item, keys) && knit_read_place(&r, &at, &first) &&
             knit_read_cell(&item, "size", 1, &size) &&
             knit_read_cell_data(reader, &item, sheet,
                                 &(tkn_rect){first.column, first.row, size.column, size.row});
    }
    return ok;
}
