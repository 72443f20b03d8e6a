#include "formats/io/paths.h"
#include "formats/rpgmaker/rpgmaker.h"

#include <string.h>

#define SQUARES KNIT_GRIDS(TKN_GRID_SQUARE, TKN_GRID_SQUARE)

static bool owns(const char *path, json_object *root)
{
    (void)path;
    return knit_rpg_is_map(root) || knit_rpg_is_tilesets(root);
}

/* The editor numbers its maps with three digits or more. */
static bool is_named_as_map(const char *path)
{
    const char *name = knit_file_name(path);
    size_t length = (size_t)(knit_extension(name) - name);
    return length >= 6 && strncmp(name, "Map", 3) == 0 &&
           strspn(name + 3, "0123456789") == length - 3;
}

/* Beside a map, a PNG is its picture. */
static bool write_png(knit_writer *writer, const char *path)
{
    return writer->map ? knit_write_png(writer, path) : knit_rpg_write_blocks(writer, path);
}

static const knit_output_format formats[] = {
    {".json", "rpgmaker", knit_rpg_write_map, .grids = SQUARES, .by_name = true,
     .claims = is_named_as_map},
    {".png", "rpgmaker", write_png, .grids = SQUARES, .of_rules = true, .by_name = true},
    {0},
};

const knit_editor knit_rpgmaker_editor = {.name = "RPG Maker",
                                          .owns = owns,
                                          .read_rules = knit_rpg_read_rules,
                                          .read_map = knit_rpg_read_map,
                                          .retile = knit_rpg_retile,
                                          .formats = formats};
