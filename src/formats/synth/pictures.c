/* Reads what a set is made from, and says what is wrong with it. */
#include "formats/synth/synthesis.h"

#include "art/synth/compose.h"
#include "art/synth/grow.h"
#include "base/rect.h"
#include "formats/io/png.h"
#include "formats/ruleset/ruleset.h"

enum { MAX_PICTURE = 2048, MIN_GROWN = 4 };

/* With no path, the image stays without pixels. */
static bool read_picture(knit_synthesis *s, const char *path, knit_image *image)
{
    if (!path) {
        return true;
    }
    knit_image size;
    return knit_png_measure(path, &size, s->error) &&
           (knit_max(size.width, size.height) <= MAX_PICTURE ||
            KNIT_BAD_INPUT(s->error, "%s: it is %dx%d; crop it to at most %d pixels a side", path,
                           size.width, size.height, MAX_PICTURE)) &&
           knit_png_read(path, image, NULL, s->error) &&
           knit_outputs_protect(&s->outputs, path, s->error);
}

static bool check_growable(knit_synthesis *s, const char *path, const knit_image *image)
{
    int32_t least = (int32_t)knit_max(knit_shorter_side(&s->plan) / 4, MIN_GROWN);
    return knit_min(image->width, image->height) >= least ||
           KNIT_BAD_INPUT(s->error, "%s: it is %dx%d, and growing these tiles needs at least %dx%d",
                          path, image->width, image->height, least, least);
}

static bool read_terrain(knit_synthesis *s, const knit_image *painting, const knit_image *guide,
                         bool *terrain)
{
    const tkn_synth_options *options = &s->options;
    if (guide->pixels && (guide->width != painting->width || guide->height != painting->height)) {
        return KNIT_BAD_INPUT(s->error, "%s: the guide is %dx%d, but the sample %s is %dx%d",
                              options->guide, guide->width, guide->height, options->sample,
                              painting->width, painting->height);
    }
    int32_t count = painting->width * painting->height;
    int32_t covered = 0;
    for (int32_t i = 0; i < count; i++) {
        knit_texel mark = knit_texel_of(guide->pixels ? guide->pixels[i] : painting->pixels[i]);
        const uint8_t *values = mark.values;
        terrain[i] = (guide->pixels ? (values[0] + values[1] + values[2]) / 3 : values[3]) >= 128;
        covered += terrain[i];
    }
    if (covered > 0 && (covered < count || s->plan.layout->family == TKN_FAMILY_FILL)) {
        return true;
    }
    return guide->pixels
               ? KNIT_BAD_INPUT(s->error,
                                "%s: none of the guide is %s; paint it white on the terrain and "
                                "black on the background",
                                options->guide, covered ? "black" : "white")
               : KNIT_BAD_INPUT(s->error,
                                "%s: it is %s throughout, so it needs --guide MASK.png, which is "
                                "white on the terrain",
                                options->sample, covered ? "opaque" : "clear");
}

/* Names a side of the terrain that the sample hardly shows, or gives NULL. */
static const char *missing_side(const knit_synth_plan *plan, const knit_image *image,
                                const bool *terrain)
{
    static const char *const names[] = {"left", "right", "top", "bottom"};
    int32_t lengths[4] = {0};
    int32_t width = image->width;
    for (int32_t i = 0; i < width * image->height; i++) {
        lengths[terrain[i] ? 0 : 1] += i % width > 0 && terrain[i] != terrain[i - 1];
        lengths[terrain[i] ? 2 : 3] += i >= width && terrain[i] != terrain[i - width];
    }
    tkn_family family = plan->layout->family;
    int needed = family == TKN_FAMILY_FILL ? 0 : family == TKN_FAMILY_HORIZONTAL ? 2 : 4;
    int shortest = 0;
    int longest = 0;
    for (int side = 0; side < needed; side++) {
        shortest = lengths[side] < lengths[shortest] ? side : shortest;
        longest = lengths[side] > lengths[longest] ? side : longest;
    }
    bool scarce = lengths[shortest] < knit_min(knit_shorter_side(plan) / 2, lengths[longest] / 2);
    return needed && (scarce || lengths[shortest] == 0) ? names[shortest] : NULL;
}

static bool grow_from(knit_synthesis *s, const knit_image *painting, const bool *terrain)
{
    const tkn_synth_options *options = &s->options;
    tkn_symmetry symmetry = options->symmetry ? options->symmetry : TKN_SYMMETRY_NONE;
    const char *missing = options->symmetry ? NULL : missing_side(&s->plan, painting, terrain);
    if (missing) {
        symmetry = TKN_SYMMETRY_ROTATE;
        knit_note(options->reporter,
                  "%s shows little or none of the terrain's %s side, so it is also used turned",
                  options->sample, missing);
    }
    knit_sample sample;
    if (!knit_prepare_sample(&s->work.arena, painting, terrain, s->plan.tile, symmetry, &sample,
                             s->error)) {
        return false;
    }
    for (int side = s->plan.layout->family == TKN_FAMILY_FILL; side < 2; side++) {
        if (sample.deepest[side] < sample.tile_size / 4 && (side || sample.has_background)) {
            knit_warn(options->reporter,
                      "%s: no %s is more than %d px from the outline, so plain tiles may show "
                      "scraps of the edge; paint a wider area, or use smaller tiles",
                      options->sample, side ? "terrain" : "background", sample.deepest[side]);
        }
    }
    int32_t fringe = sample.fringe[0] + knit_shared_band(&s->plan) + sample.tile_size / 16;
    return knit_settle_sheet(s, fringe, sample.has_background) &&
           knit_grow_pieces(&s->work, &s->plan, &sample, &s->sheet);
}

bool knit_synth_from_sample(knit_synthesis *s)
{
    const tkn_synth_options *options = &s->options;
    knit_image painting = {0};
    knit_image guide = {0};
    bool ok = knit_settle_tiles(s, options->tile_width, options->tile_height) &&
              read_picture(s, options->sample, &painting) &&
              check_growable(s, options->sample, &painting) &&
              read_picture(s, options->guide, &guide);
    size_t count = (size_t)painting.width * (size_t)painting.height;
    bool *terrain = ok ? KNIT_NEW(&s->work.arena, bool, count) : NULL;
    ok = ok && (terrain || KNIT_NO_MEMORY(s->error)) &&
         read_terrain(s, &painting, &guide, terrain) && grow_from(s, &painting, terrain);
    knit_image_free(&painting);
    knit_image_free(&guide);
    return ok;
}

/* An edge must lie within its own piece, since the next may be a plain one. */
static bool check_edge_fits(knit_synthesis *s, const knit_ingredients *parts)
{
    const knit_synth_plan *plan = &s->plan;
    int32_t size = knit_shorter_side(plan);
    int32_t outside = plan->layout->family == TKN_FAMILY_CORNER ? size / 2 : plan->inset;
    int32_t inside = (knit_is_cut(plan->layout) ? size / 2 : size) - outside;
    int32_t room = (int32_t)knit_min(2 * outside + 1, 2 * inside);
    if (parts->edge.height > room) {
        return KNIT_BAD_INPUT(s->error,
                              "%s: the strip is %d px high, and these tiles have room for %d; trim "
                              "it, or use larger tiles%s",
                              s->options.edge, parts->edge.height, room,
                              plan->layout->family == TKN_FAMILY_CORNER ? ""
                                                                        : " or another --inset");
    }
    return parts->outline_width <= inside ||
           KNIT_BAD_ARGUMENT(s->error, "--outline-width is %d, and this --inset leaves room for %d",
                             parts->outline_width, inside);
}

static bool check_texture(knit_synthesis *s, const char *path, const knit_image *texture)
{
    if (!path || knit_texture_repeats(&s->plan, texture)) {
        return true;
    }
    if (!check_growable(s, path, texture)) {
        return false;
    }
    knit_note(s->options.reporter,
              "%s does not repeat from tile to tile, so tiles are grown from it", path);
    return true;
}

bool knit_synth_from_textures(knit_synthesis *s)
{
    const tkn_synth_options *options = &s->options;
    knit_ingredients parts = {.outline_width = knit_outline_width(s)};
    const knit_image *background = &parts.textures[0];
    const knit_image *fill = &parts.textures[1];
    uint32_t rgb = 0;
    bool ok = (!options->outline || knit_parse_color(options->outline, &rgb, s->error)) &&
              read_picture(s, options->fill, &parts.textures[1]) &&
              read_picture(s, options->background, &parts.textures[0]) &&
              read_picture(s, options->edge, &parts.edge);
    parts.outline = (knit_pixel){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
    tkn_rect all = {0, 0, background->width, background->height};
    ok = ok &&
         knit_settle_tiles(s, options->tile_width ? options->tile_width : fill->width,
                           options->tile_width ? options->tile_height : fill->height) &&
         knit_settle_sheet(s, parts.edge.height / 2 + s->plan.roughness + 1,
                           background->pixels && !knit_image_is_clear(background, all)) &&
         check_edge_fits(s, &parts) && check_texture(s, options->fill, fill) &&
         check_texture(s, options->background, background) &&
         knit_compose_pieces(&s->work, &s->plan, &parts, &s->sheet);
    knit_image_free(&parts.textures[0]);
    knit_image_free(&parts.textures[1]);
    knit_image_free(&parts.edge);
    return ok;
}
