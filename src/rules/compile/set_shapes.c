/* Which shape a set's tiles have on the rules' grid, and what can be done with that shape. */
#include "grid/grid.h"
#include "rules/compile/pass_builder.h"

static bool check_family(const knit_set *set, const tkn_grid *grid, tkn_error *error)
{
    const tkn_set *d = set->described;
    tkn_family family = set->beneath ? set->beneath : set->family;
    bool square = set->shape == TKN_SHAPE_SQUARE;
    bool four_sided = knit_has_four_sides(set->shape);
    bool lattice = grid->kind != TKN_GRID_MESH;
    bool like_cells = lattice && (four_sided || knit_is_hex(set->shape));
    bool diagonal =
        family == TKN_FAMILY_BLOB || family == TKN_FAMILY_FULL || family == TKN_FAMILY_WANG_MIXED;
    tkn_layout_form form = set->layout ? set->layout->form : TKN_FORM_CELLS;
    const struct {
        bool used, possible;
        const char *what;
    } needs[] = {
        {diagonal, four_sided && lattice,
         "this family counts diagonals, which need four cells at each vertex; use edge or corner "
         "tiles"},
        {family == TKN_FAMILY_HORIZONTAL, four_sided, "the horizontal family needs four sides"},
        {set->layout && set->layout->family != TKN_FAMILY_FILL, four_sided,
         "the built-in layouts have four sides; `tileknit template` makes a sheet and its rules"},
        {d->quarters || form == TKN_FORM_QUARTERS || form == TKN_FORM_SUBTILES, square,
         "only square tiles can be made of quarters"},
        {d->saddles != 0, four_sided, "only tiles with four corners have \"saddles\""},
        {form == TKN_FORM_RULES || family == TKN_FAMILY_COMPOUND, grid->kind == TKN_GRID_SQUARE,
         "layouts of rules and compound numbers are for the square grid"},
        {d->runs, grid->kind == TKN_GRID_SQUARE, "\"runs\" are for the square grid"},
        {set->family == TKN_FAMILY_RULES || family == TKN_FAMILY_PATTERNS, like_cells,
         "rules and patterns are 3x3 and larger pictures, so they need a grid of squares, diamonds "
         "or hexes"},
    };
    for (size_t i = 0; i < KNIT_COUNT(needs); i++) {
        if (needs[i].used && !needs[i].possible) {
            return KNIT_BAD_INPUT(error, "here the %s grid has %s tiles, and %s",
                                  tkn_grid_name(grid->kind), tkn_shape_name(set->shape),
                                  needs[i].what);
        }
    }
    return true;
}

tkn_sites knit_tile_sites(const knit_compiler *compiler, const knit_set *set, knit_places places)
{
    bool dual = places == KNIT_CORNERS && set->layer->from_cells == TKN_FROM_CELLS_DUAL &&
                knit_sites_of(compiler, set) == TKN_SITES_CELLS;
    return dual ? TKN_SITES_VERTICES : TKN_SITES_CELLS;
}

static tkn_sites own_sites(const knit_compiler *compiler, const knit_set *set)
{
    return knit_tile_sites(compiler, set,
                           set->on_corners ? KNIT_CORNERS : knit_places_of(set->family));
}

bool knit_settle_shape(knit_compiler *compiler, knit_set *set)
{
    const tkn_grid *grid = &compiler->rules->info.grid;
    tkn_shape asked = set->described->shape;
    bool on_mesh = grid->kind == TKN_GRID_MESH;
    set->shape = on_mesh ? asked : knit_lattice_of(grid, own_sites(compiler, set)).shape;
    set->compiled->shape = set->shape;
    if (on_mesh && asked != TKN_SHAPE_SQUARE && asked != TKN_SHAPE_TRIANGLE &&
        asked != TKN_SHAPE_HEX) {
        return KNIT_BAD_INPUT(compiler->error, "on a mesh, a shape is square, triangle or hex");
    }
    if (asked && asked != set->shape) {
        return KNIT_BAD_INPUT(
            compiler->error, "its tiles are %s, but with terrain on %s the %s grid needs %s here",
            tkn_shape_name(asked),
            knit_sites_of(compiler, set) == TKN_SITES_CELLS ? "cells" : "vertices",
            tkn_grid_name(grid->kind), tkn_shape_name(set->shape));
    }
    knit_scheme masks = {set->beneath ? set->beneath : set->family, set->shape};
    return check_family(set, grid, compiler->error) &&
           knit_check_bits(masks, &set->described->bits, compiler->error) &&
           knit_check_symmetry(compiler, set, set->described->symmetry);
}

bool knit_check_symmetry(const knit_compiler *compiler, const knit_set *set, tkn_symmetry symmetry)
{
    return symmetry < TKN_SYMMETRY_UPRIGHT || set->shape == TKN_SHAPE_CUBE ||
           KNIT_BAD_INPUT(
               compiler->error,
               "the symmetry %s is for cubes; flat tiles have rotate, mirror and the flips",
               tkn_symmetry_name(symmetry));
}

bool knit_check_turn(const knit_compiler *compiler, const knit_set *set, uint32_t sheet_index,
                     tkn_transform transform)
{
    const tkn_grid *grid = &compiler->rules->info.grid;
    const tkn_sheet *sheet = &compiler->description.sheets[sheet_index];
    if (grid->kind == TKN_GRID_SQUARE && (transform & KNIT_SWAP) &&
        sheet->tile_width != sheet->tile_height) {
        return KNIT_BAD_INPUT(compiler->error,
                              "tiles of %dx%d cannot be turned; the symmetries for tiles that are "
                              "not square are flip-x, flip-y and flip-xy",
                              sheet->tile_width, sheet->tile_height);
    }
    /* Hexes and diamonds turn about the middle of their image, and the rest about their own. */
    if (!transform || grid->kind == TKN_GRID_MESH ||
        (set->shape != TKN_SHAPE_DIAMOND && !knit_is_hex(set->shape))) {
        return true;
    }
    knit_frame box = knit_frame_of(grid, own_sites(compiler, set), (tkn_point){0});
    double x = (box.right - box.left - sheet->tile_width) / 2;
    double y = (sheet->tile_height - (box.bottom - box.top)) / 2;
    if ((transform != KNIT_FLIP_Y && x != sheet->offset_x) ||
        (transform != KNIT_FLIP_X && y != sheet->offset_y)) {
        return KNIT_BAD_INPUT(compiler->error,
                              "the %dx%d tiles of sheet \"%s\" would leave their %gx%g cells when "
                              "turned; centre them with \"offset\": [%g, %g]%s",
                              sheet->tile_width, sheet->tile_height, sheet->name,
                              box.right - box.left, box.bottom - box.top, x, y,
                              x == sheet->offset_x ? ", or keep tall art upright with flip-x" : "");
    }
    return true;
}

bool knit_check_poses(const knit_compiler *compiler, const knit_set *set, const bool drawn[2])
{
    for (int pose = 0; pose < knit_pose_count(compiler->rules, set->shape); pose++) {
        if (!drawn[pose]) {
            return KNIT_BAD_INPUT(compiler->error,
                                  "the set has no triangle that points %s; draw those, or let the "
                                  "others turn with \"symmetry\": \"rotate\"",
                                  knit_shapes[set->shape].pose_names[pose]);
        }
    }
    return true;
}

bool knit_check_cube_size(const knit_compiler *compiler)
{
    const double *size = compiler->rules->info.cube_size;
    tkn_transform used = compiler->rules->info.transform_bits;
    for (int axis = 0; axis < 3; axis++) {
        if (!(size[axis] > 0 && size[axis] <= 1e9)) {
            return KNIT_BAD_INPUT(compiler->error, "a cube's size must be above 0 and at most 1e9");
        }
    }
    if (((used & KNIT_SWAP) && size[0] != size[1]) ||
        (used >= KNIT_ROLL && (size[2] != size[0] || size[2] != size[1]))) {
        return KNIT_BAD_INPUT(
            compiler->error,
            "cells of %gx%gx%g would not fit when turned; those that differ only in "
            "height can have the symmetry upright",
            size[0], size[1], size[2]);
    }
    return true;
}
