/* Building JSON with one check for memory, at the end. */
#include "base/hash.h"
#include "formats/ldtk/plan.h"

#include <json-c/json_tokener.h>
#include <string.h>

json_object *knit_ldtk_parse(knit_ldtk_builder *b, const char *format, ...)
{
    char text[2048] = "";
    va_list arguments;
    va_start(arguments, format);
    knit_append_list(text, sizeof text, format, arguments);
    va_end(arguments);
    json_object *value = json_tokener_parse(text);
    b->failed |= !value;
    return value;
}

void knit_ldtk_set(knit_ldtk_builder *b, json_object *object, const char *key, json_object *value)
{
    if (b->failed || !json_object_is_type(object, json_type_object) ||
        json_object_object_add(object, key, value) != 0) {
        json_object_put(value);
        b->failed = true;
    }
}

void knit_ldtk_set_number(knit_ldtk_builder *b, json_object *object, const char *key, double number)
{
    json_object *value = json_object_object_get(object, key);
    if (!value || json_object_get_double(value) != number) {
        value = number == (double)(int64_t)number ? json_object_new_int64((int64_t)number)
                                                  : json_object_new_double(number);
        b->failed |= !value;
        knit_ldtk_set(b, object, key, value);
    }
}

void knit_ldtk_set_text(knit_ldtk_builder *b, json_object *object, const char *key,
                        const char *text)
{
    json_object *value = text ? json_object_new_string(text) : NULL;
    b->failed |= text && !value;
    knit_ldtk_set(b, object, key, value);
}

json_object *knit_ldtk_list_in(knit_ldtk_builder *b, json_object *object, const char *key)
{
    if (!json_object_is_type(json_object_object_get(object, key), json_type_array)) {
        knit_ldtk_set(b, object, key, knit_ldtk_parse(b, "[]"));
    }
    return b->failed ? NULL : json_object_object_get(object, key);
}

json_object *knit_ldtk_insert(knit_ldtk_builder *b, json_object *list, size_t index,
                              json_object *item)
{
    if (b->failed || !list || !item || json_object_array_add(list, item) != 0) {
        json_object_put(item);
        b->failed = true;
        return NULL;
    }
    for (size_t at = json_object_array_length(list) - 1; at > index; at--) {
        json_object_get(item);
        json_object_array_put_idx(list, at,
                                  json_object_get(json_object_array_get_idx(list, at - 1)));
        json_object_array_put_idx(list, at - 1, item);
    }
    return item;
}

void knit_ldtk_set_iid(knit_ldtk_builder *b, json_object *object, const char *key,
                       const char *scope, int32_t number)
{
    uint32_t words[4];
    for (uint32_t i = 0; i < KNIT_COUNT(words); i++) {
        words[i] = knit_hash(i, (uint32_t)number);
        for (const char *at = scope ? scope : ""; *at; at++) {
            words[i] = knit_hash(words[i], (unsigned char)*at);
        }
    }
    char text[40] = "";
    knit_append(text, sizeof text, "%08x-%04x-4%03x-8%03x-%04x%08x", words[0], words[1] >> 16,
                words[1] & 0xFFF, words[2] >> 20, words[2] & 0xFFFF, words[3]);
    knit_ldtk_set_text(b, object, key, text);
}
