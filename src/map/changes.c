/* Finds the tiles that an edit changed, by solving those within its reach on both sides. */
#include "grid/mesh/mesh.h"
#include "map/map.h"

#include <string.h>

static void add_suspect(tkn_map *map, uint32_t tile_layer, const knit_space *space, tkn_box box)
{
    knit_suspect *added = KNIT_MAP_ADD(map, &map->suspects, knit_suspect);
    if (added) {
        *added =
            (knit_suspect){tile_layer, knit_chunk_of(space, (tkn_point){box.x, box.y, box.z}), box};
    }
}

static void suspect_box(tkn_map *map, uint32_t tile_layer, tkn_box box)
{
    const knit_space *space = &map->spaces[map->rules->passes[tile_layer].layer.sites];
    if (knit_lies_in_one_chunk(space, box)) {
        add_suspect(map, tile_layer, space, box);
        return;
    }
    for (knit_map_part part = {0}; knit_next_part(space, box, true, &part);) {
        add_suspect(map, tile_layer, space, part.box);
    }
}

void knit_suspect_pin(tkn_map *map, knit_pin pin)
{
    suspect_box(map, pin.tile_layer, knit_point_box(knit_cell_of_tile(map, pin.at)));
}

static void suspect_listed(tkn_map *map, uint32_t tile_layer, const knit_polygons *polygons,
                           const int32_t *list, int32_t index)
{
    for (int32_t i = polygons->starts[index]; i < polygons->starts[index + 1]; i++) {
        suspect_box(map, tile_layer, knit_point_box((tkn_point){list[i], 0, 0}));
    }
}

static void suspect_on_mesh(tkn_map *map, uint32_t tile_layer, int32_t index)
{
    const knit_reading *reading = &map->rules->passes[tile_layer].stencil.reading;
    const knit_polygons *own = &map->options.mesh->of[reading->values];
    const knit_polygons *dual = &map->options.mesh->of[knit_dual_sites(reading->values)];
    if (reading->tiles != reading->values) {
        suspect_listed(map, tile_layer, own, own->corners, index);
    } else if (reading->places == KNIT_NEIGHBOURS) {
        suspect_box(map, tile_layer, knit_point_box((tkn_point){index, 0, 0}));
        suspect_listed(map, tile_layer, own, own->neighbours, index);
    } else {
        for (int32_t i = own->starts[index]; i < own->starts[index + 1]; i++) {
            suspect_listed(map, tile_layer, dual, dual->corners, own->corners[i]);
        }
    }
}

bool knit_reads_plane(const knit_pass *pass, uint32_t plane)
{
    bool reads = pass->layer.plane == plane;
    for (size_t i = 1; i < pass->patterns.plane_count; i++) {
        reads |= pass->patterns.planes[i] == plane;
    }
    return reads;
}

/* Where only one side of an axis wraps, points do not, but terrain is still read across it. */
static void suspect_across_edges(tkn_map *map, uint32_t tile_layer, const knit_map_plane *plane,
                                 tkn_box dirty)
{
    const int64_t periods[3] = {map->info.bounds.width, map->info.bounds.height,
                                map->info.bounds.depth};
    const knit_pass *pass = &map->rules->passes[tile_layer];
    int64_t laps[3];
    for (int axis = 0; axis < 3; axis++) {
        bool wraps = knit_wrapping_sides(&plane->outside, axis) > 0;
        bool counts = wraps && !plane->space->periods[axis] &&
                      (axis < 2 || pass->layer.shape == TKN_SHAPE_CUBE);
        laps[axis] = counts ? pass->layer.reach / periods[axis] + 1 : 0;
    }
    for (int64_t z = -laps[2]; z <= laps[2]; z++) {
        for (int64_t y = -laps[1]; y <= laps[1]; y++) {
            for (int64_t x = -laps[0]; x <= laps[0]; x++) {
                knit_area moved = {dirty.x + x * periods[0],
                                   dirty.y + y * periods[1],
                                   dirty.width,
                                   dirty.height,
                                   dirty.z + z * periods[2],
                                   dirty.depth};
                suspect_box(map, tile_layer, knit_box_of_area(knit_area_touched(pass, moved)));
            }
        }
    }
}

static void suspect_around(tkn_map *map, const knit_chunk *chunk, uint32_t plane, tkn_box dirty)
{
    for (uint32_t i = 0; i < map->rules->info.tile_layer_count; i++) {
        const knit_pass *pass = &map->rules->passes[i];
        if (!knit_reads_plane(pass, plane)) {
            continue;
        }
        for (tkn_point at = {dirty.x, 0, 0}; map->options.mesh && at.x < dirty.x + dirty.width;
             at.x++) {
            if (knit_value_in(map, chunk, KNIT_BEFORE, plane, at) !=
                knit_value_in(map, chunk, KNIT_NOW, plane, at)) {
                suspect_on_mesh(map, i, at.x);
            }
        }
        if (map->planes[plane].half_wraps && !map->options.mesh) {
            suspect_across_edges(map, i, &map->planes[plane], dirty);
        } else if (!map->options.mesh) {
            suspect_box(map, i, knit_box_of_area(knit_area_touched(pass, knit_area_of(dirty))));
        }
    }
}

static void add_change(tkn_map *map, uint32_t tile_layer, tkn_point at, tkn_tile tile)
{
    tkn_tile_change *added =
        map->options.chunks_only ? NULL : KNIT_MAP_ADD(map, &map->changed_tiles, tkn_tile_change);
    if (added) {
        *added = (tkn_tile_change){tile_layer, at, tile};
    }
}

static bool compare_tiles(tkn_map *map, const knit_suspect *suspect)
{
    tkn_box box = suspect->box;
    int32_t split = map->rules->info.tiles_per_cell;
    tkn_box all = {box.x * split,      box.y * split, box.width * split,
                   box.height * split, box.z,         box.depth};
    size_t count = (size_t)all.width * (size_t)all.height * (size_t)all.depth;
    tkn_tile *tiles[KNIT_SIDE_COUNT];
    for (int side = 0; side < KNIT_SIDE_COUNT; side++) {
        map->scratch[side].count = 0;
        tiles[side] = knit_map_add(map, &map->scratch[side], count, sizeof(tkn_tile));
        if (!tiles[side]) {
            return false;
        }
        if (map->options.mesh) {
            memset(tiles[side], 0, count * sizeof(tkn_tile));
        }
        knit_tile_target target = {
            tiles[side], {box.x, box.y, box.z}, (size_t)all.width, (size_t)box.height};
        knit_solve_tiles(&map->jobs[suspect->tile_layer][side], box, &target);
        knit_apply_pins(map, side, suspect->tile_layer, box, &target);
    }
    bool changed = false;
    size_t i = 0;
    for (tkn_point at = {0, 0, all.z}; at.z < all.z + all.depth; at.z++) {
        for (at.y = all.y; at.y < all.y + all.height; at.y++) {
            for (at.x = all.x; at.x < all.x + all.width; at.x++, i++) {
                if (tiles[KNIT_BEFORE][i] != tiles[KNIT_NOW][i]) {
                    add_change(map, suspect->tile_layer, at, tiles[KNIT_NOW][i]);
                    changed = true;
                }
            }
        }
    }
    return changed;
}

static int compare_cells(const tkn_sprite *a, const tkn_sprite *b)
{
    return knit_compare_points((tkn_point){a->x, a->y, 0}, (tkn_point){b->x, b->y, 0});
}

static int compare_by_cell(const void *first, const void *second)
{
    const tkn_sprite *a = first;
    const tkn_sprite *b = second;
    int order = compare_cells(a, b);
    return order                      ? order
           : a->pattern != b->pattern ? (a->pattern > b->pattern) - (a->pattern < b->pattern)
                                      : (a->part > b->part) - (a->part < b->part);
}

static knit_sprite_list list_by_cell(tkn_map *map, const knit_suspect *suspect, int side)
{
    knit_buffer *room = &map->scratch[side];
    knit_sprite_list list = {room->items, room->bytes / sizeof(tkn_sprite), 0};
    knit_list_sprites(&map->jobs[suspect->tile_layer][side], suspect->box, &list);
    if (list.count > list.capacity) {
        room->count = 0;
        tkn_sprite *sprites = knit_map_add(map, room, list.count, sizeof *sprites);
        if (!sprites) {
            return (knit_sprite_list){0};
        }
        list = (knit_sprite_list){sprites, list.count, 0};
        knit_list_sprites(&map->jobs[suspect->tile_layer][side], suspect->box, &list);
    }
    knit_sort(list.sprites, list.count, sizeof *list.sprites, compare_by_cell);
    return list;
}

static bool is_same_sprite(const tkn_sprite *a, const tkn_sprite *b)
{
    return a->tile == b->tile && a->x == b->x && a->y == b->y && a->dx == b->dx && a->dy == b->dy &&
           a->pattern == b->pattern && a->part == b->part && a->opacity == b->opacity;
}

static bool compare_sprites(tkn_map *map, const knit_suspect *suspect)
{
    const knit_sprite_list lists[2] = {list_by_cell(map, suspect, KNIT_BEFORE),
                                       list_by_cell(map, suspect, KNIT_NOW)};
    size_t next[2] = {0, 0};
    const tkn_sprite *last = NULL;
    while (next[0] < lists[0].count || next[1] < lists[1].count) {
        bool both = next[0] < lists[0].count && next[1] < lists[1].count;
        if (both && is_same_sprite(&lists[0].sprites[next[0]], &lists[1].sprites[next[1]])) {
            next[0]++;
            next[1]++;
            continue;
        }
        int side = both
                       ? compare_by_cell(&lists[0].sprites[next[0]], &lists[1].sprites[next[1]]) > 0
                       : next[0] == lists[0].count;
        const tkn_sprite *odd = &lists[side].sprites[next[side]++];
        if (!last || compare_cells(last, odd) != 0) {
            add_change(map, suspect->tile_layer, (tkn_point){odd->x, odd->y, 0}, TKN_NO_TILE);
        }
        last = odd;
    }
    return last != NULL;
}

static int compare_suspects(const void *first, const void *second)
{
    const knit_suspect *a = first;
    const knit_suspect *b = second;
    return a->tile_layer != b->tile_layer
               ? (a->tile_layer > b->tile_layer) - (a->tile_layer < b->tile_layer)
               : knit_compare_points(a->chunk, b->chunk);
}

void knit_report_changes(tkn_map *map)
{
    size_t planes = map->rules->info.plane_count;
    const tkn_box *dirty = map->dirty.items;
    for (size_t i = 0; !map->out_of_memory && i < map->touched.count; i++) {
        for (uint32_t plane = 0; plane < planes; plane++, dirty++) {
            if (!knit_box_is_empty(*dirty)) {
                suspect_around(map, ((knit_chunk **)map->touched.items)[i], plane, *dirty);
            }
        }
    }
    const knit_suspect *all = map->suspects.items;
    size_t count = map->suspects.count;
    knit_sort(map->suspects.items, count, sizeof *all, compare_suspects);
    for (size_t i = 0; !map->out_of_memory && i < count;) {
        knit_suspect merged = all[i];
        while (++i < count && compare_suspects(&merged, &all[i]) == 0) {
            merged.box = knit_box_around(merged.box, all[i].box);
        }
        map->changes.tiles_solved +=
            (uint64_t)merged.box.width * (uint64_t)(merged.box.height * merged.box.depth);
        bool changed = map->rules->passes[merged.tile_layer].layer.sprites
                           ? compare_sprites(map, &merged)
                           : compare_tiles(map, &merged);
        tkn_chunk_change *added =
            changed ? KNIT_MAP_ADD(map, &map->changed_chunks, tkn_chunk_change) : NULL;
        if (added) {
            *added = (tkn_chunk_change){merged.tile_layer, merged.chunk};
        }
    }
    knit_publish_changes(map);
}

void knit_publish_changes(tkn_map *map)
{
    map->changes.tiles = map->changed_tiles.items;
    map->changes.tile_count = map->changed_tiles.count;
    map->changes.chunks = map->changed_chunks.items;
    map->changes.chunk_count = map->changed_chunks.count;
}
