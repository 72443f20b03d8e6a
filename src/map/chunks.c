/* The table of chunks, and terrain out of them. */
#include "map/map.h"

#include <string.h>

static size_t home_of(const tkn_map *map, tkn_point key)
{
    uint64_t mixed = (uint32_t)key.x * 0x9E3779B97F4A7C15U + (uint32_t)key.y * 0xD6E8FEB86659FD93U +
                     (uint32_t)key.z * 0xA24BAED4963EE407U;
    return (size_t)(mixed >> 32) & (map->table_size - 1);
}

/* The place that holds a chunk, or the free one where it would go. */
static size_t place_of(const tkn_map *map, tkn_point key)
{
    size_t at = home_of(map, key);
    while (map->table[at] && !knit_same_point(map->table[at]->key, key)) {
        at = (at + 1) & (map->table_size - 1);
    }
    return at;
}

knit_chunk *knit_find_chunk(const tkn_map *map, tkn_point key)
{
    return map->table ? map->table[place_of(map, key)] : NULL;
}

static bool grow_table(tkn_map *map)
{
    knit_chunk **old = map->table;
    size_t old_size = map->table_size;
    size_t size = old ? old_size * 2 : 16;
    knit_chunk **table = knit_allocate(&map->allocator, size * sizeof(knit_chunk *));
    if (!table) {
        return false;
    }
    map->table = memset((void *)table, 0, size * sizeof(knit_chunk *));
    map->table_size = size;
    for (size_t i = 0; old && i < old_size; i++) {
        if (old[i]) {
            table[place_of(map, old[i]->key)] = old[i];
        }
    }
    knit_release(&map->allocator, (void *)old, old_size * sizeof(knit_chunk *));
    return true;
}

knit_chunk *knit_add_chunk(tkn_map *map, tkn_point key)
{
    bool has_room = 2 * (map->table_count + 1) <= map->table_size || grow_table(map);
    knit_chunk *chunk = has_room ? knit_allocate(&map->allocator, sizeof *chunk) : NULL;
    if (chunk) {
        *chunk = (knit_chunk){.key = key};
        map->table[place_of(map, key)] = chunk;
        map->table_count++;
    }
    return chunk;
}

void knit_remove_chunk(tkn_map *map, knit_chunk *chunk)
{
    size_t at = place_of(map, chunk->key);
    knit_release(&map->allocator, chunk, sizeof *chunk);
    map->table[at] = NULL;
    map->table_count--;
    /* Those that had been pushed past it find their places again. */
    while ((chunk = map->table[at = (at + 1) & (map->table_size - 1)])) {
        map->table[at] = NULL;
        map->table[place_of(map, chunk->key)] = chunk;
    }
}

/* The rows around a single edit are too short to be worth a call. */
static void copy_row(uint8_t *to, const uint8_t *from, size_t size)
{
    if (size >= 4 && size <= 8) {
        memcpy(to, from, 4);
        memcpy(to + size - 4, from + size - 4, 4);
    } else {
        memcpy(to, from, size);
    }
}

static void read_part(const knit_map_view *view, tkn_box box, size_t pitch, uint8_t *to)
{
    const tkn_map *map = view->map;
    const knit_map_plane *plane = &map->planes[view->plane];
    size_t size = map->value_size;
    tkn_point first = {box.x, box.y, box.z};
    const knit_chunk *chunk = knit_find_chunk(map, knit_chunk_of(plane->space, first));
    const uint8_t *from = chunk ? chunk->sides[view->side].values : NULL;
    if (!from) {
        for (int32_t row = 0; row < box.height; row++, to += pitch * size) {
            knit_fill_values(to, size, (size_t)box.width, plane->background);
        }
        return;
    }
    from += plane->offset + knit_index_in_chunk(plane->space, first) * size;
    size_t row_bytes = size << plane->space->shifts[0];
    for (size_t row = 0; row < (size_t)box.height; row++) {
        copy_row(to + row * pitch * size, from + row * row_bytes, (size_t)box.width * size);
    }
}

void knit_read_chunks(const void *view, knit_area area, size_t pitch, uint8_t *values)
{
    const knit_map_view *own = view;
    const knit_space *space = own->map->planes[own->plane].space;
    tkn_box box = {(int32_t)area.x,      (int32_t)area.y, (int32_t)area.width,
                   (int32_t)area.height, (int32_t)area.z, 1};
    if (knit_lies_in_one_chunk(space, box)) {
        read_part(own, box, pitch, values);
        return;
    }
    for (knit_map_part part = {0}; knit_next_part(space, box, true, &part);) {
        size_t before = (size_t)part.offsets[1] * pitch + (size_t)part.offsets[0];
        read_part(own, part.box, pitch, values + before * own->map->value_size);
    }
}

bool tkn_map_has_chunk(const tkn_map *map, tkn_point chunk)
{
    return map && knit_find_chunk(map, chunk);
}

size_t tkn_map_list_chunks(const tkn_map *map, tkn_point *chunks, size_t capacity)
{
    size_t count = 0;
    for (size_t i = 0; map && i < map->table_size; i++) {
        if (map->table[i] && count++ < capacity && chunks) {
            chunks[count - 1] = map->table[i]->key;
        }
    }
    return count;
}
