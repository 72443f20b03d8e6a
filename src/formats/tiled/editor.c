#include "formats/io/paths.h"
#include "formats/tiled/rules.h"
#include "formats/tiled/tiled.h"

#define TILED_GRIDS KNIT_GRIDS(TKN_GRID_SQUARE, TKN_GRID_HEX_FLAT)

static const knit_output_format formats[] = {
    {".tmx", "tiled", knit_write_tmx, .grids = TILED_GRIDS},
    {".tmj", "tiled", knit_write_tmj, .grids = TILED_GRIDS},
    {".json", "tiled", knit_write_tmj, .grids = TILED_GRIDS, .by_name = true},
    {".tsx", "tiled", knit_write_tileset, .grids = TILED_GRIDS, .of_rules = true,
     .takes_into = true},
    {".tsj", "tiled", knit_write_tileset, .grids = TILED_GRIDS, .of_rules = true,
     .takes_into = true},
    {".json", "tiled", knit_write_tileset, .grids = TILED_GRIDS, .of_rules = true, .by_name = true,
     .takes_into = true},
    {0},
};

/* Old JSON has no "type", but no other editor's has a key of this spelling. */
static bool owns(const char *path, json_object *root)
{
    return root ? json_object_object_get_ex(root, "tilewidth", NULL)
                : knit_has_extension(path, ".tmx") || knit_has_extension(path, ".tmj") ||
                      knit_has_extension(path, ".tsx") || knit_has_extension(path, ".tsj");
}

const knit_editor knit_tiled_editor = {.name = "Tiled",
                                       .owns = owns,
                                       .read_rules = knit_read_tiled_rules,
                                       .fit_rules = knit_fit_to_tiled_map,
                                       .read_map = knit_read_tiled_terrain,
                                       .retile = knit_retile_tiled,
                                       .formats = formats};
