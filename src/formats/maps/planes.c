/* How the maps of several planes fit together. */
#include "base/rect.h"
#include "formats/maps/maps.h"
#include "grid/lattice.h"
#include "solve/job.h"

#include <string.h>

tkn_box knit_cells_of(const tkn_ruleset *ruleset, const tkn_terrain_map *const *planes,
                      size_t index)
{
    const tkn_plane *plane = &planes[index]->plane;
    tkn_grid grid = tkn_rules_get_info(ruleset->rules)->grid;
    grid.mesh = planes[index]->mesh;
    int64_t size = ruleset->planes[index].cell_size;
    if (size) {
        return knit_box_of_area((knit_area){
            plane->x * size / grid.cell_width, plane->y * size / grid.cell_height,
            plane->width * size / grid.cell_width, plane->height * size / grid.cell_height, 0, 1});
    }
    return tkn_grid_extent(
        &grid, ruleset->planes[index].sites, TKN_SITES_CELLS,
        (tkn_box){plane->x, plane->y, plane->width, plane->height, plane->z, plane->depth});
}

const char *knit_map_name(const tkn_terrain_map *map)
{
    return map->path ? map->path : "the map";
}

static bool check_wrapping(const tkn_ruleset *ruleset, const tkn_terrain_map *map, size_t index,
                           tkn_error *error)
{
    const tkn_outside *outside = &ruleset->planes[index].outside;
    const tkn_grid *grid = &tkn_rules_get_info(ruleset->rules)->grid;
    bool across = outside->left.mode == TKN_OUTSIDE_WRAP || outside->right.mode == TKN_OUTSIDE_WRAP;
    bool down = outside->top.mode == TKN_OUTSIDE_WRAP || outside->bottom.mode == TKN_OUTSIDE_WRAP;
    if (ruleset->planes[index].sites == TKN_SITES_CELLS &&
        ((across && !knit_check_wrap(grid, 0, map->plane.width, error)) ||
         (down && !knit_check_wrap(grid, 1, map->plane.height, error)))) {
        tkn_error cause = error ? *error : (tkn_error){0};
        return KNIT_BAD_INPUT(error, "%s: %s", knit_map_name(map), cause.message);
    }
    return true;
}

static bool check_planes(const tkn_ruleset *ruleset, const tkn_terrain_map *const *planes,
                         tkn_error *error)
{
    tkn_box first = knit_cells_of(ruleset, planes, 0);
    for (size_t i = 0; i < ruleset->description.plane_count; i++) {
        const tkn_plane *plane = &planes[i]->plane;
        tkn_box cells = knit_cells_of(ruleset, planes, i);
        if (ruleset->planes[i].sites == TKN_SITES_EDGES &&
            (plane->width % 2 == 0 || plane->height % 2 == 0)) {
            return KNIT_BAD_INPUT(error,
                                  "%s: it is %dx%d, but a map of edges has an odd size: 2W+1 by "
                                  "2H+1 values for W by H cells",
                                  knit_map_name(planes[i]), plane->width, plane->height);
        }
        if (knit_box_is_empty(cells)) {
            return KNIT_BAD_INPUT(error, "%s: its %dx%d values do not surround a whole cell",
                                  knit_map_name(planes[i]), plane->width, plane->height);
        }
        if (!check_wrapping(ruleset, planes[i], i, error)) {
            return false;
        }
        if (cells.depth != first.depth) {
            return KNIT_BAD_INPUT(
                error, "%s: it covers %d slices and %s covers %d; planes must be the same size",
                knit_map_name(planes[i]), cells.depth, knit_map_name(planes[0]), first.depth);
        }
        if (ruleset->planes[i].cell_size == ruleset->planes->cell_size &&
            memcmp(&cells, &first, sizeof cells) != 0) {
            return KNIT_BAD_INPUT(error,
                                  "%s: it covers %dx%d cells and %s covers %dx%d; planes must be "
                                  "the same size, so spell out their empty cells",
                                  knit_map_name(planes[i]), cells.width, cells.height,
                                  knit_map_name(planes[0]), first.width, first.height);
        }
    }
    return true;
}

tkn_status tkn_check_planes(const tkn_ruleset *ruleset, const tkn_terrain_map *const *planes,
                            tkn_error *error)
{
    bool given = ruleset && planes;
    for (size_t i = 0; given && i < ruleset->description.plane_count; i++) {
        given = planes[i] != NULL;
        if (!knit_check_size(planes[i], sizeof *planes[i], "tkn_terrain_map", error)) {
            return TKN_ERROR_ARGUMENT;
        }
    }
    if (!given) {
        knit_set_error(error, TKN_ERROR_ARGUMENT,
                       "a ruleset and a map for each of its planes are needed");
        return TKN_ERROR_ARGUMENT;
    }
    return check_planes(ruleset, planes, error) ? TKN_OK : TKN_ERROR_INPUT;
}
