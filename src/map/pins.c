/* Tiles that were placed by hand. Each chunk keeps a sorted list of its own. */
#include "map/map.h"

#include <string.h>

tkn_point knit_cell_of_tile(const tkn_map *map, tkn_point tile)
{
    int32_t shift = map->rules->info.tiles_per_cell - 1;
    return (tkn_point){knit_shift_down(tile.x, shift), knit_shift_down(tile.y, shift), tile.z};
}

static const knit_space *space_of_layer(const tkn_map *map, uint32_t tile_layer)
{
    return &map->spaces[map->rules->passes[tile_layer].layer.sites];
}

bool knit_bring_tile_home(const tkn_map *map, uint32_t tile_layer, tkn_point *tile)
{
    int32_t split = map->rules->info.tiles_per_cell;
    tkn_point cell = knit_cell_of_tile(map, *tile);
    if (!knit_bring_home(space_of_layer(map, tile_layer), &cell)) {
        return false;
    }
    *tile = (tkn_point){cell.x * split + (tile->x & (split - 1)),
                        cell.y * split + (tile->y & (split - 1)), cell.z};
    return true;
}

tkn_point knit_chunk_of_pin(const tkn_map *map, uint32_t tile_layer, tkn_point at)
{
    return knit_chunk_of(space_of_layer(map, tile_layer), knit_cell_of_tile(map, at));
}

int knit_compare_pins(const void *first, const void *second)
{
    const knit_pin *a = first;
    const knit_pin *b = second;
    return a->tile_layer != b->tile_layer
               ? (a->tile_layer > b->tile_layer) - (a->tile_layer < b->tile_layer)
               : knit_compare_points(a->at, b->at);
}

/* The place of the first pin that does not come before this one. */
static size_t find_pin(const knit_chunk_side *side, const knit_pin *pin)
{
    size_t low = 0;
    for (size_t high = side->pin_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        bool before = knit_compare_pins(&side->pins[middle], pin) < 0;
        low = before ? middle + 1 : low;
        high = before ? high : middle;
    }
    return low;
}

static bool has_pin(const knit_chunk_side *side, size_t place, const knit_pin *pin)
{
    return place < side->pin_count && knit_compare_pins(&side->pins[place], pin) == 0;
}

void knit_replace_pins(tkn_map *map, knit_chunk *chunk, knit_pin *pins, size_t count)
{
    knit_chunk_side *now = &chunk->sides[KNIT_NOW];
    if (now->pins != chunk->sides[KNIT_BEFORE].pins) {
        knit_release(&map->allocator, now->pins, now->pin_count * sizeof *pins);
    }
    map->has_had_pins = true;
    now->pins = pins;
    now->pin_count = count;
}

void knit_put_pin(tkn_map *map, knit_pin pin)
{
    tkn_point key = knit_chunk_of_pin(map, pin.tile_layer, pin.at);
    bool adds = pin.tile != KNIT_UNPINNED;
    knit_chunk *chunk = knit_find_chunk(map, key) || (adds && !map->options.streamed)
                            ? knit_touch_chunk(map, key)
                            : NULL;
    if (!chunk) {
        return;
    }
    const knit_chunk_side *now = &chunk->sides[KNIT_NOW];
    size_t place = find_pin(now, &pin);
    size_t removed = has_pin(now, place, &pin);
    size_t count = now->pin_count + adds - removed;
    knit_pin *pins = count ? knit_allocate(&map->allocator, count * sizeof *pins) : NULL;
    if (count && !pins) {
        map->out_of_memory = true;
        return;
    }
    for (size_t i = 0; i < count; i++) {
        pins[i] = i < place            ? now->pins[i]
                  : i == place && adds ? pin
                                       : now->pins[i - adds + removed];
    }
    knit_replace_pins(map, chunk, pins, count);
    knit_suspect_pin(map, pin);
}

static void apply_chunk(const tkn_map *map, const knit_chunk_side *side, uint32_t tile_layer,
                        tkn_box box, const knit_tile_target *target)
{
    int64_t split = map->rules->info.tiles_per_cell;
    knit_pin first = {tile_layer, {INT32_MIN, (int32_t)(box.y * split), box.z}, 0};
    for (size_t i = find_pin(side, &first);
         i < side->pin_count && side->pins[i].tile_layer == tile_layer; i++) {
        tkn_point at = side->pins[i].at;
        if (knit_box_holds(box, knit_cell_of_tile(map, at))) {
            size_t row = (size_t)(at.z - target->first.z) * target->rows +
                         (size_t)(at.y - target->first.y * split);
            target->tiles[row * target->stride + (size_t)(at.x - target->first.x * split)] =
                side->pins[i].tile;
        }
    }
}

void knit_apply_pins(const tkn_map *map, int side, uint32_t tile_layer, tkn_box box,
                     const knit_tile_target *target)
{
    const knit_space *space = space_of_layer(map, tile_layer);
    for (knit_map_part part = {0}; map->has_had_pins && knit_next_part(space, box, true, &part);) {
        const knit_chunk *chunk = knit_find_chunk(
            map, knit_chunk_of(space, (tkn_point){part.box.x, part.box.y, part.box.z}));
        if (chunk && chunk->sides[side].pin_count > 0) {
            apply_chunk(map, &chunk->sides[side], tile_layer, part.box, target);
        }
    }
}

bool knit_check_pin(const tkn_map *map, uint32_t tile_layer, tkn_tile tile, tkn_error *error)
{
    const tkn_tile_layer *layer = tkn_rules_tile_layer(map ? map->rules : NULL, tile_layer);
    tkn_tile_info info;
    if (!map || !layer || layer->sprites) {
        return KNIT_BAD_ARGUMENT(
            error, "there is no map, or its tile layer %u is not a grid of tiles", tile_layer);
    }
    int32_t transforms = layer->shape == TKN_SHAPE_CUBE      ? TKN_MAX_TRANSFORMS
                         : knit_has_four_sides(layer->shape) ? 8
                                                             : 16;
    return tile == TKN_NO_TILE ||
           (tkn_tile_get_info(map->rules, tile, &info) && tkn_tile_transform(tile) < transforms) ||
           KNIT_BAD_ARGUMENT(error, "these rules have no tile %d with transform %d",
                             tkn_tile_number(tile), tkn_tile_transform(tile));
}

static tkn_status set_pin(tkn_map *map, knit_pin pin, tkn_error *error)
{
    knit_begin_edit(map);
    if (knit_bring_tile_home(map, pin.tile_layer, &pin.at)) {
        knit_put_pin(map, pin);
    }
    return knit_finish_edit(map, KNIT_RECORDED, error);
}

tkn_status tkn_map_pin(tkn_map *map, uint32_t tile_layer, tkn_point at, tkn_tile tile,
                       tkn_error *error)
{
    return knit_check_pin(map, tile_layer, tile, error)
               ? set_pin(map, (knit_pin){tile_layer, at, tile}, error)
               : TKN_ERROR_ARGUMENT;
}

tkn_status tkn_map_unpin(tkn_map *map, uint32_t tile_layer, tkn_point at, tkn_error *error)
{
    return knit_check_pin(map, tile_layer, TKN_NO_TILE, error)
               ? set_pin(map, (knit_pin){tile_layer, at, KNIT_UNPINNED}, error)
               : TKN_ERROR_ARGUMENT;
}

bool tkn_map_is_pinned(const tkn_map *map, uint32_t tile_layer, tkn_point at)
{
    if (!knit_check_pin(map, tile_layer, TKN_NO_TILE, NULL) ||
        !knit_bring_tile_home(map, tile_layer, &at)) {
        return false;
    }
    const knit_chunk *chunk = knit_find_chunk(map, knit_chunk_of_pin(map, tile_layer, at));
    const knit_chunk_side *side = chunk ? &chunk->sides[KNIT_NOW] : NULL;
    knit_pin pin = {tile_layer, at, 0};
    return side && has_pin(side, find_pin(side, &pin), &pin);
}

size_t tkn_map_list_pins(const tkn_map *map, tkn_tile_change *pins, size_t capacity)
{
    size_t count = 0;
    for (size_t i = 0; map && map->has_had_pins && i < map->table_size; i++) {
        const knit_chunk_side *side = map->table[i] ? &map->table[i]->sides[KNIT_NOW] : NULL;
        for (size_t own = 0; side && own < side->pin_count; own++, count++) {
            const knit_pin *pin = &side->pins[own];
            if (pins && count < capacity) {
                pins[count] = (tkn_tile_change){pin->tile_layer, pin->at, pin->tile};
            }
        }
    }
    return count;
}
