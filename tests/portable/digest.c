#include "digest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void require(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "%s\n", what);
        exit(1);
    }
}

void succeed(tkn_status status, const tkn_error *error)
{
    require(status == TKN_OK, error->message);
}

void *zeroed(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    require(memory, "out of memory");
    return memory;
}

void print_digest(const char *name, const char *part, digest value)
{
    printf("%s.%s %08lx%08lx\n", name, part, (unsigned long)(value >> 32),
           (unsigned long)(value & UINT32_MAX));
}

void add_number(digest *sum, int64_t number)
{
    digest mixed = (*sum + (uint64_t)number + 1) * 0x9E3779B97F4A7C15U;
    *sum = mixed ^ mixed >> 29;
}

void add_real(digest *sum, double number)
{
    int64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    add_number(sum, bits);
}

void add_bytes(digest *sum, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        add_number(sum, ((const uint8_t *)bytes)[i]);
    }
}

void add_point(digest *sum, tkn_point point)
{
    add_number(sum, point.x);
    add_number(sum, point.y);
    add_number(sum, point.z);
}

void add_tiles(digest *sum, const tkn_tile *tiles, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        add_number(sum, tiles[i]);
    }
}

void add_sprites(digest *sum, const tkn_sprite *sprites, size_t count)
{
    for (const tkn_sprite *each = sprites; each < sprites + count; each++) {
        add_number(sum, each->tile);
        add_point(sum, (tkn_point){each->x, each->y, (int32_t)each->pattern});
        add_point(sum, (tkn_point){each->dx, each->dy, (int32_t)each->part});
        add_real(sum, each->opacity);
    }
}

size_t cells_in(tkn_box box)
{
    return (size_t)box.width * (size_t)box.height * (size_t)(box.depth ? box.depth : 1);
}

void add_map(digest *sum, const tkn_map *map, tkn_box window)
{
    enum { MOST_SPRITES_IN_A_CELL = 8 };
    tkn_error error;
    const tkn_rules *rules = tkn_map_get_info(map)->rules;
    const tkn_rules_info *info = tkn_rules_get_info(rules);
    size_t cells = cells_in(window);
    tkn_terrain_id *terrain = zeroed(cells, sizeof *terrain);
    for (uint32_t plane = 0; plane < info->plane_count; plane++) {
        succeed(tkn_map_read_terrain(map, plane, window, terrain, cells, &error), &error);
        for (size_t i = 0; i < cells; i++) {
            add_number(sum, terrain[i]);
        }
    }
    size_t room = cells * (size_t)(info->tiles_per_cell * info->tiles_per_cell);
    size_t sprite_room = room * MOST_SPRITES_IN_A_CELL;
    tkn_tile *tiles = zeroed(room, sizeof *tiles);
    tkn_sprite *sprites = zeroed(sprite_room, sizeof *sprites);
    for (uint32_t layer = 0; layer < info->tile_layer_count; layer++) {
        if (tkn_rules_tile_layer(rules, layer)->sprites) {
            size_t count = 0;
            succeed(tkn_map_read_sprites(map, layer, window, sprites, sprite_room, &count, &error),
                    &error);
            require(count <= sprite_room, "too many sprites");
            add_sprites(sum, sprites, count);
        } else {
            succeed(tkn_map_read_tiles(map, layer, window, tiles, room, &error), &error);
            add_tiles(sum, tiles, room);
        }
    }
    free(sprites);
    free(tiles);
    free(terrain);
}

static void add_path(digest *sum, tkn_path path)
{
    for (size_t i = 0; i < path.count; i++) {
        add_point(sum, path.cells[i]);
    }
}

static void add_object(digest *sum, tkn_world_object object)
{
    add_point(sum, (tkn_point){object.footprint.x, object.footprint.y, (int32_t)object.kind});
    add_number(sum, object.tile);
}

void add_world(digest *sum, const tkn_world *world)
{
    const tkn_world_info *info = tkn_world_get_info(world);
    require(info->river_count && info->link_count && info->doodad_count, "the world is too bare");
    size_t cells = (size_t)info->width * (size_t)info->height;
    for (size_t i = 0; i < cells; i++) {
        add_point(sum, (tkn_point){info->heights[i], info->moisture[i], (int32_t)info->owners[i]});
    }
    add_bytes(sum, info->coast, cells);
    add_bytes(sum, info->features, cells);
    for (size_t i = 0; i < info->river_count; i++) {
        add_path(sum, info->rivers[i]);
    }
    for (size_t i = 0; i < info->place_count; i++) {
        add_object(sum, info->places[i].object);
        add_point(sum, info->places[i].gate);
    }
    for (size_t i = 0; i < info->link_count; i++) {
        add_path(sum, info->links[i].path);
    }
    for (size_t i = 0; i < info->doodad_count; i++) {
        add_object(sum, info->doodads[i]);
    }
    tkn_error error;
    tkn_map *map = tkn_world_map(world, NULL, &error);
    require(map, error.message);
    add_map(sum, map, (tkn_box){.width = info->width, .height = info->height});
    tkn_map_free(map);
}
