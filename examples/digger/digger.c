/* An endless side-view world. Arrows or WASD scroll, the left button digs and the right one builds,
 * 1 to 4 pick a block, and Z and Y undo and redo. docs/living-maps.md walks through it. */
#include "cavern.h" /* from `tileknit pack cavern.knit.json -o cavern.h` */
#include "land.h"

#include <SDL_image.h>

enum { WIDTH = 640, HEIGHT = 368, CELL = 16, MARGIN = 4, MOST_SHEETS = 32, ROOM = 1 << 13 };

typedef struct game {
    const tkn_rules *rules;
    tkn_map *map;
    SDL_Renderer *renderer;
    SDL_Texture *textures[MOST_SHEETS];
    tkn_position camera;
    tkn_terrain_id block;
    tkn_error error;
} game;

/* The cells on screen, and those near enough for their trees to reach it. */
static tkn_box view_of(const game *g)
{
    return (tkn_box){.x = (int32_t)SDL_floor(g->camera.x / CELL) - MARGIN,
                     .y = (int32_t)SDL_floor(g->camera.y / CELL) - MARGIN,
                     .width = WIDTH / CELL + 2 * MARGIN,
                     .height = HEIGHT / CELL + 2 * MARGIN};
}

static void draw_quad(const game *g, const tkn_quad *quad)
{
    static const int triangles[] = {0, 1, 2, 0, 2, 3};
    SDL_Vertex vertices[4];
    for (int i = 0; i < 4; i++) {
        tkn_vertex at = quad->corners[i];
        vertices[i] = (SDL_Vertex){{at.x, at.y}, {255, 255, 255, 255}, {at.u, at.v}};
    }
    SDL_RenderGeometry(g->renderer, g->textures[quad->sheet], vertices, 4, triangles, 6);
}

/* Solving a screen is quick enough to do every frame. To keep a mesh for each chunk instead,
 * rebuild those that tkn_map_changes lists. */
static bool draw_layer(game *g, uint32_t layer)
{
    static tkn_tile tiles[ROOM];
    static tkn_sprite sprites[ROOM];
    static tkn_quad quads[ROOM];
    tkn_box view = view_of(g);
    tkn_draw_request request = {.tile_layer = layer,
                                .window = {view.x, view.y, view.width, view.height},
                                .tiles = tiles,
                                .sprites = sprites,
                                .milliseconds = SDL_GetTicks64(),
                                .origin = g->camera};
    tkn_status status = tkn_rules_tile_layer(g->rules, layer)->sprites
                            ? tkn_map_read_sprites(g->map, layer, view, sprites, ROOM,
                                                   &request.sprite_count, &g->error)
                            : tkn_map_read_tiles(g->map, layer, view, tiles, ROOM, &g->error);
    size_t count = 0;
    if (status != TKN_OK ||
        tkn_make_quads(g->rules, &request, quads, ROOM, &count, &g->error) != TKN_OK) {
        return false;
    }
    for (size_t i = 0; i < count && i < ROOM; i++) {
        draw_quad(g, &quads[i]);
    }
    return true;
}

static void press(game *g, SDL_Keycode key)
{
    static const char *const blocks[] = {"wood", "stone", "dirt", "platform"};
    if (key >= SDLK_1 && key <= SDLK_4) {
        g->block = (tkn_terrain_id)tkn_rules_find_terrain(g->rules, blocks[key - SDLK_1]);
    }
    /* A step in a chunk that is now far away cannot be taken, which is no reason to stop. */
    if (key == SDLK_z || key == SDLK_y) {
        (key == SDLK_z ? tkn_map_undo : tkn_map_redo)(g->map, NULL);
    }
}

static tkn_status paint(game *g, int x, int y, bool digging)
{
    tkn_position under = {g->camera.x + x, g->camera.y + y, 0};
    return tkn_map_paint_under(g->map, &(tkn_brush){.terrain = digging ? TKN_EMPTY : g->block},
                               under, &g->error);
}

/* False to quit. All that is painted while a button is down is one step to undo. */
static bool handle(game *g, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
        press(g, event->key.keysym.sym);
        return event->key.keysym.sym != SDLK_ESCAPE;
    case SDL_MOUSEBUTTONDOWN:
        tkn_map_begin_step(g->map);
        return paint(g, event->button.x, event->button.y,
                     event->button.button == SDL_BUTTON_LEFT) == TKN_OK;
    case SDL_MOUSEMOTION:
        return !event->motion.state || paint(g, event->motion.x, event->motion.y,
                                             event->motion.state & SDL_BUTTON_LMASK) == TKN_OK;
    case SDL_MOUSEBUTTONUP:
        tkn_map_end_step(g->map);
        return true;
    default:
        return event->type != SDL_QUIT;
    }
}

static bool play_frame(game *g, land *world)
{
    bool going = true;
    for (SDL_Event event; going && SDL_PollEvent(&event);) {
        going = handle(g, &event);
    }
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    g->camera.x += 6 * ((held[SDL_SCANCODE_RIGHT] | held[SDL_SCANCODE_D]) -
                        (held[SDL_SCANCODE_LEFT] | held[SDL_SCANCODE_A]));
    g->camera.y += 6 * ((held[SDL_SCANCODE_DOWN] | held[SDL_SCANCODE_S]) -
                        (held[SDL_SCANCODE_UP] | held[SDL_SCANCODE_W]));
    g->camera.y = SDL_max(g->camera.y, 0);
    going = going && stream_chunks(world, g->map, view_of(g), &g->error);
    SDL_RenderClear(g->renderer);
    for (uint32_t layer = 0; going && tkn_rules_tile_layer(g->rules, layer); layer++) {
        going = draw_layer(g, layer);
    }
    SDL_RenderPresent(g->renderer);
    SDL_Delay(8);
    return going;
}

static bool open_window(game *g)
{
    SDL_Window *window = SDL_Init(SDL_INIT_VIDEO) == 0
                             ? SDL_CreateWindow("digger", SDL_WINDOWPOS_CENTERED,
                                                SDL_WINDOWPOS_CENTERED, 2 * WIDTH, 2 * HEIGHT, 0)
                             : NULL;
    g->renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    bool ok = g->renderer && SDL_RenderSetLogicalSize(g->renderer, WIDTH, HEIGHT) == 0;
    /* Images are named from where the rules were packed, which is beside this program. */
    char *folder = SDL_GetBasePath();
    const tkn_sheet_info *sheet = NULL;
    for (size_t i = 0; ok && (sheet = tkn_rules_sheet(g->rules, i)) && !sheet->assembled; i++) {
        char path[4096];
        SDL_snprintf(path, sizeof path, "%s%s", folder, sheet->image);
        ok = (g->textures[i] = IMG_LoadTexture(g->renderer, path)) != NULL;
    }
    SDL_free(folder);
    SDL_strlcpy(g->error.message, ok ? "" : SDL_GetError(), sizeof g->error.message);
    return ok;
}

int main(void)
{
    game g = {0};
    land world = {0};
    tkn_rules *rules = tkn_rules_unpack(cavern_knit, sizeof cavern_knit, NULL, &g.error);
    g.rules = rules;
    g.map = rules ? tkn_map_new(rules, &(tkn_map_options){.streamed = true}, &g.error) : NULL;
    bool going = g.map && open_window(&g);
    press(&g, SDLK_1);
    while (going) {
        going = play_frame(&g, &world);
    }
    if (g.error.message[0]) {
        SDL_Log("%s", g.error.message);
    }
    SDL_Quit();
    free_land(&world);
    tkn_map_free(g.map);
    tkn_rules_free(rules);
    return g.error.message[0] != '\0';
}
