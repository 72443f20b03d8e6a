#include "geometry/posing.h"

#include "grid/grid.h"
#include "grid/transform.h"

tkn_xy knit_turn_point(tkn_xy point, tkn_xy middle, tkn_transform transform, tkn_xy to)
{
    double x = transform & KNIT_SWAP ? point.y - middle.y : point.x - middle.x;
    double y = transform & KNIT_SWAP ? point.x - middle.x : point.y - middle.y;
    return (tkn_xy){to.x + (transform & KNIT_FLIP_X ? -x : x),
                    to.y + (transform & KNIT_FLIP_Y ? -y : y)};
}

size_t knit_corners_at(const tkn_grid *grid, tkn_sites sites, int32_t pose, tkn_xy bottom_left,
                       tkn_xy corners[8])
{
    tkn_point at = {0};
    int32_t found = 0;
    for (int i = 0; i < 3 && (i == 0 || found != pose); i++) {
        at = (tkn_point){i & 1, i / 2, 0};
        tkn_grid_shape(grid, sites, at, &found);
    }
    tkn_position polygon[TKN_MAX_CORNERS];
    size_t count = tkn_grid_polygon(grid, sites, at, polygon);
    knit_frame box = knit_frame_around_all(polygon, count);
    for (size_t i = 0; i < count; i++) {
        corners[i] = (tkn_xy){polygon[i].x - box.left + bottom_left.x,
                              polygon[i].y - box.bottom + bottom_left.y};
    }
    return count;
}

tkn_xy knit_middle_of(const tkn_xy *corners, size_t count)
{
    tkn_xy sum = {0, 0};
    for (size_t i = 0; i < count; i++) {
        sum = (tkn_xy){sum.x + corners[i].x, sum.y + corners[i].y};
    }
    return (tkn_xy){sum.x / (double)count, sum.y / (double)count};
}

static double area_between(tkn_xy middle, tkn_xy a, tkn_xy b)
{
    return (a.x - middle.x) * (b.y - middle.y) - (a.y - middle.y) * (b.x - middle.x);
}

/* Each triangle between the middle and a side is stretched evenly, so sides stay straight. */
tkn_xy knit_warp_point(tkn_xy point, const tkn_xy *from, const tkn_xy *to, size_t count)
{
    tkn_xy middle = knit_middle_of(from, count);
    tkn_xy moved = knit_middle_of(to, count);
    for (size_t i = 0; i < count; i++) {
        size_t next = (i + 1) % count;
        double whole = area_between(middle, from[i], from[next]);
        double own = whole != 0 ? area_between(middle, point, from[next]) / whole : -1;
        double other = whole != 0 ? area_between(middle, from[i], point) / whole : -1;
        if (own >= 0 && other >= 0) {
            return (tkn_xy){moved.x + own * (to[i].x - moved.x) + other * (to[next].x - moved.x),
                            moved.y + own * (to[i].y - moved.y) + other * (to[next].y - moved.y)};
        }
    }
    return moved;
}
