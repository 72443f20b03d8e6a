#include "art/render.h"

#include "art/shaped_tiles.h"
#include "base/error.h"
#include "base/rect.h"

#include <stdlib.h>

bool knit_renderer_open(knit_renderer *renderer, const tkn_rules *rules, const knit_sheet_art *art,
                        uint64_t milliseconds, tkn_error *error)
{
    size_t count = tkn_rules_get_info(rules)->sheet_count;
    *renderer = (knit_renderer){rules, tkn_rules_get_info(rules)->grid,  1, milliseconds,
                                art,   calloc(count, sizeof(knit_image))};
    bool ok = renderer->assembled || KNIT_NO_MEMORY(error);
    /* Drawing from the same assembled image that an editor is given keeps their pixels equal. */
    for (size_t i = 0; ok && i < count; i++) {
        const tkn_sheet_info *sheet = tkn_rules_sheet(rules, i);
        ok = knit_has_pixels(&art[sheet->source], error) &&
             (!sheet->assembled || knit_assemble_sheet(rules, sheet, &art[sheet->source].image,
                                                       &renderer->assembled[i], error));
    }
    return ok;
}

void knit_renderer_close(knit_renderer *renderer)
{
    size_t count = renderer->assembled ? tkn_rules_get_info(renderer->rules)->sheet_count : 0;
    for (size_t i = 0; i < count; i++) {
        knit_image_free(&renderer->assembled[i]);
    }
    free(renderer->assembled);
    renderer->assembled = NULL;
}

/* The squares of a grid of that pitch whose tiles can touch an area of pixels. A tile larger
 * than its square sticks out up and to the right. */
static tkn_rect touching(const tkn_rules *rules, const tkn_tile_layer *layer, int32_t split,
                         int64_t left, int64_t top, int64_t right, int64_t bottom)
{
    int64_t width = tkn_rules_get_info(rules)->grid.cell_width / split;
    int64_t height = tkn_rules_get_info(rules)->grid.cell_height / split;
    const tkn_sheet_info *sheet = NULL;
    const int64_t area[4] = {left, top, right, bottom};
    for (size_t i = 0; (sheet = tkn_rules_sheet(rules, i)); i++) {
        left = knit_min(left, area[0] - sheet->offset_x - (sheet->tile_width - width));
        top = knit_min(top, area[1] - sheet->offset_y);
        right = knit_max(right, area[2] - sheet->offset_x);
        bottom = knit_max(bottom, area[3] - sheet->offset_y + (sheet->tile_height - height));
    }
    int64_t x = knit_floor_divide(left - layer->offset_x, width);
    int64_t y = knit_floor_divide(top - layer->offset_y, height);
    int64_t last_x = knit_floor_divide(right - 1 - layer->offset_x, width);
    int64_t last_y = knit_floor_divide(bottom - 1 - layer->offset_y, height);
    return (tkn_rect){(int32_t)x, (int32_t)y, (int32_t)(last_x - x + 1), (int32_t)(last_y - y + 1)};
}

tkn_rect knit_visible_cells(const tkn_rules *rules, const tkn_tile_layer *layer, tkn_rect area)
{
    int64_t width = tkn_rules_get_info(rules)->grid.cell_width;
    int64_t height = tkn_rules_get_info(rules)->grid.cell_height;
    return touching(rules, layer, 1, area.x * width, area.y * height,
                    ((int64_t)area.x + area.width) * width,
                    ((int64_t)area.y + area.height) * height);
}

int64_t knit_furthest_reach(const tkn_rules *rules)
{
    const tkn_grid *grid = &tkn_rules_get_info(rules)->grid;
    int64_t reach = knit_max(grid->cell_width, grid->cell_height);
    const tkn_sheet_info *sheet = NULL;
    for (size_t i = 0; (sheet = tkn_rules_sheet(rules, i)); i++) {
        reach = knit_max(reach, knit_max(sheet->tile_width + abs(sheet->offset_x),
                                         sheet->tile_height + abs(sheet->offset_y)));
    }
    return reach;
}

bool knit_find_art(const knit_renderer *renderer, tkn_tile tile, knit_tile_art *art)
{
    tkn_tile_info info;
    if (!tkn_tile_get_info(renderer->rules, tile, &info)) {
        return false;
    }
    const tkn_sheet_info *sheet = tkn_rules_sheet(renderer->rules, info.sheet);
    *art = (knit_tile_art){sheet, &renderer->art[sheet->source].image, info.pieces[0].from};
    if (sheet->assembled) {
        art->image = &renderer->assembled[info.sheet];
        art->area =
            (tkn_rect){info.cell.column * sheet->tile_width, info.cell.row * sheet->tile_height,
                       sheet->tile_width, sheet->tile_height};
    }
    return true;
}

/* x and y are the bottom left of the tile's square. */
static void draw_tile(const knit_renderer *renderer, double transparency, tkn_tile tile, int64_t x,
                      int64_t y, knit_image *band)
{
    knit_tile_art art;
    if (knit_find_art(renderer, tkn_tile_at_time(renderer->rules, tile, renderer->milliseconds),
                      &art)) {
        knit_draw_faded_piece(
            band, x + art.sheet->offset_x, y + art.sheet->offset_y - art.sheet->tile_height,
            art.image, &(tkn_piece){.from = art.area, .transform = tile & ~TKN_TILE_NUMBER_BITS},
            1 - transparency);
    }
}

void knit_render_grid(const knit_renderer *renderer, const knit_tile_grid *grid, int64_t left,
                      int64_t top, knit_image *band)
{
    int64_t reach = knit_furthest_reach(renderer->rules);
    const knit_object *objects = grid->objects.items;
    for (size_t i = 0; i < grid->objects.count; i++) {
        int64_t y = objects[i].y + grid->layer->offset_y - top;
        if (y + reach > 0 && y - reach < band->height) {
            draw_tile(renderer,
                      objects[i].transparency > 0 ? objects[i].transparency : grid->transparency,
                      objects[i].tile, objects[i].x + grid->layer->offset_x - left, y, band);
        }
    }
    if (!grid->tiles) {
        return;
    }
    if (renderer->grid.kind != TKN_GRID_SQUARE) {
        knit_render_shaped_grid(renderer, grid, left, top, band);
        return;
    }
    const tkn_rules_info *info = tkn_rules_get_info(renderer->rules);
    int64_t width = info->grid.cell_width / info->tiles_per_cell;
    int64_t height = info->grid.cell_height / info->tiles_per_cell;
    tkn_rect tiles = knit_rect_overlap(grid->stored,
                                       touching(renderer->rules, grid->layer, info->tiles_per_cell,
                                                left, top, left + band->width, top + band->height));
    for (int64_t y = tiles.y; y < (int64_t)tiles.y + tiles.height; y++) {
        for (int64_t x = tiles.x; x < (int64_t)tiles.x + tiles.width; x++) {
            tkn_tile tile = *knit_tile_at(grid, x, y);
            if (tile != TKN_NO_TILE) {
                draw_tile(renderer, grid->transparency, tile,
                          x * width + grid->layer->offset_x - left,
                          (y + 1) * height + grid->layer->offset_y - top, band);
            }
        }
    }
}
