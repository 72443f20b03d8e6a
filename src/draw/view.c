/* A window of a living map as one list of quads. */
#include "tileknit/draw.h"

#include "base/rect.h"
#include "map/map.h"

enum { FIRST_SPRITE_ROOM = 1024 };

typedef struct viewing {
    const tkn_map *map;
    knit_buffer scratch; /* the tiles or the sprites of the layer in hand */
    tkn_draw_request request;
} viewing;

static void *make_room(viewing *v, double count, size_t size)
{
    v->scratch.count = 0;
    return count * (double)size < (double)PTRDIFF_MAX
               ? knit_buffer_add(&v->map->allocator, &v->scratch, (size_t)count, size)
               : NULL;
}

static tkn_status read_tiles(viewing *v, tkn_box window, tkn_error *error)
{
    double split = v->map->rules->info.tiles_per_cell;
    tkn_tile *tiles = make_room(v, window.width * split * window.height * split + 1, sizeof *tiles);
    if (!tiles) {
        (void)KNIT_NO_MEMORY(error);
        return TKN_ERROR_MEMORY;
    }
    v->request.tiles = tiles;
    return tkn_map_read_tiles(v->map, v->request.tile_layer, window, tiles, v->scratch.count,
                              error);
}

static tkn_status read_sprites(viewing *v, tkn_box window, tkn_error *error)
{
    tkn_status status = TKN_OK;
    size_t room = 0;
    v->request.sprite_count =
        (size_t)knit_max(FIRST_SPRITE_ROOM, (int64_t)(v->scratch.bytes / sizeof(tkn_sprite)));
    while (status == TKN_OK && v->request.sprite_count > room) {
        room = v->request.sprite_count;
        tkn_sprite *sprites = make_room(v, (double)room, sizeof *sprites);
        if (!sprites) {
            (void)KNIT_NO_MEMORY(error);
            return TKN_ERROR_MEMORY;
        }
        v->request.sprites = sprites;
        status = tkn_map_read_sprites(v->map, v->request.tile_layer, window, sprites, room,
                                      &v->request.sprite_count, error);
    }
    return status;
}

static bool read_view(const tkn_map *map, const tkn_view *given, tkn_view *view,
                      const size_t *count, tkn_error *error)
{
    if (!knit_read_options(view, sizeof *view, given, "tkn_view", error)) {
        return false;
    }
    if (!map || !count) {
        return KNIT_BAD_ARGUMENT(error, "drawing needs a map and a count");
    }
    size_t all = map->rules->info.tile_layer_count;
    if ((uint64_t)view->first_layer + view->layer_count > all) {
        return KNIT_BAD_ARGUMENT(error, "the view goes past the rules' %zu tile layers", all);
    }
    view->layer_count = view->layer_count ? view->layer_count : (uint32_t)all - view->first_layer;
    return knit_check_box("window", knit_slice_box(view->window, 0), 0, error);
}

tkn_status tkn_map_draw(const tkn_map *map, const tkn_view *view, tkn_quad *quads, size_t capacity,
                        size_t *count, tkn_error *error)
{
    tkn_view wanted;
    if (!read_view(map, view, &wanted, count, error)) {
        return TKN_ERROR_ARGUMENT;
    }
    viewing v = {.map = map,
                 .request = {.mesh = map->options.mesh,
                             .mesh_scale = wanted.mesh_scale,
                             .window = wanted.window,
                             .milliseconds = wanted.milliseconds,
                             .origin = wanted.origin}};
    tkn_box window = knit_slice_box(wanted.window, 0);
    capacity = quads ? capacity : 0;
    size_t total = 0;
    size_t sorted_from = 0;
    tkn_status status = TKN_OK;
    for (uint32_t i = 0; status == TKN_OK && i < wanted.layer_count; i++) {
        v.request.tile_layer = wanted.first_layer + i;
        const tkn_tile_layer *layer = tkn_rules_tile_layer(map->rules, v.request.tile_layer);
        size_t room = total < capacity ? capacity - total : 0;
        size_t added = 0;
        status = layer->sprites ? read_sprites(&v, window, error) : read_tiles(&v, window, error);
        if (status == TKN_OK) {
            status = tkn_make_quads(map->rules, &v.request, room ? quads + total : NULL, room,
                                    &added, error);
        }
        total += added;
        bool run_goes_on = i + 1 < wanted.layer_count && layer->y_sort &&
                           tkn_rules_tile_layer(map->rules, v.request.tile_layer + 1)->y_sort;
        if (!run_goes_on) {
            /* Each layer's own quads come sorted. */
            if (total - added > sorted_from && total <= capacity) {
                tkn_sort_quads(quads + sorted_from, total - sorted_from);
            }
            sorted_from = total;
        }
    }
    knit_buffer_free(&map->allocator, &v.scratch);
    if (status == TKN_OK) {
        *count = total;
    }
    return status;
}
