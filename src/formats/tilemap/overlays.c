/* What lies over the solved tiles: a saved map's pins, and a world's places and doodads. */
#include "base/rect.h"
#include "formats/tilemap/tile_map.h"

#include <string.h>

typedef struct object_layer {
    tkn_tile_layer layer;
    size_t count;
    const tkn_world_object *(*at)(const tkn_world_info *world, size_t index, const char **name);
    const tkn_world *world;
    const tkn_map *painted;
} object_layer;

static const tkn_world_object *place_at(const tkn_world_info *world, size_t index,
                                        const char **name)
{
    *name = world->theme->places[world->places[index].object.kind].figure.name;
    return &world->places[index].object;
}

static const tkn_world_object *doodad_at(const tkn_world_info *world, size_t index,
                                         const char **name)
{
    *name = world->theme->doodads[world->doodads[index].kind].figure.name;
    return &world->doodads[index];
}

static bool add_objects(tkn_tile_map *map, const object_layer *source, tkn_error *error)
{
    for (size_t i = 0; i < map->grid_count; i++) {
        if (strcmp(map->grids[i].name, source->layer.name) == 0) {
            return KNIT_BAD_INPUT(error, "%s: a world has its own layer \"%s\"; rename this one",
                                  map->ruleset->path, source->layer.name);
        }
    }
    const tkn_tile_layer *layer = knit_copy(&map->arena, &source->layer, 1, sizeof *layer);
    knit_object *objects = KNIT_NEW(&map->arena, knit_object, source->count);
    if (!layer || !objects) {
        return KNIT_NO_MEMORY(error);
    }
    size_t count = 0;
    for (size_t i = 0; i < source->count; i++) {
        const char *name = NULL;
        const tkn_world_object *object = source->at(map->world, i, &name);
        tkn_rect area = object->footprint;
        if (object->tile != TKN_NO_TILE &&
            !knit_rect_is_empty(knit_rect_overlap(area, map->picture)) &&
            (!source->painted || tkn_world_is_untouched(source->world, source->painted, area))) {
            objects[count++] =
                (knit_object){.tile = object->tile,
                              .x = (int64_t)area.x * map->grid.cell_width,
                              .y = (int64_t)(area.y + area.height) * map->grid.cell_height,
                              .width = area.width * map->grid.cell_width,
                              .height = area.height * map->grid.cell_height,
                              .in_window = true,
                              .name = name};
        }
    }
    knit_tile_grid grid = {.layer = layer,
                           .name = layer->name,
                           .stored = map->picture,
                           .window = map->picture,
                           .depth = 1,
                           .objects = {objects, count, source->count},
                           .of_figures = true};
    return knit_add_grid(map, grid, false, error) != NULL;
}

/* Moves the last grid down, beneath the lowest of the clouds. */
static void lower_beneath_clouds(tkn_tile_map *map)
{
    const tkn_cloud_theme *clouds = &map->world->theme->clouds;
    size_t last = map->grid_count - 1;
    size_t first = 0;
    while (first < last && (!clouds->terrain || map->grids[first].layer->plane != clouds->plane)) {
        first++;
    }
    knit_tile_grid moved = map->grids[last];
    memmove(map->grids + first + 1, map->grids + first, (last - first) * sizeof moved);
    map->grids[first] = moved;
}

bool knit_add_figures(tkn_tile_map *map, const tkn_world *world, const tkn_map *painted,
                      tkn_error *error)
{
    const tkn_world_info *info = map->world = tkn_world_get_info(world);
    object_layer layers[] = {{{.name = "places"}, info->place_count, place_at, world, painted},
                             {{.name = "doodads"}, info->doodad_count, doodad_at, world, painted}};
    for (size_t i = 0; i < KNIT_COUNT(layers); i++) {
        layers[i].layer.sprites = true;
        layers[i].layer.shape = TKN_SHAPE_SQUARE;
        layers[i].layer.plane = info->theme->land.plane;
        if (!add_objects(map, &layers[i], error)) {
            return false;
        }
        lower_beneath_clouds(map);
    }
    return knit_sort_by_y(map, error);
}

static bool add_pins(tkn_tile_map *map, const tkn_map *saved, tkn_error *error)
{
    size_t count = tkn_map_list_pins(saved, NULL, 0);
    tkn_tile_change *pins = KNIT_NEW(&map->arena, tkn_tile_change, count + 1);
    tkn_map_list_pins(saved, pins, count);
    for (const tkn_tile_change *pin = pins; pins && pin < pins + count; pin++) {
        const tkn_tile_layer *layer = tkn_rules_tile_layer(map->ruleset->rules, pin->tile_layer);
        for (const knit_tile_grid *grid = map->grids; grid < map->grids + map->grid_count; grid++) {
            tkn_rect stored = grid->stored;
            if (grid->layer == layer && !knit_rect_is_empty(knit_rect_overlap(
                                            stored, (tkn_rect){pin->at.x, pin->at.y, 1, 1}))) {
                int64_t slice = pin->at.z - grid->z;
                *knit_tile_at(grid, pin->at.x, pin->at.y + slice * stored.height) = pin->tile;
            }
        }
    }
    return pins || KNIT_NO_MEMORY(error);
}

bool knit_add_painted(tkn_tile_map *map, const tkn_terrain_map *first, tkn_error *error)
{
    return (!first->saved || add_pins(map, first->saved, error)) &&
           (!first->world || knit_add_figures(map, first->world, first->saved, error));
}
