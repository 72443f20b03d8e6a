/* What people change: a theme before a world is made, and its terrain afterwards. */
#include "base/rect.h"
#include "tileknit/world.h"

tkn_world_theme tkn_change_theme(const tkn_world_theme *theme, const tkn_theme_changes *changes)
{
    tkn_world_theme changed = *theme;
    tkn_land_theme *land = &changed.land;
    if (changes->shape != TKN_NONE || changes->share) {
        land->heightmap.values = NULL;
        land->share = changes->share;
        land->shape = changes->shape != TKN_NONE ? changes->shape : land->shape;
    }
    changed.region_size = changes->region_size ? changes->region_size : theme->region_size;
    changed.rivers.spacing =
        changes->river_spacing ? changes->river_spacing : theme->rivers.spacing;
    return changed;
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
