/* An edit, from its first change to being kept or dropped as a whole. */
#include "map/map.h"

#include <string.h>

bool knit_check_plane(const tkn_map *map, uint32_t plane, tkn_terrain_id terrain, tkn_error *error)
{
    if (!map || plane >= map->rules->info.plane_count) {
        return KNIT_BAD_ARGUMENT(error, "there is no map, or it has no plane %u", plane);
    }
    return terrain <= UINT8_MAX || map->value_size == 2 ||
           KNIT_BAD_ARGUMENT(error, "terrain %d does not fit in a byte; make the map `wide`",
                             terrain);
}

void knit_begin_edit(tkn_map *map)
{
    knit_buffer_clear(&map->allocator, &map->changed_tiles);
    knit_buffer_clear(&map->allocator, &map->changed_chunks);
    map->changes = (tkn_changes){0};
    map->out_of_memory = false;
}

bool knit_is_editable(const tkn_map *map, tkn_point key)
{
    return !map->options.streamed || knit_find_chunk(map, key);
}

/* Finds or adds a chunk, and lists it as touched. */
static knit_chunk *enrol(tkn_map *map, tkn_point key)
{
    knit_chunk *chunk = knit_find_chunk(map, key);
    if (map->out_of_memory || (chunk && chunk->touched)) {
        return map->out_of_memory ? NULL : chunk;
    }
    size_t planes = map->rules->info.plane_count;
    tkn_box *dirty = knit_map_add(map, &map->dirty, planes, sizeof *dirty);
    knit_chunk **listed = KNIT_MAP_ADD(map, &map->touched, knit_chunk *);
    if (!dirty || !listed) {
        return NULL;
    }
    *listed = chunk ? chunk : knit_add_chunk(map, key);
    if (!*listed) {
        map->touched.count--;
        map->out_of_memory = true;
        return NULL;
    }
    for (size_t i = 0; i < planes; i++) {
        dirty[i] = (tkn_box){0};
    }
    (*listed)->touched = (uint32_t)map->touched.count;
    return *listed;
}

static void fill_with_background(const tkn_map *map, uint8_t *values)
{
    for (size_t i = 0, count = map->rules->info.plane_count; i < count; i++) {
        size_t end = i + 1 < count ? map->planes[i + 1].offset : map->chunk_bytes;
        knit_fill_values(values + map->planes[i].offset, map->value_size,
                         (end - map->planes[i].offset) / map->value_size,
                         map->planes[i].background);
    }
}

knit_chunk *knit_touch_chunk(tkn_map *map, tkn_point key)
{
    knit_chunk *chunk = enrol(map, key);
    if (!chunk) {
        return NULL;
    }
    uint8_t *held = chunk->sides[KNIT_NOW].values;
    if (held && held != chunk->sides[KNIT_BEFORE].values) {
        return chunk;
    }
    uint8_t *values =
        map->spare_values ? map->spare_values : knit_allocate(&map->allocator, map->chunk_bytes);
    map->spare_values = NULL;
    map->out_of_memory = !values;
    if (values && held) {
        chunk->sides[KNIT_NOW].values = memcpy(values, held, map->chunk_bytes);
    } else if (values) {
        fill_with_background(map, chunk->sides[KNIT_NOW].values = values);
    }
    return values ? chunk : NULL;
}

void knit_release_side(tkn_map *map, knit_chunk_side *side, const knit_chunk_side *kept)
{
    if (side->values != kept->values && map->spare_values) {
        knit_release(&map->allocator, side->values, map->chunk_bytes);
    } else if (side->values != kept->values) {
        map->spare_values = side->values;
    }
    if (side->pins != kept->pins) {
        knit_release(&map->allocator, side->pins, side->pin_count * sizeof *side->pins);
    }
    *side = *kept;
}

knit_chunk *knit_reset_chunk(tkn_map *map, tkn_point key, bool loaded)
{
    knit_chunk *chunk = enrol(map, key);
    if (!chunk) {
        return NULL;
    }
    const knit_chunk_side *before = &chunk->sides[KNIT_BEFORE];
    knit_release_side(map, &chunk->sides[KNIT_NOW], before);
    chunk->sides[KNIT_NOW] = (knit_chunk_side){0};
    for (size_t i = 0; i < before->pin_count; i++) {
        knit_suspect_pin(map, before->pins[i]);
    }
    for (uint32_t i = 0; i < map->rules->info.plane_count; i++) {
        const knit_space *space = map->planes[i].space;
        knit_mark_dirty(map, chunk, i, knit_box_overlap(knit_chunk_box(space, key), space->stored));
    }
    return loaded ? knit_touch_chunk(map, key) : chunk;
}

void knit_mark_dirty(tkn_map *map, const knit_chunk *chunk, uint32_t plane, tkn_box box)
{
    tkn_box *dirty =
        (tkn_box *)map->dirty.items + (chunk->touched - 1) * map->rules->info.plane_count + plane;
    *dirty = knit_box_around(*dirty, box);
}

/* Gives where a box's first value is, ready to be written, or NULL if it is to be left alone. */
static uint8_t *open_box(tkn_map *map, uint32_t plane, tkn_box box, bool all_background)
{
    const knit_map_plane *own = &map->planes[plane];
    tkn_point first = {box.x, box.y, box.z};
    tkn_point key = knit_chunk_of(own->space, first);
    bool skipped = (all_background || map->options.streamed) && !knit_find_chunk(map, key);
    knit_chunk *chunk = skipped ? NULL : knit_touch_chunk(map, key);
    if (!chunk) {
        return NULL;
    }
    knit_mark_dirty(map, chunk, plane, box);
    return chunk->sides[KNIT_NOW].values + own->offset +
           knit_index_in_chunk(own->space, first) * map->value_size;
}

void knit_put_box(tkn_map *map, uint32_t plane, tkn_box box, tkn_terrain_id terrain)
{
    const knit_space *space = map->planes[plane].space;
    uint8_t *first = open_box(map, plane, box, terrain == map->planes[plane].background);
    for (int32_t z = 0; first && z < box.depth; z++) {
        for (int32_t y = 0; y < box.height; y++) {
            knit_fill_values(first +
                                 knit_index_in_chunk(space, (tkn_point){0, y, z}) * map->value_size,
                             map->value_size, (size_t)box.width, terrain);
        }
    }
}

void knit_put_array(tkn_map *map, uint32_t plane, tkn_box box, const tkn_plane *array,
                    tkn_point from)
{
    uint8_t *first = open_box(map, plane, box, false);
    size_t stride = array->stride ? array->stride : (size_t)array->width;
    size_t width = (size_t)box.width;
    for (int32_t row = 0; first && row < box.height * box.depth; row++) {
        tkn_point along = {0, row % box.height, row / box.height};
        uint8_t *to =
            first + knit_index_in_chunk(map->planes[plane].space, along) * map->value_size;
        size_t start =
            ((size_t)(from.z + along.z) * (size_t)array->height + (size_t)(from.y + along.y)) *
                stride +
            (size_t)from.x;
        if (array->values && map->value_size == 1) {
            memcpy(to, array->values + start, width);
            continue;
        }
        for (size_t x = 0; x < width; x++) {
            knit_fill_values(to + x * map->value_size, map->value_size, 1,
                             array->values ? array->values[start + x]
                                           : array->wide_values[start + x]);
        }
    }
}

static void settle_chunks(tkn_map *map, int kept)
{
    knit_chunk **touched = map->touched.items;
    for (size_t i = 0; i < map->touched.count; i++) {
        knit_chunk *chunk = touched[i];
        knit_release_side(map, &chunk->sides[!kept], &chunk->sides[kept]);
        chunk->touched = 0;
        if (!chunk->sides[kept].values) {
            knit_remove_chunk(map, chunk);
        }
    }
    map->info.chunk_count = map->table_count;
    knit_buffer *used[] = {&map->touched, &map->dirty, &map->suspects, &map->scratch[0],
                           &map->scratch[1]};
    for (size_t i = 0; i < KNIT_COUNT(used); i++) {
        knit_buffer_clear(&map->allocator, used[i]);
    }
}

tkn_status knit_finish_edit(tkn_map *map, knit_edit_end end, tkn_error *error)
{
    size_t start = map->history.records.count;
    bool recorded = end == KNIT_RECORDED && map->options.undo_steps > 0;
    if (end != KNIT_DROPPED && end != KNIT_UNREPORTED) {
        knit_report_changes(map);
    }
    if (recorded) {
        knit_record_edit(map);
    }
    bool kept = end != KNIT_DROPPED && !map->out_of_memory;
    if (kept && recorded) {
        knit_commit_step(map, start);
    } else if (!kept) {
        map->history.records.count = start;
        map->changes = (tkn_changes){0};
    }
    settle_chunks(map, kept ? KNIT_NOW : KNIT_BEFORE);
    return !map->out_of_memory || KNIT_NO_MEMORY(error) ? TKN_OK : TKN_ERROR_MEMORY;
}
