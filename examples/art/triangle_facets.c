/* The triangle example's faceted ground. Joining the middles of a tile's sides cuts it into four
 * facets, and every outline follows those cuts. Light comes only from the layers' offsets. */
#include "noise.h"
#include "palette.h"
#include "shader.h"
#include "sheets.h"

#include <math.h>

enum { CORNERS = 3, WHOLE = 7, MIDDLE_FACET = CORNERS, COLUMNS = 8 };

static const tile_shape triangle = {TRIANGLE_WIDTH, TRIANGLE_HEIGHT, CORNERS};

static const struct material {
    color dark, light, rim;
} materials[] = {
    {0x2c7fba, 0x3598c8, 0x3598c8}, /* deep water */
    {0x45b9d2, 0x62ccd6, 0x45b9d2}, /* shallows */
    {0x62ac4a, 0x8cca56, 0xbce274}, /* grass */
    {0xe6c680, 0xf6e3b0, 0xfaecbc}, /* sand */
    {0xd8783c, 0xec9850, 0xfcc07c}, /* the three terraces */
    {0xe8984c, 0xf8b868, 0xffd8a0}, {0xf4c080, 0xfde0a8, 0xfff6d8},
    {0x7c3438, 0xa84834, 0x7c3438},                                       /* cliffs */
    {0xa84834, 0xc86438, 0xa84834}, {0xb8682048, 0xb8682048, 0xb8682048}, /* shadow */
};

/* 1 at that corner and 0 along the far side. */
static double nearness(point p, int corner)
{
    double top = 0.5 - p.y / TRIANGLE_HEIGHT;
    double across = p.x / TRIANGLE_WIDTH;
    return corner == 0 ? top : (1 - top) / 2 + (corner == 1 ? across : -across);
}

static int nearest_corner(point p)
{
    int nearest = nearness(p, 1) > nearness(p, 0);
    return nearness(p, 2) > nearness(p, nearest) ? 2 : nearest;
}

static bool is_beyond_tile(point p)
{
    return fmin(nearness(p, 1), nearness(p, 2)) < -0.05;
}

/* `look` is the material, plus their count for each variant. */
static color shade_ground(point p, int mask, int look)
{
    const struct material *material = &materials[look % COUNT(materials)];
    int variant = look / COUNT(materials);
    double cover = 0;
    for (int corner = 0; corner < CORNERS; corner++) {
        cover += has_place(mask, corner, CORNERS) ? nearness(p, corner) : 0;
    }
    if (is_beyond_tile(p) || cover < 0.4) {
        return CLEAR;
    }
    /* Wholly clear pixels at a turned tile's side are filled in, which would leave teeth. */
    if (cover < 0.5) {
        return faded(material->rim & 0xffffff, 254);
    }
    if (cover < 0.57) {
        return material->rim;
    }
    int facet = nearness(p, nearest_corner(p)) > 0.5 ? nearest_corner(p) : MIDDLE_FACET;
    /* Some tiles are a single facet, which hides the grid's rhythm. */
    int percent = variant % 2 ? 10 + 20 * variant : 25 * roll(look, mask, facet, 5);
    return mixed(material->dark, material->light, percent);
}

/* A sixth of a palm at each corner: one frond, folded along its rib. */
static color shade_palms(point p, int mask, int is_shadow)
{
    int corner = nearest_corner(p);
    double out = 1 - nearness(p, corner);
    double aside = nearness(p, (corner + 1) % CORNERS) - nearness(p, (corner + 2) % CORNERS);
    if (!has_place(mask, corner, CORNERS) || is_beyond_tile(p) || out + fabs(aside) > 0.52) {
        return CLEAR;
    }
    if (is_shadow) {
        return materials[COUNT(materials) - 1].dark;
    }
    return out < 0.08 ? tone(&wheat, MID) : tone(&leaves, aside > 0 ? DARK : MID);
}

void draw_triangle_facets(canvas sheet)
{
    int rows = COUNT(materials);
    for (int row = 0; row < rows; row++) {
        int first = draw_turning_set(sheet, triangle, row, shade_ground, row);
        for (int column = first; column < COLUMNS; column++) {
            shade_tile(shaped_tile_at(sheet, triangle, column, row), shade_ground, WHOLE,
                       row + rows * (column - first + 1));
        }
    }
    draw_turning_set(sheet, triangle, rows, shade_palms, false);
    draw_turning_set(sheet, triangle, rows + 1, shade_palms, true);
}
