/* MapNNN.json. It is changed as text, so that all but its numbers stays as it was saved. */
#include "base/names.h"
#include "formats/rpgmaker/rpgmaker.h"

#include <json-c/json_tokener.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SIDE = 4096 };

static const char digits[] = "0123456789";

static const char new_map[] =
    "{\n"
    "\"autoplayBgm\":false,\"autoplayBgs\":false,\"battleback1Name\":\"\",\"battleback2Name\":\"\","
    "\"bgm\":{\"name\":\"\",\"pan\":0,\"pitch\":100,\"volume\":90},"
    "\"bgs\":{\"name\":\"\",\"pan\":0,\"pitch\":100,\"volume\":90},"
    "\"disableDashing\":false,\"displayName\":\"\",\"encounterList\":[],\"encounterStep\":30,"
    "\"height\":0,\"note\":\"\",\"parallaxLoopX\":false,\"parallaxLoopY\":false,"
    "\"parallaxName\":\"\",\"parallaxShow\":true,\"parallaxSx\":0,\"parallaxSy\":0,"
    "\"scrollType\":0,\"specifyBattleback\":false,\"tilesetId\":0,\"width\":0,\n"
    "\"data\":[],\n"
    "\"events\":[\n"
    "]\n"
    "}";

bool knit_rpg_is_map(json_object *root)
{
    knit_json node = {.value = root};
    return knit_json_has(&node, "tilesetId") && knit_json_has(&node, "data");
}

bool knit_rpg_new_map(knit_arena *arena, int32_t width, int32_t height, knit_rpg_map *map,
                      tkn_error *error)
{
    *map = (knit_rpg_map){.text = new_map, .width = width, .height = height, .tileset = 1};
    map->data = knit_alloc(arena, knit_rpg_area(map), KNIT_RPG_PLANES * sizeof *map->data);
    return map->data || KNIT_NO_MEMORY(error);
}

static bool read_number(const knit_json *node, int32_t low, int32_t high, int32_t *number)
{
    return node->value ? knit_json_integer(node, low, high, number)
                       : KNIT_JSON_EXPECTED(node, "a whole number");
}

static bool read_numbers(knit_arena *arena, const knit_json *root, knit_rpg_map *map)
{
    knit_json width = knit_json_key(root, "width");
    knit_json height = knit_json_key(root, "height");
    knit_json tileset = knit_json_key(root, "tilesetId");
    knit_json data = knit_json_key(root, "data");
    if (!read_number(&width, 1, MAX_SIDE, &map->width) ||
        !read_number(&height, 1, MAX_SIDE, &map->height) ||
        !read_number(&tileset, 0, INT32_MAX, &map->tileset) ||
        !(knit_json_is(&data, json_type_array) ||
          KNIT_JSON_EXPECTED(&data, "a list of tile ids"))) {
        return false;
    }
    size_t count = knit_rpg_area(map) * KNIT_RPG_PLANES;
    if (knit_json_length(&data) != count) {
        return KNIT_JSON_FAIL(&data, "it has %zu numbers, but a map of %dx%d has %zu",
                              knit_json_length(&data), map->width, map->height, count);
    }
    bool ok = (map->data = KNIT_NEW(arena, int32_t, count)) || KNIT_NO_MEMORY(root->error);
    for (size_t i = 0; ok && i < count; i++) {
        knit_json item = knit_json_item(&data, i);
        ok = read_number(&item, 0, INT32_MAX, &map->data[i]);
    }
    return ok;
}

bool knit_rpg_load_map(knit_arena *arena, const char *path, knit_rpg_map *map, tkn_error *error)
{
    knit_json root = {.error = error};
    knit_bytes bytes = {0};
    *map = (knit_rpg_map){.path = path};
    if (!knit_json_read(path, &root.value, error)) {
        return false;
    }
    bool ok = knit_rpg_is_map(root.value)
                  ? read_numbers(arena, &root, map)
                  : KNIT_BAD_INPUT(error, "this is not a map of RPG Maker, such as Map001.json");
    json_object_put(root.value);
    if (!ok) {
        knit_error_prefix(error, "%s", path);
    }
    ok = ok && knit_read_file(path, KNIT_ANY_FILE, &bytes, error) &&
         ((map->text = knit_copy_string(arena, bytes.data)) || KNIT_NO_MEMORY(error));
    free(bytes.data);
    return ok;
}

/* Whether this is just that many plain numbers, with their punctuation. */
static bool holds_numbers(const char *at, const char *end, size_t count)
{
    for (at += strspn(at, " \t\r\n[],"); at < end; at += strspn(at, " \t\r\n[],")) {
        size_t length = strspn(at, digits);
        if (length == 0 || count-- == 0) {
            return false;
        }
        at += length;
    }
    return count == 0;
}

/* Prints in place of a value. A single number is not a list. */
static void print_value(knit_output *output, const char *at, const char *end,
                        const int32_t *numbers, size_t count)
{
    if (!holds_numbers(at, end, count)) {
        knit_write(output, "[", count > 1);
        knit_print_numbers(output, (const uint32_t *)numbers, count);
        knit_write(output, "]", count > 1);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        size_t gap = strcspn(at, digits);
        knit_write(output, at, gap);
        knit_print(output, "%d", numbers[i]);
        at += gap + strspn(at + gap, digits);
    }
    knit_write(output, at, (size_t)(end - at));
}

/* Reads the value that follows a brace, a colon or a comma, and moves on to the next of those. */
static json_object *step_over(json_tokener *tokener, const char **at)
{
    json_tokener_reset(tokener);
    json_object *value = json_tokener_parse_ex(tokener, *at + 1, -1);
    *at += 1 + json_tokener_get_parse_end(tokener);
    return value;
}

static bool print_map(knit_output *output, const knit_rpg_map *map, json_tokener *tokener)
{
    const struct {
        const char *key;
        const int32_t *numbers;
        size_t count;
    } ours[] = {{"width", &map->width, 1},
                {"height", &map->height, 1},
                {"tilesetId", &map->tileset, 1},
                {"data", map->data, knit_rpg_area(map) * KNIT_RPG_PLANES}};
    size_t found = 0;
    const char *copied = map->text;
    for (const char *at = strchr(copied, '{'); at && (*at == '{' || *at == ',');) {
        json_object *key = step_over(tokener, &at);
        bool is_key = key && *at == ':';
        const char *start = at + 1;
        json_object_put(is_key ? step_over(tokener, &at) : NULL);
        for (size_t i = 0; is_key && i < KNIT_COUNT(ours); i++) {
            if (strcmp(json_object_get_string(key), ours[i].key) == 0) {
                knit_write(output, copied, (size_t)(start - copied));
                print_value(output, start, at, ours[i].numbers, ours[i].count);
                copied = at;
                found++;
            }
        }
        json_object_put(key);
    }
    knit_write(output, copied, strlen(copied));
    return found == KNIT_COUNT(ours);
}

bool knit_rpg_save_map(knit_outputs *outputs, const knit_rpg_map *map, const char *path,
                       tkn_error *error)
{
    knit_output output;
    if (!knit_output_open(outputs, path, KNIT_NAMED, &output, error)) {
        return false;
    }
    json_tokener *tokener = json_tokener_new_ex(KNIT_MAX_NESTING);
    if (!tokener) {
        return knit_output_close(&output, KNIT_NO_MEMORY(error), error);
    }
    bool ok = print_map(&output, map, tokener) ||
              KNIT_BAD_INPUT(error, "%s: take out its comments, which RPG Maker cannot read",
                             map->path ? map->path : path);
    json_tokener_free(tokener);
    return knit_output_close_readable(&output, KNIT_JSON_FILE, ok, error);
}

static int layer_numbered(const char *text)
{
    return text[0] >= '1' && text[0] < '1' + KNIT_RPG_LAYERS && !text[1] ? text[0] - '1' : -1;
}

int knit_rpg_layer_named(const char *name)
{
    return name && strlen(name) > 5 && knit_same_word(name, 5, "layer", 5)
               ? layer_numbered(name + 5 + (name[5] == ' '))
               : -1;
}

bool knit_rpg_parse_layer(const char *path, const char *text, int *z, tkn_error *error)
{
    *z = text && layer_numbered(text) >= 0 ? layer_numbered(text) : knit_rpg_layer_named(text);
    return !text || *z >= 0 ||
           KNIT_BAD_INPUT(error, "%s: it has no layer \"%s\"; its layers are 1, 2, 3 and 4", path,
                          text);
}
