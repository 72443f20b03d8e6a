/* Checks the options, and fills in their defaults. */
#include "formats/synth/synthesis.h"

#include "base/hash.h"
#include "base/rect.h"

enum { MAX_VARIANTS = 64 };

bool knit_check_synth_options(const tkn_synth_options *options, tkn_error *error)
{
    const char *for_fill = options->background ? "--background"
                           : options->edge     ? "--edge"
                           : options->outline  ? "--outline"
                                               : NULL;
    const char *for_sample = options->guide ? "--guide" : options->symmetry ? "--symmetry" : NULL;
    if (!options->sample == !options->fill) {
        return KNIT_BAD_ARGUMENT(error, "synth takes either a painted SAMPLE.png or --fill A.png");
    }
    if (options->sample ? for_fill : for_sample) {
        return KNIT_BAD_ARGUMENT(error, "%s goes with %s", options->sample ? for_fill : for_sample,
                                 options->sample ? "--fill, not with a sample"
                                                 : "a sample, not with --fill");
    }
    if (options->outline_width && !options->outline) {
        return KNIT_BAD_ARGUMENT(error, "--outline-width needs --outline COLOR");
    }
    if (options->symmetry < 0 || options->symmetry > TKN_SYMMETRY_FLIP_XY) {
        return KNIT_BAD_ARGUMENT(
            error, "a sample's --symmetry is none, rotate, mirror, flip-x, flip-y or flip-xy");
    }
    if (!options->layout) {
        return KNIT_BAD_ARGUMENT(error, "synth needs --layout NAME; `tileknit layouts` lists them");
    }
    return options->fill || options->tile_width ||
           KNIT_BAD_ARGUMENT(error, "a sample needs --tile-size N, at the scale it is painted in");
}

static bool check_range(knit_synthesis *s, const char *name, int32_t value, int32_t low,
                        int32_t high)
{
    return (value >= low && value <= high) ||
           KNIT_BAD_ARGUMENT(s->error, "%s is %d, and for these tiles must be from %d to %d", name,
                             value, low, high);
}

bool knit_settle_tiles(knit_synthesis *s, int32_t width, int32_t height)
{
    const tkn_synth_options *options = &s->options;
    knit_synth_plan *plan = &s->plan;
    if (knit_min(width, height) < KNIT_MIN_SYNTH_TILE ||
        knit_max(width, height) > KNIT_MAX_SYNTH_TILE) {
        return KNIT_BAD_ARGUMENT(s->error,
                                 "the tiles would be %dx%d; give a --tile-size from %d to %d",
                                 width, height, KNIT_MIN_SYNTH_TILE, KNIT_MAX_SYNTH_TILE);
    }
    plan->tile[0] = width;
    plan->tile[1] = height;
    int32_t size = knit_shorter_side(plan);
    plan->variants = options->variants ? options->variants : 1;
    plan->radius = options->radius ? *options->radius : size / 2;
    /* A sample has bumps of its own, but each variant would pick the same ones. */
    bool rough = options->fill || knit_has_variety(plan);
    plan->roughness = options->roughness ? *options->roughness : rough * size / 16;
    plan->seed = knit_hash(knit_hash(KNIT_HASH_STEP, (uint32_t)options->seed),
                           (uint32_t)(options->seed >> 32));
    plan->layout = tkn_layout_find(options->layout, s->error);
    if (!plan->layout || !knit_check_synth_layout(plan->layout, plan->tile, s->error)) {
        return false;
    }
    if (options->inset && plan->layout->family == TKN_FAMILY_CORNER) {
        return KNIT_BAD_ARGUMENT(s->error,
                                 "%s has no --inset: its outline crosses the middle of each side",
                                 plan->layout->name);
    }
    return check_range(s, "--variants", plan->variants, 1, MAX_VARIANTS) &&
           check_range(s, "--radius", plan->radius, 0, size) &&
           check_range(s, "--roughness", plan->roughness, 0, size / 4) &&
           check_range(s, "--outline-width", options->outline ? knit_outline_width(s) : 1, 1,
                       size / 4);
}

int32_t knit_outline_width(const knit_synthesis *s)
{
    return s->options.outline_width ? s->options.outline_width : s->options.outline != NULL;
}

bool knit_settle_sheet(knit_synthesis *s, int32_t fringe, bool has_background)
{
    knit_synth_plan *plan = &s->plan;
    int32_t size = knit_shorter_side(plan);
    /* Paths are narrower than their cells; ground fills as much of them as its edge allows. */
    bool paths = plan->layout->family == TKN_FAMILY_EDGE && !knit_is_cut(plan->layout);
    int64_t usual = knit_max(fringe, paths ? size / 4 : size / 8 + 1);
    plan->inset = s->options.inset
                      ? s->options.inset
                      : (int32_t)knit_min(usual, size / 4 + (s->options.edge ? size / 8 : 0));
    plan->has_background = has_background;
    return check_range(s, "--inset", plan->inset, 1, size / 2 - 1) &&
           knit_plan_pieces(&s->work.arena, plan, s->error) &&
           knit_image_new(&s->sheet, plan->width, plan->height, s->error);
}
