/* The hex example's ground, rivers and roads. They are turned, so none is lit from one side. */
#include "noise.h"
#include "palette.h"
#include "shader.h"
#include "sheets.h"

#include <math.h>

enum { SIDES = 6, WHOLE = 63, APOTHEM = 21, HALF_SIDE = 12, VARIANTS = 3 };

static const tile_shape hex = {HEX_WIDTH, HEX_HEIGHT, SIDES};

/* Side 0 is the top right one, and runs clockwise from corner 0 at the top. */
static point side_middle(int side)
{
    static const point middles[SIDES] = {{10.5, -18}, {21, 0},  {10.5, 18},
                                         {-10.5, 18}, {-21, 0}, {-10.5, -18}};
    return middles[wrap(side, SIDES)];
}

static double distance_inside(point p)
{
    double least = APOTHEM;
    for (int side = 0; side < SIDES; side++) {
        point middle = side_middle(side);
        least = fmin(least, norm(middle) - dot(p, middle) / norm(middle));
    }
    return least;
}

/* Art runs a pixel past the outline, or turning it would leave pinholes. */
static bool is_beyond_tile(point p)
{
    return distance_inside(p) < -1;
}

/* Bends lines in the middle of a tile, and leaves them alone where they meet the next. */
static point wobbled(point p, int seed, double reach)
{
    double amount = reach * fmin(fmax(distance_inside(p), 0) / 9, 1);
    return (point){p.x + amount * smooth_noise(seed, p, 9),
                   p.y + amount * smooth_noise(seed + 500, p, 9)};
}

/* From a curve that crosses two sides squarely at their middles. Its left is positive. */
static double distance_to_bend(point p, int from_side, int to_side)
{
    enum { STEPS = 16 };
    point from = side_middle(from_side);
    point to = side_middle(to_side);
    point last = from;
    double nearest = 99;
    for (int step = 1; step <= STEPS; step++) {
        double t = (double)step / STEPS;
        point middle = part_way(scaled(from, 0.5), scaled(to, 0.5), t);
        point next = part_way(part_way(part_way(from, scaled(from, 0.5), t), middle, t),
                              part_way(middle, part_way(scaled(to, 0.5), to, t), t), t);
        double distance = distance_to_segment(p, last, next);
        if (distance < fabs(nearest)) {
            point left = {next.y - last.y, last.x - next.x};
            nearest = dot(from_to(last, p), left) > 0 ? distance : -distance;
        }
        last = next;
    }
    return nearest;
}

/* How far inside the terrain at the mask's corners. Neighbours agree up to half a side. */
static double ground_depth(point p, int mask, int look)
{
    double depth = mask == WHOLE ? HALF_SIDE : -HALF_SIDE;
    p = wobbled(p, look * 64 + mask, 3.5);
    for (int first = 0; first < SIDES; first++) {
        if (has_place(mask, first, SIDES) && !has_place(mask, first - 1, SIDES)) {
            int last = first;
            while (has_place(mask, last + 1, SIDES)) {
                last++;
            }
            depth = fmax(depth, distance_to_bend(p, first - 1, last));
        }
    }
    return depth;
}

/* From a path that leaves by the mask's sides. */
static double distance_to_path(point p, int mask)
{
    int sides[SIDES];
    int count = 0;
    double least = norm(p);
    for (int side = 0; side < SIDES; side++) {
        if (has_place(mask, side, SIDES)) {
            sides[count++] = side;
            least = fmin(least, distance_to_segment(p, (point){0}, scaled(side_middle(side), 2)));
        }
    }
    return count == 2 ? fabs(distance_to_bend(p, sides[0], sides[1])) : least;
}

static color mottled(point p, int seed, color base, color lighter, color darker)
{
    if (on_speck(seed, p, 9, 0.9)) {
        return mixed(base, darker, 60);
    }
    if (on_speck(seed + 7, p, 11, 0.9)) {
        return lighter;
    }
    double patch = smooth_noise(seed, p, 7) * fmin(distance_inside(p) / 5, 1);
    return patch > 0.35 ? mixed(base, lighter, 30) : base;
}

static color turf(point p, int seed, const ramp *colors)
{
    return mottled(p, seed, tone(colors, MID), tone(colors, LIGHT), tone(colors, DARK));
}

static color shade_sea(point p, int mask, int look)
{
    if (is_beyond_tile(p)) {
        return CLEAR;
    }
    double depth = ground_depth(p, mask, look);
    int level = LIGHT - (depth > -5) - (depth > 5);
    color water = tone(&ocean, level);
    return mottled(p, look + mask, water, mixed(water, tone(&ocean, level + 1), 70), water);
}

static color shade_coast(point p, int mask, int look)
{
    double depth = ground_depth(p, mask, look + 10);
    if (is_beyond_tile(p) || depth < -11) {
        return CLEAR;
    }
    if (depth < -0.5) {
        bool ripple = fabs(depth + 3.5) < 0.6 && smooth_noise(mask, p, 5) > -0.2;
        return depth < -8 ? tone(&ocean, BRIGHT) : tone(&lagoon, ripple ? BRIGHT : MID);
    }
    if (depth < 1.2) {
        return FOAM;
    }
    double verge = 8 + 1.5 * smooth_noise(mask + look, p, 3);
    if (depth < verge) {
        return depth < 2.8 ? tone(&sand, DARK) : turf(p, look, &sand);
    }
    return depth < verge + 1.3 ? tone(&grass, DARK) : turf(p, look + mask, &grass);
}

static color shade_patch(point p, int mask, int look, const ramp *colors)
{
    double depth = ground_depth(p, mask, look) + 1.8 * smooth_noise(look + mask, p, 2.5);
    if (is_beyond_tile(p) || depth < 4) {
        return CLEAR;
    }
    return depth < 7 ? mixed(tone(colors, MID), tone(&grass, MID), 45) : turf(p, look, colors);
}

static color shade_upland(point p, int mask, int look)
{
    return shade_patch(p, mask, look + 20, &highland);
}

static color shade_desert(point p, int mask, int look)
{
    return shade_patch(p, mask, look + 30, &dune);
}

static color river_color(point p, double from_bank)
{
    if (is_beyond_tile(p) || from_bank < -2) {
        return CLEAR;
    }
    if (from_bank < 0) {
        return tone(&grass, DARK);
    }
    if (from_bank < 1.3) {
        return tone(&lagoon, OUTLINE);
    }
    return tone(&lagoon, on_speck(3, p, 6, 1.1) ? LIGHT : MID);
}

static color shade_river(point p, int mask, int look)
{
    bool is_spring = (mask & (mask - 1)) == 0;
    p = wobbled(p, mask + look, 3);
    return river_color(p, fmax(5 - distance_to_path(p, mask), is_spring ? 9 - norm(p) : -9));
}

/* Comes in from the left, and widens through the beach in the middle of the tile. */
static color shade_mouth(point p, int mask, int look)
{
    (void)mask, (void)look;
    double along = p.x + APOTHEM;
    double from_bank = 5 + along * along / 110 - fabs(p.y);
    if (p.x < -9) {
        return river_color(p, from_bank);
    }
    if (from_bank < 0 || norm(p) > 13 || p.x > 7) {
        return CLEAR;
    }
    return from_bank < 1.3 && p.x < 0 ? FOAM : tone(&lagoon, MID);
}

static color shade_road(point p, int mask, int look)
{
    double distance = distance_to_path(wobbled(p, mask + look, 1.5), mask);
    if (is_beyond_tile(p) || distance > 4) {
        return CLEAR;
    }
    return tone(&track, distance > 2.8 ? DARK : LIGHT - on_speck(mask, p, 4, 0.9));
}

static color shade_bridge(point p, int mask, int look)
{
    (void)mask, (void)look;
    if (fabs(p.x) > 12 || fabs(p.y) > 7) {
        return CLEAR;
    }
    if (fabs(p.y) > 4) {
        return tone(&wood, fabs(p.y) > 6 ? OUTLINE : DARK);
    }
    return tone(&wood, wrap((int)floor(p.x), 4) ? BRIGHT : MID);
}

/* Three sides only: the neighbours draw the rest. */
static color shade_grid_line(point p, int mask, int look)
{
    (void)mask, (void)look;
    double inside = distance_inside(p);
    bool mine = p.x > APOTHEM - 1 || p.y > HALF_SIDE;
    return inside >= 0 && inside < 0.95 && mine ? FAINT_SHADOW : CLEAR;
}

void draw_hex_ground(canvas sheet)
{
    static shader *const grounds[] = {shade_sea, shade_coast, shade_upland, shade_desert};
    int row = 0;
    for (int i = 0; i < COUNT(grounds); i++) {
        for (int variant = 0; variant < VARIANTS; variant++) {
            draw_turning_set(sheet, hex, row++, grounds[i], variant);
        }
    }
    draw_turning_set(sheet, hex, row++, shade_river, 0);
    draw_turning_set(sheet, hex, row++, shade_road, 0);
    shade_tile(shaped_tile_at(sheet, hex, 0, row), shade_mouth, 0, 0);
    shade_tile(shaped_tile_at(sheet, hex, 1, row), shade_bridge, 0, 0);
    shade_tile(shaped_tile_at(sheet, hex, 2, row), shade_grid_line, 0, 0);
}
