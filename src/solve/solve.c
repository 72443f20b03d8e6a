/* Takes a matcher's keys through the last two steps, look up and pick, into the caller's buffer. */
#include "base/error.h"
#include "base/hash.h"
#include "grid/grid.h"
#include "solve/bands.h"
#include "solve/matcher.h"

#include <string.h>

static bool check_buffer(knit_job *j, tkn_error *error)
{
    tkn_request *request = &j->request;
    if (j->pass->layer.sprites) {
        return KNIT_BAD_ARGUMENT(error, "layer \"%s\" is a list of sprites; use tkn_solve_sprites",
                                 j->pass->layer.name);
    }
    uint64_t width = (uint64_t)request->window.width * (uint64_t)j->rules->info.tiles_per_cell;
    uint64_t height = (uint64_t)request->window.height * (uint64_t)request->window.depth *
                      (uint64_t)j->rules->info.tiles_per_cell;
    if (width == 0 || height == 0) {
        return true;
    }
    if (request->stride != 0 && request->stride < width) {
        return KNIT_BAD_ARGUMENT(error, "the stride, %zu, is less than a row of %llu tiles",
                                 request->stride, (unsigned long long)width);
    }
    uint64_t stride = request->stride ? request->stride : width;
    if (!request->tiles || request->capacity < width ||
        (request->capacity - width) / stride < height - 1) {
        return KNIT_BAD_ARGUMENT(
            error, "layer \"%s\" gives %llux%llu tiles here, but %s %zu", j->pass->layer.name,
            (unsigned long long)width, (unsigned long long)height,
            request->tiles ? "`capacity` is only" : "`tiles` is NULL, with a capacity of",
            request->capacity);
    }
    request->stride = (size_t)stride;
    return true;
}

/* On a map that wraps, the dual grid's last tiles are its first again and must be the same
 * variants. Gives where those start along an axis. */
static int64_t seam_of(const knit_job *job, int axis)
{
    const knit_axis *along = axis == 0   ? &job->sources->x
                             : axis == 1 ? &job->sources->y
                                         : &job->sources->z;
    if (job->pass->layer.sites != TKN_SITES_VERTICES || job->mesh ||
        along->before.mode != TKN_OUTSIDE_WRAP || along->after.mode != TKN_OUTSIDE_WRAP) {
        return INT64_MAX;
    }
    int64_t start = axis == 0 ? job->extent.x : axis == 1 ? job->extent.y : job->extent.z;
    return start + along->period * 2 / job->pass->stencil.strides[axis].advance;
}

/* The position that a tile is hashed as. */
static int32_t hashed_along(const knit_job *job, int axis, int64_t position)
{
    int64_t seam = seam_of(job, axis);
    int64_t start = axis == 0 ? job->extent.x : axis == 1 ? job->extent.y : job->extent.z;
    return (int32_t)(position >= seam ? position - seam + start : position);
}

static uint32_t slice_hash(const knit_job *job, int32_t z)
{
    bool solid = job->pass->layer.shape == TKN_SHAPE_CUBE;
    return solid ? knit_hash(job->seed_hash, (uint32_t)hashed_along(job, 2, z)) : job->seed_hash;
}

uint32_t knit_cell_hash(const knit_job *job, tkn_point at)
{
    uint32_t row_hash = knit_hash(slice_hash(job, at.z), (uint32_t)hashed_along(job, 1, at.y));
    return knit_hash(row_hash, (uint32_t)hashed_along(job, 0, at.x));
}

/* How many tiles from a position, of those that are `left`, lie on the same side of the seam. */
static size_t stretch_from(const knit_job *job, int axis, int64_t position, size_t left)
{
    int64_t seam = seam_of(job, axis);
    return position < seam && seam < position + (int64_t)left ? (size_t)(seam - position) : left;
}

static void choose_rows(const knit_job *job, const knit_run *run, tkn_tile *tiles, size_t stride)
{
    if (!job->pass->choices) {
        job->kernels->choose(run, 0, tiles, stride);
        return;
    }
    uint32_t hash = slice_hash(job, run->at.z);
    knit_run part = *run;
    for (size_t y = 0; y < run->height; y += part.height) {
        part.height = stretch_from(job, 1, run->at.y + (int64_t)y, run->height - y);
        part.at.y = hashed_along(job, 1, run->at.y + (int64_t)y);
        for (size_t x = 0; x < run->count; x += part.count) {
            part.count = stretch_from(job, 0, run->at.x + (int64_t)x, run->count - x);
            part.at.x = hashed_along(job, 0, run->at.x + (int64_t)x);
            part.rows = run->rows + y * run->pitch + x;
            part.keys = run->keys + y * run->pitch + x;
            job->kernels->choose(&part, hash, tiles + y * stride + x, stride);
        }
    }
}

void knit_choose_tiles(const knit_job *job, const knit_run *run, tkn_tile *tiles)
{
    choose_rows(job, run, tiles, 0);
}

typedef void slice_matcher(const knit_job *job, tkn_box slice, knit_run_visitor *visit, void *user);

static void match_with(slice_matcher *match, const knit_job *job, tkn_box cells,
                       knit_run_visitor *visit, void *user)
{
    if (!job->mesh) {
        for (int32_t z = 0; z < cells.depth; z++) {
            match(job, knit_slice_box(knit_rect_of(cells), cells.z + z), visit, user);
        }
        return;
    }
    /* Only the runs of polygons that have the layer's shape are matched. */
    const knit_polygons *polygons = &job->mesh->of[job->pass->layer.sites];
    int32_t end = cells.x + cells.width;
    for (int32_t first = cells.x, next = first; first < end; first = ++next) {
        while (next < end && knit_shape_on_mesh(polygons, next) == job->pass->layer.shape) {
            next++;
        }
        if (next > first) {
            match(job, (tkn_box){first, 0, next - first, 1, 0, 1}, visit, user);
        }
    }
}

static slice_matcher *matcher_of(const knit_pass *pass)
{
    return pass->matcher == KNIT_BY_COLORS ? knit_match_colors : knit_match_stencil;
}

typedef struct row_visitor {
    knit_run_visitor *visit;
    void *user;
} row_visitor;

static void visit_each_row(void *user, const knit_run *run)
{
    const row_visitor *visitor = user;
    knit_run row = *run;
    const uint8_t **arrays[] = {&row.rows,   &row.keys,  &row.matches,
                                &row.blends, &row.parts, &row.hoped};
    row.height = 1;
    for (size_t y = 0; y < run->height; y++) {
        for (size_t i = 0; y > 0 && i < KNIT_COUNT(arrays); i++) {
            *arrays[i] = *arrays[i] ? *arrays[i] + run->pitch : NULL;
        }
        row.at.y = run->at.y + (int32_t)y;
        visitor->visit(visitor->user, &row);
    }
}

void knit_match(const knit_job *job, tkn_box cells, knit_run_visitor *visit, void *user)
{
    if (!knit_box_is_empty(cells)) {
        match_with(matcher_of(job->pass), job, cells, visit_each_row, &(row_visitor){visit, user});
    }
}

typedef struct solving {
    const knit_job *job;
    const knit_tile_target *target;
} solving;

/* In cells, so it is twice this for quarter tiles. */
static size_t place_in(const knit_tile_target *target, tkn_point at)
{
    size_t row = (size_t)((int64_t)at.z - target->first.z) * target->rows +
                 (size_t)((int64_t)at.y - target->first.y);
    return row * target->stride + (size_t)((int64_t)at.x - target->first.x);
}

static void write_whole_tiles(void *user, const knit_run *run)
{
    const solving *s = user;
    choose_rows(s->job, run, s->target->tiles + place_in(s->target, run->at), s->target->stride);
}

/* The indexes wait in the right half of the lower row, where each is read before it is reached. */
static void write_quarter_tiles(void *user, const knit_run *run)
{
    const solving *s = user;
    size_t stride = s->target->stride;
    size_t count = run->count;
    tkn_tile *first = s->target->tiles + 2 * place_in(s->target, run->at);
    choose_rows(s->job, run, first + stride + count, 2 * stride);
    const tkn_tile *all_quarters = s->job->rules->quarters;
    for (size_t y = 0; y < run->height; y++) {
        tkn_tile *upper = first + 2 * y * stride;
        tkn_tile *lower = upper + stride;
        for (size_t i = 0; i < count; i++) {
            const tkn_tile *quarters = all_quarters + (size_t)lower[count + i] * 4;
            memcpy(upper + i * 2, quarters, 2 * sizeof *quarters);
            memcpy(lower + i * 2, quarters + 2, 2 * sizeof *quarters);
        }
    }
}

static void solve_band(void *user, tkn_box band, size_t index)
{
    (void)index;
    const knit_job *job = ((const solving *)user)->job;
    if (!knit_box_is_empty(band)) {
        match_with(job->pass->by_colors.table.entries ? knit_number_colors : matcher_of(job->pass),
                   job, band, job->rules->quarters ? write_quarter_tiles : write_whole_tiles, user);
    }
}

void knit_solve_tiles(const knit_job *job, tkn_box cells, const knit_tile_target *target)
{
    knit_run_bands(&job->request.jobs, cells, solve_band, &(solving){job, target});
}

static void clear_window(const knit_job *j)
{
    const tkn_request *request = &j->request;
    size_t split = (size_t)j->rules->info.tiles_per_cell;
    for (size_t row = 0;
         row < (size_t)request->window.height * (size_t)request->window.depth * split; row++) {
        memset(request->tiles + row * request->stride, 0,
               (size_t)request->window.width * split * sizeof *request->tiles);
    }
}

tkn_status tkn_solve(const tkn_rules *rules, const tkn_request *request, tkn_error *error)
{
    knit_job j;
    if (!knit_prepare_job(&j, rules, request, NULL, error) || !check_buffer(&j, error)) {
        return TKN_ERROR_ARGUMENT;
    }
    tkn_box window = j.request.window;
    if (knit_box_is_empty(window)) {
        return TKN_OK;
    }
    if (j.mesh || memcmp(&j.cells, &window, sizeof window) != 0) {
        clear_window(&j);
    }
    knit_tile_target target = {
        j.request.tiles, {window.x, window.y, window.z}, j.request.stride, (size_t)window.height};
    if (!knit_box_is_empty(j.cells)) {
        knit_solve_tiles(&j, j.cells, &target);
    }
    return TKN_OK;
}
