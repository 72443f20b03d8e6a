/* What `tileknit tile MAP --rules RULESET -o OUT` does, through the tools library. */
#include <stdio.h>
#include <tileknit/tools.h>

int main(int count, char **words)
{
    if (count != 4) {
        fprintf(stderr, "Usage: %s MAP RULESET OUT\n", words[0]);
        return 2;
    }
    tkn_error error;
    tkn_ruleset *ruleset = tkn_ruleset_load(words[2], NULL, &error);
    tkn_terrain_map *terrain =
        ruleset ? tkn_terrain_map_load(words[1], ruleset, NULL, &error) : NULL;
    tkn_tile_map_options solving = {.planes = (const tkn_terrain_map *[]){terrain}};
    tkn_tile_map *map = terrain ? tkn_tile_map_solve(ruleset, &solving, &error) : NULL;
    tkn_write_options writing = {.paths = (const char *[]){words[3]}, .path_count = 1};
    bool ok = map && tkn_tile_map_write(map, &writing, &error) == TKN_OK;
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
    }
    tkn_tile_map_free(map);
    tkn_terrain_map_free(terrain);
    tkn_ruleset_free(ruleset);
    return ok ? 0 : 1;
}
