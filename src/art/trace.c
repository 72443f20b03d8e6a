#include "art/trace.h"

#include <math.h>

enum { OPAQUE = 128, PIXELS_TO_A_STEP = 32 };

typedef struct outline {
    tkn_xy *points; /* the first comes again after the last */
    bool *kept;
    size_t count;
    double tolerance;
} outline;

static void lay_rows(knit_overlay *overlay, const knit_image *image, tkn_rect cell, tkn_rect part)
{
    for (int32_t y = part.y; y < part.y + part.height; y++) {
        const knit_pixel *row = knit_pixel_at(image, cell.x, cell.y + y);
        for (int32_t x = part.x; x < part.x + part.width; x++) {
            int32_t start = x;
            while (x < part.x + part.width && row[x].alpha >= OPAQUE) {
                x++;
            }
            if (x > start) {
                knit_overlay_add(overlay,
                                 (tkn_xy[]){{start, y}, {x, y}, {x, y + 1}, {start, y + 1}}, 4, 0);
            }
        }
    }
}

/* What lies along the border has to meet the next tile, so its ends stay. */
static void pin_border(const outline *o, tkn_rect part)
{
    for (size_t i = 0; i < o->count; i++) {
        tkn_xy a = o->points[i];
        tkn_xy b = o->points[i + 1];
        bool at_side = a.x == part.x || a.x == part.x + part.width;
        bool at_end = a.y == part.y || a.y == part.y + part.height;
        bool along = (a.x == b.x ? at_side : at_end) && hypot(b.x - a.x, b.y - a.y) > o->tolerance;
        o->kept[i] |= along || (at_side && at_end);
        o->kept[(i + 1) % o->count] |= along;
    }
}

static double distance_from(tkn_xy at, tkn_xy a, tkn_xy b)
{
    tkn_xy way = {b.x - a.x, b.y - a.y};
    double squared = way.x * way.x + way.y * way.y;
    double share = squared > 0 ? ((at.x - a.x) * way.x + (at.y - a.y) * way.y) / squared : 0;
    share = fmin(fmax(share, 0), 1);
    double dx = at.x - a.x - share * way.x;
    double dy = at.y - a.y - share * way.y;
    return sqrt(dx * dx + dy * dy);
}

/* Douglas and Peucker's method, between each point that is kept and the next. Leaves the kept. */
static size_t simplify(const outline *o, tkn_xy *kept)
{
    size_t first = 0;
    while (first + 1 < o->count && !o->kept[first]) {
        first++;
    }
    size_t count = 0;
    o->kept[first] = true;
    for (size_t from = first; from < first + o->count;) {
        size_t to = from + 1;
        while (!o->kept[to % o->count]) {
            to++;
        }
        size_t furthest = to;
        double most = o->tolerance;
        for (size_t i = from + 1; i < to; i++) {
            double distance = distance_from(o->points[i % o->count], o->points[from % o->count],
                                            o->points[to % o->count]);
            furthest = distance > most ? i : furthest;
            most = fmax(distance, most);
        }
        o->kept[furthest % o->count] = true;
        if (furthest == to) {
            kept[count++] = o->points[from % o->count];
            from = to;
        }
    }
    return count;
}

static double area_of(const tkn_xy *points, size_t count)
{
    double twice = 0;
    for (size_t i = 0; i < count; i++) {
        twice += points[i].x * points[(i + 1) % count].y - points[i].y * points[(i + 1) % count].x;
    }
    return twice / 2;
}

static void add_outline(knit_data_builder *builder, outline o, tkn_xy *simple, tkn_rect part)
{
    double area = area_of(o.points, o.count);
    if (area <= 2 * o.tolerance * o.tolerance) {
        return;
    }
    size_t count = SIZE_MAX;
    while (count > TKN_MAX_POLYGON_POINTS) {
        for (size_t i = 0; i < o.count; i++) {
            o.kept[i] = false;
        }
        pin_border(&o, part);
        count = simplify(&o, simple);
        o.tolerance *= 2;
    }
    /* A line one pixel thick would be smoothed away. */
    bool thin = area_of(simple, count) < 0.7 * area && o.count <= TKN_MAX_POLYGON_POINTS;
    /* Cutting also mends an outline that has come to cross itself. */
    knit_add_polygon(
        builder,
        (tkn_polygon){.points = thin ? o.points : simple, .point_count = thin ? o.count : count},
        &(tkn_piece){.from = part, .x = part.x, .y = part.y});
}

void knit_trace_alpha(knit_data_builder *builder, const knit_image *image, tkn_rect cell,
                      tkn_rect part)
{
    knit_overlay overlay = {0};
    knit_arena scratch = {0};
    lay_rows(&overlay, image, cell, part);
    knit_overlay_settle(&overlay);
    knit_overlay_trace(&overlay, KNIT_IN_FIRST);
    size_t room = overlay.sides.count + 1;
    outline o = {KNIT_NEW(&scratch, tkn_xy, 2 * room), KNIT_NEW(&scratch, bool, room), 0,
                 fmax(1, fmin(cell.width, cell.height) / PIXELS_TO_A_STEP)};
    builder->out_of_memory |= overlay.status || !o.points || !o.kept;
    for (size_t i = 0; o.points && o.kept && !builder->out_of_memory && i < overlay.loops.count;
         i++) {
        const knit_loop *loop = (const knit_loop *)overlay.loops.items + i;
        const knit_traced_side *sides = (const knit_traced_side *)overlay.sides.items + loop->first;
        o.count = loop->count;
        for (size_t j = 0; j < o.count; j++) {
            o.points[j] = knit_dot_in_pixels(sides[j].from);
        }
        o.points[o.count] = o.points[0];
        add_outline(builder, o, o.points + room, part);
    }
    knit_arena_free(&scratch);
    knit_overlay_free(&overlay);
}
