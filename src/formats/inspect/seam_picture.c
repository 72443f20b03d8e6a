/* The worst seams, each as its two tiles on a chequered ground. Ticks point at the seam from both
 * ends, and a bar beside the tiles shows how far along it they differ. */
#include "formats/inspect/art_check.h"

#include "base/rect.h"

enum { MOST_SHOWN = 24, ACROSS = 6 };

static void fill(knit_image *picture, tkn_rect area, knit_pixel even, knit_pixel odd, int32_t check)
{
    for (int32_t y = 0; y < area.height; y++) {
        for (int32_t x = 0; x < area.width; x++) {
            *knit_pixel_at(picture, area.x + x, area.y + y) =
                (x / check + y / check) % 2 ? odd : even;
        }
    }
}

static void draw_seam(const knit_renderer *renderer, const knit_seam *seam, int32_t middle_x,
                      int32_t middle_y, int32_t unit, knit_image *picture)
{
    int32_t width = renderer->grid.cell_width;
    int32_t height = renderer->grid.cell_height;
    bool down = seam->side >= KNIT_TOP_SIDE;
    bool blamed_first = seam->side % 2;
    tkn_rect pair = down ? (tkn_rect){middle_x - width / 2, middle_y - height, width, 2 * height}
                         : (tkn_rect){middle_x - width, middle_y - height / 2, 2 * width, height};
    fill(picture, pair, (knit_pixel){104, 104, 112, 255}, (knit_pixel){128, 128, 136, 255},
         2 * unit);
    knit_draw_lone_tile(renderer, (blamed_first ? seam->tile : seam->other)->tile, pair.x, pair.y,
                        picture);
    knit_draw_lone_tile(renderer, (blamed_first ? seam->other : seam->tile)->tile,
                        down ? pair.x : middle_x, down ? middle_y : pair.y, picture);
    knit_pixel mark =
        seam->bad_partners ? (knit_pixel){255, 64, 64, 255} : (knit_pixel){96, 208, 112, 255};
    int32_t length = down ? width : height;
    for (int end = 0; end < 2; end++) {
        int32_t along = end ? length + unit : -3 * unit;
        fill(picture,
             down ? (tkn_rect){pair.x + along, middle_y - unit, 2 * unit, 2 * unit}
                  : (tkn_rect){middle_x - unit, pair.y + along, 2 * unit, 2 * unit},
             mark, mark, 1);
    }
    int32_t beside = blamed_first ? -2 * unit : (down ? pair.height : pair.width) + unit;
    for (int spot = 0; spot < 8; spot++) {
        int32_t from = length * spot / 8;
        int32_t span = seam->bad_spots >> spot & 1 ? (length * (spot + 1) + 7) / 8 - from : 0;
        fill(picture,
             down ? (tkn_rect){pair.x + from, pair.y + beside, span, unit}
                  : (tkn_rect){pair.x + beside, pair.y + from, unit, span},
             mark, mark, 1);
    }
}

bool knit_draw_seams(const knit_renderer *renderer, const knit_seam *seams, size_t count,
                     knit_image *picture, tkn_error *error)
{
    int32_t shown = 1;
    while (shown < (int32_t)knit_min((int64_t)count, MOST_SHOWN) &&
           (seams[shown].bad_partners > 0) == (seams->bad_partners > 0)) {
        shown++;
    }
    int32_t size = (int32_t)knit_max(renderer->grid.cell_width, renderer->grid.cell_height);
    int32_t unit = (int32_t)knit_max(1, size / 16);
    int32_t panel = 2 * size + 8 * unit;
    if (!knit_image_new(picture, knit_min(shown, ACROSS) * panel,
                        (shown + ACROSS - 1) / ACROSS * panel, error)) {
        return false;
    }
    knit_pixel ground = {32, 32, 40, 255};
    fill(picture, (tkn_rect){0, 0, picture->width, picture->height}, ground, ground, 1);
    for (int32_t i = 0; i < shown; i++) {
        draw_seam(renderer, &seams[i], i % ACROSS * panel + panel / 2,
                  i / ACROSS * panel + panel / 2, unit, picture);
    }
    return true;
}
