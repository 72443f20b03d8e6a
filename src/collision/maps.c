/* Merges the shapes of a living map. */
#include "collision/merger.h"
#include "map/map.h"

/* Every merge solves `shape_reach` cells around its window, however small that is. */
enum { MOST_TILES = 1 << 28, MOST_REACH = 512 };

static bool check_map(const tkn_merger *merger, const tkn_map *map, tkn_error *error)
{
    return ((merger && map && map->rules == merger->rules) ||
            KNIT_BAD_ARGUMENT(error, "the merger and the map must have the same rules")) &&
           (map->rules->shape_reach <= MOST_REACH ||
            KNIT_BAD_ARGUMENT(error,
                              "a tile's collision lies too far from its cell to be merged: %d "
                              "cells around a window would be searched, and the limit is %d",
                              map->rules->shape_reach, MOST_REACH));
}

/* Any tile can be pinned to any grid. */
static bool may_have_shapes(const tkn_map *map, const knit_pass *pass)
{
    return pass->has_shapes || (map->has_had_pins && !pass->layer.sprites);
}

static tkn_box within_reach(const tkn_map *map, tkn_box box)
{
    int32_t reach = map->rules->shape_reach;
    return (tkn_box){
        box.x - reach, box.y - reach, box.width + 2 * reach, box.height + 2 * reach, 0, 1};
}

static void *room_for(tkn_merger *merger, size_t count, size_t size)
{
    merger->tiles.count = 0;
    return knit_merger_add(merger, &merger->tiles, count, size);
}

static bool gather_layer(tkn_merger *merger, const tkn_map *map, uint32_t index, tkn_box inside,
                         tkn_error *error)
{
    tkn_box read = within_reach(map, inside);
    int64_t cells = (int64_t)read.width * read.height;
    if (cells > MOST_TILES) {
        return KNIT_BAD_ARGUMENT(error, "a merge can take %d tiles; give a smaller window",
                                 MOST_TILES);
    }
    tkn_draw_request layer = {.tile_layer = index, .window = knit_rect_of(read)};
    tkn_status status = TKN_OK;
    if (map->rules->passes[index].layer.sprites) {
        size_t room = 0;
        do {
            room = (size_t)knit_max((int64_t)layer.sprite_count,
                                    (int64_t)(merger->tiles.bytes / sizeof(tkn_sprite)));
            tkn_sprite *sprites = room_for(merger, room, sizeof *sprites);
            layer.sprites = sprites;
            status =
                tkn_map_read_sprites(map, index, read, sprites, room, &layer.sprite_count, error);
        } while (layer.sprites && status == TKN_OK && layer.sprite_count > room);
    } else {
        size_t count = (size_t)cells * (map->rules->quarters ? 4 : 1);
        tkn_tile *tiles = room_for(merger, count, sizeof *tiles);
        layer.tiles = tiles;
        status = tiles ? tkn_map_read_tiles(map, index, read, tiles, count, error) : TKN_OK;
    }
    if (status == TKN_OK && !merger->overlay.status) {
        knit_gather_shapes(merger, &layer, inside);
    }
    return status == TKN_OK;
}

static const tkn_merged *merge_map(tkn_merger *merger, const tkn_map *map, const tkn_rect *window,
                                   tkn_point chunk, const tkn_merge_options *options,
                                   tkn_error *error)
{
    bool ok = check_map(merger, map, error) && knit_begin_merge(merger, options, error);
    for (uint32_t i = 0; ok && i < map->rules->info.tile_layer_count; i++) {
        const knit_pass *pass = &map->rules->passes[i];
        const knit_space *space = &map->spaces[pass->layer.sites];
        tkn_box inside = !window ? knit_box_overlap(knit_chunk_box(space, chunk), space->stored)
                         : knit_rect_is_unset(*window)
                             ? space->stored
                             : knit_tiles_on(merger, &pass->layer, *window);
        ok = !may_have_shapes(map, pass) || !knit_merges_layer(merger, &pass->layer) ||
             knit_box_is_empty(inside) || gather_layer(merger, map, i, inside, error);
    }
    return ok ? knit_finish_merge(merger, error) : NULL;
}

const tkn_merged *tkn_merge_window(tkn_merger *merger, const tkn_map *map, tkn_rect window,
                                   const tkn_merge_options *options, tkn_error *error)
{
    tkn_box furthest = {
        -TKN_MAP_RADIUS, -TKN_MAP_RADIUS, 2 * TKN_MAP_RADIUS, 2 * TKN_MAP_RADIUS, 0, 1};
    return (window.width >= 0 && window.height >= 0 &&
            knit_box_contains(furthest, knit_slice_box(window, 0))) ||
                   KNIT_BAD_ARGUMENT(error, "a window must lie within %d cells of the origin",
                                     TKN_MAP_RADIUS)
               ? merge_map(merger, map, &window, (tkn_point){0}, options, error)
               : NULL;
}

const tkn_merged *tkn_merge_chunk(tkn_merger *merger, const tkn_map *map, tkn_point chunk,
                                  const tkn_merge_options *options, tkn_error *error)
{
    return merge_map(merger, map, NULL, chunk, options, error);
}

static int compare_chunks(const void *a, const void *b)
{
    return knit_compare_points(*(const tkn_point *)a, *(const tkn_point *)b);
}

static void list_chunks_near(tkn_merger *merger, const tkn_map *map, tkn_sites own, tkn_box tiles,
                             const bool used[2])
{
    knit_buffer *list = &merger->stale_chunks;
    for (tkn_sites sites = TKN_SITES_CELLS; sites <= TKN_SITES_VERTICES; sites++) {
        const knit_space *space = &map->spaces[sites];
        tkn_box near = tkn_grid_extent(&map->info.grid, own, sites, within_reach(map, tiles));
        for (knit_map_part part = {0}; used[sites] && knit_next_part(space, near, true, &part);) {
            tkn_point chunk = knit_chunk_of(space, (tkn_point){part.box.x, part.box.y, 0});
            bool known = list->count > 0 &&
                         knit_same_point(chunk, ((tkn_point *)list->items)[list->count - 1]);
            tkn_point *added = known ? NULL : knit_merger_add(merger, list, 1, sizeof chunk);
            if (added) {
                *added = chunk;
            }
        }
    }
}

const tkn_point *tkn_merger_stale_chunks(tkn_merger *merger, const tkn_map *map, size_t *count,
                                         tkn_error *error)
{
    if (!check_map(merger, map, error) || !(count || KNIT_BAD_ARGUMENT(error, "`count` is NULL"))) {
        return NULL;
    }
    const knit_pass *passes = map->rules->passes;
    const tkn_changes *changes = tkn_map_changes(map);
    bool used[2] = {false, false};
    for (size_t i = 0; i < map->rules->info.tile_layer_count; i++) {
        used[passes[i].layer.sites] |= may_have_shapes(map, &passes[i]);
    }
    merger->overlay.status = TKN_OK;
    merger->stale_chunks.count = *count = 0;
    bool by_tile = !map->options.chunks_only;
    for (size_t i = 0; i < (by_tile ? changes->tile_count : changes->chunk_count); i++) {
        const knit_pass *pass =
            &passes[by_tile ? changes->tiles[i].tile_layer : changes->chunks[i].tile_layer];
        tkn_box tiles =
            !by_tile ? knit_chunk_box(&map->spaces[pass->layer.sites], changes->chunks[i].chunk)
            : pass->layer.sprites ? knit_point_box(changes->tiles[i].at)
                                  : knit_point_box(knit_cell_of_tile(map, changes->tiles[i].at));
        if (may_have_shapes(map, pass)) {
            list_chunks_near(merger, map, pass->layer.sites, tiles, used);
        }
    }
    /* So that an empty list is not NULL. */
    if (!knit_merger_add(merger, &merger->stale_chunks, 0, sizeof(tkn_point))) {
        (void)KNIT_NO_MEMORY(error);
        return NULL;
    }
    tkn_point *chunks = merger->stale_chunks.items;
    knit_sort(chunks, merger->stale_chunks.count, sizeof *chunks, compare_chunks);
    for (size_t i = 0; i < merger->stale_chunks.count; i++) {
        chunks[*count] = chunks[i];
        *count += *count == 0 || !knit_same_point(chunks[*count - 1], chunks[i]);
    }
    return chunks;
}
