#include "art/identify/strip.h"

#include "base/rect.h"

static uint64_t square_of(uint64_t spot)
{
    uint64_t red = spot & 0xFFFF;
    uint64_t green = spot >> 16 & 0xFFFF;
    uint64_t blue = spot >> 32 & 0xFFFF;
    uint64_t alpha = spot >> 48;
    return red * red + green * green + blue * blue + alpha * alpha;
}

static uint64_t mean_color(const knit_image *image, tkn_rect area)
{
    uint64_t red = 0;
    uint64_t green = 0;
    uint64_t blue = 0;
    uint64_t alpha = 0;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        const knit_pixel *pixel = knit_pixel_at(image, area.x, y);
        for (int32_t x = 0; x < area.width; x++, pixel++) {
            uint64_t weight = pixel->alpha;
            red += pixel->red * weight;
            green += pixel->green * weight;
            blue += pixel->blue * weight;
            alpha += 255 * weight;
        }
    }
    double share = 1 / (255.0 * area.width * area.height);
    return (uint64_t)((double)red * share + 0.25) | (uint64_t)((double)green * share + 0.25) << 16 |
           (uint64_t)((double)blue * share + 0.25) << 32 |
           (uint64_t)((double)alpha * share + 0.25) << 48;
}

knit_strip knit_read_strip(const knit_image *image, tkn_rect area, knit_side side, int32_t inset,
                           int32_t depth)
{
    bool upright = side == KNIT_LEFT_SIDE || side == KNIT_RIGHT_SIDE;
    int32_t length = upright ? area.height : area.width;
    int32_t room = upright ? area.width : area.height;
    depth = (int32_t)knit_min(depth, room);
    inset = (int32_t)knit_min(inset, room - depth);
    int32_t across = side == KNIT_LEFT_SIDE || side == KNIT_TOP_SIDE ? inset : room - depth - inset;
    knit_strip strip = {0};
    for (int32_t i = 0; i < KNIT_STRIP_SPOTS; i++) {
        /* Rounded outwards, so that a mirrored edge gives the same spots in reverse. */
        int32_t from = length * i / KNIT_STRIP_SPOTS;
        int32_t span = (length * (i + 1) + KNIT_STRIP_SPOTS - 1) / KNIT_STRIP_SPOTS - from;
        strip.spots[i] =
            mean_color(image, upright ? (tkn_rect){area.x + across, area.y + from, depth, span}
                                      : (tkn_rect){area.x + from, area.y + across, span, depth});
        strip.square += (uint32_t)square_of(strip.spots[i]);
    }
    return strip;
}

tkn_rect knit_strip_quarter(tkn_rect area, int quarter)
{
    return (tkn_rect){area.x + (quarter & 1 ? area.width / 2 : 0),
                      area.y + (quarter & 2 ? area.height / 2 : 0), (area.width + 1) / 2,
                      (area.height + 1) / 2};
}

double knit_spot_misfit(uint64_t a, uint64_t b)
{
    return (double)(2 * square_of(a) + 2 * square_of(b) - square_of(a + b)) / 4;
}

uint64_t knit_nearest_blend(uint64_t spot, const uint64_t *others, size_t count)
{
    uint64_t nearest = 0;
    for (int shift = 0; shift < 64; shift += 16) {
        int64_t low = UINT8_MAX;
        int64_t high = 0;
        for (size_t i = 0; i < count; i++) {
            low = knit_min(low, (uint8_t)(others[i] >> shift));
            high = knit_max(high, (uint8_t)(others[i] >> shift));
        }
        nearest |= (uint64_t)knit_min(knit_max((uint8_t)(spot >> shift), low), high) << shift;
    }
    return nearest;
}

double knit_sum_misfit(const knit_strip_sum *sum)
{
    if (sum->count < 2) {
        return 0;
    }
    uint64_t square = square_of(sum->spots[0]) + square_of(sum->spots[1]) +
                      square_of(sum->spots[2]) + square_of(sum->spots[3]);
    return (double)((uint64_t)sum->squares * sum->count - square) /
           (sum->count * 2.0 * KNIT_STRIP_SPOTS);
}
