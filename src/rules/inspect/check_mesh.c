/* Whether rules have tiles for every polygon of a mesh. */
#include "base/error.h"
#include "grid/grid.h"
#include "rules/compiled.h"

static bool is_drawn(const tkn_rules *rules, const tkn_tile_layer *like, tkn_shape shape)
{
    bool drawn = false;
    for (size_t i = 0; i < rules->info.tile_layer_count; i++) {
        const tkn_tile_layer *layer = &rules->passes[i].layer;
        drawn |=
            layer->layer == like->layer && layer->sites == like->sites && layer->shape == shape;
    }
    return drawn;
}

static bool fail_at(const tkn_mesh *mesh, const tkn_tile_layer *layer, int32_t index,
                    tkn_error *error)
{
    const knit_polygons *polygons = &mesh->of[layer->sites];
    int32_t count = knit_closed_corner_count(polygons, index);
    int32_t first = mesh->info.first_number;
    const char *shape = tkn_shape_name(knit_shape_on_mesh(polygons, index));
    char mend[96] = "";
    if (shape) {
        knit_append(mend, sizeof mend, "add a set with \"shape\": \"%s\"", shape);
    } else {
        knit_append(mend, sizeof mend, "a tile has 3, 4 or 6");
    }
    if (layer->sites == TKN_SITES_CELLS) {
        return KNIT_BAD_INPUT(
            error, "face %d has %d corners, and layers[%u] has no tile of that shape; %s",
            index + first, count, layer->layer, mend);
    }
    return KNIT_BAD_INPUT(
        error,
        "face %d and %d others meet at vertex %d, and layers[%u] has no tile with %d "
        "corners to go there; %s, or put the terrain on the vertices",
        polygons->corners[polygons->starts[index]] + first, count - 1, index + first, layer->layer,
        count, mend);
}

static bool check_layer(const tkn_rules *rules, const tkn_mesh *mesh, const tkn_tile_layer *layer,
                        tkn_error *error)
{
    const knit_polygons *polygons = &mesh->of[layer->sites];
    for (int32_t i = 0; i < polygons->count; i++) {
        tkn_shape shape = knit_shape_on_mesh(polygons, i);
        if (shape != layer->shape && knit_closed_corner_count(polygons, i) > 0 &&
            !is_drawn(rules, layer, shape)) {
            return fail_at(mesh, layer, i, error);
        }
    }
    return true;
}

tkn_status tkn_check_mesh(const tkn_rules *rules, const tkn_mesh *mesh, tkn_error *error)
{
    if (!rules || !mesh || rules->info.grid.kind != TKN_GRID_MESH) {
        knit_set_error(error, TKN_ERROR_ARGUMENT, "checking a mesh needs one, and rules for one");
        return TKN_ERROR_ARGUMENT;
    }
    for (size_t i = 0; i < rules->info.tile_layer_count; i++) {
        if (!check_layer(rules, mesh, &rules->passes[i].layer, error)) {
            return TKN_ERROR_INPUT;
        }
    }
    return TKN_OK;
}
