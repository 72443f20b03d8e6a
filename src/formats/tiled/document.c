#include "formats/tiled/document.h"

#include "base/names.h"
#include "formats/io/decimals.h"
#include "formats/io/files.h"
#include "formats/io/paths.h"

#include <stdlib.h>
#include <string.h>

bool knit_is_json_path(const char *path)
{
    return knit_has_extension(path, ".tmj") || knit_has_extension(path, ".tsj") ||
           knit_has_extension(path, ".json");
}

knit_input_kind knit_kind_of_tiled_file(const char *path)
{
    return knit_is_json_path(path) ? KNIT_JSON_FILE : KNIT_ANY_FILE;
}

knit_document *knit_read_document(knit_arena *arena, const char *path, tkn_error *error)
{
    knit_bytes bytes;
    if (!knit_read_file(path, knit_kind_of_tiled_file(path), &bytes, error)) {
        return NULL;
    }
    knit_document read = {.arena = arena,
                          .path = knit_copy_string(arena, path),
                          .text = knit_copy(arena, bytes.data, bytes.size + 1, 1),
                          .size = bytes.size,
                          .json = knit_is_json_path(path)};
    free(bytes.data);
    knit_document *document = knit_copy(arena, &read, 1, sizeof read);
    bool ok = (document && read.path && read.text) || KNIT_NO_MEMORY(error);
    return ok && knit_parse_document(document, error) ? document : NULL;
}

static const knit_node *named_from(const knit_node *node, const char *name)
{
    while (node && strcmp(node->name, name) != 0) {
        node = node->next;
    }
    return node;
}

const knit_node *knit_child(const knit_node *node, const char *name)
{
    return node ? named_from(node->first, name) : NULL;
}

const char *knit_text(const knit_node *node, const char *name, const char *otherwise)
{
    const knit_node *child = knit_child(node, name);
    return child && child->value ? child->value : otherwise;
}

const knit_node *knit_first_item(const knit_node *node, const char *json_key, const char *wrapper,
                                 const char *tag)
{
    if (node && node->document->json) {
        const knit_node *list = knit_child(node, json_key);
        return list ? list->first : NULL;
    }
    return knit_child(wrapper ? knit_child(node, wrapper) : node, tag);
}

const knit_node *knit_next_item(const knit_node *item)
{
    return item->document->json ? item->next : named_from(item->next, item->name);
}

const knit_node *knit_next_node(const knit_node *node)
{
    if (node->first) {
        return node->first;
    }
    while (node && !node->next) {
        node = node->parent;
    }
    return node ? node->next : NULL;
}

bool knit_is_set(const knit_node *node, const char *name)
{
    const char *text = knit_text(node, name, "");
    return strcmp(text, "1") == 0 || strcmp(text, "true") == 0;
}

const char *knit_property(const knit_node *node, const char *name)
{
    const knit_node *item = knit_first_item(node, "properties", "properties", "property");
    for (; item; item = knit_next_item(item)) {
        /* Before 1.2, JSON had them as plain members. */
        if (knit_same_name(knit_text(item, "name", item->name), name)) {
            const char *value = knit_text(item, "value", item->value);
            return value && *value ? value : NULL;
        }
    }
    return NULL;
}

static bool get(const knit_node *child, bool whole, double low, double high, double *result,
                tkn_error *error)
{
    const char *text = child->value ? child->value : "";
    char *end = NULL;
    *result = knit_parse_decimal(text, &end);
    return (end != text && !end[strspn(end, " ")] && *result >= low && *result <= high &&
            (!whole || *result == (int32_t)*result)) ||
           KNIT_NODE_FAIL(child, error, "%s is \"%.40s\"; it must be a %snumber from %.0f to %.0f",
                          child->name, text, whole ? "whole " : "", low, high);
}

bool knit_get_number(const knit_node *node, const char *name, double low, double high,
                     double *result, tkn_error *error)
{
    const knit_node *child = knit_child(node, name);
    return !child || get(child, false, low, high, result, error);
}

bool knit_get_integer(const knit_node *node, const char *name, int32_t low, int32_t high,
                      int32_t *result, tkn_error *error)
{
    const knit_node *child = knit_child(node, name);
    double number = *result;
    bool ok = !child || get(child, true, low, high, &number, error);
    *result = ok ? (int32_t)number : *result;
    return ok;
}

void knit_place_error(const knit_document *document, size_t offset, tkn_error *error)
{
    knit_place place = knit_place_of(document->text, offset);
    knit_error_prefix(error, "%s:%zu:%zu", document->path, place.line, place.column);
}
