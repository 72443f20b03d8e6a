#include "art/shaped_tiles.h"

#include "base/rect.h"
#include "grid/transform.h"

void knit_plan_warp(const tkn_rules *rules, const tkn_sheet_info *sheet, tkn_transform transform,
                    const knit_placement *placement, knit_warp *warp)
{
    int32_t art_corners[8];
    int32_t pose = tkn_transform_corners(placement->shape, transform, placement->pose, art_corners);
    *warp = (knit_warp){.count = placement->count};
    knit_art_outline(tkn_rules_get_info(rules)->grid.kind == TKN_GRID_MESH, sheet, placement, pose,
                     warp->outline);
    for (size_t i = 0; i < placement->count; i++) {
        warp->to[i] = placement->corners[i];
        warp->from[i] = warp->outline[art_corners[i]];
    }
}

void knit_draw_shaped(const knit_renderer *renderer, tkn_tile tile, const knit_placement *placement,
                      knit_image *target)
{
    knit_tile_art art;
    if (placement->shape == TKN_NO_SHAPE || !knit_find_art(renderer, tile, &art)) {
        return;
    }
    const tkn_sheet_info *sheet = art.sheet;
    tkn_transform transform = tkn_tile_transform(tile);
    bool whole = renderer->grid.kind != TKN_GRID_MESH && !knit_shapes[placement->shape].pose_bit;
    bool rigid = whole && knit_turns_rigidly(sheet, transform, placement);
    knit_frame box = knit_placement_box(placement);
    tkn_rect image = {0};
    if (whole) {
        image = (tkn_rect){(int32_t)box.left + sheet->offset_x,
                           (int32_t)box.bottom + sheet->offset_y - sheet->tile_height,
                           sheet->tile_width, sheet->tile_height};
    }
    if (rigid && (placement->shape == TKN_SHAPE_DIAMOND || !(transform & ~KNIT_FLIPS))) {
        knit_draw_piece(target, image.x, image.y, art.image,
                        &(tkn_piece){.from = art.area, .transform = tkn_transform_bits(transform)});
        return;
    }
    knit_warp warp;
    knit_plan_warp(renderer->rules, sheet, transform, placement, &warp);
    warp.tile = art.area;
    warp.rigid = rigid;
    int32_t swing = rigid ? (int32_t)knit_max(image.width, image.height) / 4 + 1 : 0;
    warp.overhang = (tkn_rect){image.x - swing, image.y - swing, image.width + 2 * swing,
                               image.height + 2 * swing};
    for (size_t i = 0; rigid && i < warp.count; i++) {
        tkn_position back = knit_turned_back(placement, transform, i);
        warp.from[i] = (tkn_position){back.x + image.width / 2.0, back.y + image.height / 2.0, 0};
    }
    knit_draw_warped(target, art.image, &warp);
}

static void draw_at(const knit_renderer *renderer, const knit_tile_grid *grid, tkn_point at,
                    tkn_position shift, knit_image *band)
{
    tkn_tile tile = *knit_tile_at(grid, at.x, at.y);
    if (tile != TKN_NO_TILE) {
        knit_placement placement = knit_placement_of(&renderer->grid, grid->layer->sites, at);
        knit_move_placement(&placement, renderer->mesh_scale, shift.x, shift.y);
        knit_draw_shaped(renderer, tkn_tile_at_time(renderer->rules, tile, renderer->milliseconds),
                         &placement, band);
    }
}

/* Tiles that stick out are drawn in the order of the screen's rows, as Tiled draws them. */
static void render_lattice(const knit_renderer *renderer, const knit_tile_grid *grid,
                           tkn_position shift, knit_image *band)
{
    knit_lattice lattice = knit_lattice_of(&renderer->grid, grid->layer->sites);
    double margin = 2.0 * (double)knit_furthest_reach(renderer->rules);
    knit_spot first =
        knit_spot_near(&renderer->grid, (tkn_position){-shift.x - margin, -shift.y - margin, 0});
    knit_spot last =
        knit_spot_near(&renderer->grid, (tkn_position){band->width - shift.x + margin,
                                                       band->height - shift.y + margin, 0});
    for (knit_spot spot = first; spot.y <= last.y; spot.y++) {
        for (spot.x = first.x; spot.x <= last.x; spot.x++) {
            tkn_point at;
            if (knit_point_at(&lattice, spot, &at) &&
                knit_box_holds(knit_slice_box(grid->stored, 0), at)) {
                draw_at(renderer, grid, at, shift, band);
            }
        }
    }
}

void knit_render_shaped_grid(const knit_renderer *renderer, const knit_tile_grid *grid,
                             int64_t left, int64_t top, knit_image *band)
{
    tkn_position shift = {(double)(grid->layer->offset_x - left),
                          (double)(grid->layer->offset_y - top), 0};
    if (renderer->grid.kind != TKN_GRID_MESH) {
        render_lattice(renderer, grid, shift, band);
        return;
    }
    const knit_polygons *polygons = &renderer->grid.mesh->of[grid->layer->sites];
    const tkn_position *corners =
        renderer->grid.mesh->of[knit_dual_sites(grid->layer->sites)].positions;
    for (int32_t i = 0; i < polygons->count; i++) {
        bool above = true;
        bool below = true;
        for (int32_t corner = knit_closed_corner_count(polygons, i); corner-- > 0;) {
            double y =
                corners[polygons->corners[polygons->starts[i] + corner]].y * renderer->mesh_scale +
                shift.y;
            above &= y < 0;
            below &= y > band->height;
        }
        if (!above && !below) {
            draw_at(renderer, grid, (tkn_point){i, 0, 0}, shift, band);
        }
    }
}
