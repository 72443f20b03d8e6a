#include "rules/slopes.h"

/* How thick a floor is at its left and its right, in half cells. */
static const struct {
    const char *names[2];
    int thickness[2];
} shapes[1 + KNIT_FLOOR_SLOPES] = {
    {{"none", NULL}, {2, 2}},
    {{"floor-right", "ceiling-right"}, {0, 2}},
    {{"floor-left", "ceiling-left"}, {2, 0}},
    {{"floor-right-thin", "ceiling-right-thin"}, {0, 1}},
    {{"floor-right-thick", "ceiling-right-thick"}, {1, 2}},
    {{"floor-left-thick", "ceiling-left-thick"}, {2, 1}},
    {{"floor-left-thin", "ceiling-left-thin"}, {1, 0}},
    {{"floor-half", "ceiling-half"}, {1, 1}},
};

static bool hangs(tkn_slope slope)
{
    return slope > KNIT_FLOOR_SLOPES;
}

static tkn_slope floor_of(tkn_slope slope)
{
    return hangs(slope) ? slope - KNIT_FLOOR_SLOPES : slope;
}

const char *tkn_slope_name(tkn_slope slope)
{
    return slope >= 0 && slope < TKN_SLOPE_COUNT ? shapes[floor_of(slope)].names[hangs(slope)]
                                                 : NULL;
}

size_t tkn_slope_polygon(tkn_slope slope, tkn_position corners[4])
{
    if (!tkn_slope_name(slope) || !corners) {
        return 0;
    }
    size_t count = 0;
    for (int corner = 0; corner < 4; corner++) {
        int x = corner == 1 || corner == 2;
        double thickness = shapes[floor_of(slope)].thickness[x] / 2.0;
        double top = hangs(slope) ? 0 : 1 - thickness;
        if (corner < 2 || thickness > 0) {
            corners[count++] = (tkn_position){x, corner < 2 ? top : top + thickness, 0};
        }
    }
    return count;
}

/* What is solid of the side or the corner that lies that way: a bit for each half of an upright
 * side, and else just one. */
static int solid_part(tkn_slope slope, int dx, int dy)
{
    bool on_base = slope == TKN_SLOPE_NONE || dy == (hangs(slope) ? -1 : 1);
    int thickness = shapes[floor_of(slope)].thickness[dx > 0];
    if (dy != 0) {
        return on_base && (dx == 0 || thickness > 0);
    }
    return thickness == 2 ? 3 : thickness << hangs(slope);
}

uint8_t knit_slope_contacts(tkn_slope own, tkn_slope other)
{
    uint8_t contacts = 0;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        int place = direction + (direction >= TKN_RIGHT);
        int dx = place % 3 - 1;
        int dy = place / 3 - 1;
        int part = solid_part(own, dx, dy);
        contacts |= (uint8_t)((part && !(part & ~solid_part(other, -dx, -dy))) << direction);
    }
    return contacts;
}
