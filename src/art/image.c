#include "art/image.h"

#include "base/error.h"
#include "base/rect.h"

#include <stdlib.h>
#include <string.h>

bool knit_image_new(knit_image *image, int64_t width, int64_t height, tkn_error *error)
{
    *image = (knit_image){0};
    if (width <= 0 || height <= 0 || width > KNIT_MAX_PIXELS / height) {
        return KNIT_BAD_INPUT(error, "the image is %lldx%lld; it must have from 1 to %d pixels",
                              (long long)width, (long long)height, KNIT_MAX_PIXELS);
    }
    *image = (knit_image){(int32_t)width, (int32_t)height,
                          calloc((size_t)(width * height), sizeof(knit_pixel))};
    return image->pixels || KNIT_NO_MEMORY(error);
}

void knit_image_free(knit_image *image)
{
    free(image->pixels);
    *image = (knit_image){0};
}

bool knit_image_is_clear(const knit_image *image, tkn_rect area)
{
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            if (knit_pixel_at(image, x, y)->alpha != 0) {
                return false;
            }
        }
    }
    return true;
}

void knit_image_remove_color(knit_image *image, uint32_t rgb)
{
    for (int64_t i = 0; i < (int64_t)image->width * image->height; i++) {
        if (knit_rgb(image->pixels[i]) == rgb) {
            image->pixels[i] = (knit_pixel){0};
        }
    }
}

static knit_pixel blend(knit_pixel top, knit_pixel bottom)
{
    uint32_t upper = top.alpha * 255U;
    uint32_t lower = bottom.alpha * (255U - top.alpha);
    uint32_t total = upper + lower;
    return (knit_pixel){
        (uint8_t)((top.red * upper + bottom.red * lower + total / 2) / total),
        (uint8_t)((top.green * upper + bottom.green * lower + total / 2) / total),
        (uint8_t)((top.blue * upper + bottom.blue * lower + total / 2) / total),
        (uint8_t)((total + 127) / 255),
    };
}

void knit_lay_pixel(knit_pixel *beneath, knit_pixel pixel)
{
    if (pixel.alpha != 0) {
        *beneath = pixel.alpha == 255 || beneath->alpha == 0 ? pixel : blend(pixel, *beneath);
    }
}

/* Pixels go by their centres; those on the diagonal belong to the upper triangle. */
static bool is_clipped(const tkn_piece *piece, int64_t x, int64_t y)
{
    int64_t across = (2 * x + 1) * piece->from.height;
    int64_t down = (2 * y + 1) * piece->from.width;
    bool top_left = across + down <= 2LL * piece->from.width * piece->from.height;
    bool top_right = across >= down;
    switch (piece->clip) {
    case TKN_CLIP_TOP_LEFT:
        return !top_left;
    case TKN_CLIP_BOTTOM_RIGHT:
        return top_left;
    case TKN_CLIP_TOP_RIGHT:
        return !top_right;
    default:
        return top_right;
    }
}

/* The source pixel that a transform brings to x, y of a piece. */
static const knit_pixel *source_pixel(const knit_image *source, const tkn_piece *piece, int64_t x,
                                      int64_t y)
{
    bool swap = piece->transform & TKN_SWAP_AXES;
    tkn_rect from = piece->from;
    x = piece->transform & TKN_FLIP_X ? (swap ? from.height : from.width) - 1 - x : x;
    y = piece->transform & TKN_FLIP_Y ? (swap ? from.width : from.height) - 1 - y : y;
    return knit_pixel_at(source, from.x + (swap ? y : x), from.y + (swap ? x : y));
}

static inline uint32_t word_of(const knit_pixel *pixel)
{
    uint32_t word = 0;
    memcpy(&word, pixel, sizeof word);
    return word;
}

/* Does a whole row with no branch, unless some pixel must be blended. Gives whether it did. */
static bool lay_unblended(knit_pixel *restrict to, const knit_pixel *restrict from, size_t count)
{
    uint32_t alpha = word_of(&(knit_pixel){.alpha = UINT8_MAX});
    uint32_t blends = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t top = word_of(&from[i]) & alpha;
        blends |= (uint32_t)(top != 0) & (top != alpha) & ((word_of(&to[i]) & alpha) != 0);
    }
    for (size_t i = 0; !blends && i < count; i++) {
        uint32_t shows = 0U - ((word_of(&from[i]) & alpha) != 0);
        uint32_t laid = (word_of(&from[i]) & shows) | (word_of(&to[i]) & ~shows);
        memcpy(&to[i], &laid, sizeof laid);
    }
    return !blends;
}

void knit_draw_piece(knit_image *target, int64_t x, int64_t y, const knit_image *source,
                     const tkn_piece *piece)
{
    knit_draw_faded_piece(target, x, y, source, piece, 1);
}

void knit_draw_faded_piece(knit_image *target, int64_t x, int64_t y, const knit_image *source,
                           const tkn_piece *piece, double opacity)
{
    x += piece->x;
    y += piece->y;
    bool swap = piece->transform & TKN_SWAP_AXES;
    int64_t left = knit_max(0, -x);
    int64_t right = knit_min(swap ? piece->from.height : piece->from.width, target->width - x);
    int64_t bottom = knit_min(swap ? piece->from.width : piece->from.height, target->height - y);
    int64_t step = (piece->transform & TKN_FLIP_X ? -1 : 1) * (swap ? source->width : 1);
    bool whole = piece->clip == TKN_CLIP_NONE;
    for (int64_t row = knit_max(0, -y); row < bottom && left < right; row++) {
        const knit_pixel *start = source_pixel(source, piece, left, row);
        knit_pixel *to = knit_pixel_at(target, x + left, y + row);
        if (whole && step == 1 && opacity >= 1 &&
            lay_unblended(to, start, (size_t)(right - left))) {
            continue;
        }
        for (int64_t column = left; column < right; column++, to++) {
            knit_pixel pixel = start[(column - left) * step];
            if (opacity < 1) {
                pixel.alpha = (uint8_t)(pixel.alpha * opacity + 0.5);
            }
            if (whole || !is_clipped(piece, column, row)) {
                knit_lay_pixel(to, pixel);
            }
        }
    }
}
