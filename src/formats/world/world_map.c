/* A world as a solved map, which any writer can take. */
#include "formats/io/paths.h"
#include "formats/world/diagram.h"
#include "tileknit/themes.h"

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
                           const char *diagram_path, tkn_error *error)
{
    if (!((map && map->world) || KNIT_BAD_ARGUMENT(error, "writing needs a world's map")) ||
        !(!diagram_path || knit_has_extension(diagram_path, ".png") ||
          KNIT_BAD_ARGUMENT(error, "%s: the diagram is a .png", diagram_path))) {
        return TKN_ERROR_ARGUMENT;
    }
    return knit_write_all(map->ruleset, map, options, knit_write_diagram, diagram_path, error);
}
