/* Solves every tile layer of a ruleset over a terrain map. */
#include "formats/tilemap/tile_map.h"

#include "base/rect.h"
#include "formats/maps/maps.h"
#include "map/map.h"
#include "solve/job.h"

#include <string.h>

enum { CELLS_BETWEEN_REPORTS = 1 << 22, MAX_POSITION = 1 << 29 };

typedef struct solving {
    tkn_tile_map *map;
    const tkn_rules *rules;
    tkn_tile_map_options options;
    tkn_request request;
    tkn_error *error;
} solving;

static tkn_box extent_of(const solving *s, uint32_t tile_layer)
{
    tkn_request request = s->request;
    request.tile_layer = tile_layer;
    return tkn_solve_extent(s->rules, &request);
}

/* Elsewhere a layer's tiles are not numbered as the cells are, so a region is one of cells. */
static bool has_regions_of_tiles(const tkn_tile_map *map)
{
    return map->grid.kind == TKN_GRID_SQUARE || map->grid.kind == TKN_GRID_CUBE;
}

static tkn_rect surround(tkn_rect a, tkn_rect b)
{
    if (knit_rect_is_empty(a) || knit_rect_is_empty(b)) {
        return knit_rect_is_empty(a) ? b : a;
    }
    int64_t x = knit_min(a.x, b.x);
    int64_t y = knit_min(a.y, b.y);
    return (tkn_rect){(int32_t)x, (int32_t)y, (int32_t)(knit_max(a.x + a.width, b.x + b.width) - x),
                      (int32_t)(knit_max(a.y + a.height, b.y + b.height) - y)};
}

static tkn_rect scaled(tkn_rect rect, int32_t factor)
{
    return (tkn_rect){rect.x * factor, rect.y * factor, rect.width * factor, rect.height * factor};
}

static bool take_planes(solving *s)
{
    tkn_tile_map *map = s->map;
    size_t count = s->options.plane_count ? s->options.plane_count : 1;
    if (!s->options.planes || count != tkn_rules_get_info(s->rules)->plane_count) {
        return KNIT_BAD_ARGUMENT(s->error, "the rules need %zu terrain maps",
                                 tkn_rules_get_info(s->rules)->plane_count);
    }
    tkn_plane *planes = KNIT_NEW(&map->arena, tkn_plane, count);
    map->inputs = KNIT_NEW(&map->arena, const char *, count);
    if (!planes || !map->inputs) {
        return KNIT_NO_MEMORY(s->error);
    }
    for (size_t i = 0; i < count; i++) {
        const tkn_terrain_map *given = s->options.planes[i];
        if (!given || given->plane.x < -MAX_POSITION || given->plane.y < -MAX_POSITION ||
            (int64_t)given->plane.x + given->plane.width > MAX_POSITION ||
            (int64_t)given->plane.y + given->plane.height > MAX_POSITION) {
            return KNIT_BAD_ARGUMENT(s->error, "planes[%zu] is NULL, or further out than %d cells",
                                     i, MAX_POSITION);
        }
        planes[i] = given->plane;
        if (given->path &&
            !(map->inputs[map->input_count++] = knit_copy_string(&map->arena, given->path))) {
            return KNIT_NO_MEMORY(s->error);
        }
    }
    const tkn_map *saved = s->options.planes[0]->saved;
    map->seed = s->options.seed + (saved ? tkn_map_get_info(saved)->seed : 0);
    s->request = (tkn_request){.planes = planes,
                               .plane_count = count,
                               .seed = map->seed,
                               .jobs = s->options.jobs,
                               .mesh = s->options.planes[0]->mesh};
    if (saved) {
        s->request.outside = saved->options.outside;
    }
    map->grid = tkn_rules_get_info(s->rules)->grid;
    map->grid.mesh = s->request.mesh;
    return true;
}

static bool settle_region(solving *s)
{
    tkn_rect cells = knit_rect_of(knit_cells_of(s->map->ruleset, s->options.planes, 0));
    tkn_rect tiles = cells;
    for (uint32_t i = 0; has_regions_of_tiles(s->map) && tkn_rules_tile_layer(s->rules, i); i++) {
        tiles = surround(tiles, knit_rect_of(extent_of(s, i)));
    }
    if (s->map->grid.mesh && !knit_rect_is_unset(s->options.region)) {
        return KNIT_BAD_ARGUMENT(s->error, "a mesh has no rows and columns to take a region of");
    }
    tkn_rect region = knit_rect_is_unset(s->options.region) ? tiles : s->options.region;
    tkn_rect inside = knit_rect_overlap(region, tiles);
    if (knit_rect_is_empty(region) || inside.width != region.width ||
        inside.height != region.height) {
        return KNIT_BAD_INPUT(s->error,
                              "%s: the region %d,%d,%d,%d is not within the output, which is %dx%d",
                              knit_map_name(s->options.planes[0]), region.x, region.y, region.width,
                              region.height, tiles.width, tiles.height);
    }
    s->map->region = region;
    s->map->picture = knit_rect_overlap(region, cells);
    return true;
}

knit_tile_grid *knit_add_grid(tkn_tile_map *map, knit_tile_grid grid, bool with_tiles,
                              tkn_error *error)
{
    if (with_tiles) {
        grid.tiles = knit_alloc(&map->arena, (size_t)grid.stored.width * sizeof(tkn_tile),
                                (size_t)grid.stored.height * (size_t)grid.depth);
    }
    knit_list list = {map->grids, map->grid_count, map->grid_capacity};
    knit_tile_grid *added =
        grid.tiles || !with_tiles ? KNIT_ADD(&map->arena, &list, knit_tile_grid) : NULL;
    if (!added) {
        (void)KNIT_NO_MEMORY(error);
        return NULL;
    }
    map->grids = list.items;
    map->grid_count = list.count;
    map->grid_capacity = list.capacity;
    *added = grid;
    return added;
}

bool knit_next_tile(const knit_tile_grid *grid, size_t *cursor, tkn_point *at, tkn_tile *tile)
{
    tkn_rect window = grid->window;
    size_t width = (size_t)window.width;
    size_t slice = width * (size_t)window.height;
    for (*tile = TKN_NO_TILE; grid->tiles && !*tile && *cursor < slice * (size_t)grid->depth;
         ++*cursor) {
        *at =
            (tkn_point){window.x + (int32_t)(*cursor % width),
                        window.y + (int32_t)(*cursor % slice / width), (int32_t)(*cursor / slice)};
        *tile = *knit_tile_at(grid, at->x, at->y + (int64_t)at->z * grid->stored.height);
        at->z += grid->z;
    }
    return *tile != TKN_NO_TILE;
}

static bool solve_grid(solving *s, tkn_request request, const knit_tile_grid *shape)
{
    knit_tile_grid *grid = knit_add_grid(s->map, *shape, true, s->error);
    if (!grid) {
        return false;
    }
    int32_t split = tkn_rules_get_info(s->rules)->tiles_per_cell;
    tkn_box stored = request.window;
    int32_t rows = (int32_t)knit_max(1, CELLS_BETWEEN_REPORTS / knit_max(1, stored.width));
    int64_t total = stored.width > 0 ? (int64_t)stored.height * stored.depth : 0;
    for (int64_t done = 0; done < total; done += request.window.height) {
        int32_t y = (int32_t)(done % stored.height);
        request.window = knit_slice_box((tkn_rect){stored.x, stored.y + y, stored.width,
                                                   (int32_t)knit_min(rows, stored.height - y)},
                                        stored.z + (int32_t)(done / stored.height));
        request.tiles = knit_tile_at(grid, grid->stored.x, grid->stored.y + done * split);
        request.capacity = (size_t)grid->stored.width * (size_t)(request.window.height * split);
        if (!knit_progress(s->options.reporter, grid->name, done, total, s->error) ||
            tkn_solve(s->rules, &request, s->error) != TKN_OK) {
            return false;
        }
    }
    return true;
}

/* For the formats that hold terrain too, since the caller may free its own. The layers have been
 * solved, so the planes that they read are sound. */
static bool keep_terrain(const solving *s)
{
    knit_arena *arena = &s->map->arena;
    tkn_terrain_map *kept = KNIT_NEW(arena, tkn_terrain_map, s->request.plane_count);
    s->map->terrain = kept;
    for (size_t i = 0; kept && i < s->request.plane_count; i++) {
        const tkn_terrain_map *given = s->options.planes[i];
        tkn_plane plane = given->plane;
        size_t size = plane.values ? 1 : 2;
        size_t width = (size_t)plane.width * size;
        size_t rows = (size_t)plane.height * (size_t)knit_max(plane.depth, 1);
        const uint8_t *from = plane.values ? plane.values : (const uint8_t *)plane.wide_values;
        void *values = knit_alloc(arena, rows, width);
        if (!knit_check_contexts(s->rules, given->contexts, given->context_count, s->error)) {
            return false;
        }
        kept[i] = (tkn_terrain_map){
            .plane = plane,
            .mesh = given->mesh,
            .contexts = knit_copy_contexts(arena, given->contexts, given->context_count),
            .context_count = given->context_count};
        if (!values || !kept[i].contexts) {
            return KNIT_NO_MEMORY(s->error);
        }
        for (size_t row = 0; from && row < rows; row++) {
            const uint8_t *line = from + row * (plane.stride ? plane.stride * size : width);
            /* A page that is never written takes no memory. */
            if (width > 0 && (*line || memcmp(line, line + 1, width - 1) != 0)) {
                memcpy((uint8_t *)values + row * width, line, width);
            }
        }
        kept[i].plane.values = size == 1 ? values : NULL;
        kept[i].plane.wide_values = size == 1 ? NULL : values;
        kept[i].plane.stride = 0;
    }
    return kept || KNIT_NO_MEMORY(s->error);
}

static bool solve_layer(solving *s, uint32_t index)
{
    const tkn_tile_layer *layer = tkn_rules_tile_layer(s->rules, index);
    int32_t split = tkn_rules_get_info(s->rules)->tiles_per_cell;
    const tkn_tile_map *map = s->map;
    tkn_box whole = extent_of(s, index);
    tkn_rect extent = knit_rect_of(whole);
    tkn_box asked = knit_slice_box(map->region, 0);
    asked = has_regions_of_tiles(map)
                ? asked
                : tkn_grid_extent(&map->grid, TKN_SITES_CELLS, layer->sites, asked);
    tkn_rect window = knit_rect_overlap(knit_rect_of(asked), extent);
    bool square = map->grid.kind == TKN_GRID_SQUARE;
    tkn_rect visible = square ? knit_visible_cells(s->rules, layer, map->picture) : window;
    tkn_rect stored = surround(window, knit_rect_overlap(visible, extent));
    tkn_request request = s->request;
    request.tile_layer = index;
    request.contexts = s->options.planes[layer->plane]->contexts;
    request.context_count = s->options.planes[layer->plane]->context_count;
    request.window =
        (tkn_box){stored.x, stored.y, stored.width, stored.height, whole.z, whole.depth};
    knit_tile_grid shape = {.layer = layer,
                            .name = layer->name,
                            .stored = scaled(stored, split),
                            .window = scaled(window, split),
                            .z = whole.z,
                            .depth = whole.depth};
    if (knit_box_is_empty(whole)) {
        /* This says what is wrong with the request. */
        return tkn_find_gaps(s->rules, &request, NULL, NULL, s->error) == TKN_OK &&
               KNIT_BAD_ARGUMENT(s->error, "layer \"%s\" has no tile on this map", layer->name);
    }
    if (layer->sprites) {
        tkn_rect near = surround(window, visible);
        int32_t spill = square ? layer->spill : 0;
        request.window = knit_slice_box((tkn_rect){near.x - spill, near.y - spill,
                                                   near.width + 2 * spill, near.height + 2 * spill},
                                        0);
        request.window = map->ruleset->planes[layer->plane].cell_size ? whole : request.window;
        return knit_stack_sprites(s->map, &request, scaled(extent, split), &shape, s->error);
    }
    if (!solve_grid(s, request, &shape)) {
        return false;
    }
    request.window =
        (tkn_box){window.x, window.y, window.width, window.height, whole.z, whole.depth};
    return knit_rect_is_empty(window) ||
           knit_warn_of_gaps(s->map->ruleset, &request,
                             knit_map_name(s->options.planes[layer->plane]), s->options.reporter,
                             s->error);
}

/* Only sheets that would have to be written are worth looking for. */
static void find_used_sheets(const solving *s)
{
    const tkn_sheet_info *sheet = NULL;
    for (size_t i = 0; (sheet = tkn_rules_sheet(s->rules, i)); i++) {
        bool used = !sheet->assembled;
        for (size_t g = 0; !used && g < s->map->grid_count; g++) {
            const knit_tile_grid *grid = &s->map->grids[g];
            size_t count =
                grid->tiles ? (size_t)grid->stored.width * (size_t)grid->stored.height : 0;
            for (size_t at = 0; !used && at < count; at++) {
                int32_t index = tkn_tile_number(grid->tiles[at]) - sheet->first_tile;
                used = index >= 0 && index < sheet->tile_count;
            }
        }
        s->map->sheet_used[i] = used;
    }
}

static bool solve(solving *s)
{
    tkn_tile_map *map = s->map;
    const tkn_rules_info *info = tkn_rules_get_info(s->rules);
    map->sheet_used = KNIT_NEW(&map->arena, bool, info->sheet_count);
    bool ok = (map->sheet_used || KNIT_NO_MEMORY(s->error)) && take_planes(s) &&
              tkn_check_planes(map->ruleset, s->options.planes, s->error) == TKN_OK &&
              settle_region(s);
    for (uint32_t i = 0; ok && i < info->tile_layer_count; i++) {
        ok = solve_layer(s, i);
    }
    ok = ok && keep_terrain(s) && knit_add_painted(map, s->options.planes[0], s->error) &&
         knit_sort_by_y(map, s->error);
    if (ok) {
        find_used_sheets(s);
        knit_frame_map(map);
    }
    return ok;
}

tkn_tile_map *tkn_tile_map_solve(const tkn_ruleset *ruleset, const tkn_tile_map_options *options,
                                 tkn_error *error)
{
    solving s = {.rules = tkn_ruleset_rules(ruleset), .error = error};
    if (!(ruleset || KNIT_BAD_ARGUMENT(error, "no ruleset was given")) ||
        !knit_read_options(&s.options, sizeof s.options, options, "tkn_tile_map_options", error)) {
        return NULL;
    }
    knit_arena arena = {0};
    s.map = KNIT_NEW(&arena, tkn_tile_map, 1);
    if (!s.map) {
        (void)KNIT_NO_MEMORY(error);
        return NULL;
    }
    *s.map = (tkn_tile_map){.arena = arena, .ruleset = ruleset};
    if (!solve(&s)) {
        tkn_tile_map_free(s.map);
        return NULL;
    }
    return s.map;
}

void tkn_tile_map_free(tkn_tile_map *map)
{
    if (map) {
        knit_arena_free(&map->arena);
    }
}
