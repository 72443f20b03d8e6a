#include "base/rect.h"
#include "formats/io/png.h"
#include "formats/tilemap/shapes.h"

#include <math.h>
#include <string.h>

enum { BAND_PIXELS = 1 << 20, MAX_SIDE = 1 << 20 };

typedef struct picture {
    const tkn_tile_map *map;
    knit_renderer renderer;
    int64_t left, top; /* in the world's pixels */
    int32_t scale;
    knit_image band, scaled_row;
    knit_list lines;   /* tkn_edge, for --merge */
    size_t band_lines; /* those that cross the band, which are moved to the front */
} picture;

static void render_band(picture *p, int32_t y)
{
    memset(p->band.pixels, 0, (size_t)p->band.width * (size_t)p->band.height * sizeof(knit_pixel));
    for (size_t i = 0; i < p->map->drawn_count; i++) {
        knit_render_grid(&p->renderer, &p->map->drawn[i], p->left, p->top + y, &p->band);
    }
    tkn_edge *lines = p->lines.items;
    double top = (double)(p->top + y);
    p->band_lines = 0;
    for (size_t i = 0; i < p->lines.count; i++) {
        tkn_edge line = lines[i];
        if (fmax(line.from.y, line.to.y) >= top &&
            fmin(line.from.y, line.to.y) <= top + p->band.height) {
            lines[i] = lines[p->band_lines];
            lines[p->band_lines++] = line;
        }
    }
}

static const knit_pixel *picture_row(void *user, int32_t scaled_y, tkn_error *error)
{
    (void)error;
    picture *p = user;
    if (scaled_y % p->scale != 0 && p->lines.count == 0) {
        return p->scaled_row.pixels;
    }
    int32_t y = scaled_y / p->scale;
    if (y % p->band.height == 0 && scaled_y % p->scale == 0) {
        render_band(p, y);
    }
    const knit_pixel *row = knit_pixel_at(&p->band, 0, y % p->band.height);
    if (p->scale == 1 && p->lines.count == 0) {
        return row;
    }
    for (int32_t x = 0; x < p->scaled_row.width; x++) {
        p->scaled_row.pixels[x] = row[x / p->scale];
    }
    if (p->band_lines > 0) {
        knit_draw_shape_lines(p->lines.items, p->band_lines,
                              (tkn_xy){(double)p->left, (double)p->top}, p->scale, scaled_y,
                              &p->scaled_row);
    }
    return p->scaled_row.pixels;
}

bool knit_write_png(knit_writer *writer, const char *path)
{
    knit_pixel_box pixels = writer->map->pixels;
    tkn_error *error = writer->error;
    picture p = {
        .map = writer->map, .left = pixels.x, .top = pixels.y, .scale = writer->options->scale};
    int64_t width = pixels.width;
    int64_t height = pixels.height;
    if (width == 0 || height == 0) {
        return KNIT_BAD_INPUT(error, "%s: the region has no whole cell to show", path);
    }
    if (width * p.scale > MAX_SIDE || height * p.scale > MAX_SIDE) {
        return KNIT_BAD_INPUT(error,
                              "%s: the picture would be %lldx%lld pixels, and the limit is %d a "
                              "side; use --region or a smaller --scale",
                              path, (long long)(width * p.scale), (long long)(height * p.scale),
                              MAX_SIDE);
    }
    int64_t band_height = knit_min(height, knit_max(16, BAND_PIXELS / width));
    bool ok = knit_open_map_renderer(writer, &p.renderer) &&
              knit_list_shape_lines(writer, &p.lines) &&
              knit_image_new(&p.band, width, band_height, error) &&
              knit_image_new(&p.scaled_row, width * p.scale, 1, error) &&
              knit_png_write_rows(&writer->outputs, path, KNIT_NAMED, (int32_t)(width * p.scale),
                                  (int32_t)(height * p.scale), picture_row, &p, error);
    knit_image_free(&p.scaled_row);
    knit_image_free(&p.band);
    knit_renderer_close(&p.renderer);
    return ok;
}
