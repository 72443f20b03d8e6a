/* Every shape is a depth inside the terrain, in pixels. Curves and rims end within their quarter of
 * a tile, so any two tiles that can meet have the same pixels along their common side. */
#include "art/convert/layout_guide.h"

#include "art/guide.h"
#include "base/rect.h"

#include <math.h>

enum { TERRAIN = 1, MARK = 2, HOST = 8 }; /* of knit_guide_colors */

typedef struct guide {
    knit_workshop *shop;
    int32_t width, height, half;
    int32_t inset, radius, inner_radius;
    int32_t rim, glow; /* the depths at which the dark line and the light one end */
    tkn_family family;
} guide;

/* What one tile shows. */
typedef struct look {
    int mask;
    int blends;  /* directions in which it fades into a host */
    bool joined; /* of a saddle */
} look;

/* In the quadrant of positive x and y, with its corner rounded. */
static double depth_in_quadrant(double x, double y, double radius)
{
    return x < radius && y < radius ? radius - hypot(radius - x, radius - y) : fmin(x, y);
}

/* `across` and `down` are from the tile's corner in that quarter. */
static double depth_in_quarter(const guide *g, int state, double across, double down)
{
    double x = across - g->inset;
    double y = down - g->inset;
    switch (state) {
    case TKN_QUARTER_OUTER:
        return depth_in_quadrant(x, y, g->radius);
    case TKN_QUARTER_HORIZONTAL:
        return y;
    case TKN_QUARTER_VERTICAL:
        return x;
    case TKN_QUARTER_INNER:
        return -depth_in_quadrant(-x, -y, g->inner_radius);
    default:
        return INFINITY;
    }
}

/* x and y are from the middle of the tile. */
static double depth_in_corners(const guide *g, look tile, double x, double y)
{
    bool saddle = tile.mask == 6 || tile.mask == 9;
    int count = knit_bit_count((uint64_t)tile.mask);
    if (count == 2 && !saddle) {
        return (tile.mask == 3 ? -y : tile.mask == 12 ? y : tile.mask == 5 ? -x : x) - g->inset;
    }
    /* Terrain with bays taken out of it, or nothing with capes put in. */
    bool bays = count > 2 || (saddle && tile.joined);
    double depth = bays ? INFINITY : -INFINITY;
    for (int corner = 0; corner < 4; corner++) {
        double out_x = corner & 1 ? x : -x;
        double out_y = corner & 2 ? y : -y;
        if (!bays && tile.mask >> corner & 1) {
            depth = fmax(depth, depth_in_quadrant(out_x - g->inset, out_y - g->inset, g->radius));
        } else if (bays && !(tile.mask >> corner & 1)) {
            int32_t radius = saddle ? g->half + g->inset : g->inner_radius;
            depth = fmin(depth, -depth_in_quadrant(out_x + g->inset, out_y + g->inset, radius));
        }
    }
    return depth;
}

static knit_pixel shade(const guide *g, int color, double depth)
{
    uint8_t channels[3];
    for (int i = 0; i < 3; i++) {
        uint32_t value = knit_guide_colors[color] >> (16 - 8 * i) & 255;
        channels[i] = (uint8_t)(depth < g->rim    ? value * 55 / 100
                                : depth < g->glow ? value + (255 - value) * 35 / 100
                                                  : value);
    }
    return depth < 0 ? (knit_pixel){0} : (knit_pixel){channels[0], channels[1], channels[2], 255};
}

static knit_pixel pixel_of_cell(const guide *g, look tile, double x, double y)
{
    static const int diagonals[] = {TKN_TOP_LEFT, TKN_TOP_RIGHT, TKN_BOTTOM_LEFT, TKN_BOTTOM_RIGHT};
    int quarter = (2 * x >= g->width) + 2 * (2 * y >= g->height);
    double across = fmin(x, g->width - x);
    double down = fmin(y, g->height - y);
    int state = knit_quarter_state(tile.mask | tile.blends, quarter);
    const guide fringe = {.inset = (g->inset + g->half) / 2};
    bool host =
        depth_in_quarter(&fringe, knit_quarter_state(~tile.blends, quarter), across, down) < 0;
    /* A dot shows a diagonal neighbour that the shape cannot. */
    double middle = fringe.inset + 0.5;
    bool marked = g->family == TKN_FAMILY_FULL && state != TKN_QUARTER_FULL &&
                  tile.mask >> diagonals[quarter] & 1 && fmin(across, down) > 1 &&
                  fmax(fabs(across - middle), fabs(down - middle)) <= fmax(g->rim - 1, 0.5) + 0.5;
    double depth = depth_in_quarter(g, state, across, down);
    return shade(g, host ? HOST : marked && depth >= g->rim ? MARK : TERRAIN, depth);
}

static bool draw_tile(const guide *g, look tile, knit_variants *made)
{
    if (!knit_make_still(g->shop, g->width, g->height, made)) {
        return false;
    }
    for (int32_t row = 0; row < g->height; row++) {
        for (int32_t column = 0; column < g->width; column++) {
            double x = column + 0.5;
            double y = row + 0.5;
            *knit_pixel_at(made->items->pictures, column, row) =
                g->family == TKN_FAMILY_CORNER
                    ? shade(g, TERRAIN,
                            depth_in_corners(g, tile, x - g->width / 2.0, y - g->height / 2.0))
                    : pixel_of_cell(g, tile, x, y);
        }
    }
    return true;
}

/* Blocks fill their cells, since their rules pass over most inner corners. */
static int32_t usual_inset(const tkn_layout *layout, int32_t half)
{
    if (layout->form == TKN_FORM_RULES) {
        return layout->zones->rules->column ? half / 4 : layout->rows == 1 ? half / 2 : 0;
    }
    if (layout->family == TKN_FAMILY_EDGE) {
        return knit_is_cut(layout) ? 0 : half / 2;
    }
    return layout->family == TKN_FAMILY_CORNER ? 0 : half / 4;
}

static bool settle(const guide *g, const char *name, const int32_t *given, int64_t usual,
                   int32_t most, const char *why, int32_t *value)
{
    *value = given ? *given : (int32_t)knit_min(usual, most);
    return (*value >= 0 && *value <= most) ||
           KNIT_BAD_ARGUMENT(g->shop->error, "in a tile of %dx%d the %s is from 0 to %d, %s",
                             g->width, g->height, name, most, why);
}

static bool settle_shape(guide *g, const tkn_template_options *options, const tkn_layout *layout)
{
    bool corners = g->family == TKN_FAMILY_CORNER;
    int32_t half = g->half;
    if (!settle(g, "inset", options->inset, usual_inset(layout, half),
                (int32_t)knit_max(half - 1, 0), "to leave some terrain", &g->inset)) {
        return false;
    }
    int32_t room = half - g->inset;
    int64_t line = knit_max(1, half / 12);
    g->rim = (int32_t)knit_min(line, room - 1 > 0 ? room - 1 : 0);
    g->glow = (int32_t)knit_min(2 * line, knit_max(room - 1, g->rim));
    int64_t usual = layout->form == TKN_FORM_RULES ? half / 3 : room * 3 / 4;
    return settle(g, "radius", options->radius, usual, room,
                  "which with the inset makes half a tile", &g->radius) &&
           settle(g, "inner radius", options->inner_radius, g->radius,
                  corners ? half + g->inset : g->inset,
                  corners ? "which is half a tile and the inset"
                          : "since a curve wider than the inset would run into the next tile",
                  &g->inner_radius);
}

static bool draw_rules(const guide *g, knit_new_sheet *sheet)
{
    int32_t count = sheet->columns * sheet->rows;
    knit_cell_plan *cells = KNIT_MAKE(g->shop, knit_cell_plan, (size_t)count);
    bool ok = cells && knit_open_sheet(g->shop, sheet, 1, 1);
    if (ok) {
        knit_plan_rule_cells(sheet->layout, cells);
    }
    for (int32_t i = 0; ok && i < count; i++) {
        knit_cell_plan *cell = &cells[i];
        ok = !cell->used || draw_tile(g, (look){cell->mask, cell->blends, false}, &cell->art);
        if (ok && cell->used) {
            knit_put_cell(sheet, (tkn_cell){i % sheet->columns, i / sheet->columns},
                          cell->art.items->pictures, (tkn_rect){0, 0, g->width, g->height});
        }
    }
    return ok;
}

static bool draw_masks(const guide *g, knit_new_sheet *sheet)
{
    knit_tile_set set = {g->family, g->width, g->height, g->width / 2, g->height / 2, .copies = 1};
    bool ok = true;
    for (int mask = 0; ok && mask < KNIT_MASK_COUNT; mask++) {
        ok = !knit_is_mask_of(g->family, mask) ||
             draw_tile(g, (look){.mask = mask}, &set.slots[mask]);
    }
    for (const tkn_layout_tile *tile = sheet->tiles; ok && tile < sheet->tiles + sheet->tile_count;
         tile++) {
        if (tile->saddle == TKN_SADDLE_JOINED) {
            set.slots[knit_apart_slot(tile->mask)] = set.slots[tile->mask];
            ok = draw_tile(g, (look){.mask = tile->mask, .joined = true}, &set.slots[tile->mask]);
        }
    }
    return ok && knit_change_family(g->shop, &set, sheet, TKN_CORNERS_BY_ART, false) &&
           knit_arrange(g->shop, &set, 1, sheet);
}

static void draw_cell_lines(knit_new_sheet *sheet)
{
    const tkn_sheet *grid = &sheet->sheet;
    for (int32_t y = grid->margin; y < sheet->image.height - grid->margin; y++) {
        for (int32_t x = grid->margin; x < sheet->image.width - grid->margin; x++) {
            int32_t left = (x - grid->margin) % (sheet->cell_width + grid->spacing);
            int32_t top = (y - grid->margin) % (sheet->cell_height + grid->spacing);
            int64_t inside = knit_min(knit_min(left, sheet->cell_width - 1 - left),
                                      knit_min(top, sheet->cell_height - 1 - top));
            if (inside == 0) {
                knit_lay_pixel(knit_pixel_at(&sheet->image, x, y), (knit_pixel){64, 72, 88, 48});
            }
        }
    }
}

bool knit_draw_layout_guide(knit_workshop *shop, const tkn_template_options *options,
                            knit_new_sheet *sheet)
{
    const tkn_layout *layout = sheet->layout;
    bool own = layout->family == TKN_FAMILY_CORNER || layout->family == TKN_FAMILY_FULL;
    guide g = {.shop = shop,
               .width = sheet->map_width,
               .height = sheet->map_height,
               .half = (int32_t)knit_min(sheet->map_width, sheet->map_height) / 2,
               .family = own ? layout->family : TKN_FAMILY_BLOB};
    bool ok = settle_shape(&g, options, layout) &&
              (layout->form == TKN_FORM_RULES ? draw_rules(&g, sheet) : draw_masks(&g, sheet));
    if (ok && options->cell_lines) {
        draw_cell_lines(sheet);
    }
    return ok;
}
