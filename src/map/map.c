/* Making a map, with a job ready for each of its tile layers. */
#include "map/map.h"

enum { DEFAULT_UNDO_STEPS = 256 };

bool knit_read_map_options(const tkn_rules *rules, const tkn_map_options *given,
                           tkn_map_options *options, tkn_error *error)
{
    if (!knit_read_options(options, sizeof *options, given, "tkn_map_options", error)) {
        return false;
    }
    if (!rules) {
        return KNIT_BAD_ARGUMENT(error, "a map needs rules");
    }
    if (!options->mesh == (rules->info.grid.kind == TKN_GRID_MESH)) {
        return KNIT_BAD_ARGUMENT(error, "these rules are for a %s grid, and the map has %s mesh",
                                 tkn_grid_name(rules->info.grid.kind), options->mesh ? "a" : "no");
    }
    if (options->background_count > rules->info.plane_count) {
        return KNIT_BAD_ARGUMENT(error, "there are more backgrounds (%zu) than planes (%zu)",
                                 options->background_count, rules->info.plane_count);
    }
    if (!options->backgrounds) {
        options->background_count = 0;
    } else if (!options->background_count) {
        options->background_count = rules->info.plane_count;
    }
    if (!options->allocator.allocate && !options->allocator.release) {
        options->allocator = rules->arena.allocator;
    }
    options->undo_steps = options->undo_steps ? options->undo_steps : DEFAULT_UNDO_STEPS;
    return knit_read_allocator(&options->allocator, &options->allocator, error) &&
           knit_check_outside(&options->outside, error);
}

static bool settle_planes(tkn_map *map, tkn_error *error)
{
    const tkn_rules *rules = map->rules;
    for (uint32_t i = 0; i < rules->info.plane_count; i++) {
        map->planes[i] = (knit_map_plane){
            .space = &map->spaces[rules->planes[i].sites],
            .sites = rules->planes[i].sites,
            .background =
                i < map->options.background_count ? map->options.backgrounds[i] : TKN_EMPTY,
            .outside = knit_outside_or(&map->options.outside, &rules->planes[i].outside),
            .views = {{map, i, KNIT_BEFORE}, {map, i, KNIT_NOW}},
        };
        if (!knit_check_plane(map, i, map->planes[i].background, error)) {
            return false;
        }
    }
    map->options.backgrounds = NULL;
    map->options.background_count = 0;
    if (!knit_settle_spaces(map, error)) {
        return false;
    }
    for (size_t i = 0; i < rules->info.plane_count; i++) {
        const int32_t *shifts = map->planes[i].space->shifts;
        map->planes[i].offset = map->chunk_bytes;
        map->chunk_bytes += map->value_size << (shifts[0] + shifts[1] + shifts[2]);
    }
    return true;
}

/* A job is prepared as for planes that hold the whole map, and then told to ask the chunks. */
static bool prepare_job(tkn_map *map, const tkn_plane *planes, uint32_t tile_layer, int side,
                        tkn_error *error)
{
    knit_job *job = &map->jobs[tile_layer][side];
    /* An edit's rows are too short for AVX-512, which takes a third longer over them. */
    tkn_request request = {.tile_layer = tile_layer,
                           .isa = tkn_isa_name(TKN_ISA_AVX2) ? TKN_ISA_AVX2 : TKN_ISA_BEST,
                           .planes = planes,
                           .plane_count = map->rules->info.plane_count,
                           .mesh = map->options.mesh,
                           .outside = map->options.outside,
                           .seed = map->info.seed,
                           .jobs = map->options.jobs};
    if (!knit_prepare_job(job, map->rules, &request, NULL, error)) {
        return false;
    }
    const knit_patterns *patterns = &job->pass->patterns;
    for (size_t i = 0; i == 0 || i < patterns->plane_count; i++) {
        job->sources[i].bytes = NULL;
        job->sources[i].read = knit_read_chunks;
        job->sources[i].reader =
            &map->planes[i ? patterns->planes[i] : job->pass->layer.plane].views[side];
    }
    job->request.planes = NULL;
    return true;
}

/* A plane of larger cells is stored like the rest, and ends sooner. */
static bool count_in_own_cells(const tkn_map *map, size_t plane, tkn_box *box, tkn_error *error)
{
    int64_t size = map->rules->planes[plane].cell_size;
    const int64_t usual[2] = {map->info.grid.cell_width, map->info.grid.cell_height};
    const int32_t given[2] = {map->options.bounds.width, map->options.bounds.height};
    int32_t *lengths[2] = {&box->width, &box->height};
    for (int axis = 0; size && axis < 2; axis++) {
        if (given[axis] &&
            ((axis ? box->y : box->x) || knit_wrapping_sides(&map->planes[plane].outside, axis))) {
            return KNIT_BAD_ARGUMENT(
                error,
                "with planes of several cell sizes, a map's bounds start at 0 and do not wrap");
        }
        *lengths[axis] =
            given[axis] ? (int32_t)((given[axis] * usual[axis] + size - 1) / size) : *lengths[axis];
    }
    return true;
}

static bool prepare_jobs(tkn_map *map, tkn_error *error)
{
    static const uint16_t never_read;
    knit_arena scratch = {.allocator = map->allocator};
    tkn_plane *planes = KNIT_NEW(&scratch, tkn_plane, map->rules->info.plane_count);
    bool ok = planes || KNIT_NO_MEMORY(error);
    for (size_t i = 0; ok && i < map->rules->info.plane_count; i++) {
        tkn_box box = map->planes[i].space->box;
        ok = count_in_own_cells(map, i, &box, error);
        planes[i] =
            (tkn_plane){.values = map->value_size == 1 ? (const uint8_t *)&never_read : NULL,
                        .wide_values = map->value_size == 1 ? NULL : &never_read,
                        .width = box.width,
                        .height = box.height,
                        .x = box.x,
                        .y = box.y,
                        .z = box.z,
                        .depth = box.depth};
    }
    for (uint32_t i = 0; ok && i < map->rules->info.tile_layer_count; i++) {
        ok = prepare_job(map, planes, i, KNIT_BEFORE, error) &&
             prepare_job(map, planes, i, KNIT_NOW, error);
    }
    for (uint32_t i = 0; ok && i < map->rules->info.plane_count; i++) {
        knit_find_previewed(map, i);
    }
    knit_arena_free(&scratch);
    return ok;
}

tkn_map *tkn_map_new(const tkn_rules *rules, const tkn_map_options *options, tkn_error *error)
{
    tkn_map_options given;
    if (!knit_read_map_options(rules, options, &given, error)) {
        return NULL;
    }
    knit_arena arena = {.allocator = given.allocator};
    tkn_map *map = KNIT_NEW(&arena, tkn_map, 1);
    knit_map_plane *planes = KNIT_NEW(&arena, knit_map_plane, rules->info.plane_count);
    knit_job(*jobs)[KNIT_SIDE_COUNT] =
        knit_alloc(&arena, rules->info.tile_layer_count, sizeof *jobs);
    if (!map || !planes || !jobs) {
        knit_arena_free(&arena);
        (void)KNIT_NO_MEMORY(error);
        return NULL;
    }
    *map = (tkn_map){.arena = arena,
                     .allocator = given.allocator,
                     .options = given,
                     .info = {.rules = rules, .grid = rules->info.grid, .seed = given.seed},
                     .rules = rules,
                     .planes = planes,
                     .jobs = jobs,
                     .value_size = given.wide || rules->info.terrain_count > UINT8_MAX ? 2 : 1};
    map->info.grid.mesh = given.mesh;
    if (!settle_planes(map, error) || !prepare_jobs(map, error) ||
        tkn_map_set_contexts(map, given.contexts, given.context_count, error) != TKN_OK) {
        tkn_map_free(map);
        return NULL;
    }
    map->changes.everything = false;
    return map;
}

void tkn_map_free(tkn_map *map)
{
    if (!map) {
        return;
    }
    const tkn_allocator *allocator = &map->allocator;
    for (size_t i = 0; i < map->table_size; i++) {
        if (map->table[i]) {
            knit_release_side(map, &map->table[i]->sides[KNIT_NOW], &(knit_chunk_side){0});
            knit_release(allocator, map->table[i], sizeof(knit_chunk));
        }
    }
    knit_release(allocator, (void *)map->table, map->table_size * sizeof(knit_chunk *));
    knit_release(allocator, map->spare_values, map->chunk_bytes);
    knit_buffer *buffers[] = {&map->touched,        &map->dirty,        &map->suspects,
                              &map->scratch[0],     &map->scratch[1],   &map->changed_tiles,
                              &map->changed_chunks, &map->history.ends, &map->history.records};
    for (size_t i = 0; i < KNIT_COUNT(buffers); i++) {
        knit_buffer_free(allocator, buffers[i]);
    }
    knit_buffer_free(allocator, &map->set_aside.ends);
    knit_buffer_free(allocator, &map->set_aside.records);
    knit_arena_free(&map->context_arena);
    knit_arena_free(&map->arena);
}

const tkn_map_info *tkn_map_get_info(const tkn_map *map)
{
    return map ? &map->info : NULL;
}

const tkn_changes *tkn_map_changes(const tkn_map *map)
{
    return map ? &map->changes : NULL;
}

void tkn_map_set_seed(tkn_map *map, uint64_t seed)
{
    if (!map) {
        return;
    }
    map->changes = (tkn_changes){.everything = seed != map->info.seed};
    map->info.seed = seed;
    for (size_t i = 0; i < map->rules->info.tile_layer_count * KNIT_SIDE_COUNT; i++) {
        knit_seed_job(&map->jobs[i / KNIT_SIDE_COUNT][i % KNIT_SIDE_COUNT], seed);
    }
}
