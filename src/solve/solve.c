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

static uint32_t hash_along(const knit_job *job, uint32_t state, int axis, int32_t position)
{
    int64_t seam = seam_of(job, axis);
    int64_t start = axis == 0 ? job->extent.x : axis == 1 ? job->extent.y : job->extent.z;
    return knit_hash(state, (uint32_t)(position >= seam ? position - seam + start : position));
}

static uint32_t row_hash_of(const knit_job *job, tkn_point at)
{
    bool solid = job->pass->layer.shape == TKN_SHAPE_CUBE;
    return hash_along(job, solid ? hash_along(job, job->seed_hash, 2, at.z) : job->seed_hash, 1,
                      at.y);
}

uint32_t knit_cell_hash(const knit_job *job, tkn_point at)
{
    return hash_along(job, row_hash_of(job, at), 0, at.x);
}

void knit_choose_tiles(const knit_job *job, const knit_run *run, tkn_tile *tiles)
{
    const knit_pass *pass = job->pass;
    job->kernels->look_up(&pass->table, run, tiles);
    if (!pass->choices) {
        return;
    }
    size_t count = run->count;
    uint32_t row_hash = row_hash_of(job, run->at);
    for (int64_t seam = seam_of(job, 0); count > 0 && run->at.x + (int64_t)count > seam; count--) {
        uint32_t hash = hash_along(job, row_hash, 0, run->at.x + (int32_t)count - 1);
        tiles[count - 1] = knit_choose(&pass->choices[tiles[count - 1]], hash)->tile;
    }
    job->kernels->pick(pass->choices, row_hash, (uint32_t)run->at.x, count, tiles);
}

static void match_slice(const knit_job *job, tkn_box slice, knit_run_visitor *visit, void *user)
{
    if (job->pass->matcher == KNIT_BY_COLORS) {
        knit_match_colors(job, slice, visit, user);
    } else {
        knit_match_stencil(job, slice, visit, user);
    }
}

/* Only the runs of polygons that have the layer's shape are matched. */
static void match_mesh(const knit_job *job, tkn_box cells, knit_run_visitor *visit, void *user)
{
    const knit_polygons *polygons = &job->mesh->of[job->pass->layer.sites];
    int32_t end = cells.x + cells.width;
    for (int32_t first = cells.x, next = first; first < end; first = ++next) {
        while (next < end && knit_shape_on_mesh(polygons, next) == job->pass->layer.shape) {
            next++;
        }
        if (next > first) {
            match_slice(job, (tkn_box){first, 0, next - first, 1, 0, 1}, visit, user);
        }
    }
}

void knit_match(const knit_job *job, tkn_box cells, knit_run_visitor *visit, void *user)
{
    if (knit_box_is_empty(cells)) {
        return;
    }
    if (job->mesh) {
        match_mesh(job, cells, visit, user);
        return;
    }
    for (int32_t z = 0; z < cells.depth; z++) {
        match_slice(job, knit_slice_box(knit_rect_of(cells), cells.z + z), visit, user);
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
    knit_choose_tiles(s->job, run, s->target->tiles + place_in(s->target, run->at));
}

static void write_quarter_tiles(void *user, const knit_run *run)
{
    const solving *s = user;
    tkn_tile chosen[KNIT_MAX_RUN];
    knit_choose_tiles(s->job, run, chosen);
    tkn_tile *upper = s->target->tiles + 2 * place_in(s->target, run->at);
    tkn_tile *lower = upper + s->target->stride;
    for (size_t i = 0; i < run->count; i++) {
        const tkn_tile *quarters = s->job->rules->quarters + (size_t)chosen[i] * 4;
        memcpy(upper + i * 2, quarters, 2 * sizeof *quarters);
        memcpy(lower + i * 2, quarters + 2, 2 * sizeof *quarters);
    }
}

static void solve_band(void *user, tkn_box band, size_t index)
{
    (void)index;
    const knit_job *job = ((const solving *)user)->job;
    knit_match(job, band, job->rules->quarters ? write_quarter_tiles : write_whole_tiles, user);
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
