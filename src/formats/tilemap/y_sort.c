/* Layers that are sorted by y interleave, which no stack of grids can show. So for pictures and for
 * Tiled, each run of them becomes one list of objects in drawing order. */
#include "base/buffer.h"
#include "base/rect.h"
#include "formats/tilemap/tile_map.h"
#include "rules/compiled.h"

typedef struct sorted_object {
    knit_object object;
    size_t index;
} sorted_object;

typedef struct sorting {
    const tkn_tile_map *map;
    const tkn_rules *rules;
    knit_arena scratch;
    knit_list objects; /* sorted_object */
} sorting;

static bool add_object(sorting *s, const knit_tile_grid *grid, knit_object object)
{
    object.x += grid->layer->offset_x;
    object.y += grid->layer->offset_y;
    object.transparency = (float)grid->transparency;
    sorted_object *added = KNIT_ADD(&s->scratch, &s->objects, sorted_object);
    if (added) {
        *added = (sorted_object){object, s->objects.count};
    }
    return added != NULL;
}

static bool add_tile(sorting *s, const knit_tile_grid *grid, tkn_point at, tkn_tile tile)
{
    const tkn_tile_layer *layer = grid->layer;
    int32_t split = tkn_rules_get_info(s->rules)->tiles_per_cell;
    tkn_point cell = {(int32_t)knit_floor_divide(at.x, split),
                      (int32_t)knit_floor_divide(at.y, split), 0};
    uint32_t index = knit_index_of_layer(s->rules, layer);
    tkn_position place = tkn_tile_place(s->rules, index, cell);
    tkn_tile_info info = {0};
    tkn_tile_get_info(s->rules, tile, &info);
    const tkn_sheet_info *sheet = tkn_rules_sheet(s->rules, info.sheet);
    return add_object(
        s, grid,
        (knit_object){.tile = tile,
                      .x = (int64_t)place.x - layer->offset_x +
                           (at.x - cell.x * split) * layer->cell_width / 2,
                      .y = (int64_t)place.y - layer->offset_y -
                           (cell.y * split + split - 1 - at.y) * layer->cell_height / 2,
                      .width = sheet->tile_width,
                      .height = sheet->tile_height,
                      .in_window = knit_box_holds(knit_slice_box(grid->window, 0), at),
                      .foot = (int64_t)tkn_tile_foot(s->rules, index, cell)});
}

static bool add_grid(sorting *s, const knit_tile_grid *grid)
{
    bool ok = true;
    for (size_t i = 0; ok && i < grid->objects.count; i++) {
        ok = add_object(s, grid, ((const knit_object *)grid->objects.items)[i]);
    }
    knit_tile_grid all = *grid;
    all.window = all.stored;
    tkn_point at;
    tkn_tile tile = TKN_NO_TILE;
    for (size_t cursor = 0; ok && knit_next_tile(&all, &cursor, &at, &tile);) {
        ok = add_tile(s, grid, at, tile);
    }
    return ok;
}

static int compare_feet(const void *first, const void *second)
{
    const sorted_object *a = first;
    const sorted_object *b = second;
    return a->object.foot != b->object.foot ? (a->object.foot < b->object.foot ? -1 : 1)
                                            : (a->index > b->index) - (a->index < b->index);
}

/* The list takes the first layer's name. `next` moves past the run. */
static bool merge_run(tkn_tile_map *map, size_t *next, knit_tile_grid *merged)
{
    sorting s = {.map = map, .rules = map->ruleset->rules};
    const knit_tile_grid *first = &map->grids[*next];
    bool ok = true;
    for (; ok && *next < map->grid_count && map->grids[*next].layer->y_sort; ++*next) {
        ok = add_grid(&s, &map->grids[*next]);
    }
    size_t count = s.objects.count;
    tkn_tile_layer *layer = knit_copy(&map->arena, first->layer, 1, sizeof *layer);
    knit_object *objects = KNIT_NEW(&map->arena, knit_object, count);
    ok = ok && layer && objects;
    if (ok) {
        knit_sort(s.objects.items, count, sizeof(sorted_object), compare_feet);
        for (size_t i = 0; i < count; i++) {
            objects[i] = ((const sorted_object *)s.objects.items)[i].object;
        }
        layer->offset_x = layer->offset_y = 0;
        layer->sites = TKN_SITES_CELLS;
        *merged = (knit_tile_grid){.layer = layer,
                                   .name = first->name,
                                   .stored = first->stored,
                                   .window = first->window,
                                   .depth = 1,
                                   .objects = {objects, count, count}};
    }
    knit_arena_free(&s.scratch);
    return ok;
}

/* Off the square grid, Tiled's map takes its size from its grids, so it needs one. */
static bool keep_one_grid(tkn_tile_map *map)
{
    bool needed = map->grid.kind != TKN_GRID_SQUARE;
    for (size_t i = 0; i < map->grid_count; i++) {
        needed &= map->grids[i].layer->y_sort;
    }
    if (!needed) {
        return true;
    }
    knit_tile_grid *empty = &map->drawn[map->drawn_count++];
    *empty = map->grids[0];
    empty->tiles = knit_alloc(&map->arena, (size_t)empty->stored.width * sizeof(tkn_tile),
                              (size_t)empty->stored.height);
    return empty->tiles != NULL;
}

bool knit_sort_by_y(tkn_tile_map *map, tkn_error *error)
{
    map->drawn = KNIT_NEW(&map->arena, knit_tile_grid, map->grid_count + 1);
    map->drawn_count = 0;
    bool ok = map->drawn && keep_one_grid(map);
    for (size_t next = 0; ok && next < map->grid_count; map->drawn_count++) {
        if (map->grids[next].layer->y_sort) {
            ok = merge_run(map, &next, &map->drawn[map->drawn_count]);
        } else {
            map->drawn[map->drawn_count] = map->grids[next++];
        }
    }
    return ok || KNIT_NO_MEMORY(error);
}
