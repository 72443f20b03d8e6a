#include "land.h"

#include <math.h>
#include <stdlib.h>

enum { SIDE = 32, MOST_LOADED = 64 };

typedef struct saved_chunk {
    struct saved_chunk *next;
    tkn_point key;
    size_t size;
    uint8_t bytes[];
} saved_chunk;

/* From -1 to 1, in blobs of about that size. */
static double blobs(double x, double y, double size)
{
    x /= size;
    y /= size;
    return sin(x + 1.7 * sin(y * 0.9 + x * 0.31)) * sin(y + 1.3 * sin(x * 0.73 + 2));
}

static double depth_at(int x, int y)
{
    return y - 10 - 2.5 * sin(x / 7.0) - 1.5 * sin(x / 2.9 + sin(x / 17.0));
}

static const char *block_at(int x, int y)
{
    double depth = depth_at(x, y);
    if (depth < 0 || (depth > 4 && blobs(x, y * 1.6, 5) > 0.5)) {
        return "";
    }
    if (depth_at(x - 1, y - 1) < 0 || depth_at(x + 1, y - 1) < 0 || depth < 1) {
        return "grass";
    }
    if (depth > 4 && blobs(x + 40, y, 2.3) > 0.9) {
        return depth > 14 ? "gold" : "copper";
    }
    return blobs(x - 70, y, 3) > 1.1 - fmin(depth, 30) / 16 ? "stone" : "dirt";
}

static tkn_status load_chunk(land *world, tkn_map *map, tkn_point key, tkn_error *error)
{
    for (saved_chunk **link = &world->saved; *link; link = &(*link)->next) {
        saved_chunk *found = *link;
        if (found->key.x == key.x && found->key.y == key.y) {
            tkn_status status = tkn_map_load_saved(map, found->bytes, found->size, error);
            *link = found->next;
            free(found);
            return status;
        }
    }
    const tkn_rules *rules = tkn_map_get_info(map)->rules;
    tkn_box box = tkn_map_chunk_box(map, TKN_SITES_CELLS, key);
    uint8_t blocks[SIDE * SIDE];
    uint8_t walls[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = box.x + i % SIDE;
        int y = box.y + i / SIDE;
        int32_t block = tkn_rules_find_terrain(rules, block_at(x, y));
        blocks[i] = (uint8_t)(block > 0 ? block : TKN_EMPTY);
        walls[i] =
            (uint8_t)(depth_at(x, y) > 2 ? tkn_rules_find_terrain(rules, "dirt-wall") : TKN_EMPTY);
    }
    tkn_plane planes[] = {{.values = blocks, .width = SIDE, .height = SIDE, .x = box.x, .y = box.y},
                          {.values = walls, .width = SIDE, .height = SIDE, .x = box.x, .y = box.y}};
    return tkn_map_load_chunk(map, key, planes, 2, error);
}

static tkn_status unload_chunk(land *world, tkn_map *map, tkn_point key, tkn_error *error)
{
    size_t size = 0;
    tkn_map_save_chunk(map, key, NULL, 0, &size, NULL);
    saved_chunk *saved = malloc(sizeof *saved + size);
    if (!saved) {
        return TKN_OK; /* it stays loaded */
    }
    *saved = (saved_chunk){world->saved, key, size};
    world->saved = saved;
    tkn_status status = tkn_map_save_chunk(map, key, saved->bytes, size, &size, error);
    return status == TKN_OK ? tkn_map_unload_chunk(map, key, error) : status;
}

bool stream_chunks(land *world, tkn_map *map, tkn_box view, tkn_error *error)
{
    tkn_point first = tkn_map_chunk_at(map, TKN_SITES_CELLS, (tkn_point){view.x, view.y, 0});
    tkn_point last = tkn_map_chunk_at(map, TKN_SITES_CELLS,
                                      (tkn_point){view.x + view.width, view.y + view.height, 0});
    tkn_point loaded[MOST_LOADED];
    size_t count = tkn_map_list_chunks(map, loaded, MOST_LOADED);
    bool ok = true;
    for (size_t i = 0; ok && i < count && i < MOST_LOADED; i++) {
        tkn_point key = loaded[i];
        bool far =
            key.x < first.x - 1 || key.x > last.x + 1 || key.y < first.y - 1 || key.y > last.y + 1;
        ok = !far || unload_chunk(world, map, key, error) == TKN_OK;
    }
    for (tkn_point key = first; ok && key.y <= last.y; key.y++) {
        for (key.x = first.x; ok && key.x <= last.x; key.x++) {
            ok = tkn_map_has_chunk(map, key) || load_chunk(world, map, key, error) == TKN_OK;
        }
    }
    return ok;
}

void free_land(land *world)
{
    while (world->saved) {
        saved_chunk *next = world->saved->next;
        free(world->saved);
        world->saved = next;
    }
}
