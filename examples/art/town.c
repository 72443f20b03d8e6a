/* The townscaper example's harbour. Lines are kept thick, as every tile is warped to its cell. */
#include "noise.h"
#include "palette.h"
#include "shader.h"
#include "sheets.h"

#include <math.h>

enum { CORNERS = 4, WHOLE = 15, HALF = TOWN_TILE / 2 };

static const tile_shape square = {TOWN_TILE, TOWN_TILE, CORNERS};
static const point corners[CORNERS] = {{-HALF, -HALF}, {HALF, -HALF}, {HALF, HALF}, {-HALF, HALF}};

static double from_border(point p)
{
    return HALF - fmax(fabs(p.x), fabs(p.y));
}

static int quarter_of(point p)
{
    return p.y < 0 ? p.x > 0 : 2 + (p.x < 0);
}

/* How far inside the mask's quarters, with their corners rounded. */
static double rounded_depth(point p, int mask)
{
    int quarter = quarter_of(p);
    bool inside = has_place(mask, quarter, CORNERS);
    bool across = has_place(mask, quarter ^ 1, CORNERS) != inside;
    bool down = has_place(mask, 3 - quarter, CORNERS) != inside;
    bool opposite = has_place(mask, quarter + 2, CORNERS) != inside;
    double distance = HALF;
    if (across && down && (inside || opposite)) {
        distance = HALF - norm(from_to(corners[quarter], p));
    } else if (across && down) {
        distance =
            fmin(norm(from_to(corners[quarter ^ 1], p)), norm(from_to(corners[3 - quarter], p))) -
            HALF;
    } else if (across != down && opposite) {
        distance = fabs(across ? p.x : p.y);
    } else if (across || down || opposite) {
        int odd = opposite ? (quarter + 2) % CORNERS : (across ? quarter ^ 1 : 3 - quarter);
        distance = norm(from_to(corners[odd], p)) - HALF;
    }
    return inside ? distance : -distance;
}

static color shade_water(point p, int mask, int look)
{
    (void)look;
    double depth = rounded_depth(p, mask);
    color water = depth > 5 ? tone(&lagoon, DARK) : tone(&ocean, depth > -6 ? BRIGHT : LIGHT);
    return from_border(p) < 0.6 ? mixed(water, FOAM, 14) : water;
}

static color shade_surf(point p, int mask, int look)
{
    (void)look;
    double depth = rounded_depth(p, mask);
    if (depth > -2.5) {
        return FOAM;
    }
    return depth > -12 ? faded(tone(&lagoon, LIGHT), depth > -7 ? 70 : 160) : CLEAR;
}

static color shade_quay_wall(point p, int mask, int look)
{
    (void)look;
    double depth = rounded_depth(p, mask);
    return depth < 0 ? CLEAR : tone(&crag, depth < 2 ? DARK : MID);
}

static color shade_paving(point p, int mask, int look)
{
    enum { FLAG = 8 };
    double depth = rounded_depth(p, mask);
    if (depth < 4.2) {
        return depth < 0 ? CLEAR : tone(&scree, depth < 1.1 ? OUTLINE : MID);
    }
    int x = (int)(p.x + HALF);
    int y = (int)(p.y + HALF);
    return mixed(tone(&paving, LIGHT), tone(&plaster, LIGHT),
                 15 + 14 * roll(look + mask, x / FLAG, y / FLAG, 2) +
                     18 * ((x / FLAG + y / FLAG) % 2));
}

static color shade_lawn(point p, int mask, int look)
{
    double depth = rounded_depth(p, mask);
    if (depth < 3) {
        return depth < 1 ? CLEAR : tone(&grass, DARK);
    }
    return tone(&grass, MID + on_speck(look + mask, p, 8, 1.2));
}

/* Runs along the mesh's edges, from vertex to vertex. */
static color shade_pier(point p, int mask, int look)
{
    (void)look;
    int quarter = quarter_of(p);
    double x = HALF - fabs(p.x);
    double y = HALF - fabs(p.y);
    double level = has_place(mask, quarter ^ 1, CORNERS) ? y : HALF;
    double upright = has_place(mask, 3 - quarter, CORNERS) ? x : HALF;
    double distance = fmin(fmax(x, y), fmin(level, upright));
    if (!has_place(mask, quarter, CORNERS) || distance > 6) {
        return CLEAR;
    }
    return tone(&wood, distance > 4.5 ? DARK : LIGHT + (int)(fmax(x, y) / 2) % 2);
}

static color shade_boat(point p, int mask, int look)
{
    static const ramp *const hulls[] = {&red_paint, &plaster, &gold};
    (void)mask;
    p = look % 2 ? (point){p.y, p.x} : p;
    double depth = 5.5 - p.x * p.x / (p.x > 0 ? 30 : 50) - fabs(p.y);
    depth = fmin(depth, p.x + 12);
    if (depth < 0) {
        return depth > -1.5 ? SHADOW : CLEAR;
    }
    if (depth < 2) {
        return tone(hulls[look], LIGHT);
    }
    return tone(&wood, fabs(fabs(p.x + 1) - 4) < 1 ? BRIGHT : DARK);
}

typedef struct slope {
    double height; /* above the eaves */
    double along;  /* the distance along them */
    point downhill;
} slope;

/* A hipped roof over the mask's quarters. Four of them slope in, round a yard. */
static slope roof_at(point p, int mask)
{
    slope roof = {.height = TOWN_TILE};
    for (int corner = 0; corner < CORNERS; corner++) {
        point side = scaled(corners[corner], 1.0 / HALF);
        double x = -p.x * side.x;
        double y = -p.y * side.y;
        bool open = mask == WHOLE ? x > 0 && y > 0 : !has_place(mask, corner, CORNERS);
        /* Along a straight eave, the corner that is square on to the pixel decides. */
        if (open && (fmax(x, y) < roof.height || (fmax(x, y) == roof.height && x != y))) {
            roof = x > y ? (slope){x, p.y, {side.x, 0}} : (slope){y, p.x, {0, side.y}};
        }
    }
    return roof;
}

static color shade_house_shadow(point p, int mask, int look)
{
    (void)look;
    return roof_at(p, mask).height > 0 ? SHADOW : CLEAR;
}

/* Shows only where the roofs, which are drawn higher up, leave it bare. */
static color shade_facade(point p, int mask, int look)
{
    (void)look;
    slope roof = roof_at(p, mask);
    if (roof.height < 1.2) {
        return roof.height < 0 ? CLEAR : tone(&crag, DARK);
    }
    bool window =
        roof.height > 2.5 && roof.height < 6.5 && fabs(fabs(fabs(roof.along) - 8) - 4) < 1.6;
    return window ? tone(&blue_paint, DARK) : tone(&plaster, LIGHT);
}

static color shade_roof(point p, int mask, int look)
{
    static const color paints[] = {0xe06648, 0xeca83e, 0x5890c8};
    double height = roof_at(p, mask).height;
    /* The dark rim is a party wall where two colours meet. */
    return height < 0 ? CLEAR : mixed(paints[look], tone(&wood, OUTLINE), height < 1.2 ? 50 : 0);
}

/* Laid over roofs of any colour. This set is never turned, so it can be lit from the top left. */
static color shade_roof_light(point p, int mask, int look)
{
    (void)look;
    slope roof = roof_at(p, mask);
    if (roof.height < 0) {
        return CLEAR;
    }
    if (mask == WHOLE && roof.height < 5) {
        return tone(&leaves, p.x < -2 || p.y < -2 ? DARK : LIGHT);
    }
    if (roof.height < (mask == WHOLE ? 6.2 : 1.2)) {
        return faded(0x40282c, 90);
    }
    if (roof.height > HALF - 1) {
        return faded(0xfff0d0, 150);
    }
    int light = (int)dot(roof.downhill, (point){-35, -55}) - 15;
    light -= (int)roof.height % 4 == 0 ? 28 : 0;
    return light > 0 ? faded(0xfff0c0, 255 - light) : faded(0x401840, 255 + light);
}

/* A quarter of a crown at each corner. */
static color shade_trees(point p, int mask, int is_shadow)
{
    int quarter = quarter_of(p);
    point way = from_to(corners[quarter], p);
    double lobe = fabs(fabs(way.x) - fabs(way.y)) / (norm(way) + 1);
    double out = norm(way) + 4 * fabs(lobe - 0.5);
    if (!has_place(mask, quarter, CORNERS) || out > 13.5) {
        return CLEAR;
    }
    if (is_shadow) {
        return SHADOW;
    }
    return tone(&leaves, out > 12 ? DARK : (int)(5.3 - out / 3.6 + smooth_noise(1, p, 2.5) * 0.7));
}

void draw_town(canvas sheet)
{
    static const struct {
        shader *shade;
        int look;
    } sets[] = {{shade_water, 0},    {shade_surf, 0}, {shade_pier, 0},         {shade_quay_wall, 0},
                {shade_paving, 0},   {shade_lawn, 0}, {shade_house_shadow, 0}, {shade_trees, true},
                {shade_facade, 0},   {shade_roof, 0}, {shade_roof, 1},         {shade_roof, 2},
                {shade_trees, false}};
    for (int row = 0; row < COUNT(sets); row++) {
        draw_turning_set(sheet, square, row, sets[row].shade, sets[row].look);
    }
    for (int boat = 0; boat < 3; boat++) {
        shade_tile(shaped_tile_at(sheet, square, boat, COUNT(sets)), shade_boat, 0, boat);
    }
}

void draw_town_light(canvas sheet)
{
    /* The dual-grid-4x4 layout, with the corners counted clockwise. */
    static const int masks[] = {8, 6, 13, 12, 5, 14, 15, 11, 2, 3, 7, 9, 0, 4, 10, 1};
    for (int i = 0; i < COUNT(masks); i++) {
        shade_tile(shaped_tile_at(sheet, square, i % 4, i / 4), shade_roof_light, masks[i], 0);
    }
}
