/* Godot's shapes and layouts as our grids. */
#include "formats/godot/tileset.h"

tkn_grid knit_gd_grid_of(knit_gd_geometry geometry)
{
    tkn_grid grid = {.cell_width = geometry.size.x, .cell_height = geometry.size.y};
    bool stacked = geometry.layout <= KNIT_GD_STACKED_OFFSET;
    if (geometry.shape == KNIT_GD_ISOMETRIC) {
        grid.kind = stacked ? TKN_GRID_STAGGERED + geometry.vertical : TKN_GRID_ISOMETRIC;
    } else if (geometry.shape != KNIT_GD_SQUARE) {
        grid.kind = TKN_GRID_HEX + geometry.vertical;
    }
    if (grid.kind > TKN_GRID_ISOMETRIC) {
        grid.coordinates = !stacked                             ? TKN_COORDINATES_AXIAL
                           : geometry.layout == KNIT_GD_STACKED ? TKN_COORDINATES_ODD
                                                                : TKN_COORDINATES_EVEN;
    }
    if (geometry.shape == KNIT_GD_HALF_OFFSET) {
        grid.hex_side = geometry.vertical ? grid.cell_width : grid.cell_height;
    }
    return grid;
}

knit_gd_geometry knit_gd_geometry_of(const tkn_grid *grid)
{
    knit_gd_geometry geometry = {.vertical = knit_runs_in_columns(grid->kind),
                                 .size = {grid->cell_width, grid->cell_height, 0}};
    geometry.layout = grid->kind == TKN_GRID_ISOMETRIC           ? KNIT_GD_DIAMOND_DOWN
                      : grid->coordinates == TKN_COORDINATES_ODD ? KNIT_GD_STACKED
                      : grid->coordinates == TKN_COORDINATES_EVEN
                          ? KNIT_GD_STACKED_OFFSET
                          : KNIT_GD_STAIRS_RIGHT + geometry.vertical;
    if (grid->kind < TKN_GRID_HEX) {
        geometry.shape = grid->kind == TKN_GRID_SQUARE ? KNIT_GD_SQUARE : KNIT_GD_ISOMETRIC;
        return geometry;
    }
    /* Godot's rows of hexes are always three quarters of their size apart. */
    int32_t *length = geometry.vertical ? &geometry.size.x : &geometry.size.y;
    geometry.shape = grid->hex_side == *length ? KNIT_GD_HALF_OFFSET : KNIT_GD_HEXAGON;
    if (geometry.shape == KNIT_GD_HEXAGON) {
        *length = (2 * (*length + grid->hex_side) + 1) / 3;
    }
    return geometry;
}

tkn_shape knit_gd_shape_of(knit_gd_geometry geometry)
{
    return geometry.shape == KNIT_GD_SQUARE      ? TKN_SHAPE_SQUARE
           : geometry.shape == KNIT_GD_ISOMETRIC ? TKN_SHAPE_DIAMOND
                                                 : TKN_SHAPE_HEX + geometry.vertical;
}

/* On a hex the sides settle the corners, so a set that matches both is read by its sides. */
bool knit_gd_is_corner(tkn_shape shape, int32_t mode, int direction)
{
    return mode == KNIT_GD_CORNERS || !(knit_shapes[shape].sides[0] >> direction & 1);
}

int knit_gd_directions(tkn_shape shape, int32_t mode)
{
    return mode == KNIT_GD_CORNERS                       ? knit_shapes[shape].corners[0]
           : mode == KNIT_GD_SIDES || knit_is_hex(shape) ? knit_shapes[shape].sides[0]
                                                         : UINT8_MAX;
}

const char *knit_gd_peering_key(knit_gd *gd, tkn_shape shape, bool corner, int direction)
{
    knit_offset way = knit_shapes[shape].places[corner ? KNIT_CORNERS : KNIT_NEIGHBOURS][direction];
    const char *row = way.y < 0 ? "top_" : way.y > 0 ? "bottom_" : "";
    const char *column = way.x < 0 ? "left_" : way.x > 0 ? "right_" : "";
    return knit_gd_format(gd, "terrains_peering_bit/%s%s%s", row, column,
                          corner ? "corner" : "side");
}

/* For the layouts after the stacked ones: the steps that x and y each take across and down. A step
 * is half a cell along a row or column of cells, and a whole row or column the other way. */
static const struct {
    int across_x, across_y, down_x, down_y;
} slants[] = {{2, 1, 0, 1}, {1, 0, 1, 2}, {1, 1, -1, 1}, {1, -1, 1, 1}};

static knit_spot transposed_if(bool wanted, knit_spot steps)
{
    return wanted ? (knit_spot){steps.y, steps.x, 0} : steps;
}

/* How far a stacked layout moves that row, against row 0. */
static int64_t shift_of(knit_gd_geometry geometry, int64_t row)
{
    return geometry.layout == KNIT_GD_STACKED ? row & 1 : -(row & 1);
}

/* The lattice's units in one step. */
static knit_spot step_of(knit_gd_geometry geometry, const knit_lattice *lattice)
{
    return transposed_if(geometry.vertical, (knit_spot){1, knit_is_hex(lattice->shape) ? 3 : 1, 0});
}

tkn_point knit_gd_point_of(knit_gd_geometry geometry, const knit_lattice *lattice, tkn_point cell)
{
    if (geometry.shape == KNIT_GD_SQUARE) {
        return cell;
    }
    knit_spot steps = transposed_if(geometry.vertical, (knit_spot){cell.x, cell.y, 0});
    if (geometry.layout <= KNIT_GD_STACKED_OFFSET) {
        steps.x = 2 * steps.x + shift_of(geometry, steps.y);
        steps = transposed_if(geometry.vertical, steps);
    } else {
        int i = geometry.layout - KNIT_GD_STAIRS_RIGHT;
        steps.x = cell.x * slants[i].across_x + cell.y * slants[i].across_y;
        steps.y = cell.x * slants[i].down_x + cell.y * slants[i].down_y;
    }
    knit_spot step = step_of(geometry, lattice);
    knit_spot first = lattice->phases[0];
    knit_point_at(lattice, (knit_spot){first.x + steps.x * step.x, first.y + steps.y * step.y, 0},
                  &cell);
    return cell;
}

tkn_point knit_gd_cell_of(knit_gd_geometry geometry, const knit_lattice *lattice, tkn_point point)
{
    if (geometry.shape == KNIT_GD_SQUARE) {
        return point;
    }
    knit_spot step = step_of(geometry, lattice);
    knit_spot spot = knit_spot_of(lattice, point);
    knit_spot steps = {(spot.x - lattice->phases[0].x) / step.x,
                       (spot.y - lattice->phases[0].y) / step.y, 0};
    knit_spot cell = transposed_if(geometry.vertical, steps);
    if (geometry.layout <= KNIT_GD_STACKED_OFFSET) {
        cell.x = (cell.x - shift_of(geometry, cell.y)) / 2;
        cell = transposed_if(geometry.vertical, cell);
    } else {
        int i = geometry.layout - KNIT_GD_STAIRS_RIGHT;
        cell.x = (steps.x * slants[i].down_y - steps.y * slants[i].across_y) / 2;
        cell.y = (steps.y * slants[i].across_x - steps.x * slants[i].down_x) / 2;
    }
    return (tkn_point){(int32_t)cell.x, (int32_t)cell.y, 0};
}
