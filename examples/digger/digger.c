/* An endless side-view world. Arrows or WASD walk, jump and drop through platforms, the left button
 * digs and the right one builds, 1 to 4 pick a block, Z and Y undo and redo, and O shows the
 * outlines. docs/living-maps.md walks through it. */
#include "cavern.h" /* from `tileknit pack cavern.knit.json -o cavern.h` */
#include "land.h"
#include "player.h"

#include <SDL_image.h>

enum { WIDTH = 640, HEIGHT = 368, CELL = 16, MARGIN = 4, MOST_SHEETS = 32, ROOM = 1 << 13 };

typedef struct game {
    const tkn_rules *rules;
    tkn_map *map;
    tkn_merger *merger;
    player player;
    uint64_t steps; /* that the player has been moved by, or has missed */
    bool shows_outlines;
    SDL_Window *window;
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
    Uint8 alpha = (Uint8)SDL_lroundf(quad->opacity * 255);
    for (int i = 0; i < 4; i++) {
        tkn_vertex at = quad->corners[i];
        vertices[i] = (SDL_Vertex){{at.x, at.y}, {255, 255, 255, alpha}, {at.u, at.v}};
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

static void draw_player(const game *g)
{
    /* From the feet, facing right. */
    static const struct {
        SDL_Rect box;
        SDL_Color color;
    } parts[] = {{{-4, -8, 3, 8}, {44, 52, 110, 255}},    {{1, -8, 3, 8}, {44, 52, 110, 255}},
                 {{-5, -16, 10, 9}, {206, 58, 52, 255}},  {{-4, -22, 8, 6}, {244, 196, 150, 255}},
                 {{-5, -25, 11, 4}, {250, 208, 60, 255}}, {{1, -20, 2, 2}, {30, 24, 36, 255}}};
    for (size_t i = 0; i < SDL_arraysize(parts); i++) {
        SDL_Rect box = parts[i].box;
        box.x = (g->player.way < 0 ? -box.x - box.w : box.x) +
                (int)SDL_lround(g->player.feet.x - g->camera.x);
        box.y += (int)SDL_lround(g->player.feet.y - g->camera.y);
        SDL_SetRenderDrawColor(g->renderer, parts[i].color.r, parts[i].color.g, parts[i].color.b,
                               255);
        SDL_RenderFillRect(g->renderer, &box);
    }
}

static bool draw_outlines(game *g)
{
    tkn_box view = view_of(g);
    const tkn_merged *merged = tkn_merge_window(
        g->merger, g->map, (tkn_rect){view.x, view.y, view.width, view.height}, NULL, &g->error);
    SDL_SetRenderDrawColor(g->renderer, 255, 0, 255, 255);
    for (size_t i = 0; merged && i < merged->edge_count; i++) {
        const tkn_edge *edge = &merged->edges[i];
        SDL_RenderDrawLineF(g->renderer, (float)(edge->from.x - g->camera.x),
                            (float)(edge->from.y - g->camera.y), (float)(edge->to.x - g->camera.x),
                            (float)(edge->to.y - g->camera.y));
    }
    return merged != NULL;
}

static bool walk(game *g)
{
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    player *who = &g->player;
    who->way = (held[SDL_SCANCODE_RIGHT] | held[SDL_SCANCODE_D]) -
               (held[SDL_SCANCODE_LEFT] | held[SDL_SCANCODE_A]);
    who->jumping = held[SDL_SCANCODE_UP] | held[SDL_SCANCODE_W] | held[SDL_SCANCODE_SPACE];
    who->dropping = held[SDL_SCANCODE_DOWN] | held[SDL_SCANCODE_S];
    uint64_t due = SDL_GetTicks64() * STEPS_A_SECOND / 1000;
    int steps = (int)SDL_min(due - g->steps, STEPS_A_SECOND / 20);
    g->steps = due;
    bool ok = move_player(who, steps, g->merger, g->map, &g->error);
    g->camera.x = SDL_round(who->feet.x - WIDTH / 2.0);
    g->camera.y = SDL_max(SDL_round(who->feet.y - HEIGHT * 0.6), 0);
    char title[64];
    SDL_snprintf(title, sizeof title, "digger at %.0f, %.0f", who->feet.x, who->feet.y);
    SDL_SetWindowTitle(g->window, title);
    return ok;
}

static void press(game *g, SDL_Keycode key)
{
    static const char *const blocks[] = {"wood", "stone", "dirt", "platform"};
    if (key >= SDLK_1 && key <= SDLK_4) {
        g->block = (tkn_terrain_id)tkn_rules_find_terrain(g->rules, blocks[key - SDLK_1]);
    }
    g->shows_outlines ^= key == SDLK_o;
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
    going = going && stream_chunks(world, g->map, view_of(g), &g->error) && walk(g);
    SDL_RenderClear(g->renderer);
    for (uint32_t layer = 0; going && tkn_rules_tile_layer(g->rules, layer); layer++) {
        going = draw_layer(g, layer);
    }
    going = going && (!g->shows_outlines || draw_outlines(g));
    draw_player(g);
    SDL_RenderPresent(g->renderer);
    SDL_Delay(8);
    return going;
}

static bool open_window(game *g)
{
    g->window = SDL_Init(SDL_INIT_VIDEO) == 0
                    ? SDL_CreateWindow("digger", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                       2 * WIDTH, 2 * HEIGHT, 0)
                    : NULL;
    g->renderer = g->window ? SDL_CreateRenderer(g->window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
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
    game g = {.player.feet = {WIDTH / 2.0, 6 * CELL}};
    land world = {0};
    tkn_rules *rules = tkn_rules_unpack(cavern_knit, sizeof cavern_knit, NULL, &g.error);
    g.rules = rules;
    g.map = rules ? tkn_map_new(rules, &(tkn_map_options){.streamed = true}, &g.error) : NULL;
    g.merger = g.map ? tkn_merger_new(rules, &g.error) : NULL;
    bool going = g.merger && open_window(&g);
    press(&g, SDLK_1);
    while (going) {
        going = play_frame(&g, &world);
    }
    if (g.error.message[0]) {
        SDL_Log("%s", g.error.message);
    }
    SDL_Quit();
    free_land(&world);
    tkn_merger_free(g.merger);
    tkn_map_free(g.map);
    tkn_rules_free(rules);
    return g.error.message[0] != '\0';
}
