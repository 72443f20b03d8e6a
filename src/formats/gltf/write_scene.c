/* Nodes are printed as their instances arrive, and what they use follows, so an instance costs only
 * the four bytes that its layer needs to list it. */
#include "formats/gltf/merge.h"
#include "formats/io/paths.h"

#include <math.h>
#include <string.h>

typedef struct module_entry {
    bool merged;
    knit_gltf_parts parts;
} module_entry;

typedef struct scene_writer {
    const knit_scene *scene;
    knit_gltf_writer file;
    knit_gltf_merge merge;
    module_entry **modules; /* by library, then by module */
    knit_list children;     /* uint32_t: the nodes of the layer being written */
    size_t node_count;
} scene_writer;

static bool check_instance(const knit_scene *scene, const knit_instance *instance, tkn_error *error)
{
    const tkn_point *cell = &instance->cell;
    if (instance->library >= scene->library_count ||
        instance->module >= knit_module_count(scene->libraries[instance->library])) {
        return KNIT_BAD_ARGUMENT(error, "cell %d,%d,%d: there is no module %zu in library %zu",
                                 cell->x, cell->y, cell->z, instance->module, instance->library);
    }
    bool ok = isfinite(instance->centre.x) && isfinite(instance->centre.y) &&
              isfinite(instance->centre.z);
    for (int i = 0; i < 9; i++) {
        ok = ok && isfinite(instance->matrix[i / 3][i % 3]);
    }
    return ok || KNIT_BAD_ARGUMENT(error, "cell %d,%d,%d: its centre or matrix is not finite",
                                   cell->x, cell->y, cell->z);
}

static void print_placement(knit_output *output, const knit_instance *instance,
                            const knit_gltf_parts *module)
{
    /* Column by column, as glTF has it. */
    double matrix[16] = {[12] = instance->centre.x, instance->centre.z, instance->centre.y, 1};
    bool only_moves = true;
    for (int column = 0; column < 3; column++) {
        for (int row = 0; row < 3; row++) {
            double *entry = &matrix[column * 4 + row];
            for (int k = 0; k < 3; k++) {
                *entry += instance->matrix[knit_gltf_axis(row)][knit_gltf_axis(k)] *
                          module->linear[k][column];
            }
            only_moves = only_moves && *entry == (row == column);
        }
    }
    knit_print(output, only_moves ? ",\"translation\":" : ",\"matrix\":");
    knit_gltf_print_reals(output, only_moves ? matrix + 12 : matrix, only_moves ? 3 : 16);
}

static void print_instance(scene_writer *writer, const knit_instance *instance,
                           const knit_gltf_parts *module)
{
    knit_output *output = &writer->file.output;
    const knit_gltf_part *parts = module->parts.items;
    size_t first_node = writer->node_count;
    for (size_t i = 0; i < module->parts.count; i++) {
        knit_gltf_begin_item(output, "nodes", writer->node_count++);
        knit_write(output, "{", 1);
        if (i == 0) {
            /* The module's name goes last, since importers act on endings such as Godot's -col. */
            char name[256] = "";
            knit_append(
                name, sizeof name, "%d,%d,%d %s", instance->cell.x, instance->cell.y,
                instance->cell.z,
                knit_module_name(writer->scene->libraries[instance->library], instance->module));
            knit_print(output, "\"name\":");
            knit_print_json_string(output, name);
            print_placement(output, instance, module);
        }
        bool has_members = parts[i].members[0] != '\0';
        knit_print(output, "%s%s", i == 0 && has_members ? "," : "", parts[i].members);
        for (size_t child = 0; child < parts[i].child_count; child++) {
            knit_print(output, "%s%s%zu", i == 0 || has_members || child ? "," : "",
                       child ? "" : "\"children\":[", first_node + parts[i].first_child + child);
        }
        knit_print(output, parts[i].child_count ? "]}" : "}");
    }
}

static bool add_instance(scene_writer *writer, const knit_instance *instance)
{
    tkn_error *error = writer->file.error;
    if (!check_instance(writer->scene, instance, error)) {
        return false;
    }
    module_entry *module = &writer->modules[instance->library][instance->module];
    if (!module->merged && !knit_gltf_merge_module(&writer->merge, instance->library,
                                                   instance->module, &module->parts)) {
        return false;
    }
    module->merged = true;
    if (module->parts.parts.count == 0) {
        return true;
    }
    if (writer->node_count + module->parts.parts.count > INT32_MAX) {
        return KNIT_BAD_INPUT(error, "%s: the scene has too many nodes; write a smaller region",
                              writer->file.output.path);
    }
    uint32_t *child = KNIT_ADD(&writer->file.arena, &writer->children, uint32_t);
    if (!child) {
        return KNIT_NO_MEMORY(error);
    }
    *child = (uint32_t)writer->node_count;
    print_instance(writer, instance, &module->parts);
    return true;
}

static bool print_layer(scene_writer *writer, size_t layer, uint32_t *node)
{
    const knit_scene *scene = writer->scene;
    knit_output *output = &writer->file.output;
    writer->children.count = 0;
    knit_instance instance = {0};
    for (size_t cursor = 0; scene->next_instance(scene->user, layer, &cursor, &instance);) {
        if (!add_instance(writer, &instance) || output->failure) {
            return false;
        }
    }
    *node = (uint32_t)writer->node_count;
    knit_gltf_begin_item(output, "nodes", writer->node_count++);
    knit_print(output, "{\"name\":");
    knit_print_json_string(output, scene->layer_names[layer]);
    if (writer->children.count > 0) {
        knit_print(output, ",\"children\":[");
        knit_print_numbers(output, writer->children.items, writer->children.count);
        knit_print(output, "]");
    }
    knit_print(output, "}");
    return true;
}

static bool print_scene(scene_writer *writer)
{
    const knit_scene *scene = writer->scene;
    knit_arena *arena = &writer->file.arena;
    knit_output *output = &writer->file.output;
    uint32_t *layer_nodes = KNIT_NEW(arena, uint32_t, scene->layer_count);
    writer->modules = KNIT_NEW(arena, module_entry *, scene->library_count);
    bool ok = layer_nodes && writer->modules;
    for (size_t i = 0; ok && i < scene->library_count; i++) {
        writer->modules[i] = KNIT_NEW(arena, module_entry, knit_module_count(scene->libraries[i]));
        ok = writer->modules[i] != NULL;
    }
    if (!ok) {
        return KNIT_NO_MEMORY(writer->file.error);
    }
    for (size_t i = 0; i < scene->layer_count; i++) {
        if (!print_layer(writer, i, &layer_nodes[i])) {
            return false;
        }
    }
    knit_gltf_end_items(output, writer->node_count);
    knit_gltf_print_scene(output, layer_nodes, scene->layer_count);
    return knit_gltf_merge_finish(&writer->merge);
}

/* The licences of asset packs often ask for their notices to be kept. */
static bool join_copyrights(const knit_scene *scene, knit_arena *arena, const char **joined)
{
    for (size_t i = 0; i < scene->library_count; i++) {
        json_object *asset = json_object_object_get(scene->libraries[i]->root, "asset");
        json_object *notice = json_object_object_get(asset, "copyright");
        const char *text =
            json_object_is_type(notice, json_type_string) ? json_object_get_string(notice) : "";
        if (*text && !(*joined && strstr(*joined, text))) {
            *joined = *joined ? knit_format(arena, "%s; %s", *joined, text) : text;
            if (!*joined) {
                return false;
            }
        }
    }
    return true;
}

bool knit_write_scene(knit_outputs *outputs, const char *path, const knit_scene *scene,
                      tkn_error *error)
{
    scene_writer writer = {.scene = scene};
    const char *copyright = NULL;
    if (!join_copyrights(scene, &outputs->arena, &copyright)) {
        return KNIT_NO_MEMORY(error);
    }
    if (!knit_gltf_open(&writer.file, outputs, path, copyright, error)) {
        return false;
    }
    bool ok = knit_gltf_merge_start(&writer.merge, &writer.file, scene) && print_scene(&writer);
    return knit_gltf_close(&writer.file, ok);
}
