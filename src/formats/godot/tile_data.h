/* What reading and writing tiles' shapes and custom data share. */
#ifndef KNIT_FORMATS_GODOT_TILE_DATA_H
#define KNIT_FORMATS_GODOT_TILE_DATA_H

#include "formats/godot/document.h"
#include "formats/io/tile_data.h"

enum { KNIT_GD_TRANSFORMS = 8 };
/* Godot 4's numbers for the types of values. */
enum { KNIT_GD_ANY, KNIT_GD_BOOL, KNIT_GD_INT, KNIT_GD_FLOAT, KNIT_GD_STRING, KNIT_GD_COLOR = 20 };

/* A cell's bottom left. Godot 4 counts shapes from its middle, and Godot 3 from its top left. */
static inline tkn_xy knit_gd_cell_corner(int version, int32_t width, int32_t height)
{
    return version == 3 ? (tkn_xy){0, height} : (tkn_xy){-width / 2.0, height / 2.0};
}

static inline uint32_t knit_gd_physics_layers(const knit_gd_section *tileset)
{
    uint32_t count = 0;
    while (knit_gd_find(tileset, "physics_layer_%u/collision_layer", count)) {
        count++;
    }
    return count;
}

static inline bool knit_gd_has_data_layer(const knit_gd_section *tileset, int index)
{
    return knit_gd_find(tileset, "custom_data_layer_%d/name", index) ||
           knit_gd_find(tileset, "custom_data_layer_%d/type", index);
}

#endif
