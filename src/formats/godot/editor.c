#include "formats/godot/export.h"
#include "formats/io/paths.h"

static bool owns(const char *path, json_object *root)
{
    (void)root;
    return knit_has_extension(path, ".tres") || knit_has_extension(path, ".tscn");
}

const knit_editor knit_godot_editor = {.name = "Godot",
                                       .owns = owns,
                                       .read_rules = knit_gd_read_rules,
                                       .fit_rules = knit_gd_fit_rules,
                                       .read_map = knit_gd_read_map,
                                       .retile = knit_gd_retile,
                                       .formats = knit_gd_formats};
