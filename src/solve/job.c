#include "solve/job.h"

#include "base/error.h"
#include "base/hash.h"
#include "grid/mesh/mesh.h"

knit_area knit_area_read(const knit_pass *pass, tkn_box tiles)
{
    const knit_stride *strides = pass->stencil.strides;
    const knit_border *border = &pass->border;
    int64_t x = knit_anchor(&strides[0], tiles.x) - border->left;
    int64_t y = knit_anchor(&strides[1], tiles.y) - border->top;
    int64_t right = knit_anchor(&strides[0], (int64_t)tiles.x + tiles.width - 1) + border->right;
    int64_t bottom = knit_anchor(&strides[1], (int64_t)tiles.y + tiles.height - 1) + border->bottom;
    return (knit_area){x,
                       y,
                       right - x + 1,
                       bottom - y + 1,
                       (int64_t)tiles.z - border->below,
                       (int64_t)tiles.depth + border->below + border->above};
}

static void narrow_span(int64_t from, int64_t length, int32_t *start, int32_t *size)
{
    int64_t end = knit_min(from + length, INT32_MAX);
    *start = (int32_t)knit_min(knit_max(from, INT32_MIN), INT32_MAX);
    *size = (int32_t)knit_min(knit_max(end - *start, 0), INT32_MAX);
}

tkn_box knit_box_of_area(knit_area area)
{
    tkn_box box;
    narrow_span(area.x, area.width, &box.x, &box.width);
    narrow_span(area.y, area.height, &box.y, &box.height);
    narrow_span(area.z, area.depth, &box.z, &box.depth);
    return box;
}

knit_area knit_area_touched(const knit_pass *pass, knit_area values)
{
    const knit_border *border = &pass->border;
    const knit_margin *margin = &pass->margin;
    values = knit_area_with(
        values, (knit_margin){margin->right, margin->bottom, margin->left, margin->top});
    const int64_t firsts[2] = {values.x - border->right, values.y - border->bottom};
    const int64_t ends[2] = {values.x + values.width + border->left,
                             values.y + values.height + border->top};
    int64_t spans[2][2];
    for (int axis = 0; axis < 2; axis++) {
        int64_t advance = pass->stencil.strides[axis].advance;
        spans[axis][0] = knit_floor_divide(2 * firsts[axis] + advance - 1, advance);
        spans[axis][1] = knit_floor_divide(2 * ends[axis] + advance - 1, advance) - spans[axis][0];
    }
    return (knit_area){spans[0][0],
                       spans[1][0],
                       spans[0][1],
                       spans[1][1],
                       values.z - border->above,
                       values.depth + border->below + border->above};
}

static knit_area area_needed(const knit_pass *pass, tkn_box tiles)
{
    return knit_area_with(knit_area_read(pass, tiles), pass->margin);
}

tkn_box tkn_terrain_needed(const tkn_rules *rules, uint32_t tile_layer, tkn_box tiles)
{
    tiles = knit_box_of(tiles);
    return tkn_rules_tile_layer(rules, tile_layer) && !knit_box_is_empty(tiles)
               ? knit_box_of_area(area_needed(&rules->passes[tile_layer], tiles))
               : (tkn_box){0};
}

tkn_box tkn_tiles_touched(const tkn_rules *rules, uint32_t tile_layer, tkn_box terrain)
{
    terrain = knit_box_of(terrain);
    return tkn_rules_tile_layer(rules, tile_layer) && !knit_box_is_empty(terrain)
               ? knit_box_of_area(
                     knit_area_touched(&rules->passes[tile_layer], knit_area_of(terrain)))
               : (tkn_box){0};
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

bool knit_check_box(const char *what, tkn_box box, int64_t room, tkn_error *error)
{
    if (box.width < 0 || box.height < 0 || box.depth < 0 ||
        (int64_t)box.x + box.width + room > INT32_MAX ||
        (int64_t)box.y + box.height + room > INT32_MAX ||
        (int64_t)box.z + box.depth + room > INT32_MAX) {
        return KNIT_BAD_ARGUMENT(error,
                                 "the %s (%d,%d, %dx%d) must have a size of 0 or more, and end "
                                 "within 32-bit coordinates",
                                 what, box.x, box.y, box.width, box.height);
    }
    return true;
}

static tkn_outside_side side_or(tkn_outside_side side, tkn_outside_side fallback)
{
    return side.mode == TKN_OUTSIDE_DEFAULT ? fallback : side;
}

tkn_outside knit_outside_or(const tkn_outside *given, const tkn_outside *usual)
{
    return (tkn_outside){
        side_or(given->top, usual->top),       side_or(given->right, usual->right),
        side_or(given->bottom, usual->bottom), side_or(given->left, usual->left),
        side_or(given->above, usual->above),   side_or(given->below, usual->below)};
}

static bool settle_bounds(knit_job *job, const tkn_plane *plane, tkn_error *error)
{
    tkn_box *bounds = &job->request.bounds;
    tkn_grid_kind kind = job->rules->info.grid.kind;
    tkn_box held = {plane->x, plane->y, plane->width, plane->height, plane->z, plane->depth};
    *bounds = knit_box_of(knit_rect_is_unset(knit_rect_of(*bounds)) || job->mesh ? held : *bounds);
    if (kind != TKN_GRID_CUBE && (bounds->z != 0 || bounds->depth != 1)) {
        return KNIT_BAD_ARGUMENT(error, "a %s grid has one slice, at z = 0", tkn_grid_name(kind));
    }
    int32_t count = job->mesh ? job->mesh->of[job->pass->layer.terrain_sites].count : 0;
    if (job->mesh && (held.x != 0 || held.y != 0 || held.width != count || held.height != 1)) {
        return KNIT_BAD_ARGUMENT(error, "this mesh needs a plane of one row of %d values, at 0,0",
                                 count);
    }
    return knit_check_box("bounds", *bounds, 1, error);
}

/* Terrain that is on cells is the only kind that a tile can look beyond. */
static bool settle_wrapping(knit_job *job, knit_source *source, tkn_error *error)
{
    knit_axis *axes[] = {&source->x, &source->y};
    const int32_t lengths[] = {job->request.bounds.width, job->request.bounds.height};
    bool looks_beyond = job->pass->layer.terrain_sites == TKN_SITES_CELLS && !job->mesh;
    for (int axis = 0; axis < 2; axis++) {
        axes[axis]->period = lengths[axis];
        bool wraps = axes[axis]->before.mode == TKN_OUTSIDE_WRAP ||
                     axes[axis]->after.mode == TKN_OUTSIDE_WRAP;
        if (wraps && looks_beyond &&
            !knit_check_wrap(&job->rules->info.grid, axis, lengths[axis], error)) {
            return false;
        }
    }
    return true;
}

static bool open_plane(knit_job *job, uint32_t index, knit_source *source, tkn_error *error)
{
    tkn_request *request = &job->request;
    if (!request->planes || index >= (request->plane_count ? request->plane_count : 1)) {
        return KNIT_BAD_ARGUMENT(error, "layer \"%s\" reads planes[%u], which was not given",
                                 job->pass->layer.name, index);
    }
    const tkn_plane *plane = &request->planes[index];
    const tkn_plane_description *described = &job->rules->planes[index];
    bool own = index == job->pass->layer.plane;
    tkn_terrain_id highest = job->pass->derivations[source - job->sources].highest;
    if (plane->values && highest > UINT8_MAX) {
        return KNIT_BAD_ARGUMENT(error, "deriving terrain %d needs `wide_values`", highest);
    }
    if (own && !settle_bounds(job, plane, error)) {
        return false;
    }
    tkn_box bounds = own ? request->bounds
                         : tkn_grid_extent(&job->rules->info.grid, TKN_SITES_CELLS,
                                           described->sites, request->bounds);
    tkn_outside outside = knit_outside_or(&request->outside, &described->outside);
    return knit_check_outside(&outside, error) &&
           knit_source_open(source, plane, bounds, &outside, error) &&
           (!knit_box_is_empty(request->bounds) ||
            KNIT_BAD_ARGUMENT(error, "the bounds need a width and a height")) &&
           settle_wrapping(job, source, error);
}

void knit_seed_job(knit_job *job, uint64_t seed)
{
    seed += job->context ? job->context->seed : 0;
    job->plain_seed = (uint32_t)seed;
    job->seed_hash = knit_hash(knit_hash(job->pass->salt, (uint32_t)seed), (uint32_t)(seed >> 32));
}

bool knit_begin_job(knit_job *job, const tkn_rules *rules, const tkn_request *request,
                    tkn_error *error)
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
    if (!own->mesh == (rules->info.grid.kind == TKN_GRID_MESH)) {
        return KNIT_BAD_ARGUMENT(error,
                                 "these rules are for a %s grid, and the request has %s mesh",
                                 tkn_grid_name(rules->info.grid.kind), own->mesh ? "a" : "no");
    }
    const knit_pass *pass = &rules->passes[own->tile_layer];
    job->rules = rules;
    job->pass = pass;
    job->mesh = own->mesh;
    job->kernels = knit_choose_kernels(own->isa);
    if (!knit_check_contexts(rules, own->contexts, own->context_count, error)) {
        return false;
    }
    knit_give_contexts(job, own->contexts, own->context_count);
    knit_seed_job(job, own->seed);
    if (!job->kernels) {
        return KNIT_BAD_ARGUMENT(error, "instruction set %d cannot run here", own->isa);
    }
    if (!open_plane(job, pass->layer.plane, job->sources, error)) {
        return false;
    }
    job->extent = job->mesh ? (tkn_box){0, 0, job->mesh->of[pass->layer.sites].count, 1, 0, 1}
                            : knit_stencil_extent(&pass->stencil, own->bounds);
    return true;
}

tkn_box tkn_solve_extent(const tkn_rules *rules, const tkn_request *request)
{
    knit_job job;
    return knit_begin_job(&job, rules, request, NULL) ? job.extent : (tkn_box){0};
}

bool knit_prepare_job(knit_job *job, const tkn_rules *rules, const tkn_request *request,
                      const tkn_box *window, tkn_error *error)
{
    if (!knit_begin_job(job, rules, request, error)) {
        return false;
    }
    const knit_pass *pass = job->pass;
    tkn_box *own = &job->request.window;
    *own = knit_box_of(window ? *window : *own);
    if (!knit_check_box("window", *own, 0, error)) {
        return false;
    }
    *own = knit_rect_is_unset(knit_rect_of(*own)) ? job->extent : *own;
    job->cells = knit_box_overlap(*own, job->extent);
    bool ok = true;
    for (size_t i = 0; ok && !job->mesh && (i == 0 || i < pass->patterns.plane_count); i++) {
        ok = (i == 0 || open_plane(job, pass->patterns.planes[i], &job->sources[i], error)) &&
             (knit_box_is_empty(job->cells) ||
              knit_source_covers(&job->sources[i], area_needed(pass, job->cells), error));
    }
    return ok;
}
