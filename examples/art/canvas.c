#include "canvas.h"

#include <assert.h>
#include <spng.h>
#include <stdio.h>
#include <stdlib.h>

canvas new_canvas(int width, int height)
{
    canvas image = {calloc((size_t)width * (size_t)height, sizeof(color)), width, height, width};
    if (image.pixels) {
        erase(image);
    }
    return image;
}

static uint32_t opacity(color ink)
{
    return 255 - (ink >> 24);
}

static bool encode(canvas image, const uint8_t *bytes, size_t size, FILE *file)
{
    struct spng_ihdr header = {.width = (uint32_t)image.width,
                               .height = (uint32_t)image.height,
                               .bit_depth = 8,
                               .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    /* Art of few colours packs smaller unfiltered. */
    bool ok = png && !spng_set_png_file(png, file) && !spng_set_ihdr(png, &header) &&
              !spng_set_option(png, SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING) &&
              !spng_encode_image(png, bytes, size, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    spng_ctx_free(png);
    return ok;
}

bool save_png(canvas image, const char *path)
{
    size_t size = (size_t)image.width * (size_t)image.height * 4;
    uint8_t *bytes = malloc(size);
    if (!bytes) {
        return false;
    }
    uint8_t *next = bytes;
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            color pixel = image.pixels[y * image.stride + x];
            *next++ = (uint8_t)(pixel >> 16);
            *next++ = (uint8_t)(pixel >> 8);
            *next++ = (uint8_t)pixel;
            *next++ = (uint8_t)opacity(pixel);
        }
    }
    FILE *file = fopen(path, "wb");
    bool ok = file && encode(image, bytes, size, file);
    free(bytes);
    return file && fclose(file) == 0 && ok;
}

canvas part_of(canvas whole, int x, int y, int width, int height)
{
    assert(x >= 0 && y >= 0 && x + width <= whole.width && y + height <= whole.height);
    return (canvas){&whole.pixels[y * whole.stride + x], width, height, whole.stride};
}

canvas tiles_at(canvas sheet, int column, int row, int columns, int rows)
{
    return part_of(sheet, column * TILE, row * TILE, columns * TILE, rows * TILE);
}

canvas tile_at(canvas sheet, int column, int row)
{
    return tiles_at(sheet, column, row, 1, 1);
}

void erase(canvas target)
{
    for (int y = 0; y < target.height; y++) {
        for (int x = 0; x < target.width; x++) {
            target.pixels[y * target.stride + x] = CLEAR;
        }
    }
}

static color over(color top, color bottom)
{
    uint32_t top_share = opacity(top);
    uint32_t bottom_share = opacity(bottom) * (255 - top_share) / 255;
    uint32_t total = top_share + bottom_share;
    if (total == 0) {
        return CLEAR;
    }
    color mixed = (255 - total) << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t sum = (top >> shift & 255) * top_share + (bottom >> shift & 255) * bottom_share;
        mixed |= sum / total << shift;
    }
    return mixed;
}

void paint(canvas target, int x, int y, color ink)
{
    if (x >= 0 && x < target.width && y >= 0 && y < target.height) {
        color *pixel = &target.pixels[y * target.stride + x];
        *pixel = over(ink, *pixel);
    }
}

void paint_box(canvas target, int x, int y, int width, int height, color ink)
{
    for (int dy = 0; dy < height; dy++) {
        for (int dx = 0; dx < width; dx++) {
            paint(target, x + dx, y + dy, ink);
        }
    }
}

void paint_oval(canvas target, int x, int y, int radius_x, int radius_y, color ink)
{
    int limit = 2 * radius_x * radius_y;
    for (int dy = -radius_y; dy < radius_y; dy++) {
        for (int dx = -radius_x; dx < radius_x; dx++) {
            int across = (2 * dx + 1) * radius_y;
            int down = (2 * dy + 1) * radius_x;
            if (across * across + down * down <= limit * limit) {
                paint(target, x + dx, y + dy, ink);
            }
        }
    }
}
