/* Where a solved map lies: in pixels, or in the units of its modules. */
#include "base/rect.h"
#include "formats/tilemap/tile_map.h"
#include "grid/grid.h"

#include <math.h>

tkn_position knit_cube_centre(const tkn_tile_map *map, const knit_tile_grid *grid, tkn_point at)
{
    const double *size = tkn_rules_get_info(map->ruleset->rules)->cube_size;
    tkn_position centre = tkn_grid_position(&map->grid, grid->layer->sites, at);
    return (tkn_position){centre.x * size[0], centre.y * size[1], centre.z * size[2]};
}

/* A lattice repeats after two tiles, so those at a window's corners reach furthest. */
static knit_frame frame_window(const tkn_tile_map *map, const knit_tile_grid *grid)
{
    tkn_rect window = grid->window;
    knit_frame frame =
        knit_frame_of(&map->grid, grid->layer->sites, (tkn_point){window.x, window.y, 0});
    for (int i = 0; i < 16; i++) {
        int32_t x = i & 2 ? window.width - 1 - (i & 1) : i & 1;
        int32_t y = i & 8 ? window.height - 1 - (i >> 2 & 1) : i >> 2 & 1;
        tkn_point at = {window.x + x, window.y + y, 0};
        if (knit_box_holds(knit_slice_box(window, 0), at)) {
            frame = knit_frame_around(frame, knit_frame_of(&map->grid, grid->layer->sites, at));
        }
    }
    return frame;
}

/* At this scale the first layer's tiles cover, on average, as many pixels as their art has. */
static double find_mesh_scale(const tkn_tile_map *map)
{
    const tkn_tile_layer *layer = map->grids->layer;
    double area = 0;
    double art = 0;
    for (int32_t i = 0; i < map->grids->window.width; i++) {
        tkn_position corners[TKN_MAX_CORNERS];
        size_t count = tkn_grid_polygon(&map->grid, layer->sites, (tkn_point){i, 0, 0}, corners);
        for (size_t c = 2; c < count; c++) {
            area += ((corners[c - 1].x - corners->x) * (corners[c].y - corners->y) -
                     (corners[c - 1].y - corners->y) * (corners[c].x - corners->x)) /
                    2;
        }
        art += count == 0 ? 0 : count == 3 ? 0.5 : count == 4 ? 1 : 0.75;
    }
    const tkn_mesh_info *mesh = tkn_mesh_get_info(map->grid.mesh);
    double per_tile =
        area > 0 ? area / art : (mesh->right - mesh->left) * (mesh->bottom - mesh->top);
    return sqrt((double)map->grid.cell_width * map->grid.cell_height / per_tile);
}

void knit_frame_map(tkn_tile_map *map)
{
    tkn_rect cells = map->picture;
    double width = map->grid.cell_width;
    double height = map->grid.cell_height;
    knit_frame frame = {cells.x * width, cells.y * height, (cells.x + cells.width) * width,
                        (cells.y + cells.height) * height};
    double scale = map->mesh_scale = map->grid.mesh ? find_mesh_scale(map) : 1;
    if (map->grid.mesh) {
        const tkn_mesh_info *mesh = tkn_mesh_get_info(map->grid.mesh);
        frame = (knit_frame){mesh->left * scale, mesh->top * scale, mesh->right * scale,
                             mesh->bottom * scale};
    } else if (map->grid.kind != TKN_GRID_SQUARE) {
        for (size_t i = 0; i < map->grid_count; i++) {
            knit_frame own = frame_window(map, &map->grids[i]);
            frame = i == 0 ? own : knit_frame_around(frame, own);
        }
    }
    int64_t left = llround(frame.left);
    int64_t top = llround(frame.top);
    map->pixels =
        (knit_pixel_box){left, top, llround(frame.right) - left, llround(frame.bottom) - top};
}
