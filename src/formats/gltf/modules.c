#include "formats/gltf/document.h"

#include <stdlib.h>
#include <string.h>

static bool check_version(const knit_json *root)
{
    knit_json asset = knit_json_key(root, "asset");
    knit_json version = knit_json_key(&asset, "version");
    const char *text = NULL;
    if (!knit_json_string(&version, &text)) {
        return false;
    }
    if (!text) {
        return KNIT_JSON_FAIL(root, "this is not glTF: it has no asset.version");
    }
    return strncmp(text, "2.", 2) == 0 ||
           KNIT_JSON_FAIL(&version, "this is glTF %s; export it as glTF 2.0", text);
}

knit_modules *knit_modules_load(const char *path, tkn_error *error)
{
    knit_modules *modules = calloc(1, sizeof *modules);
    if (!modules) {
        (void)KNIT_NO_MEMORY(error);
        return NULL;
    }
    if (knit_gltf_parse(modules, path, error)) {
        knit_json root = {.value = modules->root, .error = error};
        if (check_version(&root) && knit_gltf_check_references(modules, &root) &&
            knit_gltf_load_views(modules, &root) && knit_gltf_check_meshes(modules, &root) &&
            knit_gltf_read_nodes(modules, &root)) {
            return modules;
        }
        knit_error_prefix(error, "%s", path);
    }
    knit_modules_free(modules);
    return NULL;
}

void knit_modules_free(knit_modules *modules)
{
    if (modules) {
        json_object_put(modules->root);
        knit_arena_free(&modules->arena);
        free(modules);
    }
}

size_t knit_module_count(const knit_modules *modules)
{
    return modules->modules.count;
}

const char *knit_module_name(const knit_modules *modules, size_t module)
{
    return modules->nodes[((const int32_t *)modules->modules.items)[module]].name;
}

size_t knit_modules_file_count(const knit_modules *modules)
{
    return modules->files.count;
}

const char *knit_modules_file(const knit_modules *modules, size_t file)
{
    return ((const char *const *)modules->files.items)[file];
}
