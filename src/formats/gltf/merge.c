#include "formats/gltf/merge.h"

#include <string.h>

typedef struct used_item {
    size_t library, index;
} used_item;

typedef struct used_extension {
    const char *name;
    bool required;
} used_extension;

bool knit_gltf_merge_start(knit_gltf_merge *merge, knit_gltf_writer *writer,
                           const knit_scene *scene)
{
    size_t count = scene->library_count * KNIT_GLTF_KINDS;
    *merge = (knit_gltf_merge){.writer = writer,
                               .libraries = scene->libraries,
                               .numbers = KNIT_NEW(&writer->arena, int32_t *, count)};
    bool ok = merge->numbers != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        const knit_modules *library = scene->libraries[i / KNIT_GLTF_KINDS];
        merge->numbers[i] = KNIT_NEW(&writer->arena, int32_t, library->counts[i % KNIT_GLTF_KINDS]);
        ok = merge->numbers[i] != NULL;
    }
    return ok || KNIT_NO_MEMORY(writer->error);
}

static bool use_extension(knit_gltf_merge *merge, size_t library, const char *name)
{
    knit_arena *arena = &merge->writer->arena;
    used_extension *extension = NULL;
    for (size_t i = 0; !extension && i < merge->extensions.count; i++) {
        used_extension *known = (used_extension *)merge->extensions.items + i;
        extension = strcmp(known->name, name) == 0 ? known : NULL;
    }
    if (!extension) {
        const char *copy = knit_copy_string(arena, name);
        extension = copy ? KNIT_ADD(arena, &merge->extensions, used_extension) : NULL;
        if (!extension) {
            return KNIT_NO_MEMORY(merge->writer->error);
        }
        extension->name = copy;
    }
    extension->required |= knit_gltf_lists(merge->libraries[library], "extensionsRequired", name);
    return true;
}

typedef struct renumbering {
    knit_gltf_merge *merge;
    size_t library;
    knit_gltf_kind kind;
} renumbering;

static bool renumber(const renumbering *job, const knit_json *value, knit_gltf_kind target)
{
    knit_gltf_merge *merge = job->merge;
    size_t index = (size_t)json_object_get_int(value->value);
    int32_t *number = &merge->numbers[job->library * KNIT_GLTF_KINDS + target][index];
    if (*number == 0) {
        used_item *item = KNIT_ADD(&merge->writer->arena, &merge->used[target], used_item);
        if (!item) {
            return KNIT_NO_MEMORY(value->error);
        }
        *item = (used_item){job->library, index};
        *number = (int32_t)merge->used[target].count;
    }
    return knit_gltf_set(value->parent, value->key, json_object_new_int(*number - 1));
}

static bool merge_value(void *user, const knit_json *value)
{
    const renumbering *job = user;
    knit_gltf_kind target;
    if (knit_gltf_is_reference(job->kind, value, &target)) {
        return renumber(job, value, target);
    }
    bool ok = true;
    if (knit_gltf_is_extensions(value)) {
        knit_json member;
        for (const void *cursor = NULL; ok && knit_json_next_member(value, &cursor, &member);) {
            ok = use_extension(job->merge, job->library, member.key);
        }
    }
    return ok;
}

const char *knit_gltf_merge_item(knit_gltf_merge *merge, size_t library, knit_gltf_kind kind,
                                 json_object *copy)
{
    knit_json item = {.value = copy, .error = merge->writer->error};
    renumbering job = {merge, library, kind};
    const char *text = NULL;
    if (copy && knit_gltf_walk(&item, merge_value, &job)) {
        text = json_object_to_json_string_ext(copy, JSON_C_TO_STRING_NOSLASHESCAPE);
        text = text ? knit_copy_string(&merge->writer->arena, text) : NULL;
    }
    json_object_put(copy);
    if (!text) {
        (void)KNIT_NO_MEMORY(item.error);
    }
    return text;
}

static bool print_items(knit_gltf_merge *merge, knit_gltf_kind kind)
{
    knit_output *output = &merge->writer->output;
    const used_item *items = merge->used[kind].items;
    for (size_t i = 0; i < merge->used[kind].count; i++) {
        json_object *source =
            knit_gltf_item(merge->libraries[items[i].library], kind, items[i].index);
        json_object *copy = NULL;
        bool copied = json_object_deep_copy(source, &copy, NULL) == 0;
        const char *text =
            knit_gltf_merge_item(merge, items[i].library, kind, copied ? copy : NULL);
        if (!text) {
            return false;
        }
        knit_gltf_begin_item(output, knit_gltf_keys[kind], i);
        knit_print(output, "%s", text);
    }
    knit_gltf_end_items(output, merge->used[kind].count);
    return true;
}

static void print_extensions(const knit_gltf_merge *merge, const char *key, bool only_required)
{
    knit_output *output = &merge->writer->output;
    const used_extension *extensions = merge->extensions.items;
    size_t printed = 0;
    for (size_t i = 0; i < merge->extensions.count; i++) {
        if (extensions[i].required || !only_required) {
            knit_gltf_begin_item(output, key, printed++);
            knit_print_json_string(output, extensions[i].name);
        }
    }
    knit_gltf_end_items(output, printed);
}

bool knit_gltf_merge_finish(knit_gltf_merge *merge)
{
    bool ok = true;
    for (int kind = KNIT_GLTF_MESHES; ok && kind < KNIT_GLTF_VIEWS; kind++) {
        ok = print_items(merge, (knit_gltf_kind)kind);
    }
    const used_item *views = merge->used[KNIT_GLTF_VIEWS].items;
    for (size_t i = 0; ok && i < merge->used[KNIT_GLTF_VIEWS].count; i++) {
        ok = knit_gltf_add_view(merge->writer,
                                merge->libraries[views[i].library]->views[views[i].index]);
    }
    /* This extension only allows more types of accessor, so no item mentions it. */
    static const char quantization[] = "KHR_mesh_quantization";
    const used_item *meshes = merge->used[KNIT_GLTF_MESHES].items;
    for (size_t i = 0; ok && i < merge->used[KNIT_GLTF_MESHES].count; i++) {
        if (knit_gltf_lists(merge->libraries[meshes[i].library], "extensionsUsed", quantization)) {
            ok = use_extension(merge, meshes[i].library, quantization);
        }
    }
    print_extensions(merge, "extensionsUsed", false);
    print_extensions(merge, "extensionsRequired", true);
    return ok;
}
