#include "collision/placing.h"

#include "geometry/posing.h"

void knit_pose_tile(const tkn_rules *rules, tkn_tile tile, tkn_sites sites, bool warped,
                    int32_t pose, tkn_xy bottom_left, knit_tile_pose *result)
{
    const tkn_grid *grid = &tkn_rules_get_info(rules)->grid;
    tkn_tile_info info = {0};
    tkn_tile_get_info(rules, tile, &info);
    const tkn_sheet_info *sheet = tkn_rules_sheet(rules, info.sheet);
    result->transform = tkn_tile_transform(tile);
    result->corner_count = 0;
    if (!warped || grid->kind == TKN_GRID_SQUARE) {
        tkn_xy half = {sheet->tile_width / 2.0, sheet->tile_height / 2.0};
        result->in_art[0] = half;
        result->placed[0] = (tkn_xy){bottom_left.x + sheet->offset_x + half.x,
                                     bottom_left.y + sheet->offset_y - half.y};
        return;
    }
    int32_t art_corners[8];
    tkn_xy corners[8];
    int32_t drawn_pose = tkn_transform_corners(tkn_grid_shape(grid, sites, (tkn_point){0}, NULL),
                                               result->transform, pose, art_corners);
    knit_corners_at(grid, sites, drawn_pose,
                    (tkn_xy){-sheet->offset_x, sheet->tile_height - sheet->offset_y},
                    result->in_art);
    result->corner_count = knit_corners_at(grid, sites, pose, bottom_left, corners);
    for (size_t i = 0; i < result->corner_count; i++) {
        result->placed[art_corners[i]] = corners[i];
    }
}

void knit_pose_in_layer(const tkn_rules *rules, tkn_tile tile, uint32_t tile_layer, tkn_point at,
                        bool sprite, tkn_xy moved, knit_tile_pose *result)
{
    const tkn_rules_info *info = tkn_rules_get_info(rules);
    const tkn_tile_layer *layer = tkn_rules_tile_layer(rules, tile_layer);
    int32_t width = layer->cell_width / info->tiles_per_cell;
    int32_t height = layer->cell_height / info->tiles_per_cell;
    int32_t pose = 0;
    tkn_position place = {(double)at.x * width + layer->offset_x,
                          (at.y + 1.0) * height + layer->offset_y, 0};
    if (sprite || info->grid.kind != TKN_GRID_SQUARE) {
        place = tkn_tile_place(rules, tile_layer, at);
        place.y -= layer->cell_height - height;
        tkn_grid_shape(&info->grid, layer->sites, at, &pose);
    }
    knit_pose_tile(rules, tile, layer->sites, !layer->sprites, pose,
                   (tkn_xy){place.x + moved.x, place.y + moved.y}, result);
}

void knit_place_polygon(const knit_tile_pose *pose, const tkn_polygon *polygon, tkn_xy *points)
{
    for (size_t i = 0; i < polygon->point_count; i++) {
        points[i] = pose->corner_count > 0 ? knit_warp_point(polygon->points[i], pose->in_art,
                                                             pose->placed, pose->corner_count)
                                           : knit_turn_point(polygon->points[i], *pose->in_art,
                                                             pose->transform, *pose->placed);
    }
}

size_t tkn_tile_polygon(const tkn_rules *rules, tkn_tile tile, size_t index, uint32_t tile_layer,
                        int32_t x, int32_t y, tkn_xy *points, size_t capacity)
{
    const tkn_tile_data *data = tkn_tile_get_data(rules, tile);
    const tkn_tile_layer *layer = tkn_rules_tile_layer(rules, tile_layer);
    if (!data || !layer || index >= data->polygon_count) {
        return 0;
    }
    if (points && data->polygons[index].point_count <= capacity) {
        knit_tile_pose pose;
        knit_pose_in_layer(rules, tile, tile_layer, (tkn_point){x, y, 0}, layer->sprites,
                           (tkn_xy){0, 0}, &pose);
        knit_place_polygon(&pose, &data->polygons[index], points);
    }
    return data->polygons[index].point_count;
}
