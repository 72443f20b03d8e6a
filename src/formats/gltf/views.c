/* The bytes of a glTF file: its buffers, the views into them, and its images. */
#include "formats/gltf/document.h"
#include "formats/io/base64.h"
#include "formats/io/paths.h"

#include <libxml/uri.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static bool decode_data_uri(knit_modules *document, const knit_json *uri, const char *text,
                            knit_gltf_view *bytes)
{
    static const char marker[] = ";base64,";
    const char *start = strstr(text, marker);
    if (!start) {
        return KNIT_JSON_FAIL(uri, "a data: URI must be in base64");
    }
    start += strlen(marker);
    size_t length = strlen(start);
    uint8_t *data = knit_alloc(&document->arena, length / 4 + 1, 3);
    if (!data) {
        return KNIT_NO_MEMORY(uri->error);
    }
    *bytes = (knit_gltf_view){.data = data};
    size_t good = knit_base64_decode(start, length, data, &bytes->size);
    return good == length ||
           KNIT_JSON_FAIL(uri, "character %zu is not base64", (size_t)(start - text) + good + 1);
}

/* A single letter before the colon is a Windows drive, not a scheme. */
static bool is_url(const char *text)
{
    size_t scheme = strcspn(text, ":/\\");
    return (scheme > 1 && text[scheme] == ':') || strspn(text, "/\\") >= 2;
}

static bool read_named_file(knit_modules *document, const knit_json *uri, const char *text,
                            knit_gltf_view *bytes)
{
    knit_arena *arena = &document->arena;
    const char *base = knit_modules_file(document, 0);
    char *decoded = knit_copy_string(arena, text);
    if (!decoded || !xmlURIUnescapeString(text, 0, decoded)) {
        return KNIT_NO_MEMORY(uri->error);
    }
    if (is_url(text)) {
        return KNIT_JSON_FAIL(uri,
                              "%.200s is a URL, and tileknit fetches nothing; put the file beside "
                              "this one and give its name",
                              text);
    }
    const char *path = knit_path_from_file(arena, base, decoded);
    const char *literal = knit_path_from_file(arena, base, text);
    if (!path || !literal) {
        return KNIT_NO_MEMORY(uri->error);
    }
    struct stat status;
    /* Some exporters leave a percent sign in a name as it is. */
    if (stat(path, &status) != 0 && stat(literal, &status) == 0) {
        path = literal;
    }
    if (!knit_gltf_read_file(document, path, bytes, uri->error)) {
        knit_json_place_error(uri);
        return false;
    }
    return true;
}

static bool read_uri(knit_modules *document, const knit_json *owner, knit_gltf_view *bytes)
{
    knit_json uri = knit_json_key(owner, "uri");
    const char *text = NULL;
    if (!knit_json_string(&uri, &text)) {
        return false;
    }
    if (!text) {
        return KNIT_JSON_EXPECTED(&uri, "a file's name or a data: URI");
    }
    bool ok = strncasecmp(text, "data:", 5) == 0 ? decode_data_uri(document, &uri, text, bytes)
                                                 : read_named_file(document, &uri, text, bytes);
    json_object_object_del(owner->value, "uri");
    return ok;
}

static bool load_buffer(knit_modules *document, const knit_json *buffer, knit_gltf_view *bytes)
{
    int32_t length = 0;
    if (!knit_gltf_integer(buffer, "byteLength", 0, &length)) {
        return false;
    }
    if (buffer->index == 0 && document->binary_chunk.data && !knit_json_has(buffer, "uri")) {
        *bytes = document->binary_chunk;
    } else if (!read_uri(document, buffer, bytes)) {
        return false;
    }
    if (bytes->size < (size_t)length) {
        return KNIT_JSON_FAIL(buffer, "its data is cut short: it has %zu bytes and should have %d",
                              bytes->size, length);
    }
    bytes->size = (size_t)length;
    return true;
}

static bool load_view(const knit_modules *document, const knit_json *item,
                      const knit_gltf_view *buffers, knit_gltf_view *view)
{
    knit_json buffer_key = knit_json_key(item, "buffer");
    knit_json offset_key = knit_json_key(item, "byteOffset");
    knit_json stride_key = knit_json_key(item, "byteStride");
    knit_json target_key = knit_json_key(item, "target");
    int32_t buffer = 0;
    int32_t offset = 0;
    int32_t length = 0;
    if (!knit_gltf_index(&buffer_key, "buffers", document->counts[KNIT_GLTF_BUFFERS], &buffer) ||
        !knit_json_integer(&offset_key, 0, INT32_MAX, &offset) ||
        !knit_gltf_integer(item, "byteLength", 1, &length) ||
        !knit_json_integer(&stride_key, 0, 252, &view->stride) ||
        !knit_json_integer(&target_key, 0, KNIT_GL_ELEMENT_ARRAY_BUFFER, &view->target)) {
        return false;
    }
    size_t end = (size_t)offset + (size_t)length;
    if (end > buffers[buffer].size) {
        return KNIT_JSON_FAIL(item, "it ends at byte %zu, but buffers[%d] has only %zu", end,
                              buffer, buffers[buffer].size);
    }
    view->data = buffers[buffer].data + offset;
    view->size = (size_t)length;
    return true;
}

/* An image in a view must state its type, and the bytes know it better than a file's name. */
static const char *image_type(const knit_gltf_view *bytes)
{
    static const struct {
        size_t offset;
        const char *signature, *type;
    } types[] = {{0, "\x89PNG", "image/png"},   {0, "\xFF\xD8\xFF", "image/jpeg"},
                 {8, "WEBP", "image/webp"},     {1, "KTX 20", "image/ktx2"},
                 {4, "ftypavif", "image/avif"}, {0, "DDS ", "image/vnd-ms.dds"}};
    for (size_t i = 0; i < KNIT_COUNT(types); i++) {
        size_t length = strlen(types[i].signature);
        if (bytes->size >= types[i].offset + length &&
            memcmp(bytes->data + types[i].offset, types[i].signature, length) == 0) {
            return types[i].type;
        }
    }
    return NULL;
}

static bool load_image(knit_modules *document, const knit_json *image)
{
    knit_json given = knit_json_key(image, "bufferView");
    size_t view = (size_t)json_object_get_int(given.value);
    if (!given.value) {
        view = document->counts[KNIT_GLTF_VIEWS]++;
        if (!read_uri(document, image, &document->views[view]) ||
            !knit_gltf_set(image, "bufferView", json_object_new_int((int32_t)view))) {
            return false;
        }
    }
    json_object_object_del(image->value, "uri");
    const char *type = image_type(&document->views[view]);
    return type ? knit_gltf_set(image, "mimeType", json_object_new_string(type))
                : KNIT_JSON_FAIL(image, "it is not a PNG, JPEG, WebP, KTX2, AVIF or DDS image");
}

bool knit_gltf_load_views(knit_modules *document, const knit_json *root)
{
    const size_t *counts = document->counts;
    knit_arena *arena = &document->arena;
    knit_gltf_view *buffers = KNIT_NEW(arena, knit_gltf_view, counts[KNIT_GLTF_BUFFERS]);
    document->views =
        KNIT_NEW(arena, knit_gltf_view, counts[KNIT_GLTF_VIEWS] + counts[KNIT_GLTF_IMAGES]);
    bool ok = (buffers && document->views) || KNIT_NO_MEMORY(root->error);
    knit_json items = knit_json_key(root, "buffers");
    for (size_t i = 0; ok && i < counts[KNIT_GLTF_BUFFERS]; i++) {
        knit_json item = knit_json_item(&items, i);
        ok = load_buffer(document, &item, &buffers[i]);
    }
    items = knit_json_key(root, "bufferViews");
    for (size_t i = 0; ok && i < counts[KNIT_GLTF_VIEWS]; i++) {
        knit_json item = knit_json_item(&items, i);
        ok = load_view(document, &item, buffers, &document->views[i]);
    }
    items = knit_json_key(root, "images");
    for (size_t i = 0; ok && i < counts[KNIT_GLTF_IMAGES]; i++) {
        knit_json item = knit_json_item(&items, i);
        ok = load_image(document, &item);
    }
    return ok;
}
