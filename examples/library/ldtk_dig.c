/* Runs an LDtk project's rules in a game, with the core library alone: digs one cell out of a
 * level, and prints the tiles that it then has. Pack the rules first:
 *
 *     tileknit pack world.ldtk -o world.knit
 *
 * The level's intGridCsv comes on standard input. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tileknit/tileknit.h>

enum { MOST_BYTES = 1 << 20, MOST_CELLS = 1 << 16, MOST_SPRITES = 1 << 18, MOST_LAYERS = 16 };

static tkn_error error;

static void need(bool ok, const char *what)
{
    if (!ok) {
        fprintf(stderr, "%s\n", error.status == TKN_OK ? what : error.message);
        exit(1);
    }
}

static tkn_rules *load_rules(const char *path)
{
    static char bytes[MOST_BYTES];
    FILE *file = fopen(path, "rb");
    need(file != NULL, "cannot open the rules");
    tkn_rules *rules = tkn_rules_unpack(bytes, fread(bytes, 1, sizeof bytes, file), NULL, &error);
    need(fclose(file) == 0 && rules, "cannot read the rules");
    return rules;
}

static int32_t number(const char *word)
{
    return (int32_t)strtol(word, NULL, 10);
}

int main(int count, char **words)
{
    static uint16_t values[MOST_CELLS];
    static tkn_sprite live[MOST_SPRITES];
    static tkn_sprite fresh[MOST_SPRITES];
    need(count >= 5 && count % 2 == 1 && count <= 5 + 2 * MOST_LAYERS && number(words[2]) > 0,
         "Usage: ldtk-dig RULES.knit WIDTH X Y [LAYER SEED]... < values");
    tkn_rules *rules = load_rules(words[1]);
    tkn_point dug = {number(words[3]), number(words[4]), 0};
    int32_t cells = 0;
    for (char word[8]; cells < MOST_CELLS && scanf(" %7[0-9] ,", word) == 1;) {
        values[cells++] = (uint16_t)number(word);
    }
    tkn_plane level = {
        .wide_values = values, .width = number(words[2]), .height = cells / number(words[2])};
    tkn_box whole = {0, 0, level.width, level.height, 0, 1};
    need(dug.x >= 0 && dug.y >= 0 && dug.x < level.width && dug.y < level.height,
         "that cell is not in the level");

    /* Each layer of an LDtk level has a seed of its own. */
    tkn_context contexts[MOST_LAYERS];
    tkn_map_options options = {.bounds = whole, .contexts = contexts};
    for (int i = 5; i < count; i += 2) {
        contexts[options.context_count++] =
            (tkn_context){.layer = words[i], .seed = (uint32_t)number(words[i + 1])};
    }
    tkn_map *map = tkn_map_new(rules, &options, &error);
    need(map && tkn_map_set_array(map, 0, &level, &error) == TKN_OK &&
             tkn_map_set(map, 0, dug, TKN_EMPTY, &error) == TKN_OK,
         "");
    fprintf(stderr, "%zu cells of the layers changed\n", tkn_map_changes(map)->tile_count);

    values[dug.y * level.width + dug.x] = TKN_EMPTY;
    tkn_request request = {
        .planes = &level, .contexts = contexts, .context_count = options.context_count};
    for (const tkn_tile_layer *layer; (layer = tkn_rules_tile_layer(rules, request.tile_layer));
         request.tile_layer++) {
        size_t in_map = 0;
        size_t in_solve = 0;
        need(tkn_map_read_sprites(map, request.tile_layer, whole, live, MOST_SPRITES, &in_map,
                                  &error) == TKN_OK &&
                 tkn_solve_sprites(rules, &request, fresh, MOST_SPRITES, &in_solve, &error) ==
                     TKN_OK &&
                 in_map <= MOST_SPRITES,
             "there are too many tiles");
        need(in_map == in_solve && memcmp((void *)live, (void *)fresh, in_map * sizeof *live) == 0,
             "the map differs from a full recompute");
        for (const tkn_sprite *sprite = live; sprite < live + in_map; sprite++) {
            tkn_tile_info art;
            tkn_tile_get_info(rules, sprite->tile, &art);
            printf("%s px %d,%d src %d,%d f %d\n", layer->name,
                   sprite->x * layer->cell_width + sprite->dx,
                   sprite->y * layer->cell_height + sprite->dy, art.pieces->from.x,
                   art.pieces->from.y,
                   (sprite->tile & TKN_FLIP_X ? 1 : 0) + (sprite->tile & TKN_FLIP_Y ? 2 : 0));
        }
    }
    tkn_map_free(map);
    tkn_rules_free(rules);
    return 0;
}
