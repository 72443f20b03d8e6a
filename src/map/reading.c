/* Terrain, tiles and sprites out of a map. */
#include "map/map.h"
#include "solve/derive.h"

#include <string.h>

tkn_terrain_id tkn_map_terrain(const tkn_map *map, uint32_t plane, tkn_point at)
{
    const knit_space *space =
        map && plane < map->rules->info.plane_count ? map->planes[plane].space : NULL;
    if (!space || !knit_bring_home(space, &at)) {
        return TKN_EMPTY;
    }
    return knit_value_in(map, knit_find_chunk(map, knit_chunk_of(space, at)), KNIT_NOW, plane, at);
}

/* `count` gets the items that the window has. */
static bool check_room(tkn_box window, size_t each, const void *items, size_t capacity,
                       size_t *count, tkn_error *error)
{
    double needed = (double)window.width * window.height * window.depth * (double)each;
    if (!knit_check_box("window", window, 0, error)) {
        return false;
    }
    if (needed > (items ? (double)capacity : 0)) {
        return KNIT_BAD_ARGUMENT(error, "the window needs room for %.0f, and there is room for %zu",
                                 needed, items ? capacity : 0);
    }
    *count = (size_t)needed;
    return true;
}

tkn_status tkn_map_read_terrain(const tkn_map *map, uint32_t plane, tkn_box window,
                                tkn_terrain_id *values, size_t capacity, tkn_error *error)
{
    size_t count = 0;
    window = knit_box_of(window);
    if (!knit_check_plane(map, plane, TKN_EMPTY, error) ||
        !check_room(window, 1, values, capacity, &count, error)) {
        return TKN_ERROR_ARGUMENT;
    }
    for (size_t i = 0; i < count; i++) {
        values[i] = TKN_EMPTY;
    }
    const knit_space *space = map->planes[plane].space;
    for (knit_map_part part = {0}; values && knit_next_part(space, window, true, &part);) {
        tkn_box box = part.box;
        const knit_chunk *chunk =
            knit_find_chunk(map, knit_chunk_of(space, (tkn_point){box.x, box.y, box.z}));
        for (int32_t row = 0; row < box.height * box.depth; row++) {
            tkn_point at = {box.x, box.y + row % box.height, box.z + row / box.height};
            int64_t line =
                (part.offsets[2] + at.z - box.z) * window.height + part.offsets[1] + at.y - box.y;
            tkn_terrain_id *to = values + line * window.width + part.offsets[0];
            for (; at.x < box.x + box.width; at.x++) {
                *to++ = knit_value_in(map, chunk, KNIT_NOW, plane, at);
            }
        }
    }
    return TKN_OK;
}

tkn_status tkn_map_read_derived(const tkn_map *map, uint32_t tile_layer, tkn_box window,
                                tkn_terrain_id *values, size_t capacity, tkn_error *error)
{
    window = knit_box_of(window);
    if (!knit_check_tile_layer(map, tile_layer, error) ||
        !knit_begin_derived_read(&map->jobs[tile_layer][KNIT_NOW], window, values, capacity,
                                 error)) {
        return TKN_ERROR_ARGUMENT;
    }
    for (knit_map_part part = {0}; knit_next_part(map->spaces, window, false, &part);) {
        knit_copy_derived(&map->jobs[tile_layer][KNIT_NOW], part.box, (size_t)window.width,
                          values + part.offsets[1] * window.width + part.offsets[0]);
    }
    return TKN_OK;
}

static bool check_layer(const tkn_map *map, uint32_t tile_layer, bool sprites, tkn_error *error)
{
    if (!knit_check_tile_layer(map, tile_layer, error)) {
        return false;
    }
    const tkn_tile_layer *layer = tkn_rules_tile_layer(map->rules, tile_layer);
    return layer->sprites == sprites ||
           KNIT_BAD_ARGUMENT(error, "layer \"%s\" is %s; use tkn_map_read_%s", layer->name,
                             sprites ? "a grid" : "a list of sprites",
                             sprites ? "tiles" : "sprites");
}

tkn_status tkn_map_read_tiles(const tkn_map *map, uint32_t tile_layer, tkn_box window,
                              tkn_tile *tiles, size_t capacity, tkn_error *error)
{
    size_t count = 0;
    size_t split = map ? (size_t)map->rules->info.tiles_per_cell : 1;
    window = knit_box_of(window);
    if (!check_layer(map, tile_layer, false, error) ||
        !check_room(window, split * split, tiles, capacity, &count, error)) {
        return TKN_ERROR_ARGUMENT;
    }
    const knit_job *job = &map->jobs[tile_layer][KNIT_NOW];
    const knit_space *space = &map->spaces[job->pass->layer.sites];
    if (count > 0 && (job->mesh || !knit_box_contains(space->stored, window))) {
        memset(tiles, 0, count * sizeof *tiles);
    }
    size_t stride = (size_t)window.width * split;
    for (knit_map_part part = {0}; knit_next_part(space, window, false, &part);) {
        size_t row = (size_t)(part.offsets[2] * window.height + part.offsets[1]);
        knit_tile_target target = {.tiles =
                                       tiles + (row * stride + (size_t)part.offsets[0]) * split,
                                   .first = {part.box.x, part.box.y, part.box.z},
                                   .stride = stride,
                                   .rows = (size_t)window.height};
        knit_solve_tiles(job, part.box, &target);
        knit_apply_pins(map, KNIT_NOW, tile_layer, part.box, &target);
    }
    return TKN_OK;
}

tkn_tile tkn_map_tile(const tkn_map *map, uint32_t tile_layer, tkn_point at)
{
    tkn_tile tiles[4] = {0};
    if (!map || tkn_map_read_tiles(map, tile_layer, knit_point_box(knit_cell_of_tile(map, at)),
                                   tiles, 4, NULL) != TKN_OK) {
        return TKN_NO_TILE;
    }
    return tiles[map->rules->quarters ? knit_phase(at.x, at.y) : 0];
}

tkn_status tkn_map_read_sprites(const tkn_map *map, uint32_t tile_layer, tkn_box window,
                                tkn_sprite *sprites, size_t capacity, size_t *count,
                                tkn_error *error)
{
    window = knit_box_of(window);
    if (!check_layer(map, tile_layer, true, error) || !knit_check_box("window", window, 0, error) ||
        !(count || KNIT_BAD_ARGUMENT(error, "`count` is NULL"))) {
        return TKN_ERROR_ARGUMENT;
    }
    knit_sprite_list list = {sprites, sprites ? capacity : 0, 0};
    for (knit_map_part part = {0}; knit_next_part(map->spaces, window, false, &part);) {
        size_t first = list.count;
        knit_list_sprites(&map->jobs[tile_layer][KNIT_NOW], part.box, &list);
        for (size_t i = first; sprites && list.count <= list.capacity && i < list.count; i++) {
            sprites[i].x = (int32_t)(window.x + part.offsets[0] + sprites[i].x - part.box.x);
            sprites[i].y = (int32_t)(window.y + part.offsets[1] + sprites[i].y - part.box.y);
        }
    }
    knit_order_sprites(&list);
    *count = list.count;
    return TKN_OK;
}
