#include "draw/placement.h"

#include "grid/transform.h"

knit_placement knit_placement_of(const tkn_grid *grid, tkn_sites sites, tkn_point at)
{
    knit_placement placement;
    placement.shape = tkn_grid_shape(grid, sites, at, &placement.pose);
    placement.count = tkn_grid_polygon(grid, sites, at, placement.corners);
    return placement;
}

void knit_move_placement(knit_placement *placement, double scale, double dx, double dy)
{
    for (size_t i = 0; i < placement->count; i++) {
        placement->corners[i].x = placement->corners[i].x * scale + dx;
        placement->corners[i].y = placement->corners[i].y * scale + dy;
    }
}

knit_frame knit_placement_box(const knit_placement *placement)
{
    return knit_frame_around_all(placement->corners, placement->count);
}

void knit_art_outline(bool on_mesh, const tkn_sheet_info *sheet, const knit_placement *placement,
                      int32_t pose, tkn_position *outline)
{
    knit_frame given = knit_placement_box(placement);
    knit_frame box = {-sheet->offset_x, sheet->offset_y, sheet->tile_width + sheet->offset_x,
                      sheet->tile_height - sheet->offset_y};
    if (!on_mesh) {
        box.top = box.bottom - (given.bottom - given.top);
        box.right = box.left + (given.right - given.left);
    }
    int ring[8];
    knit_ring(placement->shape, KNIT_CORNERS, pose, ring);
    bool exact = !on_mesh && knit_is_hex(placement->shape);
    for (size_t i = 0; i < placement->count; i++) {
        knit_offset corner = knit_shapes[placement->shape].places[KNIT_CORNERS][ring[i]];
        outline[i] = exact ? placement->corners[i] : (tkn_position){corner.x, corner.y, 0};
    }
    knit_frame from = knit_frame_around_all(outline, placement->count);
    for (size_t i = 0; i < placement->count; i++) {
        outline[i].x = box.left + (outline[i].x - from.left) * (box.right - box.left) /
                                      (from.right - from.left);
        outline[i].y =
            box.top + (outline[i].y - from.top) * (box.bottom - box.top) / (from.bottom - from.top);
    }
}

tkn_position knit_turned_back(const knit_placement *placement, tkn_transform transform,
                              size_t corner)
{
    knit_frame box = knit_placement_box(placement);
    double x = placement->corners[corner].x - (box.left + box.right) / 2;
    double y = placement->corners[corner].y - (box.top + box.bottom) / 2;
    double matrix[9];
    tkn_transform_matrix(placement->shape, transform, matrix);
    return (tkn_position){matrix[0] * x + matrix[3] * y, matrix[1] * x + matrix[4] * y, 0};
}

bool knit_turns_rigidly(const tkn_sheet_info *sheet, tkn_transform transform,
                        const knit_placement *placement)
{
    bool hex = knit_is_hex(placement->shape);
    bool rigid = hex || (placement->shape == TKN_SHAPE_DIAMOND &&
                         (!(transform & KNIT_SWAP) || sheet->tile_width == sheet->tile_height));
    /* No hex on whole pixels is regular, so it may miss by less than one. */
    double slack = hex ? 1 : 0.01;
    int32_t art_corners[8];
    tkn_transform_corners(placement->shape, transform, 0, art_corners);
    for (size_t i = 0; rigid && transform && i < placement->count; i++) {
        tkn_position rigidly = knit_turned_back(placement, transform, i);
        tkn_position wanted = knit_turned_back(placement, 0, (size_t)art_corners[i]);
        double dx = rigidly.x - wanted.x;
        double dy = rigidly.y - wanted.y;
        rigid = dx * dx + dy * dy < slack * slack;
    }
    return rigid;
}
