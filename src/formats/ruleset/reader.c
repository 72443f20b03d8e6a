#include "formats/ruleset/reader.h"

#include "base/names.h"

void *knit_reader_alloc(const knit_reader *reader, size_t count, size_t size)
{
    void *memory = knit_alloc(&reader->ruleset->arena, count, size);
    if (!memory) {
        (void)KNIT_NO_MEMORY(reader->error);
    }
    return memory;
}

bool knit_read_choice(const knit_json *object, const char *key, const char *const *words,
                      int32_t *result)
{
    knit_json node = knit_json_key(object, key);
    return knit_json_choice(&node, words, result);
}

bool knit_read_named(const knit_json *object, const char *key, const char *(*name_of)(int32_t),
                     int32_t *result)
{
    const char *words[32] = {0};
    for (int32_t i = 0; i + 1 < (int32_t)KNIT_COUNT(words); i++) {
        words[i] = name_of(i) ? name_of(i) : i == 0 ? "" : NULL;
    }
    return knit_read_choice(object, key, words, result);
}

bool knit_read_string(const knit_reader *reader, const knit_json *object, const char *key,
                      const char **result)
{
    knit_json node = knit_json_key(object, key);
    const char *text = NULL;
    if (!knit_json_string(&node, &text)) {
        return false;
    }
    if (text) {
        *result = knit_copy_string(&reader->ruleset->arena, text);
    }
    return !text || *result || KNIT_NO_MEMORY(reader->error);
}

bool knit_read_cell(const knit_json *object, const char *key, int32_t lowest, tkn_cell *result)
{
    knit_json node = knit_json_key(object, key);
    return knit_json_pair(&node, "[column, row]", lowest, KNIT_MAX_COORDINATE, &result->column,
                          &result->row);
}

bool knit_find_plane(const knit_reader *reader, const knit_json *node, const char *name,
                     uint32_t *index)
{
    const tkn_description *description = &reader->ruleset->description;
    for (*index = 0; *index < description->plane_count; ++*index) {
        const char *known = description->planes[*index].name;
        if (known && knit_same_name(known, name)) {
            return true;
        }
    }
    return KNIT_JSON_FAIL(node, "there is no plane \"%s\"; list it in \"planes\"", name);
}

bool knit_expect_list(const knit_json *node, const char *what)
{
    return !node->value || knit_json_is(node, json_type_array) || KNIT_JSON_EXPECTED(node, what);
}

bool knit_expect_object(const knit_json *node, const char *what)
{
    return !node->value || knit_json_is(node, json_type_object) || KNIT_JSON_EXPECTED(node, what);
}

bool knit_read_weight(const knit_json *object, double *result)
{
    double weight = 1;
    if (!knit_read_number(object, "weight", 0, 1e9, &weight)) {
        return false;
    }
    *result = weight == 0 ? TKN_NONE : weight;
    return true;
}
