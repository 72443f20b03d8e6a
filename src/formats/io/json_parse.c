#include "formats/io/files.h"
#include "formats/io/json.h"

#include <errno.h>
#include <json-c/json_tokener.h>
#include <stdlib.h>
#include <string.h>

/* json-c takes about 800 bytes for each object. An editor's file is never as dense as this. */
enum { MAX_OBJECTS = 1 << 23 };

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
    json_object *open[KNIT_MAX_NESTING + 1] = {0};
    size_t depth = 0;
    const char *repeated = NULL;
    for (at = skip_blanks(at); *at && !repeated; at = skip_blanks(at)) {
        const char *start = at;
        at = *at == '"' || *at == '\'' ? skip_string(at) : at + 1;
        if (*start == '{' && depth < KNIT_MAX_NESTING) {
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

static size_t count_objects(const char *text, size_t size)
{
    size_t count = 0;
    for (size_t i = 0; i < size; i++) {
        count += text[i] == '{';
    }
    return count;
}

bool knit_json_parse(const char *text, size_t size, bool strict, int depth, json_object **root,
                     size_t *offset, tkn_error *error)
{
    *offset = 0;
    if (size > knit_most_bytes(KNIT_JSON_FILE) + 1 || count_objects(text, size) > MAX_OBJECTS) {
        return KNIT_BAD_INPUT(error, "the JSON is larger than the limit of %zu MB or %d objects",
                              knit_most_bytes(KNIT_JSON_FILE) >> 20, MAX_OBJECTS);
    }
    json_tokener *tokener = json_tokener_new_ex(depth);
    if (!tokener) {
        return KNIT_NO_MEMORY(error);
    }
    json_tokener_set_flags(tokener, strict ? JSON_TOKENER_STRICT : 0);
    errno = 0;
    *root = json_tokener_parse_ex(tokener, text, (int)size);
    /* Before 0.17, json-c has no error of its own for this. */
    bool starved = errno == ENOMEM;
    enum json_tokener_error result = json_tokener_get_error(tokener);
    *offset = json_tokener_get_parse_end(tokener);
    json_tokener_free(tokener);
    if (starved && (!*root || *offset + 1 < size)) {
        return KNIT_NO_MEMORY(error);
    }
    if (result == json_tokener_error_depth) {
        return KNIT_BAD_INPUT(error, "its brackets are nested deeper than the limit of %d", depth);
    }
    if (result == json_tokener_continue) {
        return KNIT_BAD_INPUT(error, size ? "the JSON is cut short" : "the file is empty");
    }
    const char *advice = *offset + 1 >= size                           ? ""
                         : strncmp(text + *offset, "\xE2\x80", 2) == 0 ? "; use straight quotes"
                         : text[*offset] == '`' ? "; remove the lines of backticks around it"
                                                : "";
    return result == json_tokener_success ||
           KNIT_BAD_INPUT(error, "this is not valid JSON: %s%s", json_tokener_error_desc(result),
                          advice);
}

/* On failure, `offset` is where the trouble lies. */
static bool parse(const knit_bytes *text, json_object **root, size_t *offset, tkn_error *error)
{
    if (!*skip_blanks(text->data)) {
        return KNIT_BAD_INPUT(error, "the file is empty");
    }
    if (!knit_json_parse(text->data, text->size + 1, false, KNIT_MAX_NESTING, root, offset,
                         error)) {
        return false;
    }
    *offset = *offset < text->size ? *offset : text->size;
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
    if (!knit_read_text(path, KNIT_JSON_FILE, &text, error)) {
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
