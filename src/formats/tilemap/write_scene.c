/* A map of cubes as a glTF scene of the user's modules. */
#include "formats/gltf/gltf.h"
#include "formats/tilemap/tile_map.h"

#include <string.h>

static bool next_instance(void *user, size_t layer, size_t *cursor, knit_instance *instance)
{
    const knit_writer *writer = user;
    const knit_tile_grid *grid = &writer->map->grids[layer];
    tkn_tile tile = TKN_NO_TILE;
    tkn_tile_info info;
    if (!knit_next_tile(grid, cursor, &instance->cell, &tile) ||
        !tkn_tile_get_info(writer->rules,
                           tkn_tile_at_time(writer->rules, tile, writer->options->milliseconds),
                           &info)) {
        return false;
    }
    double matrix[9];
    tkn_transform_matrix(TKN_SHAPE_CUBE, tkn_tile_transform(tile), matrix);
    memcpy(instance->matrix, matrix, sizeof matrix);
    instance->library = info.sheet;
    instance->module = (size_t)info.cell.column;
    instance->centre = knit_cube_centre(writer->map, grid, instance->cell);
    return true;
}

bool knit_write_gltf(knit_writer *writer, const char *path)
{
    const tkn_tile_map *map = writer->map;
    const char **names = KNIT_NEW(&writer->outputs.arena, const char *, map->grid_count);
    if (!names) {
        return KNIT_NO_MEMORY(writer->error);
    }
    for (size_t i = 0; i < map->grid_count; i++) {
        names[i] = map->grids[i].name;
    }
    knit_scene scene = {.libraries = (const knit_modules *const *)map->ruleset->modules,
                        .library_count = map->ruleset->description.sheet_count,
                        .layer_names = names,
                        .layer_count = map->grid_count,
                        .next_instance = next_instance,
                        .user = writer};
    return knit_write_scene(&writer->outputs, path, &scene, writer->error);
}
