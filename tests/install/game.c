/* A user's program, in what C and C++ share. It prints the best instruction set, then the numbers
 * of the tiles for a 64x64 map, read from standard input without line ends. */
#ifdef TWO_FILES
#include "tileknit.h"
#else
#include <tileknit/tileknit.h>
#endif

#include <stdio.h>

enum { SIDE = 64, COUNT = SIDE * SIDE };

int main(void)
{
    static uint8_t terrain[COUNT];
    static tkn_tile tiles[COUNT];
    static tkn_plane plane;
    static tkn_request request;
    for (int i = 0; i < COUNT; i++) {
        terrain[i] = getchar() == '#';
    }
    plane.values = terrain;
    plane.width = plane.height = SIDE;
    request.planes = &plane;
    request.tiles = tiles;
    request.capacity = COUNT;

    tkn_error error;
    tkn_rules *rules = tkn_rules_from_layout("blob-47", NULL, &error);
    bool ok = rules && tkn_solve(rules, &request, &error) == TKN_OK;
    tkn_rules_free(rules);
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    puts(tkn_isa_name(TKN_ISA_BEST));
    for (int i = 0; i < COUNT; i++) {
        printf("%d\n", tkn_tile_number(tiles[i]));
    }
    return 0;
}
