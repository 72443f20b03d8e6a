/* Takes a matcher's keys through the last two steps, look up and pick, into the caller's buffer. */
#include "base/error.h"
#include "base/hash.h"
#include "base/rect.h"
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
    uint64_t height = (uint64_t)request->window.height * (uint64_t)j->rules->info.tiles_per_cell;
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

/* On a map that wraps, the dual grid's last tile is its first again and must be the same variant.
 */
static bool is_seam(const knit_job *job, const knit_axis *axis, int64_t position)
{
    return job->pass->layer.extra > 0 && position == axis->end &&
           axis->before.mode == TKN_OUTSIDE_WRAP && axis->after.mode == TKN_OUTSIDE_WRAP;
}

static uint32_t row_hash_of(const knit_job *j, int64_t y)
{
    return knit_hash(j->seed_hash,
                     (uint32_t)(is_seam(j, &j->sources->y, y) ? j->sources->y.start : y));
}

uint32_t knit_cell_hash(const knit_job *job, int64_t x, int64_t y)
{
    const knit_axis *across = &job->sources->x;
    return knit_hash(row_hash_of(job, y), (uint32_t)(is_seam(job, across, x) ? across->start : x));
}

void knit_choose_tiles(const knit_job *job, const knit_run *run, tkn_tile *tiles)
{
    const knit_pass *pass = job->pass;
    job->kernels->look_up(&pass->table, run, tiles);
    if (!pass->choices) {
        return;
    }
    size_t count = run->count;
    int64_t last = run->x + (int64_t)count - 1;
    if (is_seam(job, &job->sources->x, last)) {
        count--;
        tiles[count] =
            knit_choose(&pass->choices[tiles[count]], knit_cell_hash(job, last, run->y))->tile;
    }
    job->kernels->pick(pass->choices, row_hash_of(job, run->y), (uint32_t)run->x, count, tiles);
}

void knit_match(const knit_job *job, knit_run_visitor *visit, void *user)
{
    if (knit_rect_is_empty(job->cells)) {
        return;
    }
    if (job->pass->matcher == KNIT_BY_COLORS) {
        knit_match_colors(job, job->cells, visit, user);
    } else {
        knit_match_stencil(job, job->cells, visit, user);
    }
}

static tkn_tile *destination(const knit_job *j, const knit_run *run)
{
    const tkn_request *request = &j->request;
    size_t column = (size_t)((int64_t)run->x - request->window.x);
    size_t row = (size_t)((int64_t)run->y - request->window.y);
    return request->tiles +
           (row * request->stride + column) * (size_t)j->rules->info.tiles_per_cell;
}

static void write_whole_tiles(void *user, const knit_run *run)
{
    knit_choose_tiles(user, run, destination(user, run));
}

static void write_quarter_tiles(void *user, const knit_run *run)
{
    const knit_job *j = user;
    tkn_tile chosen[KNIT_MAX_RUN];
    knit_choose_tiles(j, run, chosen);
    tkn_tile *upper = destination(j, run);
    tkn_tile *lower = upper + j->request.stride;
    for (size_t i = 0; i < run->count; i++) {
        const tkn_tile *quarters = j->rules->quarters + (size_t)chosen[i] * 4;
        memcpy(upper + i * 2, quarters, 2 * sizeof *quarters);
        memcpy(lower + i * 2, quarters + 2, 2 * sizeof *quarters);
    }
}

static void clear_window(const knit_job *j)
{
    const tkn_request *request = &j->request;
    size_t split = (size_t)j->rules->info.tiles_per_cell;
    for (size_t row = 0; row < (size_t)request->window.height * split; row++) {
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
    tkn_rect window = j.request.window;
    if (knit_rect_is_empty(window)) {
        return TKN_OK;
    }
    if (j.cells.width != window.width || j.cells.height != window.height) {
        clear_window(&j);
    }
    knit_match(&j, rules->quarters ? write_quarter_tiles : write_whole_tiles, &j);
    return TKN_OK;
}
