/* Heights as colours, regions as outlines, and the graph as straight lines over its roads. */
#include "formats/world/diagram.h"
#include "base/rect.h"
#include "formats/io/png.h"

#include <stdlib.h>

enum { LONGEST_SIDE = 4096, USUAL_ZOOM = 8 };

static const knit_pixel border_ink = {32, 24, 48, 150};
static const knit_pixel river_ink = {40, 110, 230, 255};
static const knit_pixel road_ink = {90, 50, 20, 130};
static const knit_pixel place_ink = {220, 40, 40, 255};
static const knit_pixel link_ink = {255, 230, 60, 255};
static const knit_pixel sea_link_ink = {255, 255, 255, 255};

typedef struct diagram {
    const tkn_world_info *world;
    knit_image image;
    int32_t zoom;
} diagram;

static uint8_t between(uint8_t from, uint8_t to, int32_t share)
{
    return (uint8_t)(from + (to - from) * share / TKN_WHOLE);
}

static knit_pixel color_of_height(int32_t height)
{
    static const knit_pixel water[] = {{120, 190, 220, 255}, {16, 40, 100, 255}};
    static const knit_pixel lowland[] = {{60, 130, 70, 255}, {170, 160, 100, 255}};
    static const knit_pixel upland[] = {{170, 160, 100, 255}, {250, 245, 240, 255}};
    bool high = 2 * height > TKN_WHOLE;
    const knit_pixel *ends = height < 0 ? water : high ? upland : lowland;
    int32_t share = height < 0 ? -height : 2 * height - high * TKN_WHOLE;
    return (knit_pixel){between(ends[0].red, ends[1].red, share),
                        between(ends[0].green, ends[1].green, share),
                        between(ends[0].blue, ends[1].blue, share), 255};
}

static knit_pixel color_at(const diagram *d, int32_t x, int32_t y)
{
    const tkn_world_info *world = d->world;
    size_t cell = (size_t)(y / d->zoom) * (size_t)world->width + (size_t)(x / d->zoom);
    int features = world->features[cell];
    knit_pixel pixel = features & TKN_FEATURE_PLACE   ? place_ink
                       : features & TKN_FEATURE_RIVER ? river_ink
                                                      : color_of_height(world->heights[cell]);
    if (features & TKN_FEATURE_ROAD && !(features & TKN_FEATURE_PLACE)) {
        knit_lay_pixel(&pixel, road_ink);
    }
    const uint32_t *owner = &world->owners[cell];
    if ((x > 0 && x % d->zoom == 0 && owner[-1] != *owner) ||
        (y > 0 && y % d->zoom == 0 && owner[-world->width] != *owner)) {
        knit_lay_pixel(&pixel, border_ink);
    }
    return pixel;
}

static tkn_point middle_of(const diagram *d, uint32_t place)
{
    tkn_rect area = d->world->places[place].object.footprint;
    return (tkn_point){(2 * area.x + area.width) * d->zoom / 2,
                       (2 * area.y + area.height) * d->zoom / 2, 0};
}

static void draw_link(const diagram *d, const tkn_link *link)
{
    tkn_point from = middle_of(d, link->from);
    tkn_point to = middle_of(d, link->to);
    int64_t steps = knit_max(abs(to.x - from.x), abs(to.y - from.y));
    for (int64_t i = 0; i < steps; i++) {
        *knit_pixel_at(&d->image, from.x + (to.x - from.x) * i / steps,
                       from.y + (to.y - from.y) * i / steps) =
            link->by_sea ? sea_link_ink : link_ink;
    }
}

bool knit_write_diagram(knit_writer *writer, const char *path)
{
    const tkn_world_info *world = writer->map->world;
    int64_t fitting = LONGEST_SIDE / knit_max(world->width, world->height);
    diagram d = {.world = world,
                 .zoom =
                     (int32_t)knit_max(1, knit_min(fitting, USUAL_ZOOM * writer->options->scale))};
    if (!knit_image_new(&d.image, world->width * d.zoom, world->height * d.zoom, writer->error)) {
        return false;
    }
    for (int32_t y = 0; y < d.image.height; y++) {
        for (int32_t x = 0; x < d.image.width; x++) {
            *knit_pixel_at(&d.image, x, y) = color_at(&d, x, y);
        }
    }
    for (size_t i = 0; i < world->link_count; i++) {
        draw_link(&d, &world->links[i]);
    }
    bool ok = knit_png_write(&writer->outputs, path, KNIT_NAMED, &d.image, writer->error);
    knit_image_free(&d.image);
    return ok;
}
