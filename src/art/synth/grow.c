/* Grows a set in three stages, each fixing pixels for the next: a patch for each kind of corner, a
 * strip for each kind of side, and then the inside of each piece. Corners and strips straddle the
 * grid's lines, and a piece gets only its own share. So wherever two pieces meet, the halves of one
 * strip lie together again. */
#include "art/synth/grow.h"

#include "art/synth/patchwork.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/rect.h"

#include <math.h>

enum { CORNER_KINDS = 8, SIDE_KINDS = 64, BATCH = 32, TRIES = 3, MAX_TRIES = 12 };

/* One kind of corner or side, and a piece that has it. */
typedef struct border {
    const knit_synth_piece *piece;
    int axis, end; /* a side is at that end of that axis; a corner's `end` is 0 to 3 */
    knit_patchwork work;
} border;

typedef struct growing {
    const knit_synth_plan *plan;
    const knit_sample *sample;
    knit_image *sheet;
    int32_t band, margin; /* what is kept on each side of a line, and what is grown */
    uint8_t calm;
    border corners[CORNER_KINDS], sides[SIDE_KINDS];
    bool (*grow)(struct growing *g, size_t index);
    size_t first;
    bool failed[BATCH];
} growing;

int32_t knit_shared_band(const knit_synth_plan *plan)
{
    return knit_shorter_side(plan) / (knit_is_cut(plan->layout) ? 96 : 48) + 1;
}

/* Whether a grid line runs through the middle of a tile. Those have borders of their own. */
static int is_midline(const growing *g, const knit_synth_piece *piece, int axis, int end)
{
    return g->plan->has_midlines && piece->second[axis] != end;
}

static border *corner_of(growing *g, const knit_synth_piece *piece, int right, int bottom)
{
    return &g->corners[piece->corners[bottom][right] << 2 | is_midline(g, piece, 0, right) << 1 |
                       is_midline(g, piece, 1, bottom)];
}

/* The corner at one end of a side. */
static border *corner_along(growing *g, const knit_synth_piece *piece, int axis, int end, int far)
{
    return axis ? corner_of(g, piece, far, end) : corner_of(g, piece, end, far);
}

static border *side_of(growing *g, const knit_synth_piece *piece, int axis, int end)
{
    int last = axis ? piece->corners[end][1] : piece->corners[1][end];
    int first = (int)(corner_along(g, piece, axis, end, 0) - g->corners);
    return &g->sides[first << 3 | last << 2 | piece->sides[axis][end] << 1 | axis];
}

static knit_stitch *stitch_at(const knit_patchwork *work, int axis, int32_t across, int32_t along)
{
    return &work->stitches[axis ? across * work->size[0] + along : along * work->size[0] + across];
}

/* `from` straddles a line, at `margin`, that is at `line` in `to`. Fixes the band on either side of
 * that line, for `length` pixels along it. */
static void fix_band(const growing *g, int axis, const knit_patchwork *from, int32_t from_along,
                     knit_patchwork *to, int32_t line, int32_t to_along, int32_t length)
{
    for (int32_t across = -g->band; across < g->band; across++) {
        for (int32_t i = 0; i < length && line + across >= 0 && line + across < to->size[axis];
             i++) {
            knit_stitch *stitch = stitch_at(to, axis, line + across, to_along + i);
            stitch->source = stitch_at(from, axis, g->margin + across, from_along + i)->source;
            stitch->fixed = true;
        }
    }
}

static bool grow_corner(growing *g, size_t index)
{
    border *corner = &g->corners[index];
    if (!corner->piece) {
        return true;
    }
    bool covered = corner->piece->corners[corner->end / 2][corner->end % 2];
    knit_stitch plain = {.level = knit_level_of(g->sample, covered ? KNIT_FAR : -KNIT_FAR),
                         .calm = g->calm};
    for (int32_t i = 0; i < 4 * g->margin * g->margin; i++) {
        corner->work.stitches[i] = plain;
    }
    return knit_sew(g->sample, knit_hash(~g->plan->seed, (uint32_t)index), &corner->work);
}

/* The depth along a side, whatever else the piece that stands for it has. */
static float depth_along(const growing *g, const border *side, int32_t along)
{
    const knit_synth_piece *piece = side->piece;
    knit_synth_piece straight = *piece;
    for (int i = 0; i < 4; i++) {
        straight.corners[i / 2][i % 2] =
            side->axis ? piece->corners[side->end][i % 2] : piece->corners[i / 2][side->end];
    }
    for (int end = 0; end < 2; end++) {
        straight.sides[side->axis][end] = true;
        straight.sides[!side->axis][end] = straight.corners[end][end];
    }
    straight.apart = false;
    straight.empty = !piece->sides[side->axis][side->end];
    return knit_piece_depth(g->plan, &straight, along, along);
}

/* How the change of colour across a strip's middle compares with that in the sample. */
static float sharpness_of(const growing *g, const knit_patchwork *strip)
{
    int axis = strip->axis;
    float found = 0;
    float usual = 1;
    for (int32_t along = 0; along < strip->size[!axis]; along++) {
        const knit_stitch *before = stitch_at(strip, axis, g->margin - 1, along);
        const knit_stitch *after = stitch_at(strip, axis, g->margin, along);
        found += (float)knit_color_change(g->sample, before->source, after->source);
        usual += g->sample->change[axis][knit_level_at(g->sample, before->source)];
    }
    return found / usual;
}

static void start_strip(growing *g, const border *side, uint8_t smooth, knit_patchwork *strip)
{
    int axis = side->axis;
    int32_t length = strip->size[!axis];
    for (int32_t along = 0; along < length; along++) {
        uint8_t level = knit_level_of(g->sample, depth_along(g, side, along));
        for (int32_t across = 0; across < strip->size[axis]; across++) {
            *stitch_at(strip, axis, across, along) = (knit_stitch){
                .level = level, .calm = g->calm, .smooth = across == g->margin - 1 ? smooth : 0};
        }
    }
    for (int far = 0; far < 2; far++) {
        fix_band(g, axis, &corner_along(g, side->piece, axis, side->end, far)->work,
                 g->margin - far * g->band, strip, g->margin, far * (length - g->band), g->band);
    }
}

/* A strip shows all over a map, so it gets several tries. While its middle has more contrast than
 * is usual, which would draw a line there, each try is told more firmly to avoid that. */
static bool grow_side(growing *g, size_t index)
{
    border *side = &g->sides[index];
    if (!side->piece) {
        return true;
    }
    knit_patchwork trial = side->work;
    /* Variants bring their own details. Without them, bare strips would be lanes between tiles. */
    trial.keeps_details = side->work.keeps_details = !knit_has_variety(g->plan);
    trial.stitches += trial.size[0] * trial.size[1];
    float least = INFINITY;
    int32_t smooth = 0;
    for (uint32_t tries = 0; tries < TRIES || (least > 1 && tries < MAX_TRIES); tries++) {
        start_strip(g, side, (uint8_t)smooth, &trial);
        if (!knit_sew(g->sample, knit_hash(knit_hash(~g->plan->seed, (uint32_t)index), tries),
                      &trial)) {
            return false;
        }
        float excess = fmaxf(sharpness_of(g, &trial) / 0.85F, 1);
        smooth = excess > 1 ? (int32_t)knit_min(smooth * 3 / 2 + 8, UINT8_MAX) : smooth;
        if (excess < least || (excess == least && trial.cost < side->work.cost)) {
            knit_patchwork worse = side->work;
            side->work = trial;
            trial = worse;
            least = excess;
        }
    }
    return true;
}

static bool grow_piece(growing *g, size_t index)
{
    const knit_synth_piece *piece = &g->plan->pieces[index];
    int32_t width = piece->size[0];
    int32_t count = width * piece->size[1];
    knit_patchwork work = {
        .size = {width, piece->size[1]},
        .origin = {knit_phase_of(g->plan, piece, 0, 0), knit_phase_of(g->plan, piece, 1, 0)},
        .keeps_details = true,
        .stitches = calloc((size_t)count, sizeof(knit_stitch))};
    if (!work.stitches) {
        return false;
    }
    /* Without variants, a flower on a tile becomes a lattice of flowers. */
    uint8_t calm = knit_has_variety(g->plan) ? 0 : g->calm;
    for (int32_t i = 0; i < count; i++) {
        float depth = knit_rough_depth(g->plan, piece, i % width, i / width);
        work.stitches[i] = (knit_stitch){.level = knit_level_of(g->sample, depth), .calm = calm};
    }
    for (int i = 0; i < 4; i++) {
        int axis = i / 2;
        fix_band(g, axis, &side_of(g, piece, axis, i % 2)->work, 0, &work,
                 i % 2 * piece->size[axis], 0, piece->size[!axis]);
    }
    bool ok = knit_sew(g->sample, knit_piece_seed(g->plan, piece), &work);
    for (int32_t i = 0; ok && i < count; i++) {
        *knit_pixel_at(g->sheet, piece->at[0] + i % width, piece->at[1] + i / width) =
            g->sample->pixels[work.stitches[i].source];
    }
    free(work.stitches);
    return ok;
}

static void run_task(void *context, size_t index)
{
    growing *g = context;
    g->failed[index] = !g->grow(g, g->first + index);
}

/* In batches, so that the caller hears of progress on its own thread and can stop the work. */
static bool run_stage(knit_synth_work *work, growing *g, const char *task,
                      bool (*grow)(growing *g, size_t index), size_t count)
{
    g->grow = grow;
    for (g->first = 0; g->first < count; g->first += BATCH) {
        size_t batch = count - g->first < BATCH ? count - g->first : BATCH;
        if (!work->progress(work->reporter, task, (int64_t)g->first, (int64_t)count, work->error)) {
            return false;
        }
        if (work->jobs.run) {
            work->jobs.run(work->jobs.user, run_task, g, batch);
        }
        for (size_t i = 0; i < batch; i++) {
            if (!work->jobs.run) {
                run_task(g, i);
            }
            if (g->failed[i]) {
                return KNIT_NO_MEMORY(work->error);
            }
        }
    }
    return true;
}

/* Each border has room for its best try and its next. */
static bool add_border(knit_arena *arena, border *place, border wanted)
{
    if (!place->piece) {
        size_t count = (size_t)wanted.work.size[0] * (size_t)wanted.work.size[1];
        *place = wanted;
        place->work.axis = wanted.axis;
        place->work.stitches = KNIT_NEW(arena, knit_stitch, 2 * count);
    }
    return place->work.stitches != NULL;
}

bool knit_grow_pieces(knit_synth_work *work, const knit_synth_plan *plan, const knit_sample *sample,
                      knit_image *sheet)
{
    growing g = {.plan = plan, .sample = sample, .sheet = sheet, .band = knit_shared_band(plan)};
    g.margin = g.band + knit_shorter_side(plan) / 8 + 1;
    g.calm = (uint8_t)(512 / knit_max(sample->tile_size, 16));
    for (size_t i = 0; i < plan->piece_count * 4; i++) {
        const knit_synth_piece *piece = &plan->pieces[i / 4];
        int axis = (int)i / 2 % 2;
        int end = (int)i % 2;
        border corner = {piece, 0, (int)i % 4, {.size = {2 * g.margin, 2 * g.margin}}};
        corner.work.origin[0] = knit_phase_of(plan, piece, 0, end * piece->size[0] - g.margin);
        corner.work.origin[1] = knit_phase_of(plan, piece, 1, axis * piece->size[1] - g.margin);
        border side = {piece, axis, end, corner.work};
        side.work.origin[axis] =
            knit_phase_of(plan, piece, axis, end * piece->size[axis] - g.margin);
        side.work.origin[!axis] = knit_phase_of(plan, piece, !axis, 0);
        side.work.size[!axis] = piece->size[!axis];
        if (!add_border(&work->arena, corner_of(&g, piece, end, axis), corner) ||
            !add_border(&work->arena, side_of(&g, piece, axis, end), side)) {
            return KNIT_NO_MEMORY(work->error);
        }
    }
    return run_stage(work, &g, "growing corners", grow_corner, CORNER_KINDS) &&
           run_stage(work, &g, "growing sides", grow_side, SIDE_KINDS) &&
           run_stage(work, &g, "growing tiles", grow_piece, plan->piece_count);
}
