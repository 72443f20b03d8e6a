/* How the maps of several planes fit together. */
#include "base/rect.h"
#include "formats/maps/maps.h"

#include <string.h>

tkn_rect knit_cells_of(const tkn_ruleset *ruleset, const tkn_terrain_map *const *planes,
                       size_t index)
{
    static const tkn_tile_layer by_sites[] = {[TKN_SITES_CELLS] = {.step = 1},
                                              [TKN_SITES_VERTICES] = {.extra = -1, .step = 1},
                                              [TKN_SITES_EDGES] = {.extra = -1, .step = 2}};
    const tkn_plane *plane = &planes[index]->plane;
    return tkn_tile_layer_extent(&by_sites[ruleset->planes[index].sites],
                                 (tkn_rect){plane->x, plane->y, plane->width, plane->height});
}

const char *knit_map_name(const tkn_terrain_map *map)
{
    return map->path ? map->path : "the map";
}

static bool check_planes(const tkn_ruleset *ruleset, const tkn_terrain_map *const *planes,
                         tkn_error *error)
{
    tkn_rect first = knit_cells_of(ruleset, planes, 0);
    for (size_t i = 0; i < ruleset->description.plane_count; i++) {
        const tkn_plane *plane = &planes[i]->plane;
        tkn_rect cells = knit_cells_of(ruleset, planes, i);
        if (ruleset->planes[i].sites == TKN_SITES_EDGES &&
            (plane->width % 2 == 0 || plane->height % 2 == 0)) {
            return KNIT_BAD_INPUT(error,
                                  "%s: it is %dx%d, but a map of edges has an odd size: 2W+1 by "
                                  "2H+1 values for W by H cells",
                                  knit_map_name(planes[i]), plane->width, plane->height);
        }
        if (knit_rect_is_empty(cells)) {
            return KNIT_BAD_INPUT(error, "%s: its %dx%d values do not surround a whole cell",
                                  knit_map_name(planes[i]), plane->width, plane->height);
        }
        if (memcmp(&cells, &first, sizeof cells) != 0) {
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
    }
    if (!given) {
        knit_set_error(error, TKN_ERROR_ARGUMENT,
                       "a ruleset and a map for each of its planes are needed");
        return TKN_ERROR_ARGUMENT;
    }
    return check_planes(ruleset, planes, error) ? TKN_OK : TKN_ERROR_INPUT;
}
