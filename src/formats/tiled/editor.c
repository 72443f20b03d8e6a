#include "formats/tiled/tiled.h"

#define TILED_GRIDS KNIT_GRIDS(TKN_GRID_SQUARE, TKN_GRID_HEX_FLAT)

static const knit_output_format formats[] = {
    {".tmx", "tiled", knit_write_tmx, .grids = TILED_GRIDS},
    {".tmj", "tiled", knit_write_tmj, .grids = TILED_GRIDS},
    {0},
};

const knit_editor knit_tiled_editor = {.name = "Tiled", .formats = formats};
