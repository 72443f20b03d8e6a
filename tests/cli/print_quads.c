/* For test_shipping.py. `print_quads WIDTH RULES MAP...` prints a line for each quad at 700 ms,
 * with any mesh scaled to that width. */
#include <stdio.h>
#include <stdlib.h>
#include <tileknit/tools.h>

enum { ROOM = 1 << 16, MOST_PLANES = 4 };

/* Those of layers that are sorted by y wait here for the rest of their run. */
static tkn_quad quads[ROOM];
static size_t held;

static bool print_layer(const tkn_rules *rules, tkn_request request, double width, tkn_error *error)
{
    static tkn_tile tiles[ROOM];
    static tkn_sprite sprites[ROOM];
    tkn_box all = tkn_solve_extent(rules, &request);
    tkn_draw_request drawing = {
        .tile_layer = request.tile_layer,
        .mesh = request.mesh,
        .window = {all.x, all.y, all.width, all.height},
        .tiles = tiles,
        .sprites = sprites,
        .mesh_scale = request.mesh ? width / tkn_mesh_get_info(request.mesh)->right : 0,
        .milliseconds = 700};
    request.tiles = tiles;
    request.capacity = ROOM;
    size_t count = 0;
    tkn_status solved =
        tkn_rules_tile_layer(rules, request.tile_layer)->sprites
            ? tkn_solve_sprites(rules, &request, sprites, ROOM, &drawing.sprite_count, error)
            : tkn_solve(rules, &request, error);
    if (solved != TKN_OK ||
        tkn_make_quads(rules, &drawing, quads + held, ROOM - held, &count, error) != TKN_OK) {
        return false;
    }
    const tkn_tile_layer *next = tkn_rules_tile_layer(rules, request.tile_layer + 1);
    count += held;
    held =
        tkn_rules_tile_layer(rules, request.tile_layer)->y_sort && next && next->y_sort ? count : 0;
    tkn_sort_quads(quads, count);
    for (size_t i = 0; !held && i < count; i++) {
        printf("%s\t", tkn_rules_sheet(rules, quads[i].sheet)->image);
        for (const tkn_vertex *at = quads[i].corners; at < quads[i].corners + 4; at++) {
            printf(" %.9g %.9g %.9g %.9g", at->x, at->y, at->u, at->v);
        }
        printf("\n");
    }
    return true;
}

int main(int count, char **words)
{
    tkn_error error = {0};
    tkn_ruleset *ruleset =
        count > 3 && count <= 3 + MOST_PLANES ? tkn_ruleset_load(words[2], NULL, &error) : NULL;
    tkn_terrain_map *maps[MOST_PLANES] = {0};
    tkn_plane planes[MOST_PLANES];
    bool ok = ruleset != NULL;
    for (uint32_t i = 0; ok && i + 3 < (uint32_t)count; i++) {
        maps[i] = tkn_terrain_map_load(words[3 + i], ruleset,
                                       &(tkn_terrain_map_options){.plane = i}, &error);
        ok = maps[i] != NULL;
        planes[i] = ok ? maps[i]->plane : (tkn_plane){0};
    }
    const tkn_rules *rules = tkn_ruleset_rules(ruleset);
    for (uint32_t i = 0; ok && tkn_rules_tile_layer(rules, i); i++) {
        tkn_request request = {.tile_layer = i,
                               .planes = planes,
                               .plane_count = (size_t)count - 3,
                               .mesh = maps[0]->mesh};
        ok = print_layer(rules, request, strtod(words[1], NULL), &error);
    }
    fputs(error.message, stderr);
    for (size_t i = 0; i < MOST_PLANES; i++) {
        tkn_terrain_map_free(maps[i]);
    }
    tkn_ruleset_free(ruleset);
    return !ok;
}
