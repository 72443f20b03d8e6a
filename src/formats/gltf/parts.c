/* The nodes that each instance of a module needs. A glTF node has one parent, so instances share
 * meshes but repeat nodes. */
#include "formats/gltf/merge.h"

#include <float.h>
#include <string.h>

/* What a part takes from its node, beside its children. Each list ends with NULL. */
static const char *const content_keys[] = {"mesh", "weights", "extensions", NULL};
static const char *const wrapper_keys[] = {"name", "rotation", "scale", "matrix", NULL};
static const char *const unmoved_keys[] = {"name", "rotation", "scale",      "matrix",
                                           "mesh", "weights",  "extensions", NULL};
static const char *const child_keys[] = {"name", "translation", "rotation",   "scale", "matrix",
                                         "mesh", "weights",     "extensions", NULL};
static const char *const no_keys[] = {NULL};

typedef struct part_list {
    knit_gltf_merge *merge;
    size_t library;
    knit_list *parts;
    knit_list nodes; /* int32_t: where each part came from */
} part_list;

static bool clear_translation(json_object *matrix)
{
    for (size_t i = 12; i < 15; i++) {
        json_object *zero = json_object_new_int(0);
        if (!zero || json_object_array_put_idx(matrix, i, zero) != 0) {
            json_object_put(zero);
            return false;
        }
    }
    return true;
}

/* Gives NULL when memory runs out. */
static json_object *copy_members(json_object *node, const char *const *keys, bool keep_translation)
{
    knit_json copy = {.value = json_object_new_object()};
    bool ok = copy.value != NULL;
    for (; ok && *keys; keys++) {
        knit_json source = {.value = json_object_object_get(node, *keys)};
        bool emptied = knit_json_is(&source, json_type_object) && knit_json_length(&source) == 0;
        if (source.value && !emptied) {
            json_object *member = NULL;
            ok = json_object_deep_copy(source.value, &member, NULL) == 0 &&
                 knit_gltf_set(&copy, *keys, member) &&
                 (keep_translation || strcmp(*keys, "matrix") != 0 || clear_translation(member));
        }
    }
    if (!ok) {
        json_object_put(copy.value);
    }
    return ok ? copy.value : NULL;
}

static knit_gltf_part *add_part(part_list *list, int32_t node, const char *const *keys)
{
    knit_gltf_merge *merge = list->merge;
    knit_arena *arena = &merge->writer->arena;
    json_object *item =
        knit_gltf_item(merge->libraries[list->library], KNIT_GLTF_NODES, (size_t)node);
    const char *text = knit_gltf_merge_item(merge, list->library, KNIT_GLTF_NODES,
                                            copy_members(item, keys, keys == child_keys));
    char *members = text ? knit_copy_string(arena, text + 1) : NULL;
    int32_t *source = KNIT_ADD(arena, &list->nodes, int32_t);
    knit_gltf_part *part = members && source ? KNIT_ADD(arena, list->parts, knit_gltf_part) : NULL;
    if (part) {
        members[strlen(members) - 1] = '\0';
        part->members = members;
        *source = node;
    }
    return part;
}

/* Multiplies a node's rotation and scale in, if the result still takes axes to axes. Otherwise it
 * might shear or flatten, which a glTF matrix must not. */
static bool fold(double linear[3][3], const knit_gltf_node *node)
{
    double product[3][3] = {{0}};
    int rows = 0;
    int columns = 0;
    int entries = 0;
    for (int i = 0; i < 9; i++) {
        int row = i / 3;
        int column = i % 3;
        double *entry = &product[row][column];
        for (int k = 0; k < 3; k++) {
            *entry += linear[row][k] * node->linear[k][column];
        }
        if (*entry < -FLT_MAX || *entry > FLT_MAX) {
            return false;
        }
        if (*entry != 0) {
            rows |= 1 << row;
            columns |= 1 << column;
            entries++;
        }
    }
    if (entries != 3 || rows != 7 || columns != 7) {
        return false;
    }
    memcpy(linear, product, sizeof product);
    return true;
}

/* The module's node and those above it: as one part where they fold, else as a chain. */
static bool add_lineage(part_list *list, int32_t module_node, double linear[3][3])
{
    const knit_gltf_node *nodes = list->merge->libraries[list->library]->nodes;
    knit_list lineage = {0};
    for (int32_t node = module_node; node != KNIT_GLTF_NONE; node = nodes[node].parent) {
        int32_t *added = KNIT_ADD(&list->merge->writer->arena, &lineage, int32_t);
        if (!added) {
            return false;
        }
        *added = node;
    }
    const int32_t *upwards = lineage.items;
    size_t left = lineage.count;
    while (left > 0 && fold(linear, &nodes[upwards[left - 1]])) {
        left--;
    }
    knit_gltf_part *part = add_part(list, module_node, left ? no_keys : content_keys);
    while (part && left-- > 0) {
        part->first_child = list->parts->count;
        part->child_count = 1;
        part = add_part(list, upwards[left], left ? wrapper_keys : unmoved_keys);
    }
    return part != NULL;
}

static bool is_bare_camera(const knit_modules *library, int32_t node)
{
    return !library->nodes[node].holds_mesh &&
           json_object_object_get(knit_gltf_item(library, KNIT_GLTF_NODES, (size_t)node), "camera");
}

/* Adds all below the last part, level by level so that a part's children are neighbours. */
static bool add_descendants(part_list *list)
{
    const knit_modules *library = list->merge->libraries[list->library];
    for (size_t i = list->nodes.count - 1; i < list->nodes.count; i++) {
        const knit_gltf_node *node = &library->nodes[((const int32_t *)list->nodes.items)[i]];
        size_t first_child = list->parts->count;
        for (size_t child = 0; child < node->child_count; child++) {
            if (!is_bare_camera(library, node->children[child]) &&
                !add_part(list, node->children[child], child_keys)) {
                return false;
            }
        }
        knit_gltf_part *part = (knit_gltf_part *)list->parts->items + i;
        part->first_child = first_child;
        part->child_count = list->parts->count - first_child;
    }
    return true;
}

bool knit_gltf_merge_module(knit_gltf_merge *merge, size_t library, size_t module,
                            knit_gltf_parts *result)
{
    *result = (knit_gltf_parts){.linear = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    const knit_modules *document = merge->libraries[library];
    int32_t node = ((const int32_t *)document->modules.items)[module];
    part_list list = {.merge = merge, .library = library, .parts = &result->parts};
    return !document->nodes[node].holds_mesh ||
           (add_lineage(&list, node, result->linear) && add_descendants(&list)) ||
           KNIT_NO_MEMORY(merge->writer->error);
}
