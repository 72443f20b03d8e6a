/* A world as a solved map, which any writer can take. */
#include "base/rect.h"
#include "formats/io/paths.h"
#include "formats/world/world_files.h"
#include "tileknit/themes.h"

#include <string.h>

enum { MAX_SCALE = 64 };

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

tkn_tile_map *tkn_world_solve(const tkn_world *world, const tkn_theme *theme,
                              const tkn_tile_map_options *options, tkn_error *error)
{
    const tkn_world_info *info = tkn_world_get_info(world);
    tkn_tile_map_options given;
    if (!((info && theme && info->rules == theme->rules) ||
          KNIT_BAD_ARGUMENT(error, "solving needs a world, and the theme that it was made with")) ||
        !knit_read_options(&given, sizeof given, options, "tkn_tile_map_options", error)) {
        return NULL;
    }
    knit_arena scratch = {0};
    given.seed = info->seed;
    given.plane_count = tkn_rules_get_info(info->rules)->plane_count;
    tkn_terrain_map *maps = KNIT_NEW(&scratch, tkn_terrain_map, given.plane_count);
    const tkn_terrain_map **planes = knit_alloc(&scratch, given.plane_count, sizeof(void *));
    for (size_t i = 0; maps && planes && i < given.plane_count; i++) {
        maps[i].plane = info->planes[i];
        planes[i] = &maps[i];
    }
    given.planes = planes;
    tkn_tile_map *map = (maps && planes) || KNIT_NO_MEMORY(error)
                            ? tkn_tile_map_solve(theme->ruleset, &given, error)
                            : NULL;
    knit_arena_free(&scratch);
    if (map && !knit_add_figures(map, world, NULL, error)) {
        tkn_tile_map_free(map);
        return NULL;
    }
    return map;
}

tkn_status tkn_world_write(const tkn_tile_map *map, const tkn_write_options *options,
                           const char *debug_path, tkn_error *error)
{
    tkn_error unwanted;
    error = error ? error : &unwanted;
    tkn_write_options given;
    if (!knit_read_options(&given, sizeof given, options, "tkn_write_options", error) ||
        !((map && map->world && (given.paths || given.path_count == 0) && given.scale >= 0 &&
           given.scale <= MAX_SCALE) ||
          KNIT_BAD_ARGUMENT(error, "writing needs a world's map, paths, and a scale from 1 to %d",
                            MAX_SCALE)) ||
        !(!debug_path || knit_has_extension(debug_path, ".png") ||
          KNIT_BAD_ARGUMENT(error, "%s: the debug picture is a .png", debug_path))) {
        return error->status;
    }
    given.scale = given.scale ? given.scale : 1;
    knit_writer writer;
    bool ok = knit_open_writer(&writer, map->ruleset, map, &given, error);
    for (size_t i = 0; ok && i < given.path_count; i++) {
        ok = knit_write_path(&writer, given.paths[i]);
    }
    ok = ok && (!debug_path || knit_write_debug_picture(&writer, debug_path));
    return knit_close_writer(&writer, ok) ? TKN_OK : error->status;
}
