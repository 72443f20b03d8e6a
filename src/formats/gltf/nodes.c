/* The tree of nodes, and which of them are modules. */
#include "formats/gltf/document.h"

#include <float.h>

/* Leaves the numbers alone when the key is not there. */
static bool read_numbers(const knit_json *node, const char *key, size_t count, double *numbers)
{
    knit_json list = knit_json_key(node, key);
    if (!knit_json_has(node, key)) {
        return true;
    }
    bool ok = knit_json_is(&list, json_type_array) && knit_json_length(&list) == count;
    for (size_t i = 0; ok && i < count; i++) {
        knit_json item = knit_json_item(&list, i);
        ok = item.value && knit_json_number(&item, -FLT_MAX, FLT_MAX, &numbers[i]);
    }
    if (!ok) {
        char what[32] = "";
        knit_append(what, sizeof what, "a list of %zu numbers", count);
        return KNIT_JSON_EXPECTED(&list, what);
    }
    return true;
}

/* Exporters work in floats, so their quarter turns are a little off, which would open cracks. */
static double snap(double cosine)
{
    const double tolerance = 1e-6;
    for (int whole = -1; whole <= 1; whole++) {
        if (cosine > whole - tolerance && cosine < whole + tolerance) {
            return whole;
        }
    }
    return cosine;
}

/* The quaternion is x, y, z, w, of any length. False if it has none. */
static bool rotate_and_scale(const double q[4], const double scale[3], double linear[3][3])
{
    double norm = q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3];
    if (norm < FLT_MIN) {
        return false;
    }
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        int k = (i + 2) % 3;
        linear[i][i] = snap(1 - 2 * (q[j] * q[j] + q[k] * q[k]) / norm) * scale[i];
        linear[j][i] = snap(2 * (q[i] * q[j] + q[k] * q[3]) / norm) * scale[i];
        linear[k][i] = snap(2 * (q[i] * q[k] - q[j] * q[3]) / norm) * scale[i];
    }
    return true;
}

static bool read_transform(const knit_json *item, knit_gltf_node *node)
{
    double translation[3] = {0};
    double rotation[4] = {0, 0, 0, 1};
    double scale[3] = {1, 1, 1};
    double matrix[16] = {0};
    if (!read_numbers(item, "translation", 3, translation) ||
        !read_numbers(item, "rotation", 4, rotation) || !read_numbers(item, "scale", 3, scale) ||
        !read_numbers(item, "matrix", 16, matrix)) {
        return false;
    }
    if (!knit_json_has(item, "matrix")) {
        return rotate_and_scale(rotation, scale, node->linear) ||
               KNIT_JSON_FAIL(item, "its rotation is all zeros; no rotation is [0, 0, 0, 1]");
    }
    for (int i = 0; i < 9; i++) {
        node->linear[i % 3][i / 3] = snap(matrix[i / 3 * 4 + i % 3]);
    }
    return true;
}

static const char *name_of(json_object *item)
{
    json_object *name = json_object_object_get(item, "name");
    bool named = json_object_is_type(name, json_type_string) && *json_object_get_string(name);
    return named ? json_object_get_string(name) : NULL;
}

static bool read_children(knit_modules *document, const knit_json *item, knit_gltf_node *node)
{
    knit_json children = knit_json_key(item, "children");
    if (!knit_gltf_optional_array(&children)) {
        return false;
    }
    node->child_count = knit_json_length(&children);
    node->children = KNIT_NEW(&document->arena, int32_t, node->child_count);
    if (!node->children) {
        return KNIT_NO_MEMORY(item->error);
    }
    for (size_t i = 0; i < node->child_count; i++) {
        knit_json entry = knit_json_item(&children, i);
        if (!knit_gltf_index(&entry, "nodes", document->counts[KNIT_GLTF_NODES],
                             &node->children[i])) {
            return false;
        }
        knit_gltf_node *child = &document->nodes[node->children[i]];
        if (child->parent != KNIT_GLTF_NONE) {
            return KNIT_JSON_FAIL(&entry,
                                  "nodes[%d] is already a child of nodes[%d]; nodes cannot be "
                                  "shared or form a cycle",
                                  node->children[i], child->parent);
        }
        child->parent = (int32_t)item->index;
    }
    return true;
}

static bool read_node(knit_modules *document, const knit_json *item, knit_gltf_node *node)
{
    json_object *mesh = knit_json_key(item, "mesh").value;
    node->holds_mesh = mesh != NULL;
    node->name = name_of(item->value);
    if (!node->name && mesh) {
        node->name =
            name_of(knit_gltf_item(document, KNIT_GLTF_MESHES, (size_t)json_object_get_int(mesh)));
    }
    return read_transform(item, node) && read_children(document, item, node);
}

/* Nodes from the roots down, each once. */
typedef struct node_order {
    int32_t *nodes;
    bool *listed;
    size_t count;
} node_order;

static void add_to_order(node_order *order, int32_t node)
{
    if (!order->listed[node]) {
        order->listed[node] = true;
        order->nodes[order->count++] = node;
    }
}

static bool add_scene_roots(const knit_modules *document, const knit_json *root, node_order *order)
{
    knit_json scenes = knit_json_key(root, "scenes");
    knit_json chosen = knit_json_key(root, "scene");
    int32_t index = 0;
    if (!knit_gltf_optional_array(&scenes) ||
        (chosen.value && !knit_gltf_index(&chosen, "scenes", knit_json_length(&scenes), &index))) {
        return false;
    }
    if (knit_json_length(&scenes) == 0) {
        return true;
    }
    knit_json scene = knit_json_item(&scenes, (size_t)index);
    knit_json roots = knit_json_key(&scene, "nodes");
    bool ok = knit_gltf_optional_array(&roots);
    for (size_t i = 0; ok && i < knit_json_length(&roots); i++) {
        knit_json entry = knit_json_item(&roots, i);
        ok = knit_gltf_index(&entry, "nodes", document->counts[KNIT_GLTF_NODES], &index);
        if (ok && document->nodes[index].parent == KNIT_GLTF_NONE) {
            add_to_order(order, index);
        }
    }
    return ok;
}

static bool order_nodes(const knit_modules *document, const knit_json *root, node_order *order)
{
    const knit_gltf_node *nodes = document->nodes;
    size_t count = document->counts[KNIT_GLTF_NODES];
    if (!add_scene_roots(document, root, order)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (nodes[i].parent == KNIT_GLTF_NONE) {
            add_to_order(order, (int32_t)i);
        }
    }
    for (size_t i = 0; i < order->count; i++) {
        const knit_gltf_node *node = &nodes[order->nodes[i]];
        for (size_t child = 0; child < node->child_count; child++) {
            add_to_order(order, node->children[child]);
        }
    }
    if (order->count == count) {
        return true;
    }
    /* A node that no root leads to is in a cycle or below one, so climbing ends up in it. */
    int32_t stray = 0;
    while (order->listed[stray]) {
        stray++;
    }
    for (size_t i = 0; i < count; i++) {
        stray = nodes[stray].parent;
    }
    return KNIT_BAD_INPUT(root->error,
                          "nodes[%d]: it is its own ancestor; nodes cannot form a cycle", stray);
}

static bool list_modules(knit_modules *document, const node_order *order, tkn_error *error)
{
    json_object *taken = json_object_new_object();
    bool ok = taken != NULL;
    for (size_t i = 0; ok && i < order->count; i++) {
        const char *name = document->nodes[order->nodes[i]].name;
        if (name && !json_object_object_get_ex(taken, name, NULL)) {
            int32_t *module = KNIT_ADD(&document->arena, &document->modules, int32_t);
            ok = module && json_object_object_add(taken, name, NULL) == 0;
            if (ok) {
                *module = order->nodes[i];
            }
        }
    }
    json_object_put(taken);
    if (!ok) {
        return KNIT_NO_MEMORY(error);
    }
    return document->modules.count > 0 ||
           KNIT_BAD_INPUT(error, "it has no modules; each should be a node with a name");
}

bool knit_gltf_read_nodes(knit_modules *document, const knit_json *root)
{
    size_t count = document->counts[KNIT_GLTF_NODES];
    knit_arena *arena = &document->arena;
    knit_gltf_node *nodes = KNIT_NEW(arena, knit_gltf_node, count);
    node_order order = {KNIT_NEW(arena, int32_t, count), KNIT_NEW(arena, bool, count), 0};
    if (!nodes || !order.nodes || !order.listed) {
        return KNIT_NO_MEMORY(root->error);
    }
    document->nodes = nodes;
    for (size_t i = 0; i < count; i++) {
        nodes[i].parent = KNIT_GLTF_NONE;
    }
    knit_json items = knit_json_key(root, "nodes");
    for (size_t i = 0; i < count; i++) {
        knit_json item = knit_json_item(&items, i);
        if (!read_node(document, &item, &nodes[i])) {
            return false;
        }
    }
    if (!order_nodes(document, root, &order)) {
        return false;
    }
    for (size_t i = count; i-- > 0;) {
        const knit_gltf_node *node = &nodes[order.nodes[i]];
        if (node->holds_mesh && node->parent != KNIT_GLTF_NONE) {
            nodes[node->parent].holds_mesh = true;
        }
    }
    return list_modules(document, &order, root->error);
}
