#include "formats/io/files.h"
#include "formats/io/json.h"

#include <json-c/json_tokener.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_JSON_SIZE = 64 << 20 };

static const char *skip_blanks(const char *at)
{
    for (;;) {
        at += strspn(at, " \t\n");
        if (strncmp(at, "//", 2) == 0) {
            at += strcspn(at, "\n");
        } else if (strncmp(at, "/*", 2) == 0 && strstr(at + 2, "*/")) {
            at = strstr(at + 2, "*/") + 2;
        } else {
            return at;
        }
    }
}

static const char *skip_string(const char *at)
{
    char quote = *at++;
    while (*at && *at != quote) {
        at += at[0] == '\\' && at[1] ? 2 : 1;
    }
    return *at ? at + 1 : at;
}

/* json-c keeps only the last of two equal keys, which would drop part of a file unseen. This
 * walks text that has already parsed, and returns the first key that repeats. */
static const char *find_repeated_key(const char *at, size_t *length)
{
    json_object *open[JSON_TOKENER_DEFAULT_DEPTH + 1] = {0};
    size_t depth = 0;
    const char *repeated = NULL;
    for (at = skip_blanks(at); *at && !repeated; at = skip_blanks(at)) {
        const char *start = at;
        at = *at == '"' || *at == '\'' ? skip_string(at) : at + 1;
        if (*start == '{' && depth < JSON_TOKENER_DEFAULT_DEPTH) {
            open[++depth] = json_object_new_object();
        } else if (*start == '}' && depth > 0) {
            json_object_put(open[depth--]);
        } else if (at - start > 1 && *skip_blanks(at) == ':' && open[depth]) {
            *length = (size_t)(at - start);
            char *key = strndup(start, *length);
            repeated = key && json_object_object_get_ex(open[depth], key, NULL) ? start : NULL;
            if (key) {
                json_object_object_add(open[depth], key, NULL);
            }
            free(key);
        }
    }
    while (depth > 0) {
        json_object_put(open[depth--]);
    }
    return repeated;
}

/* On failure, `offset` is where the trouble lies. */
static bool parse(const knit_bytes *text, json_object **root, size_t *offset, tkn_error *error)
{
    if (text->size > MAX_JSON_SIZE) {
        return KNIT_BAD_INPUT(error, "the file is larger than the limit of 64 MB for JSON");
    }
    if (!*skip_blanks(text->data)) {
        return KNIT_BAD_INPUT(error, "the file is empty");
    }
    json_tokener *tokener = json_tokener_new();
    if (!tokener) {
        return KNIT_NO_MEMORY(error);
    }
    *root = json_tokener_parse_ex(tokener, text->data, (int)text->size + 1);
    enum json_tokener_error result = json_tokener_get_error(tokener);
    *offset = json_tokener_get_parse_end(tokener);
    json_tokener_free(tokener);
    *offset = *offset < text->size ? *offset : text->size;
    if (result != json_tokener_success) {
        bool curly = strncmp(text->data + *offset, "\xE2\x80", 2) == 0;
        return KNIT_BAD_INPUT(error, "this is not valid JSON: %s%s",
                              json_tokener_error_desc(result),
                              curly ? "; use straight quotes" : "");
    }
    *offset = (size_t)(skip_blanks(text->data + *offset) - text->data);
    if (*offset < text->size) {
        return KNIT_BAD_INPUT(error, "there is text after the end of the JSON; check the brackets");
    }
    size_t length = 0;
    const char *repeated = find_repeated_key(text->data, &length);
    if (repeated) {
        *offset = (size_t)(repeated - text->data);
        return KNIT_BAD_INPUT(error, "the key %.*s appears twice; keep one", (int)length, repeated);
    }
    return true;
}

bool knit_json_read(const char *path, json_object **root, tkn_error *error)
{
    *root = NULL;
    knit_bytes text;
    if (!knit_read_text(path, &text, error)) {
        return false;
    }
    size_t offset = 0;
    bool ok = parse(&text, root, &offset, error);
    if (!ok) {
        knit_place place = knit_place_of(text.data, offset);
        knit_error_prefix(error, "%s:%zu:%zu", path, place.line, place.column);
        json_object_put(*root);
        *root = NULL;
    }
    free(text.data);
    return ok;
}
