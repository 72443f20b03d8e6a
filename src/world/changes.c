/* What people change: a theme before a world is made, and its terrain afterwards. */
#include "base/error.h"
#include "base/rect.h"
#include "tileknit/world.h"

tkn_status tkn_world_theme_change(tkn_world_theme *theme, const tkn_theme_changes *changes,
                                  tkn_error *error)
{
    tkn_theme_changes wanted;
    if (!(theme || KNIT_BAD_ARGUMENT(error, "the theme is NULL")) ||
        !knit_read_options(&wanted, sizeof wanted, changes, "tkn_theme_changes", error)) {
        return TKN_ERROR_ARGUMENT;
    }
    tkn_land_theme *land = &theme->land;
    if (wanted.has_shape || wanted.share) {
        land->heightmap.values = NULL;
        land->share = wanted.share;
        land->shape = wanted.has_shape ? wanted.shape : land->shape;
    }
    theme->region_size = wanted.region_size ? wanted.region_size : theme->region_size;
    theme->rivers.spacing = wanted.river_spacing ? wanted.river_spacing : theme->rivers.spacing;
    return TKN_OK;
}

bool tkn_world_is_untouched(const tkn_world *world, const tkn_map *map, tkn_rect cells)
{
    const tkn_world_info *info = tkn_world_get_info(world);
    if (!info || !map) {
        return false;
    }
    const tkn_cloud_theme *clouds = &info->theme->clouds;
    cells = knit_rect_overlap(cells, (tkn_rect){0, 0, info->width, info->height});
    for (uint32_t plane = 0; plane < tkn_rules_get_info(info->rules)->plane_count; plane++) {
        bool counts = !clouds->terrain || plane != clouds->plane;
        for (int32_t i = 0; counts && i < cells.width * cells.height; i++) {
            tkn_point at = {cells.x + i % cells.width, cells.y + i / cells.width, 0};
            if (tkn_map_terrain(map, plane, at) !=
                info->planes[plane].values[(size_t)at.y * (size_t)info->width + (size_t)at.x]) {
                return false;
            }
        }
    }
    return true;
}
