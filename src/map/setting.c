/* Terrain that the caller gives value by value: points, arrays and whole chunks. */
#include "map/map.h"

static void put_point(tkn_map *map, uint32_t plane, tkn_point at, tkn_terrain_id terrain)
{
    if (knit_bring_home(map->planes[plane].space, &at)) {
        knit_put_box(map, plane, knit_point_box(at), terrain);
    }
}

tkn_status tkn_map_set(tkn_map *map, uint32_t plane, tkn_point at, tkn_terrain_id terrain,
                       tkn_error *error)
{
    if (!knit_check_plane(map, plane, terrain, error)) {
        return TKN_ERROR_ARGUMENT;
    }
    if (!knit_set_single(map, plane, at, terrain)) {
        return tkn_map_set_many(map, plane, &at, &terrain, 1, error);
    }
    return !map->out_of_memory || KNIT_NO_MEMORY(error) ? TKN_OK : TKN_ERROR_MEMORY;
}

tkn_status tkn_map_set_many(tkn_map *map, uint32_t plane, const tkn_point *points,
                            const tkn_terrain_id *terrains, size_t count, tkn_error *error)
{
    bool ok = count == 0 || (points && terrains) ||
              KNIT_BAD_ARGUMENT(error, "`points` or `terrains` is NULL");
    for (size_t i = 0; ok && (i == 0 || i < count); i++) {
        ok = knit_check_plane(map, plane, count ? terrains[i] : TKN_EMPTY, error);
    }
    if (!ok) {
        return TKN_ERROR_ARGUMENT;
    }
    knit_begin_edit(map);
    for (size_t i = 0; i < count; i++) {
        put_point(map, plane, points[i], terrains[i]);
    }
    return knit_finish_edit(map, KNIT_RECORDED, error);
}

static tkn_box box_of_array(const tkn_plane *array)
{
    return knit_box_of(
        (tkn_box){array->x, array->y, array->width, array->height, array->z, array->depth});
}

/* Checks the values that lie in `used`. */
static bool check_array(const tkn_map *map, uint32_t plane, const tkn_plane *array, tkn_box used,
                        tkn_error *error)
{
    knit_source source;
    if (!knit_check_plane(map, plane, TKN_EMPTY, error) ||
        !(array || KNIT_BAD_ARGUMENT(error, "the array is NULL")) ||
        !knit_check_box("array", box_of_array(array), 0, error) ||
        !knit_source_open(&source, array, box_of_array(array), &(tkn_outside){0}, error)) {
        return false;
    }
    used = knit_box_overlap(used, box_of_array(array));
    bool ok = true;
    for (int64_t row = 0;
         ok && source.value_size > map->value_size && row < (int64_t)used.height * used.depth;
         row++) {
        int64_t line = (used.z - array->z + row / used.height) * array->height + used.y - array->y +
                       row % used.height;
        const uint16_t *values =
            array->wide_values + (size_t)line * source.stride + (used.x - array->x);
        for (int32_t x = 0; ok && x < used.width; x++) {
            ok = knit_check_plane(map, plane, values[x], error);
        }
    }
    return ok;
}

tkn_status tkn_map_set_array(tkn_map *map, uint32_t plane, const tkn_plane *values,
                             tkn_error *error)
{
    if (!check_array(map, plane, values, values ? box_of_array(values) : (tkn_box){0}, error)) {
        return TKN_ERROR_ARGUMENT;
    }
    knit_begin_edit(map);
    for (knit_map_part part = {0};
         knit_next_part(map->planes[plane].space, box_of_array(values), true, &part);) {
        tkn_point from = {(int32_t)part.offsets[0], (int32_t)part.offsets[1],
                          (int32_t)part.offsets[2]};
        knit_put_array(map, plane, part.box, values, from);
    }
    return knit_finish_edit(map, KNIT_RECORDED, error);
}

bool knit_check_chunk(const tkn_map *map, tkn_point key, tkn_error *error)
{
    bool on_map = false;
    for (tkn_sites sites = 0; sites <= TKN_SITES_EDGES; sites++) {
        const knit_space *space = &map->spaces[sites];
        bool exists = sites != TKN_SITES_EDGES || map->info.grid.kind <= TKN_GRID_ISOMETRIC;
        on_map |= exists &&
                  !knit_box_is_empty(knit_box_overlap(knit_chunk_box(space, key), space->stored));
    }
    return on_map || KNIT_BAD_ARGUMENT(error, "chunk %d,%d,%d is off the map", key.x, key.y, key.z);
}

static tkn_box stored_in_chunk(const tkn_map *map, size_t plane, tkn_point key)
{
    const knit_space *space = map->planes[plane].space;
    return knit_box_overlap(knit_chunk_box(space, key), space->stored);
}

tkn_status tkn_map_load_chunk(tkn_map *map, tkn_point chunk, const tkn_plane *planes,
                              size_t plane_count, tkn_error *error)
{
    bool ok = knit_check_plane(
                  map, plane_count ? (uint32_t)knit_min((int64_t)plane_count - 1, UINT32_MAX) : 0,
                  TKN_EMPTY, error) &&
              knit_check_chunk(map, chunk, error);
    for (uint32_t i = 0; ok && i < plane_count; i++) {
        ok = check_array(map, i, planes ? &planes[i] : NULL, stored_in_chunk(map, i, chunk), error);
    }
    if (!ok) {
        return TKN_ERROR_ARGUMENT;
    }
    knit_begin_edit(map);
    knit_reset_chunk(map, chunk, true);
    for (uint32_t i = 0; i < plane_count; i++) {
        tkn_box box = knit_box_overlap(stored_in_chunk(map, i, chunk), box_of_array(&planes[i]));
        if (!knit_box_is_empty(box)) {
            knit_put_array(
                map, i, box, &planes[i],
                (tkn_point){box.x - planes[i].x, box.y - planes[i].y, box.z - planes[i].z});
        }
    }
    return knit_finish_edit(map, KNIT_NOT_RECORDED, error);
}

tkn_status tkn_map_unload_chunk(tkn_map *map, tkn_point chunk, tkn_error *error)
{
    if (!knit_check_plane(map, 0, TKN_EMPTY, error)) {
        return TKN_ERROR_ARGUMENT;
    }
    knit_begin_edit(map);
    if (knit_find_chunk(map, chunk)) {
        knit_reset_chunk(map, chunk, false);
    }
    return knit_finish_edit(map, KNIT_NOT_RECORDED, error);
}
