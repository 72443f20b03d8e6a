/* Where glTF keeps indexes. They all change when items go to another file, so an extension can be
 * carried over only if its indexes are known here. */
#include "formats/gltf/document.h"

#include <fnmatch.h>
#include <string.h>

enum { MAX_STEPS = 5 };

/* `path` is the last steps of the way to the index, as shell patterns. */
static const struct {
    knit_gltf_kind owner, target;
    const char *path[MAX_STEPS];
} references[] = {
    {KNIT_GLTF_NODES, KNIT_GLTF_MESHES, {"mesh"}},
    {KNIT_GLTF_NODES, KNIT_GLTF_ACCESSORS, {"EXT_mesh_gpu_instancing", "attributes", "*"}},
    {KNIT_GLTF_MESHES, KNIT_GLTF_ACCESSORS, {"primitives", "*", "attributes", "*"}},
    {KNIT_GLTF_MESHES, KNIT_GLTF_ACCESSORS, {"primitives", "*", "indices"}},
    {KNIT_GLTF_MESHES, KNIT_GLTF_ACCESSORS, {"primitives", "*", "targets", "*", "*"}},
    {KNIT_GLTF_MESHES, KNIT_GLTF_MATERIALS, {"primitives", "*", "material"}},
    {KNIT_GLTF_MESHES, KNIT_GLTF_VIEWS, {"KHR_draco_mesh_compression", "bufferView"}},
    {KNIT_GLTF_MATERIALS, KNIT_GLTF_TEXTURES, {"*Texture", "index"}},
    {KNIT_GLTF_TEXTURES, KNIT_GLTF_SAMPLERS, {"sampler"}},
    {KNIT_GLTF_TEXTURES, KNIT_GLTF_IMAGES, {"source"}},
    {KNIT_GLTF_IMAGES, KNIT_GLTF_VIEWS, {"bufferView"}},
    {KNIT_GLTF_ACCESSORS, KNIT_GLTF_VIEWS, {"bufferView"}},
};

static const char *const carried_extensions[] = {
    "KHR_materials_*",        "EXT_materials_*",
    "ADOBE_materials_*",      "KHR_texture_transform",
    "KHR_texture_basisu",     "EXT_texture_webp",
    "EXT_texture_avif",       "MSFT_texture_dds",
    "KHR_mesh_quantization",  "KHR_draco_mesh_compression",
    "EXT_mesh_gpu_instancing"};

/* A module looks right without these, even if its file calls them required. */
static const char *const dropped_extensions[] = {"KHR_materials_variants", "KHR_lights_punctual",
                                                 "KHR_animation_pointer", "KHR_xmp_json_ld",
                                                 "EXT_lights_*"};

static bool matches_any(const char *name, const char *const *patterns, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (fnmatch(patterns[i], name, 0) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_dropped(const char *extension)
{
    return matches_any(extension, dropped_extensions, KNIT_COUNT(dropped_extensions));
}

static bool is_carried(const char *extension)
{
    return !is_dropped(extension) &&
           matches_any(extension, carried_extensions, KNIT_COUNT(carried_extensions));
}

static bool path_ends_with(const knit_json *value, const char *const path[MAX_STEPS])
{
    for (int step = MAX_STEPS - 1; step >= 0; step--) {
        if (!path[step]) {
            continue;
        }
        if (!value || fnmatch(path[step], value->key ? value->key : "", 0) != 0) {
            return false;
        }
        value = value->parent;
    }
    return true;
}

bool knit_gltf_is_reference(knit_gltf_kind owner, const knit_json *value, knit_gltf_kind *target)
{
    for (size_t i = 0; value->key && i < KNIT_COUNT(references); i++) {
        if (references[i].owner == owner && path_ends_with(value, references[i].path)) {
            *target = references[i].target;
            return true;
        }
    }
    return false;
}

bool knit_gltf_is_extensions(const knit_json *value)
{
    return value->key && strcmp(value->key, "extensions") == 0;
}

static bool is_unknown_extension(const char *key)
{
    return !is_carried(key);
}

static bool is_skin_attribute(const char *key)
{
    static const char *const patterns[] = {"JOINTS_*", "WEIGHTS_*"};
    return matches_any(key, patterns, KNIT_COUNT(patterns));
}

static void remove_members(const knit_json *object, bool (*unwanted)(const char *key))
{
    const void *kept = NULL;
    knit_json member;
    for (const void *cursor = NULL; knit_json_next_member(object, &cursor, &member);) {
        if (unwanted(member.key)) {
            json_object_object_del(object->value, member.key);
            cursor = kept;
        }
        kept = cursor;
    }
}

typedef struct item_check {
    const knit_modules *document;
    knit_gltf_kind kind;
} item_check;

static bool check_value(void *user, const knit_json *value)
{
    const item_check *check = user;
    knit_gltf_kind target;
    if (knit_gltf_is_reference(check->kind, value, &target)) {
        int32_t index = 0;
        return knit_gltf_index(value, knit_gltf_keys[target], check->document->counts[target],
                               &index);
    }
    if (knit_gltf_is_extensions(value)) {
        remove_members(value, is_unknown_extension);
    } else if (value->key && strcmp(value->key, "attributes") == 0) {
        remove_members(value, is_skin_attribute);
    }
    return true;
}

static bool check_required_extensions(const knit_json *root)
{
    knit_json required = knit_json_key(root, "extensionsRequired");
    if (!knit_gltf_optional_array(&required)) {
        return false;
    }
    for (size_t i = 0; i < knit_json_length(&required); i++) {
        knit_json item = knit_json_item(&required, i);
        const char *name = NULL;
        if (!knit_json_string(&item, &name)) {
            return false;
        }
        if (name && !is_carried(name) && !is_dropped(name)) {
            return KNIT_JSON_FAIL(&item, "tileknit cannot carry %s into a scene; export without it",
                                  name);
        }
    }
    return true;
}

bool knit_gltf_check_references(knit_modules *document, const knit_json *root)
{
    if (!check_required_extensions(root)) {
        return false;
    }
    /* Last to first, so that whatever an item refers to has been counted. */
    for (int kind = KNIT_GLTF_KINDS - 1; kind >= 0; kind--) {
        knit_json items = knit_json_key(root, knit_gltf_keys[kind]);
        if (!knit_gltf_optional_array(&items)) {
            return false;
        }
        document->counts[kind] = knit_json_length(&items);
        item_check check = {document, (knit_gltf_kind)kind};
        for (size_t i = 0; i < document->counts[kind]; i++) {
            knit_json item = knit_json_item(&items, i);
            if (!knit_json_is(&item, json_type_object)) {
                return KNIT_JSON_EXPECTED(&item, "an object, { ... }");
            }
            if (!knit_gltf_walk(&item, check_value, &check)) {
                return false;
            }
        }
    }
    return true;
}
