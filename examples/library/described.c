/* Builds rules in code, solves one chunk of an endless world, and prints what to draw. */
#include <stdio.h>
#include <tileknit/tileknit.h>

enum { WATER = 1, GRASS = 2 };
enum { CHUNK = 2, BORDER = 1, SIDE = CHUNK + 2 * BORDER, CHUNK_CELLS = CHUNK * CHUNK };

static tkn_rules *make_rules(tkn_error *error)
{
    const tkn_terrain terrains[] = {{.name = "water"}, {.name = "grass"}};
    const tkn_set sets[] = {
        {.terrains = {(tkn_terrain_id[]){WATER}, 1}, .layout = "fill", .origin = {4, 0}},
        {.terrains = {(tkn_terrain_id[]){GRASS}, 1}, .layout = "dual-grid-4x4"},
    };
    const tkn_layer ground = {.name = "ground", .sets = sets, .set_count = 2};
    const tkn_description description = {.struct_size = sizeof description,
                                         .terrains = terrains,
                                         .terrain_count = 2,
                                         .layers = &ground,
                                         .layer_count = 1};
    return tkn_rules_compile(&description, NULL, error);
}

static void draw(const tkn_rules *rules, tkn_tile tile, int x, int y)
{
    tkn_tile_info info;
    bool found = tkn_tile_get_info(rules, tile, &info);
    for (uint32_t i = 0; found && i < info.piece_count; i++) {
        const tkn_piece *piece = &info.pieces[i];
        printf("copy %dx%d from %d,%d to %d,%d\n", piece->from.width, piece->from.height,
               piece->from.x, piece->from.y, x + piece->x, y + piece->y);
    }
}

int main(void)
{
    tkn_box chunk = {.x = -2, .y = 10, .width = CHUNK, .height = CHUNK};
    uint8_t terrain[SIDE * SIDE];
    tkn_plane plane = {.values = terrain,
                       .width = SIDE,
                       .height = SIDE,
                       .x = chunk.x - BORDER,
                       .y = chunk.y - BORDER};
    for (int i = 0; i < SIDE * SIDE; i++) {
        terrain[i] = plane.x + i % SIDE < -1 ? WATER : GRASS;
    }

    tkn_error error;
    tkn_rules *rules = make_rules(&error);
    bool ok = rules != NULL;
    const tkn_tile_layer *layer = NULL;
    for (uint32_t index = 0; ok && (layer = tkn_rules_tile_layer(rules, index)); index++) {
        tkn_tile tiles[CHUNK_CELLS];
        tkn_request request = {.struct_size = sizeof request,
                               .tile_layer = index,
                               .planes = &plane,
                               .window = chunk,
                               .tiles = tiles,
                               .capacity = CHUNK_CELLS};
        ok = tkn_solve(rules, &request, &error) == TKN_OK;
        for (int i = 0; ok && i < CHUNK_CELLS; i++) {
            draw(rules, tiles[i], (chunk.x + i % CHUNK) * 16 + layer->offset_x,
                 (chunk.y + i / CHUNK) * 16 + layer->offset_y);
        }
    }
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
    }
    tkn_rules_free(rules);
    return ok ? 0 : 1;
}
