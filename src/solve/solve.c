/* Checks a request, then takes a matcher's keys through the last two steps: look up and pick. */
#include "base/error.h"
#include "base/hash.h"
#include "base/rect.h"
#include "rules/compiler.h"
#include "solve/stencil_matcher.h"

#include <string.h>

typedef struct job {
    const tkn_rules *rules;
    const knit_pass *pass;
    const knit_kernels *kernels;
    tkn_request request; /* with defaults filled in */
    knit_source source;
    tkn_rect cells; /* the part of the window that is on the map */
    uint32_t seed_hash;
    tkn_gap_use *uses;
} job;

tkn_rect tkn_tile_layer_extent(const tkn_tile_layer *layer, tkn_rect bounds)
{
    int32_t extra = layer ? layer->extra : 0;
    bounds.width = (int32_t)knit_max(knit_min((int64_t)bounds.width + extra, INT32_MAX), 0);
    bounds.height = (int32_t)knit_max(knit_min((int64_t)bounds.height + extra, INT32_MAX), 0);
    return bounds;
}

static bool check_rect(const char *what, tkn_rect rect, int64_t room, tkn_error *error)
{
    if (rect.width < 0 || rect.height < 0 || (int64_t)rect.x + rect.width + room > INT32_MAX ||
        (int64_t)rect.y + rect.height + room > INT32_MAX) {
        return KNIT_BAD_ARGUMENT(error,
                                 "the %s (%d,%d, %dx%d) must have a size of 0 or more, and end "
                                 "within 32-bit coordinates",
                                 what, rect.x, rect.y, rect.width, rect.height);
    }
    return true;
}

static tkn_outside_side side_or(tkn_outside_side side, tkn_outside_side fallback)
{
    return side.mode == TKN_OUTSIDE_DEFAULT ? fallback : side;
}

static bool open_source(job *j, tkn_error *error)
{
    tkn_request *request = &j->request;
    uint32_t index = j->pass->layer.plane;
    if (!request->planes || index >= (request->plane_count ? request->plane_count : 1)) {
        return KNIT_BAD_ARGUMENT(error, "layer \"%s\" reads planes[%u], which was not given",
                                 j->pass->layer.name, index);
    }
    const tkn_plane *plane = &request->planes[index];
    if (knit_rect_is_unset(request->bounds)) {
        request->bounds = (tkn_rect){plane->x, plane->y, plane->width, plane->height};
    }
    const tkn_outside *usual = &j->rules->outsides[index];
    tkn_outside outside = {side_or(request->outside.top, usual->top),
                           side_or(request->outside.right, usual->right),
                           side_or(request->outside.bottom, usual->bottom),
                           side_or(request->outside.left, usual->left)};
    return knit_check_outside(&outside, error) &&
           knit_source_open(&j->source, plane, request->bounds, &outside, error) &&
           check_rect("bounds", request->bounds, 1, error) &&
           (!knit_rect_is_empty(request->bounds) ||
            KNIT_BAD_ARGUMENT(error, "the bounds need a width and a height"));
}

static bool prepare(job *j, const tkn_rules *rules, const tkn_request *given, tkn_error *error)
{
    tkn_request *request = &j->request;
    if (!rules || !given) {
        return KNIT_BAD_ARGUMENT(error, "a solve needs rules and a request");
    }
    if (!knit_read_options(request, sizeof *request, given, "tkn_request", error)) {
        return false;
    }
    if (request->tile_layer >= rules->info.tile_layer_count) {
        return KNIT_BAD_ARGUMENT(error, "there is no tile layer %u; these rules have %zu",
                                 request->tile_layer, rules->info.tile_layer_count);
    }
    j->rules = rules;
    j->pass = &rules->passes[request->tile_layer];
    j->kernels = knit_choose_kernels(request->isa);
    if (!j->kernels) {
        return KNIT_BAD_ARGUMENT(error, "instruction set %d cannot run here", request->isa);
    }
    if (!open_source(j, error) || !check_rect("window", request->window, 0, error)) {
        return false;
    }
    tkn_rect extent = tkn_tile_layer_extent(&j->pass->layer, request->bounds);
    if (knit_rect_is_unset(request->window)) {
        request->window = extent;
    }
    j->cells = knit_rect_overlap(request->window, extent);
    j->seed_hash = knit_hash(knit_hash(j->pass->salt, (uint32_t)request->seed),
                             (uint32_t)(request->seed >> 32));
    return knit_rect_is_empty(j->cells) ||
           knit_source_covers(&j->source, knit_stencil_area(j->pass, j->cells), error);
}

static bool check_buffer(job *j, tkn_error *error)
{
    tkn_request *request = &j->request;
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
static bool is_seam(const knit_axis *axis, int64_t position)
{
    return position == axis->end && axis->before.mode == TKN_OUTSIDE_WRAP &&
           axis->after.mode == TKN_OUTSIDE_WRAP;
}

static void choose_tiles(const job *j, const knit_run *run, tkn_tile *tiles)
{
    const knit_pass *pass = j->pass;
    j->kernels->look_up(&pass->table, run, tiles);
    if (!pass->choices) {
        return;
    }
    int64_t y = is_seam(&j->source.y, run->y) ? j->source.y.start : run->y;
    uint32_t row_hash = knit_hash(j->seed_hash, (uint32_t)y);
    size_t count = run->count;
    if (is_seam(&j->source.x, run->x + (int64_t)count - 1)) {
        count--;
        j->kernels->pick(pass->choices, row_hash, (uint32_t)j->source.x.start, 1, tiles + count);
    }
    j->kernels->pick(pass->choices, row_hash, (uint32_t)run->x, count, tiles);
}

static tkn_tile *destination(const job *j, const knit_run *run)
{
    const tkn_request *request = &j->request;
    size_t column = (size_t)((int64_t)run->x - request->window.x);
    size_t row = (size_t)((int64_t)run->y - request->window.y);
    return request->tiles +
           (row * request->stride + column) * (size_t)j->rules->info.tiles_per_cell;
}

static void write_whole_tiles(void *user, const knit_run *run)
{
    choose_tiles(user, run, destination(user, run));
}

static void write_quarter_tiles(void *user, const knit_run *run)
{
    const job *j = user;
    tkn_tile chosen[KNIT_MAX_RUN];
    choose_tiles(j, run, chosen);
    tkn_tile *upper = destination(j, run);
    tkn_tile *lower = upper + j->request.stride;
    for (size_t i = 0; i < run->count; i++) {
        const tkn_tile *quarters = j->rules->quarters + (size_t)chosen[i] * 4;
        memcpy(upper + i * 2, quarters, 2 * sizeof *quarters);
        memcpy(lower + i * 2, quarters + 2, 2 * sizeof *quarters);
    }
}

static void clear_window(const job *j)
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
    job j;
    if (!prepare(&j, rules, request, error) || !check_buffer(&j, error)) {
        return TKN_ERROR_ARGUMENT;
    }
    tkn_rect window = j.request.window;
    if (knit_rect_is_empty(window)) {
        return TKN_OK;
    }
    if (j.cells.width != window.width || j.cells.height != window.height) {
        clear_window(&j);
    }
    if (!knit_rect_is_empty(j.cells)) {
        knit_match_stencil(j.pass, j.kernels, &j.source, j.cells,
                           rules->quarters ? write_quarter_tiles : write_whole_tiles, &j);
    }
    return TKN_OK;
}

static void count_gaps(void *user, const knit_run *run)
{
    const job *j = user;
    uint32_t gaps[KNIT_MAX_RUN];
    j->kernels->look_up(&j->pass->gaps, run, gaps);
    for (size_t i = 0; i < run->count; i++) {
        if (gaps[i] == 0) {
            continue;
        }
        tkn_gap_use *use = &j->uses[gaps[i] - 1];
        int32_t x = run->x + (int32_t)i;
        if (use->count++ == 0 || run->y < use->y || (run->y == use->y && x < use->x)) {
            use->x = x;
            use->y = run->y;
        }
    }
}

tkn_status tkn_count_gaps(const tkn_rules *rules, const tkn_request *request, tkn_gap_use *uses,
                          tkn_error *error)
{
    job j;
    if (!prepare(&j, rules, request, error)) {
        return TKN_ERROR_ARGUMENT;
    }
    if (!j.pass->gaps.entries || knit_rect_is_empty(j.cells)) {
        return TKN_OK;
    }
    if (!uses) {
        knit_set_error(error, TKN_ERROR_ARGUMENT, "`uses` is NULL, but these rules have gaps");
        return TKN_ERROR_ARGUMENT;
    }
    j.uses = uses;
    knit_match_stencil(j.pass, j.kernels, &j.source, j.cells, count_gaps, &j);
    return TKN_OK;
}
