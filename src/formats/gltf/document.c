/* Finding the way around a glTF file's JSON. */
#include "formats/gltf/document.h"

#include <string.h>

const char *const knit_gltf_keys[KNIT_GLTF_KINDS] = {"nodes",     "meshes",      "materials",
                                                     "textures",  "samplers",    "images",
                                                     "accessors", "bufferViews", "buffers"};

json_object *knit_gltf_item(const knit_modules *document, knit_gltf_kind kind, size_t index)
{
    return json_object_array_get_idx(json_object_object_get(document->root, knit_gltf_keys[kind]),
                                     index);
}

bool knit_gltf_lists(const knit_modules *document, const char *key, const char *text)
{
    knit_json list = {.value = json_object_object_get(document->root, key)};
    for (size_t i = 0; knit_json_is(&list, json_type_array) && i < knit_json_length(&list); i++) {
        knit_json item = knit_json_item(&list, i);
        if (knit_json_is(&item, json_type_string) &&
            strcmp(json_object_get_string(item.value), text) == 0) {
            return true;
        }
    }
    return false;
}

bool knit_gltf_integer(const knit_json *object, const char *key, int32_t low, int32_t *result)
{
    knit_json member = knit_json_key(object, key);
    return member.value ? knit_json_integer(&member, low, INT32_MAX, result)
                        : KNIT_JSON_EXPECTED(&member, "a whole number");
}

bool knit_gltf_index(const knit_json *value, const char *key, size_t count, int32_t *result)
{
    if (!value->value) {
        return KNIT_JSON_EXPECTED(value, "an index");
    }
    return knit_json_integer(value, 0, INT32_MAX, result) &&
           ((size_t)*result < count ||
            KNIT_JSON_FAIL(value, "there is no %s[%d]; the file has %zu", key, *result, count));
}

bool knit_gltf_optional_array(const knit_json *value)
{
    return !value->value || knit_json_is(value, json_type_array) ||
           KNIT_JSON_EXPECTED(value, "a list, [ ... ]");
}

bool knit_gltf_set(const knit_json *object, const char *key, json_object *value)
{
    if (!value || json_object_object_add(object->value, key, value) != 0) {
        json_object_put(value);
        return KNIT_NO_MEMORY(object->error);
    }
    return true;
}

typedef struct walk_level {
    knit_json value;
    const void *cursor;
    size_t next;
} walk_level;

static bool next_child(walk_level *level, knit_json *child)
{
    if (!knit_json_is(&level->value, json_type_array)) {
        return knit_json_next_member(&level->value, &level->cursor, child);
    }
    *child = knit_json_item(&level->value, level->next);
    return level->next++ < knit_json_length(&level->value);
}

bool knit_gltf_walk(const knit_json *start, knit_gltf_visitor *visit, void *user)
{
    /* The parser has refused anything deeper. */
    walk_level levels[KNIT_GLTF_MAX_DEPTH + 1] = {{.value = *start}};
    bool ok = visit(user, start);
    for (size_t depth = 1; ok && depth > 0;) {
        knit_json child;
        if (!next_child(&levels[depth - 1], &child)) {
            depth--;
        } else if (!child.key || strcmp(child.key, "extras") != 0) {
            if (knit_json_length(&child) > 0) {
                levels[depth++] = (walk_level){.value = child};
            }
            ok = visit(user, &child);
        }
    }
    return ok;
}
