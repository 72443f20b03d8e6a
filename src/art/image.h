#ifndef KNIT_ART_IMAGE_H
#define KNIT_ART_IMAGE_H

#include "tileknit/rules.h"

enum { KNIT_MAX_PIXELS = 1 << 28 };

/* Alpha is not premultiplied. */
typedef struct knit_pixel {
    uint8_t red, green, blue, alpha;
} knit_pixel;

typedef struct knit_image {
    int32_t width, height;
    knit_pixel *pixels;
} knit_image;

static inline knit_pixel *knit_pixel_at(const knit_image *image, int64_t x, int64_t y)
{
    return image->pixels + y * image->width + x;
}

static inline uint32_t knit_rgb(knit_pixel pixel)
{
    return (uint32_t)pixel.red << 16 | (uint32_t)pixel.green << 8 | pixel.blue;
}

/* A transparent image. */
bool knit_image_new(knit_image *image, int64_t width, int64_t height, tkn_error *error);
void knit_image_free(knit_image *image);

bool knit_image_is_clear(const knit_image *image, tkn_rect area);
void knit_image_remove_color(knit_image *image, uint32_t rgb);

void knit_lay_pixel(knit_pixel *beneath, knit_pixel pixel);

/* Lays a piece of `source` over `target`, for a tile whose top left is at x, y. Whatever falls
 * outside the target is cut off. */
void knit_draw_piece(knit_image *target, int64_t x, int64_t y, const knit_image *source,
                     const tkn_piece *piece);
void knit_draw_faded_piece(knit_image *target, int64_t x, int64_t y, const knit_image *source,
                           const tkn_piece *piece, double opacity);

#endif
