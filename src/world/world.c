/* A world's memory, and the order of its stages. */
#include "rules/compiled.h"
#include "world/stages.h"

#include <string.h>

enum { DEFAULT_WIDTH = 64, DEFAULT_HEIGHT = 48 };
enum { MADE_LAND = 1, MADE_REGIONS = 2, MADE_PLACES = 4, MADE_ROADS = 8, MADE_DOODADS = 16 };

void *knit_world_alloc(tkn_world *world, knit_arena *arena, size_t count, size_t size)
{
    void *memory = knit_alloc(arena, count, size);
    if (!memory) {
        (void)KNIT_NO_MEMORY(world->error);
    }
    return memory;
}

uint32_t knit_world_seed(const tkn_world *world, const char *purpose)
{
    uint32_t state = knit_hash_bytes(purpose, strlen(purpose));
    return knit_hash(knit_hash(state, (uint32_t)world->info.seed),
                     (uint32_t)(world->info.seed >> 32));
}

static bool allocate_cells(tkn_world *world)
{
    size_t cells = world->cell_count;
    size_t count = world->info.rules->info.plane_count;
    tkn_plane *planes = KNIT_LASTING(world, tkn_plane, count);
    bool ok = planes && (world->planes = KNIT_LASTING(world, uint8_t *, count)) &&
              (world->info.heights = world->heights = KNIT_LASTING(world, int16_t, cells)) &&
              (world->info.moisture = world->moisture = KNIT_LASTING(world, int16_t, cells)) &&
              (world->info.coast = world->coast = KNIT_LASTING(world, uint8_t, cells)) &&
              (world->info.features = world->features = KNIT_LASTING(world, uint8_t, cells)) &&
              (world->info.owners = world->owners = KNIT_LASTING(world, uint32_t, cells));
    for (size_t i = 0; ok && i < count; i++) {
        world->planes[i] = KNIT_LASTING(world, uint8_t, cells);
        planes[i] =
            (tkn_plane){.values = world->planes[i], .width = world->width, .height = world->height};
        ok = world->planes[i] != NULL;
    }
    if (!ok) {
        return false;
    }
    const tkn_land_theme *land = &world->theme.land;
    world->info.planes = planes;
    world->ground = world->planes[land->plane];
    world->cover = knit_has_cover(land) ? world->planes[land->cover_plane]
                                        : KNIT_LASTING(world, uint8_t, cells);
    return world->cover != NULL;
}

static bool settle_size(tkn_world_options *options, const tkn_heightmap *heightmap,
                        tkn_error *error)
{
    if (options->width == 0 && options->height == 0) {
        options->width = heightmap->values ? heightmap->width : DEFAULT_WIDTH;
        options->height = heightmap->values ? heightmap->height : DEFAULT_HEIGHT;
    }
    return (knit_min(options->width, options->height) >= TKN_MIN_WORLD_SIZE &&
            knit_max(options->width, options->height) <= TKN_MAX_WORLD_SIZE) ||
           KNIT_BAD_INPUT(error, "a world is from %d to %d cells a side, not %ldx%ld",
                          TKN_MIN_WORLD_SIZE, TKN_MAX_WORLD_SIZE, (long)options->width,
                          (long)options->height);
}

tkn_world *tkn_world_new(const tkn_rules *rules, const tkn_world_theme *theme,
                         const tkn_world_options *options, tkn_error *error)
{
    tkn_world_theme settled;
    tkn_world_options given;
    knit_arena arena = {0};
    if (!knit_settle_theme(rules, theme, &settled, error) ||
        !knit_read_options(&given, sizeof given, options, "tkn_world_options", error) ||
        !knit_read_allocator(&given.allocator, &arena.allocator, error) ||
        !settle_size(&given, &settled.land.heightmap, error)) {
        return NULL;
    }
    arena.allocator = arena.allocator.allocate ? arena.allocator : rules->arena.allocator;
    tkn_world *world = KNIT_NEW(&arena, tkn_world, 1);
    if (!world) {
        (void)KNIT_NO_MEMORY(error);
        return NULL;
    }
    *world =
        (tkn_world){.arena = arena,
                    .scratch = {.allocator = arena.allocator},
                    .info = {rules, &world->theme, given.width, given.height, .seed = given.seed},
                    .theme = settled,
                    .error = error,
                    .width = given.width,
                    .height = given.height,
                    .cell_count = (size_t)given.width * (size_t)given.height};
    if (!allocate_cells(world)) {
        tkn_world_free(world);
        return NULL;
    }
    return world;
}

void tkn_world_free(tkn_world *world)
{
    if (world) {
        knit_buffer_free(&world->arena.allocator, &world->doodads);
        knit_arena_free(&world->arena);
    }
}

const tkn_world_info *tkn_world_get_info(const tkn_world *world)
{
    return world ? &world->info : NULL;
}

typedef struct stage {
    bool (*make)(tkn_world *world);
    uint32_t makes, after, before;
    const char *order;
} stage;

static bool may_run(const tkn_world *world, const stage *next, tkn_error *error)
{
    if (!world || world->broken) {
        return KNIT_BAD_ARGUMENT(error, "there is no world, or one of its stages has failed");
    }
    return ((world->stages & next->after) == next->after &&
            !(world->stages & (next->makes | next->before))) ||
           KNIT_BAD_ARGUMENT(error, "%s", next->order);
}

static tkn_status run_stage(tkn_world *world, const stage *next, tkn_error *error)
{
    tkn_error unwanted;
    if (!may_run(world, next, error)) {
        return TKN_ERROR_ARGUMENT;
    }
    world->error = error ? error : &unwanted;
    world->broken = !next->make(world);
    world->stages |= next->makes;
    knit_arena_free(&world->scratch);
    tkn_status status = world->broken ? world->error->status : TKN_OK;
    world->error = NULL;
    return status;
}

tkn_status tkn_world_make_land(tkn_world *world, tkn_error *error)
{
    static const stage land = {knit_make_land, MADE_LAND, 0, 0, "the land is made only once"};
    return run_stage(world, &land, error);
}

tkn_status tkn_world_make_regions(tkn_world *world, tkn_error *error)
{
    static const stage regions = {knit_make_regions, MADE_REGIONS, 0, 0,
                                  "regions are made only once"};
    return run_stage(world, &regions, error);
}

tkn_status tkn_world_make_places(tkn_world *world, tkn_error *error)
{
    static const stage places = {
        knit_make_places, MADE_PLACES, MADE_LAND | MADE_REGIONS, MADE_DOODADS,
        "places are made once, after the land and the regions and before the doodads"};
    return run_stage(world, &places, error);
}

tkn_status tkn_world_make_roads(tkn_world *world, tkn_error *error)
{
    static const stage roads = {knit_make_roads, MADE_ROADS, MADE_PLACES, MADE_DOODADS,
                                "roads are made once, after the places and before the doodads"};
    return run_stage(world, &roads, error);
}

tkn_status tkn_world_make_doodads(tkn_world *world, tkn_error *error)
{
    static const stage doodads = {knit_make_doodads, MADE_DOODADS, MADE_LAND, 0,
                                  "doodads are made once, after the land"};
    return run_stage(world, &doodads, error);
}

tkn_world *tkn_world_generate(const tkn_rules *rules, const tkn_world_theme *theme,
                              const tkn_world_options *options, tkn_error *error)
{
    tkn_world *world = tkn_world_new(rules, theme, options, error);
    if (world && (tkn_world_make_land(world, error) || tkn_world_make_regions(world, error) ||
                  tkn_world_make_places(world, error) || tkn_world_make_roads(world, error) ||
                  tkn_world_make_doodads(world, error))) {
        tkn_world_free(world);
        return NULL;
    }
    return world;
}

static bool check_discovered(const tkn_world *world, const uint32_t *discovered, size_t count,
                             tkn_error *error)
{
    for (size_t i = 0; i < count; i++) {
        if (!discovered || discovered[i] >= world->info.region_count) {
            return KNIT_BAD_ARGUMENT(error, "a discovered region must be from 0 to %zu",
                                     world->info.region_count - 1);
        }
    }
    return world->theme.clouds.terrain || KNIT_BAD_ARGUMENT(error, "the theme has no clouds");
}

tkn_status tkn_world_set_clouds(tkn_world *world, const uint32_t *discovered, size_t count,
                                tkn_error *error)
{
    static const stage clouds = {knit_mend_clouds, 0, MADE_REGIONS, 0, "clouds need regions"};
    if (!may_run(world, &clouds, error) || !check_discovered(world, discovered, count, error)) {
        return TKN_ERROR_ARGUMENT;
    }
    bool *clear = KNIT_NEW(&world->scratch, bool, world->info.region_count);
    if (!clear) {
        (void)KNIT_NO_MEMORY(error);
        return TKN_ERROR_MEMORY;
    }
    for (size_t i = 0; i < count; i++) {
        clear[discovered[i]] = true;
    }
    uint8_t *sky = world->planes[world->theme.clouds.plane];
    for (size_t cell = 0; cell < world->cell_count; cell++) {
        sky[cell] = clear[world->owners[cell]] ? TKN_EMPTY : (uint8_t)world->theme.clouds.terrain;
    }
    return run_stage(world, &clouds, error);
}

tkn_map *tkn_world_map(const tkn_world *world, const tkn_map_options *options, tkn_error *error)
{
    static const stage any = {0};
    tkn_map_options given;
    if (!may_run(world, &any, error) ||
        !knit_read_options(&given, sizeof given, options, "tkn_map_options", error)) {
        return NULL;
    }
    given.bounds = (tkn_box){.width = world->width, .height = world->height};
    given.seed = world->info.seed;
    tkn_map *map = tkn_map_new(world->info.rules, &given, error);
    if (!map) {
        return NULL;
    }
    /* Loading, unlike painting, is not a step to undo. */
    tkn_point last =
        tkn_map_chunk_at(map, TKN_SITES_CELLS, (tkn_point){world->width - 1, world->height - 1, 0});
    for (int32_t i = 0; i < (last.x + 1) * (last.y + 1); i++) {
        if (tkn_map_load_chunk(map, (tkn_point){i % (last.x + 1), i / (last.x + 1), 0},
                               world->info.planes, world->info.rules->info.plane_count, error)) {
            tkn_map_free(map);
            return NULL;
        }
    }
    return map;
}
