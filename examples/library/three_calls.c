/* Tiles a byte array with a standard layout, and prints the tile numbers. */
#include <stdio.h>
#include <tileknit/tileknit.h>

enum { WIDTH = 5, HEIGHT = 3, COUNT = WIDTH * HEIGHT };

int main(void)
{
    static const uint8_t terrain[COUNT] = {0, 1, 1, 1, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0};
    tkn_tile tiles[COUNT];
    tkn_error error;

    tkn_rules *rules = tkn_rules_from_layout("godot-blob-12x4", NULL, &error);
    tkn_plane plane = {.values = terrain, .width = WIDTH, .height = HEIGHT};
    tkn_request request = {.planes = &plane, .tiles = tiles, .capacity = COUNT};
    bool ok = rules && tkn_solve(rules, &request, &error) == TKN_OK;
    tkn_rules_free(rules);

    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    for (int i = 0; i < COUNT; i++) {
        printf("%3d%s", tkn_tile_number(tiles[i]), i % WIDTH == WIDTH - 1 ? "\n" : "");
    }
    return 0;
}
