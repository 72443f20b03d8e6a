#include "solve/job.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/rect.h"

tkn_rect tkn_tile_layer_extent(const tkn_tile_layer *layer, tkn_rect bounds)
{
    int64_t extra = layer ? layer->extra : 0;
    int64_t step = layer && layer->step > 0 ? layer->step : 1;
    int64_t x = knit_floor_divide(bounds.x + step - 1, step);
    int64_t y = knit_floor_divide(bounds.y + step - 1, step);
    int64_t width = knit_floor_divide(bounds.x + extra + bounds.width, step) - x;
    int64_t height = knit_floor_divide(bounds.y + extra + bounds.height, step) - y;
    return (tkn_rect){(int32_t)x, (int32_t)y, (int32_t)knit_max(knit_min(width, INT32_MAX), 0),
                      (int32_t)knit_max(knit_min(height, INT32_MAX), 0)};
}

knit_area knit_area_read(const knit_pass *pass, tkn_rect cells)
{
    int64_t step = pass->layer.step;
    const knit_border *border = &pass->border;
    return (knit_area){cells.x * step - border->left, cells.y * step - border->top,
                       cells.width * step + border->left + border->right,
                       cells.height * step + border->top + border->bottom};
}

bool knit_next_block(const knit_pass *pass, tkn_rect window, int64_t widest, int64_t values,
                     tkn_rect *block)
{
    int64_t step = pass->layer.step;
    knit_area border = knit_area_read(pass, (tkn_rect){0});
    /* A tall border calls for narrow blocks, or there would be room for little else. */
    widest = knit_min(widest, (values / (2 * border.height + 2 * step) - border.width) / step);
    widest = knit_max(widest, 1);
    /* Equal blocks, so that the last is never a sliver. */
    int64_t across = (window.width + widest - 1) / widest;
    int64_t width = (window.width + across - 1) / across;
    int64_t height = (values / (width * step + border.width) - border.height) / step;
    int64_t x = block->width ? (int64_t)block->x - window.x + width : 0;
    int64_t y = block->width ? (int64_t)block->y - window.y : 0;
    if (x >= window.width) {
        x = 0;
        y += height;
    }
    if (y >= window.height) {
        return false;
    }
    *block = (tkn_rect){(int32_t)(window.x + x), (int32_t)(window.y + y),
                        (int32_t)knit_min(width, window.width - x),
                        (int32_t)knit_min(height, window.height - y)};
    return true;
}

void knit_classify(const knit_job *job, const knit_source *source, const void *values,
                   knit_terrain_table table, size_t first, size_t count, uint8_t *classes)
{
    if (source->value_size == 1) {
        job->kernels->classify(table, (const uint8_t *)values + first, count, classes);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        classes[i] = knit_byte_for(table, ((const uint16_t *)values)[first + i]);
    }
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

static bool open_plane(knit_job *job, uint32_t index, knit_source *source, tkn_error *error)
{
    tkn_request *request = &job->request;
    if (!request->planes || index >= (request->plane_count ? request->plane_count : 1)) {
        return KNIT_BAD_ARGUMENT(error, "layer \"%s\" reads planes[%u], which was not given",
                                 job->pass->layer.name, index);
    }
    const tkn_plane *plane = &request->planes[index];
    if (knit_rect_is_unset(request->bounds)) {
        request->bounds = (tkn_rect){plane->x, plane->y, plane->width, plane->height};
    }
    if (!check_rect("bounds", request->bounds, 1, error)) {
        return false;
    }
    const tkn_plane_description *described = &job->rules->planes[index];
    tkn_rect bounds = request->bounds;
    if (index != job->pass->layer.plane && described->sites == TKN_SITES_VERTICES) {
        bounds = tkn_tile_layer_extent(&(tkn_tile_layer){.extra = 1}, bounds);
    }
    const tkn_outside *given = &request->outside;
    const tkn_outside *usual = &described->outside;
    tkn_outside outside = {side_or(given->top, usual->top), side_or(given->right, usual->right),
                           side_or(given->bottom, usual->bottom),
                           side_or(given->left, usual->left)};
    if (!knit_check_outside(&outside, error) ||
        !knit_source_open(source, plane, bounds, &outside, error)) {
        return false;
    }
    source->x.period = request->bounds.width;
    source->y.period = request->bounds.height;
    return !knit_rect_is_empty(request->bounds) ||
           KNIT_BAD_ARGUMENT(error, "the bounds need a width and a height");
}

bool knit_prepare_job(knit_job *job, const tkn_rules *rules, const tkn_request *request,
                      const tkn_rect *window, tkn_error *error)
{
    tkn_request *own = &job->request;
    if (!rules || !request) {
        return KNIT_BAD_ARGUMENT(error, "a solve needs rules and a request");
    }
    if (!knit_read_options(own, sizeof *own, request, "tkn_request", error)) {
        return false;
    }
    if (own->tile_layer >= rules->info.tile_layer_count) {
        return KNIT_BAD_ARGUMENT(error, "there is no tile layer %u; these rules have %zu",
                                 own->tile_layer, rules->info.tile_layer_count);
    }
    const knit_pass *pass = &rules->passes[own->tile_layer];
    job->rules = rules;
    job->pass = pass;
    job->kernels = knit_choose_kernels(own->isa);
    if (!job->kernels) {
        return KNIT_BAD_ARGUMENT(error, "instruction set %d cannot run here", own->isa);
    }
    own->window = window ? *window : own->window;
    if (!open_plane(job, pass->layer.plane, job->sources, error) ||
        !check_rect("window", own->window, 0, error)) {
        return false;
    }
    tkn_rect extent = tkn_tile_layer_extent(&pass->layer, own->bounds);
    own->window = knit_rect_is_unset(own->window) ? extent : own->window;
    job->cells = knit_rect_overlap(own->window, extent);
    job->seed_hash =
        knit_hash(knit_hash(pass->salt, (uint32_t)own->seed), (uint32_t)(own->seed >> 32));
    bool ok = true;
    for (size_t i = 0; ok && (i == 0 || i < pass->patterns.plane_count); i++) {
        ok = (i == 0 || open_plane(job, pass->patterns.planes[i], &job->sources[i], error)) &&
             (knit_rect_is_empty(job->cells) ||
              knit_source_covers(&job->sources[i], knit_area_read(pass, job->cells), error));
    }
    return ok;
}
