/* Places a .vox file's models by its scene graph, and draws them into one box. */
#include "formats/maps/vox.h"

#include "base/rect.h"
#include "formats/io/files.h"
#include "formats/io/little_endian.h"
#include "formats/maps/vox_file.h"

#include <stdlib.h>

/* Nodes may be shared, so a small file could otherwise ask for endless work. */
enum { MAX_VISITS = 1 << 20, MAX_VOXELS_DRAWN = 1 << 30 };

typedef struct placement {
    const knit_vox_model *model;
    knit_vox_transform transform;
} placement;

/* A node on the way down from the root. */
typedef struct ancestor {
    const knit_vox_node *node;
    knit_vox_transform transform;
    size_t next_child;
} ancestor;

typedef struct graph_walk {
    knit_vox_file *file;
    ancestor *path;
    size_t depth, visits;
    bool *on_path;
    knit_list placements;
    tkn_error *error;
} graph_walk;

static int compare_ids(const void *a, const void *b)
{
    int32_t first = *(const int32_t *)a;
    int32_t second = *(const int32_t *)b;
    return (first > second) - (first < second);
}

static int compare_nodes(const void *a, const void *b)
{
    return compare_ids(&((const knit_vox_node *)a)->id, &((const knit_vox_node *)b)->id);
}

static bool sort_by_id(knit_vox_file *file, tkn_error *error)
{
    knit_vox_node *nodes = file->nodes.items;
    qsort(nodes, file->nodes.count, sizeof *nodes, compare_nodes);
    if (file->hidden_layers.count > 0) {
        qsort(file->hidden_layers.items, file->hidden_layers.count, sizeof(int32_t), compare_ids);
    }
    for (size_t i = 1; i < file->nodes.count; i++) {
        if (nodes[i].id == nodes[i - 1].id) {
            return KNIT_VOX_FAIL(error, nodes[i].offset, "two nodes have the id %d", nodes[i].id);
        }
    }
    return true;
}

static bool is_hidden(const knit_vox_file *file, const knit_vox_node *node)
{
    const knit_list *layers = &file->hidden_layers;
    return node->hidden || (layers->count > 0 && bsearch(&node->layer, layers->items, layers->count,
                                                         sizeof(int32_t), compare_ids));
}

static knit_vox_transform compose(const knit_vox_transform *outer, const knit_vox_transform *inner)
{
    knit_vox_transform both;
    for (int i = 0; i < 3; i++) {
        int from = outer->axis[i];
        both.axis[i] = inner->axis[from];
        both.sign[i] = outer->sign[i] * inner->sign[from];
        both.shift[i] = outer->sign[i] * inner->shift[from] + outer->shift[i];
    }
    return both;
}

static bool place(graph_walk *walk, size_t model, knit_vox_transform transform)
{
    placement *added = KNIT_ADD(&walk->file->arena, &walk->placements, placement);
    if (!added) {
        return KNIT_NO_MEMORY(walk->error);
    }
    *added = (placement){(const knit_vox_model *)walk->file->models.items + model, transform};
    return true;
}

/* `offset` is that of the chunk which names the node. */
static bool enter(graph_walk *walk, int32_t id, const knit_vox_transform *outer, size_t offset)
{
    const knit_vox_file *file = walk->file;
    const knit_vox_node *nodes = file->nodes.items;
    const knit_vox_node key = {.id = id};
    const knit_vox_node *node = bsearch(&key, nodes, file->nodes.count, sizeof key, compare_nodes);
    if (!node) {
        return KNIT_VOX_FAIL(walk->error, offset, "the scene needs node %d, which is missing", id);
    }
    if (walk->on_path[node - nodes]) {
        return KNIT_VOX_FAIL(walk->error, offset, "node %d is inside itself, in a cycle", id);
    }
    if (++walk->visits > MAX_VISITS) {
        return KNIT_VOX_FAIL(walk->error, offset, "the scene has more than the limit of %d nodes",
                             MAX_VISITS);
    }
    if (is_hidden(file, node)) {
        return true;
    }
    if (!node->is_shape) {
        walk->on_path[node - nodes] = true;
        walk->path[walk->depth++] = (ancestor){node, compose(outer, &node->transform), 0};
        return true;
    }
    if (node->model < 0 || (size_t)node->model >= file->models.count) {
        return KNIT_VOX_FAIL(walk->error, node->offset, "there is no model %d; the file has %zu",
                             node->model, file->models.count);
    }
    return place(walk, (size_t)node->model, *outer);
}

static bool place_models(graph_walk *walk)
{
    knit_vox_file *file = walk->file;
    if (file->nodes.count == 0) {
        /* Before there were scenes, further models were frames of an animation. */
        return place(walk, 0, KNIT_VOX_IDENTITY);
    }
    const knit_vox_node *nodes = file->nodes.items;
    walk->path = KNIT_NEW(&file->arena, ancestor, file->nodes.count);
    walk->on_path = KNIT_NEW(&file->arena, bool, file->nodes.count);
    if (!walk->path || !walk->on_path) {
        return KNIT_NO_MEMORY(walk->error);
    }
    bool ok = sort_by_id(file, walk->error) && enter(walk, 0, &KNIT_VOX_IDENTITY, nodes[0].offset);
    while (ok && walk->depth > 0) {
        ancestor *top = &walk->path[walk->depth - 1];
        if (top->next_child < top->node->child_count) {
            uint32_t id = knit_load_little_endian(top->node->children + 4 * top->next_child++, 4);
            ok = enter(walk, (int32_t)id, &top->transform, top->node->offset);
        } else {
            walk->on_path[top->node - nodes] = false;
            walk->depth--;
        }
    }
    return ok && (walk->placements.count > 0 ||
                  KNIT_BAD_INPUT(walk->error, "the scene shows no model; are they all hidden?"));
}

/* Where a layer of a model's voxels lands along an axis of the world. A model turns about the
 * lowest corner of its middle voxel, so on a reversed axis that voxel lands at -1. */
static int64_t world_coordinate(const placement *placed, int axis, int64_t local)
{
    const knit_vox_transform *transform = &placed->transform;
    int64_t centred = local - placed->model->size[transform->axis[axis]] / 2;
    return transform->shift[axis] + (transform->sign[axis] > 0 ? centred : -1 - centred);
}

typedef struct box {
    int64_t low[3], high[3]; /* inclusive */
} box;

static bool measure(const knit_list *placements, box *bounds, tkn_error *error)
{
    *bounds = (box){{INT64_MAX, INT64_MAX, INT64_MAX}, {INT64_MIN, INT64_MIN, INT64_MIN}};
    size_t drawn = 0;
    for (size_t i = 0; i < placements->count; i++) {
        const placement *placed = (const placement *)placements->items + i;
        const knit_vox_model *model = placed->model;
        long long sizes[3];
        double cells = 1;
        for (int axis = 0; axis < 3; axis++) {
            int64_t first = world_coordinate(placed, axis, 0);
            int64_t last =
                world_coordinate(placed, axis, model->size[placed->transform.axis[axis]] - 1);
            bounds->low[axis] = knit_min(bounds->low[axis], knit_min(first, last));
            bounds->high[axis] = knit_max(bounds->high[axis], knit_max(first, last));
            sizes[axis] = bounds->high[axis] - bounds->low[axis] + 1;
            cells *= (double)sizes[axis];
        }
        if (cells > KNIT_MAX_VOXELS) {
            return KNIT_VOX_FAIL(error, model->offset,
                                 "this model takes the map to %lldx%lldx%lld, which is over the "
                                 "limit of %d cells",
                                 sizes[0], sizes[1], sizes[2], KNIT_MAX_VOXELS);
        }
        drawn += model->voxel_count;
        if (drawn > MAX_VOXELS_DRAWN) {
            return KNIT_VOX_FAIL(error, model->offset,
                                 "the scene's models add up to over the limit of %d voxels",
                                 MAX_VOXELS_DRAWN);
        }
    }
    return true;
}

static void draw(const placement *placed, const box *bounds, knit_voxels *out)
{
    const int *axes = placed->transform.axis;
    for (size_t i = 0; i < placed->model->voxel_count; i++) {
        const uint8_t *voxel = placed->model->voxels + 4 * i;
        int64_t x = world_coordinate(placed, 0, voxel[axes[0]]) - bounds->low[0];
        int64_t y = bounds->high[1] - world_coordinate(placed, 1, voxel[axes[1]]);
        int64_t z = world_coordinate(placed, 2, voxel[axes[2]]) - bounds->low[2];
        if (voxel[3]) {
            out->cells[(z * out->height + y) * out->width + x] = voxel[3];
        }
    }
}

static bool flatten(knit_vox_file *file, knit_arena *arena, knit_voxels *out, tkn_error *error)
{
    graph_walk walk = {.file = file, .error = error};
    box bounds;
    if (!place_models(&walk) || !measure(&walk.placements, &bounds, error)) {
        return false;
    }
    out->width = (int32_t)(bounds.high[0] - bounds.low[0] + 1);
    out->height = (int32_t)(bounds.high[1] - bounds.low[1] + 1);
    out->depth = (int32_t)(bounds.high[2] - bounds.low[2] + 1);
    out->cells = knit_alloc(arena, (size_t)out->width * (size_t)out->height, (size_t)out->depth);
    if (!out->cells) {
        return KNIT_NO_MEMORY(error);
    }
    for (size_t i = 0; i < walk.placements.count; i++) {
        draw((const placement *)walk.placements.items + i, &bounds, out);
    }
    out->has_palette = file->palette != NULL;
    for (size_t i = 1; file->palette && i < KNIT_COUNT(out->palette); i++) {
        const uint8_t *rgba = file->palette + 4 * (i - 1);
        out->palette[i] = (uint32_t)rgba[0] << 16 | (uint32_t)rgba[1] << 8 | rgba[2];
    }
    return true;
}

bool knit_read_vox(const char *path, knit_arena *arena, knit_voxels *out, tkn_error *error)
{
    *out = (knit_voxels){0};
    knit_bytes bytes;
    if (!knit_read_file(path, KNIT_ANY_FILE, &bytes, error)) {
        return false;
    }
    knit_vox_file file = {0};
    bool ok = knit_vox_parse((const uint8_t *)bytes.data, bytes.size, &file, error) &&
              flatten(&file, arena, out, error);
    if (!ok) {
        knit_error_prefix(error, "%s", path);
    }
    knit_arena_free(&file.arena);
    free(bytes.data);
    return ok;
}
