/* Meshes are copied unread. These checks put the blame for a broken one on its own file, rather
 * than on the scene that it would end up in. */
#include "formats/gltf/document.h"
#include "formats/io/little_endian.h"

/* A run of elements in a view. `data` is NULL if there is no view, as with Draco. */
typedef struct elements {
    const uint8_t *data;
    size_t size, stride;
    int32_t count;
} elements;

static bool read_component_size(const knit_json *owner, size_t *size)
{
    int32_t type = 0;
    if (!knit_gltf_integer(owner, "componentType", 0, &type)) {
        return false;
    }
    switch (type) {
    case KNIT_GL_BYTE:
    case KNIT_GL_UNSIGNED_BYTE:
        *size = 1;
        return true;
    case KNIT_GL_SHORT:
    case KNIT_GL_UNSIGNED_SHORT:
        *size = 2;
        return true;
    case KNIT_GL_UNSIGNED_INT:
    case KNIT_GL_FLOAT:
        *size = 4;
        return true;
    default:
        return KNIT_JSON_FAIL(owner, "glTF has no componentType %d", type);
    }
}

/* Finds a run whose size and count are known. */
static bool locate(const knit_modules *document, const knit_json *owner, elements *run)
{
    knit_json view_key = knit_json_key(owner, "bufferView");
    knit_json offset_key = knit_json_key(owner, "byteOffset");
    int32_t index = 0;
    int32_t offset = 0;
    if (!knit_gltf_index(&view_key, "bufferViews", document->counts[KNIT_GLTF_VIEWS], &index) ||
        !knit_json_integer(&offset_key, 0, INT32_MAX, &offset)) {
        return false;
    }
    const knit_gltf_view *view = &document->views[index];
    run->stride = view->stride ? (size_t)view->stride : run->size;
    uint64_t end = (uint64_t)offset + (uint64_t)(run->count - 1) * run->stride + run->size;
    if (end > view->size) {
        return KNIT_JSON_FAIL(owner, "it ends at byte %llu, but bufferViews[%d] has only %zu",
                              (unsigned long long)end, index, view->size);
    }
    run->data = view->data + offset;
    return true;
}

static bool check_sparse(const knit_modules *document, const knit_json *sparse, size_t value_size)
{
    knit_json indices_key = knit_json_key(sparse, "indices");
    knit_json values_key = knit_json_key(sparse, "values");
    elements values = {.size = value_size};
    if (!knit_gltf_integer(sparse, "count", 1, &values.count)) {
        return false;
    }
    elements indices = {.count = values.count};
    return read_component_size(&indices_key, &indices.size) &&
           locate(document, &indices_key, &indices) && locate(document, &values_key, &values);
}

static bool read_accessor(const knit_modules *document, const knit_json *accessor, elements *run)
{
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4",
                                        "MAT2",   "MAT3", "MAT4", NULL};
    static const size_t component_counts[] = {1, 2, 3, 4, 4, 9, 16};
    knit_json type_key = knit_json_key(accessor, "type");
    knit_json sparse = knit_json_key(accessor, "sparse");
    int32_t type = 0;
    if (!type_key.value) {
        return KNIT_JSON_EXPECTED(&type_key, "a type such as \"VEC3\"");
    }
    if (!knit_json_choice(&type_key, types, &type) || !read_component_size(accessor, &run->size) ||
        !knit_gltf_integer(accessor, "count", 1, &run->count)) {
        return false;
    }
    run->size *= component_counts[type];
    return (!knit_json_has(accessor, "bufferView") || locate(document, accessor, run)) &&
           (!sparse.value || check_sparse(document, &sparse, run->size));
}

static bool check_indices(const knit_json *reference, const elements *indices, int32_t vertex_count)
{
    if (indices->size > sizeof(uint32_t)) {
        return KNIT_JSON_FAIL(reference, "its accessor should hold single whole numbers");
    }
    for (size_t i = 0; indices->data && i < (size_t)indices->count; i++) {
        uint32_t vertex =
            knit_load_little_endian(indices->data + i * indices->stride, indices->size);
        if (vertex >= (uint32_t)vertex_count) {
            return KNIT_JSON_FAIL(reference, "index %zu is %u, but there are only %d vertices", i,
                                  vertex, vertex_count);
        }
    }
    return true;
}

static bool check_primitive(const knit_modules *document, const knit_json *primitive,
                            const elements *accessors)
{
    knit_json attributes = knit_json_key(primitive, "attributes");
    knit_json indices = knit_json_key(primitive, "indices");
    int32_t vertex_count = 0;
    knit_json attribute;
    for (const void *cursor = NULL; knit_json_next_member(&attributes, &cursor, &attribute);) {
        int32_t index = 0;
        if (!knit_gltf_index(&attribute, "accessors", document->counts[KNIT_GLTF_ACCESSORS],
                             &index)) {
            return false;
        }
        if (vertex_count && accessors[index].count != vertex_count) {
            return KNIT_JSON_FAIL(&attribute, "it has %d vertices, but the one before has %d",
                                  accessors[index].count, vertex_count);
        }
        vertex_count = accessors[index].count;
    }
    if (!vertex_count) {
        return KNIT_JSON_EXPECTED(&attributes, "an object with an attribute such as \"POSITION\"");
    }
    return !indices.value ||
           check_indices(&indices, &accessors[json_object_get_int(indices.value)], vertex_count);
}

static bool check_mesh(const knit_modules *document, const knit_json *mesh,
                       const elements *accessors)
{
    knit_json primitives = knit_json_key(mesh, "primitives");
    bool ok = (knit_json_is(&primitives, json_type_array) && knit_json_length(&primitives) > 0) ||
              KNIT_JSON_EXPECTED(&primitives, "a list of one or more primitives");
    for (size_t i = 0; ok && i < knit_json_length(&primitives); i++) {
        knit_json primitive = knit_json_item(&primitives, i);
        ok = check_primitive(document, &primitive, accessors);
    }
    return ok;
}

bool knit_gltf_check_meshes(const knit_modules *document, const knit_json *root)
{
    knit_arena scratch = {0};
    elements *accessors = KNIT_NEW(&scratch, elements, document->counts[KNIT_GLTF_ACCESSORS]);
    bool ok = accessors || KNIT_NO_MEMORY(root->error);
    knit_json items = knit_json_key(root, "accessors");
    for (size_t i = 0; ok && i < document->counts[KNIT_GLTF_ACCESSORS]; i++) {
        knit_json item = knit_json_item(&items, i);
        ok = read_accessor(document, &item, &accessors[i]);
    }
    items = knit_json_key(root, "meshes");
    for (size_t i = 0; ok && i < document->counts[KNIT_GLTF_MESHES]; i++) {
        knit_json item = knit_json_item(&items, i);
        ok = check_mesh(document, &item, accessors);
    }
    knit_arena_free(&scratch);
    return ok;
}
