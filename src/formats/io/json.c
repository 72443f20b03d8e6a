#include "formats/io/json.h"

#include "base/names.h"

#include <json-c/linkhash.h>
#include <string.h>

bool knit_json_is(const knit_json *node, json_type type)
{
    return json_object_is_type(node->value, type);
}

knit_json knit_json_key(const knit_json *object, const char *key)
{
    knit_json member = {.parent = object, .key = key, .error = object->error};
    json_object_object_get_ex(object->value, key, &member.value);
    return member;
}

knit_json knit_json_item(const knit_json *array, size_t index)
{
    return (knit_json){.value = json_object_array_get_idx(array->value, index),
                       .parent = array,
                       .index = index,
                       .error = array->error};
}

bool knit_json_next_member(const knit_json *object, const void **cursor, knit_json *member)
{
    if (!knit_json_is(object, json_type_object)) {
        return false;
    }
    const struct lh_entry *last = *cursor;
    const struct lh_entry *entry = last ? last->next : json_object_get_object(object->value)->head;
    if (entry) {
        *cursor = entry;
        *member = knit_json_key(object, lh_entry_k(entry));
    }
    return entry != NULL;
}

bool knit_json_has(const knit_json *object, const char *key)
{
    return json_object_object_get_ex(object->value, key, NULL);
}

size_t knit_json_length(const knit_json *node)
{
    if (knit_json_is(node, json_type_object)) {
        return (size_t)json_object_object_length(node->value);
    }
    return knit_json_is(node, json_type_array) ? json_object_array_length(node->value) : 0;
}

void knit_json_place_error(const knit_json *node)
{
    char place[256] = "";
    for (; node->parent; node = node->parent) {
        char longer[sizeof place] = "";
        if (node->key) {
            knit_append(longer, sizeof longer, "%s%s%s", node->parent->parent ? "." : "", node->key,
                        place);
        } else {
            knit_append(longer, sizeof longer, "[%zu]%s", node->index, place);
        }
        memcpy(place, longer, sizeof place);
    }
    if (place[0]) {
        knit_error_prefix(node->error, "%s", place);
    }
}

void knit_json_set_expected(const knit_json *node, const char *what)
{
    if (node->key && !knit_json_has(node->parent, node->key)) {
        (void)KNIT_JSON_FAIL(node->parent, "\"%s\" is missing; it should be %s", node->key, what);
        return;
    }
    char shown[48] = "";
    const char *text = json_object_to_json_string_ext(
        node->value, JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE);
    knit_append(shown, sizeof shown, "%s", text ? text : "");
    (void)KNIT_JSON_FAIL(node, "expected %s, not %s%s", what, shown,
                         text && strlen(text) > strlen(shown) ? "..." : "");
}

/* Says that a word is not among the known ones, and which was probably meant. */
static bool fail_unknown(const knit_json *node, const char *kind, const char *word,
                         const char *const *known)
{
    knit_suggestion nearest = {.typed = word};
    char all[512] = "";
    for (; *known; known++) {
        if (**known) {
            knit_suggest(&nearest, *known);
            knit_append(all, sizeof all, "%s%s", all[0] ? ", " : "", *known);
        }
    }
    if (nearest.best) {
        return KNIT_JSON_FAIL(node, "unknown %s \"%s\"; did you mean \"%s\"?", kind, word,
                              nearest.best);
    }
    return KNIT_JSON_FAIL(node, "unknown %s \"%s\"; the %ss here are %s", kind, word, kind, all);
}

bool knit_json_object(const knit_json *node, const char *const *keys)
{
    if (!knit_json_is(node, json_type_object)) {
        return KNIT_JSON_EXPECTED(node, "an object, { ... }");
    }
    knit_json member;
    for (const void *cursor = NULL; knit_json_next_member(node, &cursor, &member);) {
        const char *const *key = keys;
        while (*key && strcmp(*key, member.key) != 0) {
            key++;
        }
        if (!*key) {
            return fail_unknown(node, "key", member.key, keys);
        }
    }
    return true;
}

static bool is_between(const knit_json *node, double low, double high)
{
    double value = json_object_get_double(node->value);
    return (knit_json_is(node, json_type_int) || knit_json_is(node, json_type_double)) &&
           value >= low && value <= high;
}

bool knit_json_integer(const knit_json *node, int32_t low, int32_t high, int32_t *result)
{
    if (!node->value) {
        return true;
    }
    if (!is_between(node, low, high) ||
        json_object_get_double(node->value) != json_object_get_int(node->value)) {
        char what[64] = "";
        knit_append(what, sizeof what, "a whole number from %d to %d", low, high);
        return KNIT_JSON_EXPECTED(node, what);
    }
    *result = json_object_get_int(node->value);
    return true;
}

bool knit_json_number(const knit_json *node, double low, double high, double *result)
{
    if (node->value && !is_between(node, low, high)) {
        char what[64] = "";
        knit_append(what, sizeof what, "a number from %.0f to %.0f", low, high);
        return KNIT_JSON_EXPECTED(node, what);
    }
    *result = node->value ? json_object_get_double(node->value) : *result;
    return true;
}

bool knit_json_boolean(const knit_json *node, bool *result)
{
    if (node->value && !knit_json_is(node, json_type_boolean)) {
        return KNIT_JSON_EXPECTED(node, "true or false");
    }
    *result = node->value ? json_object_get_boolean(node->value) : *result;
    return true;
}

/* XML cannot hold control characters, U+FFFE or U+FFFF, and names end up in XML. */
static bool is_text(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if ((unsigned char)text[i] < ' ') {
            return false;
        }
    }
    return length > 0 && !strstr(text, "\xEF\xBF\xBE") && !strstr(text, "\xEF\xBF\xBF");
}

bool knit_json_string(const knit_json *node, const char **result)
{
    if (!node->value) {
        return true;
    }
    if (!knit_json_is(node, json_type_string)) {
        return KNIT_JSON_EXPECTED(node, "text in quotes");
    }
    const char *text = json_object_get_string(node->value);
    if (!is_text(text, (size_t)json_object_get_string_len(node->value))) {
        return KNIT_JSON_EXPECTED(node, *text ? "text without control characters (write a "
                                                "backslash as \\\\)"
                                              : "some text");
    }
    *result = text;
    return true;
}

bool knit_json_key_is_text(const knit_json *member)
{
    return is_text(member->key, strlen(member->key)) ||
           KNIT_JSON_FAIL(member->parent, "a name cannot be empty or hold control characters");
}

bool knit_json_choice(const knit_json *node, const char *const *words, int32_t *result)
{
    const char *text = NULL;
    if (!knit_json_string(node, &text)) {
        return false;
    }
    for (int32_t i = 0; text && words[i]; i++) {
        if (knit_same_name(words[i], text)) {
            *result = i;
            return true;
        }
    }
    return !text || fail_unknown(node, "value", text, words);
}

bool knit_json_pair(const knit_json *node, const char *what, int32_t low, int32_t high,
                    int32_t *first, int32_t *second)
{
    if (!node->value) {
        return true;
    }
    if (!knit_json_is(node, json_type_array) || knit_json_length(node) != 2) {
        return KNIT_JSON_EXPECTED(node, what);
    }
    knit_json items[2] = {knit_json_item(node, 0), knit_json_item(node, 1)};
    if (!items[0].value || !items[1].value) {
        return KNIT_JSON_EXPECTED(node, what);
    }
    return knit_json_integer(&items[0], low, high, first) &&
           knit_json_integer(&items[1], low, high, second);
}

bool knit_read_integer(const knit_json *object, const char *key, int32_t low, int32_t high,
                       int32_t *result)
{
    knit_json node = knit_json_key(object, key);
    return knit_json_integer(&node, low, high, result);
}

bool knit_read_boolean(const knit_json *object, const char *key, bool *result)
{
    knit_json node = knit_json_key(object, key);
    return knit_json_boolean(&node, result);
}

bool knit_read_number(const knit_json *object, const char *key, double low, double high,
                      double *result)
{
    knit_json node = knit_json_key(object, key);
    return knit_json_number(&node, low, high, result);
}
