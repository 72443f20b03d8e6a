/* Puts a map that was read as a rectangle onto the cells or the vertices of a mesh. */
#include "formats/maps/maps.h"

#include "base/rect.h"

bool knit_find_mesh(knit_map_reader *reader)
{
    const tkn_ruleset *ruleset = reader->ruleset;
    if (ruleset->mesh_path) {
        reader->mesh = tkn_mesh_load(ruleset->mesh_path, reader->error);
    } else if (ruleset->grid.generate) {
        tkn_mesh_options options = ruleset->generating;
        options.width = options.width ? options.width : reader->plane.width;
        options.height = options.height ? options.height : reader->plane.height;
        reader->mesh = ruleset->grid.generate(&options, reader->error);
        if (!reader->mesh) {
            knit_error_prefix(reader->error, "%s", reader->path);
        }
    } else {
        return KNIT_BAD_ARGUMENT(
            reader->error,
            "%s: its grid is a mesh; name an OBJ file with --mesh, or as the grid's \"file\"",
            ruleset->path);
    }
    if (reader->mesh && tkn_check_mesh(ruleset->rules, reader->mesh, reader->error) != TKN_OK) {
        knit_error_prefix(reader->error, "%s",
                          ruleset->mesh_path ? ruleset->mesh_path : ruleset->path);
        return false;
    }
    return reader->mesh != NULL;
}

/* Gives the index along one axis of the picture, and the side that is passed to get there. */
static int64_t find_along(double share, int32_t length, const tkn_outside_side *before,
                          const tkn_outside_side *after, const tkn_outside_side **passed)
{
    const tkn_outside_side *side = share < 0 ? before : share > 1 ? after : NULL;
    *passed = side && side->mode == TKN_OUTSIDE_TERRAIN ? side : *passed;
    return share <= 0   ? 0
           : share >= 1 ? length - 1
                        : knit_min((int64_t)(share * length), length - 1);
}

static tkn_terrain_id value_of(const tkn_plane *plane, size_t index)
{
    return plane->values ? plane->values[index] : plane->wide_values[index];
}

static tkn_terrain_id terrain_under(const tkn_plane *picture, const tkn_outside *outside,
                                    const tkn_mesh_info *frame, tkn_position position)
{
    const tkn_outside_side *passed = NULL;
    int64_t x = find_along((position.x - frame->left) / (frame->right - frame->left),
                           picture->width, &outside->left, &outside->right, &passed);
    int64_t y = find_along((position.y - frame->top) / (frame->bottom - frame->top),
                           picture->height, &outside->top, &outside->bottom, &passed);
    return passed ? passed->terrain : value_of(picture, (size_t)(y * picture->width + x));
}

bool knit_lay_over_mesh(knit_map_reader *reader)
{
    if (!knit_find_mesh(reader)) {
        return false;
    }
    const tkn_plane_description *described = &reader->ruleset->planes[reader->plane_index];
    const tkn_plane picture = reader->plane;
    const tkn_mesh_info *info = tkn_mesh_get_info(reader->mesh);
    bool on_cells = described->sites == TKN_SITES_CELLS;
    int32_t count = on_cells ? info->cell_count : info->vertex_count;
    int64_t given = (int64_t)picture.width * picture.height;
    bool is_line =
        (picture.width == 1 || picture.height == 1) && given > 1 && reader->ruleset->mesh_path;
    if (is_line && given != count) {
        return KNIT_BAD_INPUT(reader->error,
                              "%s: it lists %lld values, and %s has %d %s; give one for each, or a "
                              "map of several rows and columns to lay over the mesh",
                              reader->path, (long long)given, reader->ruleset->mesh_path, count,
                              on_cells ? "faces" : "vertices");
    }
    if (!knit_begin_plane(reader, (size_t)count, 1, 1)) {
        return false;
    }
    tkn_grid grid = {.kind = TKN_GRID_MESH, .mesh = reader->mesh};
    for (int32_t i = 0; i < count; i++) {
        tkn_position position = tkn_grid_position(&grid, described->sites, (tkn_point){i, 0, 0});
        knit_set_value(reader, (size_t)i,
                       is_line ? value_of(&picture, (size_t)i)
                               : terrain_under(&picture, &described->outside, info, position));
    }
    return true;
}
