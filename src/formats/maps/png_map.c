/* A map with one pixel for each cell. */
#include "base/rect.h"
#include "formats/io/png.h"
#include "formats/maps/maps.h"

#include <stdlib.h>

/* Colour profiles and lossy tools move a channel by a few steps; a painted colour is further. */
enum { TOLERANCE = 12, BLACK = 0, WHITE = 0xFFFFFF, HALF_ALPHA = 128, CACHE_SIZE = 251 };

static int64_t color_distance(uint32_t a, uint32_t b)
{
    int64_t largest = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        largest = knit_max(largest, abs((int)(a >> shift & 0xFF) - (int)(b >> shift & 0xFF)));
    }
    return largest;
}

/* With a bare sheet, what is empty: transparency if there is any, else black, else white. */
static void read_one_terrain(knit_map_reader *reader, const knit_image *image)
{
    size_t count = (size_t)image->width * (size_t)image->height;
    size_t clear = 0;
    size_t black = 0;
    size_t white = 0;
    for (size_t i = 0; i < count; i++) {
        clear += image->pixels[i].alpha < HALF_ALPHA;
        black += color_distance(knit_rgb(image->pixels[i]), BLACK) <= TOLERANCE;
        white += color_distance(knit_rgb(image->pixels[i]), WHITE) <= TOLERANCE;
    }
    uint32_t background = black > 0 || white == count ? BLACK : WHITE;
    /* An image of terrain numbers is all but black. */
    int64_t tolerance = black == count ? 0 : TOLERANCE;
    bool varied = false;
    for (size_t i = 0; i < count; i++) {
        knit_pixel pixel = image->pixels[i];
        varied |= color_distance(knit_rgb(pixel), knit_rgb(image->pixels[0])) > TOLERANCE;
        knit_set_value(reader, i,
                       clear > 0 ? pixel.alpha >= HALF_ALPHA
                                 : color_distance(knit_rgb(pixel), background) > tolerance);
    }
    if (varied && clear + black + white == 0) {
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
    struct {
        uint32_t rgb;
        int32_t id;
        bool known;
    } cache[CACHE_SIZE] = {{0}};
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        if (image->pixels[i].alpha < HALF_ALPHA) {
            continue;
        }
        uint32_t rgb = knit_rgb(image->pixels[i]);
        size_t slot = rgb % CACHE_SIZE;
        if (!cache[slot].known || cache[slot].rgb != rgb) {
            cache[slot].rgb = rgb;
            cache[slot].id = knit_terrain_of_color(reader, rgb, true);
            cache[slot].known = true;
        }
        if (cache[slot].id < 0) {
            knit_error_prefix(reader->error, "%s: pixel %zu,%zu", reader->path,
                              i % (size_t)image->width, i / (size_t)image->width);
            return false;
        }
        knit_set_value(reader, i, (tkn_terrain_id)cache[slot].id);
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
