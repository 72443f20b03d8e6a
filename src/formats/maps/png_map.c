/* A map with one pixel for each cell. */
#include "base/hash.h"
#include "base/rect.h"
#include "formats/io/png.h"
#include "formats/maps/maps.h"

#include <stdlib.h>
#include <string.h>

/* Colour profiles and lossy tools move a channel by a few steps; a painted colour is further. */
enum { TOLERANCE = 12, BLACK = 0, WHITE = 0xFFFFFF, HALF_ALPHA = 128, CACHE_BITS = 10 };

static int64_t color_distance(uint32_t a, uint32_t b)
{
    int64_t largest = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        largest = knit_max(largest, abs((int)(a >> shift & 0xFF) - (int)(b >> shift & 0xFF)));
    }
    return largest;
}

static inline uint8_t brightest(knit_pixel pixel)
{
    uint8_t most = pixel.red > pixel.green ? pixel.red : pixel.green;
    return most > pixel.blue ? most : pixel.blue;
}

static inline uint8_t dimmest(knit_pixel pixel)
{
    uint8_t least = pixel.red < pixel.green ? pixel.red : pixel.green;
    return least < pixel.blue ? least : pixel.blue;
}

/* The ways in which a pixel can be empty. */
enum { CLEAR = 1, NEAR_BLACK = 2, NEAR_WHITE = 4, JUST_BLACK = 8 };

/* With a bare sheet, what is empty: transparency if there is any, else black, else white. */
static void read_one_terrain(knit_map_reader *reader, const knit_image *image)
{
    size_t count = (size_t)image->width * (size_t)image->height;
    const knit_pixel *restrict pixels = image->pixels;
    uint8_t *restrict values = reader->values; /* which are bytes, for one terrain */
    uint8_t of_some = 0;
    uint8_t of_all = UINT8_MAX;
    for (size_t i = 0; i < count; i++) {
        values[i] = (uint8_t)((pixels[i].alpha < HALF_ALPHA) * CLEAR |
                              (brightest(pixels[i]) <= TOLERANCE) * NEAR_BLACK |
                              (dimmest(pixels[i]) >= UINT8_MAX - TOLERANCE) * NEAR_WHITE |
                              (brightest(pixels[i]) == 0) * JUST_BLACK);
        of_some |= values[i];
        of_all &= values[i];
    }
    /* An image of terrain numbers is all but black. */
    uint8_t empty = of_some & CLEAR                               ? CLEAR
                    : of_all & NEAR_BLACK                         ? JUST_BLACK
                    : of_some & NEAR_BLACK || of_all & NEAR_WHITE ? NEAR_BLACK
                                                                  : NEAR_WHITE;
    for (size_t i = 0; i < count; i++) {
        values[i] = !(values[i] & empty);
    }
    bool varied = false;
    for (size_t i = 0; !of_some && !varied && i < count; i++) {
        varied = color_distance(knit_rgb(pixels[i]), knit_rgb(pixels[0])) > TOLERANCE;
    }
    if (varied) {
        knit_warn(reader->reporter,
                  "%s: no pixel is transparent, black or white, so every cell is terrain; use one "
                  "of those for empty cells, or a ruleset that gives the colours",
                  reader->path);
    }
}

int32_t knit_terrain_of_color(const knit_map_reader *reader, uint32_t rgb, bool canvas)
{
    const tkn_description *description = &reader->ruleset->description;
    int32_t nearest = -1;
    int64_t least = INT32_MAX;
    bool tied = false;
    for (size_t i = 0; i < description->terrain_count; i++) {
        int64_t distance = color_distance(rgb, description->terrains[i].color);
        if (description->terrains[i].has_color && distance <= least) {
            tied = distance == least;
            least = distance;
            nearest = (int32_t)i + 1;
        }
    }
    int64_t plain = knit_min(color_distance(rgb, BLACK), color_distance(rgb, WHITE));
    if (canvas && nearest > 0 && plain <= TOLERANCE && plain < least) {
        return TKN_EMPTY;
    }
    if (least <= TOLERANCE && !tied) {
        return nearest;
    }
    if (nearest < 0) {
        knit_set_error(reader->error, TKN_ERROR_INPUT,
                       "no terrain in %s has a \"color\", which a PNG map needs",
                       reader->ruleset->path);
    } else {
        const tkn_terrain *terrain = &description->terrains[nearest - 1];
        knit_set_error(reader->error, TKN_ERROR_INPUT,
                       "no terrain has the colour #%06x; the nearest is %s, #%06x%s", rgb,
                       terrain->name, terrain->color,
                       canvas ? ". Paint without smoothing, and leave empty cells transparent"
                              : "");
    }
    return -1;
}

static bool read_by_color(knit_map_reader *reader, const knit_image *image)
{
    /* The pixel 0 is transparent, so zeroes are true answers. */
    struct {
        uint32_t pixel;
        tkn_terrain_id id;
    } cache[1 << CACHE_BITS] = {{0}};
    const knit_pixel *pixels = image->pixels;
    for (size_t i = 0, count = (size_t)image->width * (size_t)image->height; i < count; i++) {
        uint32_t pixel = 0;
        memcpy(&pixel, &pixels[i], sizeof pixel);
        size_t slot = pixel * KNIT_HASH_STEP >> (32 - CACHE_BITS);
        if (cache[slot].pixel != pixel) {
            int32_t id = pixels[i].alpha < HALF_ALPHA
                             ? TKN_EMPTY
                             : knit_terrain_of_color(reader, knit_rgb(pixels[i]), true);
            if (id < 0) {
                knit_error_prefix(reader->error, "%s: pixel %zu,%zu", reader->path,
                                  i % (size_t)image->width, i / (size_t)image->width);
                return false;
            }
            cache[slot].pixel = pixel;
            cache[slot].id = (tkn_terrain_id)id;
        }
        knit_set_value(reader, i, cache[slot].id);
    }
    return true;
}

bool knit_read_png_map(knit_map_reader *reader)
{
    knit_image image;
    if (!knit_png_read(reader->path, &image, NULL, reader->error)) {
        return false;
    }
    bool ok = knit_begin_plane(reader, (size_t)image.width, (size_t)image.height, 1);
    if (ok && reader->ruleset->bare) {
        read_one_terrain(reader, &image);
    } else if (ok) {
        ok = read_by_color(reader, &image);
    }
    knit_image_free(&image);
    return ok;
}
