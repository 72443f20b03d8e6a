/* From the bytes of a .gltf or .glb to its JSON. The reader for rulesets will not do: this JSON is
 * strict, and may be inside a GLB. */
#include "formats/gltf/document.h"
#include "formats/io/files.h"
#include "formats/io/json.h"
#include "formats/io/little_endian.h"

#include <json-c/json_visit.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool knit_gltf_read_file(knit_modules *document, const char *path, knit_gltf_view *bytes,
                         tkn_error *error)
{
    knit_bytes file;
    if (!knit_read_file(path, KNIT_ANY_FILE, &file, error)) {
        return false;
    }
    knit_arena *arena = &document->arena;
    *bytes =
        (knit_gltf_view){.data = knit_copy(arena, file.data, file.size + 1, 1), .size = file.size};
    free(file.data);
    const char **listed = KNIT_ADD(arena, &document->files, const char *);
    if (listed) {
        *listed = knit_copy_string(arena, path);
    }
    return (bytes->data && listed && *listed) || KNIT_NO_MEMORY(error);
}

static bool split_glb(knit_gltf_view file, knit_gltf_view *json, knit_gltf_view *binary,
                      tkn_error *error)
{
    if (file.size < KNIT_GLB_HEADER_SIZE) {
        return KNIT_BAD_INPUT(error, "byte %zu: the file is cut short in its header", file.size);
    }
    uint32_t version = knit_load_little_endian(file.data + 4, 4);
    size_t end = knit_load_little_endian(file.data + 8, 4);
    if (version != KNIT_GLB_VERSION) {
        return KNIT_BAD_INPUT(error, "byte 4: this is GLB version %u; export it as glTF 2.0",
                              version);
    }
    if (end > file.size) {
        return KNIT_BAD_INPUT(error, "byte %zu: the file is cut short; it should have %zu bytes",
                              file.size, end);
    }
    *json = (knit_gltf_view){0};
    for (size_t at = KNIT_GLB_HEADER_SIZE; at < end;) {
        size_t start = at + KNIT_GLB_CHUNK_HEADER_SIZE;
        if (start > end || knit_load_little_endian(file.data + at, 4) > end - start) {
            return KNIT_BAD_INPUT(error, "byte %zu: a chunk runs past the end of the file", at);
        }
        knit_gltf_view chunk = {.data = file.data + start,
                                .size = knit_load_little_endian(file.data + at, 4)};
        uint32_t type = knit_load_little_endian(file.data + at + 4, 4);
        if (type == KNIT_GLB_JSON && at == KNIT_GLB_HEADER_SIZE) {
            *json = chunk;
        } else if (type == KNIT_GLB_BINARY && !binary->data) {
            *binary = chunk;
        }
        at = start + chunk.size;
    }
    return json->data ||
           KNIT_BAD_INPUT(error, "byte %d: the first chunk should be JSON", KNIT_GLB_HEADER_SIZE);
}

/* json-c takes NaN and Infinity, which would spoil a file that they were copied to. */
static int stop_unless_finite(json_object *value, int flags, json_object *parent, const char *key,
                              size_t *index, void *user)
{
    (void)flags;
    (void)parent;
    (void)index;
    if (json_object_is_type(value, json_type_double) && !isfinite(json_object_get_double(value))) {
        const char *text = json_object_get_string(value);
        knit_set_error(user, TKN_ERROR_INPUT, "%s%s%s is not a finite number", key ? key : "",
                       key ? ": " : "", text ? text : "a value");
        return JSON_C_VISIT_RETURN_ERROR;
    }
    return JSON_C_VISIT_RETURN_CONTINUE;
}

/* On failure, `offset` is where the trouble lies. */
static bool parse_json(const char *text, size_t size, json_object **root, size_t *offset,
                       tkn_error *error)
{
    *offset = knit_utf8_prefix(text, size);
    if (*offset < size) {
        return KNIT_BAD_INPUT(error, "this is not glTF: it is neither GLB nor UTF-8 text");
    }
    return knit_json_parse(text, size, true, KNIT_GLTF_MAX_DEPTH, root, offset, error);
}

bool knit_gltf_parse(knit_modules *document, const char *path, tkn_error *error)
{
    knit_gltf_view file;
    if (!knit_gltf_read_file(document, path, &file, error)) {
        return false;
    }
    knit_gltf_view json = file;
    bool binary = file.size >= 4 && knit_load_little_endian(file.data, 4) == KNIT_GLB_MAGIC;
    if (binary && !split_glb(file, &json, &document->binary_chunk, error)) {
        knit_error_prefix(error, "%s", path);
        return false;
    }
    size_t mark = json.size >= 3 && memcmp(json.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    const char *text = (const char *)json.data + mark;
    size_t offset = 0;
    /* Some exporters pad the chunk with zeros rather than spaces. */
    if (!parse_json(text, strnlen(text, json.size - mark), &document->root, &offset, error)) {
        if (binary) {
            knit_error_prefix(error, "%s: byte %zu", path,
                              (size_t)(json.data - file.data) + mark + offset);
        } else {
            knit_place place = knit_place_of(text, offset);
            knit_error_prefix(error, "%s:%zu:%zu", path, place.line, place.column);
        }
        return false;
    }
    if (json_c_visit(document->root, 0, stop_unless_finite, error) < 0) {
        knit_error_prefix(error, "%s", path);
        return false;
    }
    return true;
}
