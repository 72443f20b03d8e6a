#include "map/saved.h"

const knit_file_kind knit_saved_kind = {"TKNM", 1, "saved map"};

static void encode_point(knit_encoder *encoder, tkn_point at)
{
    knit_encode_signed(encoder, at.x);
    knit_encode_signed(encoder, at.y);
    knit_encode_signed(encoder, at.z);
}

static void encode_settings(knit_encoder *encoder, const tkn_map *map)
{
    const tkn_grid *grid = &map->info.grid;
    const tkn_mesh_info *mesh = grid->mesh ? tkn_mesh_get_info(grid->mesh) : &(tkn_mesh_info){0};
    tkn_box bounds = map->options.bounds;
    const tkn_outside *outside = &map->options.outside;
    const tkn_outside_side sides[] = {outside->top,  outside->right, outside->bottom,
                                      outside->left, outside->above, outside->below};
    const uint64_t numbers[] = {(uint64_t)grid->kind,
                                (uint64_t)grid->coordinates,
                                (uint64_t)mesh->cell_count,
                                (uint64_t)mesh->vertex_count,
                                (uint64_t)map->rules->info.tiles_per_cell,
                                map->value_size == 2,
                                map->info.seed};
    for (size_t i = 0; i < KNIT_COUNT(numbers); i++) {
        knit_encode(encoder, numbers[i]);
    }
    encode_point(encoder, (tkn_point){bounds.x, bounds.y, bounds.z});
    encode_point(encoder, (tkn_point){bounds.width, bounds.height, bounds.depth});
    for (size_t i = 0; i < KNIT_COUNT(sides); i++) {
        knit_encode(encoder, (uint64_t)sides[i].mode);
        knit_encode(encoder, sides[i].mode == TKN_OUTSIDE_TERRAIN ? sides[i].terrain : 0);
    }
}

static void encode_names(knit_encoder *encoder, const tkn_rules *rules)
{
    knit_encode(encoder, rules->info.terrain_count);
    for (size_t i = 0; i < rules->info.terrain_count; i++) {
        knit_encode_text(encoder, rules->terrains[i].name);
    }
    knit_encode(encoder, rules->info.sheet_count);
    for (size_t i = 0; i < rules->info.sheet_count; i++) {
        knit_encode_text(encoder, rules->sheets[i].info.name);
    }
    knit_encode(encoder, rules->info.tile_layer_count);
    for (size_t i = 0; i < rules->info.tile_layer_count; i++) {
        const knit_pass *pass = &rules->passes[i];
        knit_encode_text(encoder, pass->layer.name);
        knit_encode_text(encoder, pass->layer_name);
        knit_encode_text(encoder, pass->set_name);
    }
}

/* Runs of one terrain, through the whole chunk. */
static void encode_values(knit_encoder *encoder, const tkn_map *map, const knit_chunk *chunk,
                          size_t plane)
{
    const int32_t *shifts = map->planes[plane].space->shifts;
    const void *values = chunk->sides[KNIT_NOW].values + map->planes[plane].offset;
    size_t count = (size_t)1 << (shifts[0] + shifts[1] + shifts[2]);
    for (size_t start = 0, end = 0; start < count; start = end) {
        tkn_terrain_id terrain = knit_value_at(values, map->value_size, start);
        while (end < count && knit_value_at(values, map->value_size, end) == terrain) {
            end++;
        }
        knit_encode(encoder, terrain);
        knit_encode(encoder, end - start - 1);
    }
}

/* An assembled tile's place changes as rules grow, so it goes by what it is made of. */
static void encode_tile(knit_encoder *encoder, const tkn_rules *rules, tkn_tile tile)
{
    tkn_tile_info info;
    if (!tkn_tile_get_info(rules, tile, &info) || info.piece_count == 0) {
        knit_encode(encoder, KNIT_PIN_NOTHING);
        return;
    }
    const knit_sheet *sheet = &rules->sheets[info.sheet];
    knit_encode(encoder, sheet->info.assembled ? KNIT_PIN_ASSEMBLED : KNIT_PIN_DRAWN);
    knit_encode(encoder, sheet->info.source);
    knit_encode(encoder, (uint64_t)tkn_tile_transform(tile));
    if (!sheet->info.assembled) {
        knit_encode_signed(encoder, info.cell.column);
        knit_encode_signed(encoder, info.cell.row);
        knit_encode_text(encoder, tkn_tile_name(rules, tile));
        return;
    }
    const knit_recipe *recipe = &sheet->recipes[tkn_tile_number(tile) - sheet->info.first_tile];
    knit_encode(encoder, recipe->cut);
    knit_encode(encoder, recipe->overlap);
    knit_encode(encoder, recipe->missing);
    for (int quarter = 0; quarter < 4; quarter++) {
        knit_encode_signed(encoder, recipe->cells[quarter].column);
        knit_encode_signed(encoder, recipe->cells[quarter].row);
        knit_encode(encoder, recipe->transforms[quarter]);
    }
}

static void encode_chunk(knit_encoder *encoder, const tkn_map *map, const knit_chunk *chunk)
{
    const knit_chunk_side *side = &chunk->sides[KNIT_NOW];
    encode_point(encoder, chunk->key);
    for (size_t plane = 0; plane < map->rules->info.plane_count; plane++) {
        encode_values(encoder, map, chunk, plane);
    }
    knit_encode(encoder, side->pin_count);
    for (size_t i = 0; i < side->pin_count; i++) {
        knit_encode(encoder, side->pins[i].tile_layer);
        encode_point(encoder, side->pins[i].at);
        encode_tile(encoder, map->rules, side->pins[i].tile);
    }
}

static size_t encode_map(const tkn_map *map, const char *note, const tkn_point *keys, size_t count,
                         void *bytes, size_t capacity)
{
    knit_encoder encoder = knit_begin_encoding(&knit_saved_kind, bytes, capacity);
    knit_encode_text(&encoder, note);
    encode_names(&encoder, map->rules);
    encode_settings(&encoder, map);
    knit_encode_contexts(&encoder, &map->options);
    knit_encode(&encoder, map->rules->info.plane_count);
    for (size_t i = 0; i < map->rules->info.plane_count; i++) {
        knit_encode_text(&encoder, map->rules->planes[i].name);
        knit_encode(&encoder, (uint64_t)map->planes[i].sites);
        knit_encode(&encoder, map->planes[i].background);
    }
    knit_encode(&encoder, count);
    for (size_t i = 0; i < count; i++) {
        encode_chunk(&encoder, map, knit_find_chunk(map, keys[i]));
    }
    return knit_finish_encoding(&encoder);
}

static int compare_keys(const void *a, const void *b)
{
    return knit_compare_points(*(const tkn_point *)a, *(const tkn_point *)b);
}

tkn_status tkn_map_save(const tkn_map *map, void *bytes, size_t capacity, size_t *size,
                        tkn_error *error)
{
    if (!map || !size) {
        knit_set_error(error, TKN_ERROR_ARGUMENT, "saving needs a map and `size`");
        return TKN_ERROR_ARGUMENT;
    }
    /* In order, so that equal maps give equal bytes. */
    knit_buffer list = {0};
    tkn_point *keys = knit_buffer_add(&map->allocator, &list, map->table_count, sizeof *keys);
    if (!keys) {
        (void)KNIT_NO_MEMORY(error);
        return TKN_ERROR_MEMORY;
    }
    knit_sort(keys, tkn_map_list_chunks(map, keys, list.count), sizeof *keys, compare_keys);
    *size = encode_map(map, map->note, keys, list.count, bytes, capacity);
    knit_buffer_free(&map->allocator, &list);
    return TKN_OK;
}

tkn_status tkn_map_save_chunk(const tkn_map *map, tkn_point chunk, void *bytes, size_t capacity,
                              size_t *size, tkn_error *error)
{
    if (!size || !tkn_map_has_chunk(map, chunk)) {
        knit_set_error(error, TKN_ERROR_ARGUMENT,
                       "saving needs `size`, and a map in which chunk %d,%d,%d is loaded", chunk.x,
                       chunk.y, chunk.z);
        return TKN_ERROR_ARGUMENT;
    }
    *size = encode_map(map, "", &chunk, 1, bytes, capacity);
    return TKN_OK;
}
