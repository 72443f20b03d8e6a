#include "grid/lattice.h"

#include "base/error.h"
#include "base/rect.h"

static const struct {
    const char *name;
    tkn_grid_kind in_rows;
    tkn_shape shapes[2]; /* of its cells, and of the tiles on its vertices */
} kinds[] = {
    {"square", TKN_GRID_SQUARE, {TKN_SHAPE_SQUARE, TKN_SHAPE_SQUARE}},
    {"isometric", TKN_GRID_ISOMETRIC, {TKN_SHAPE_DIAMOND, TKN_SHAPE_DIAMOND}},
    {"staggered", TKN_GRID_STAGGERED, {TKN_SHAPE_DIAMOND, TKN_SHAPE_DIAMOND}},
    {"staggered-columns", TKN_GRID_STAGGERED, {TKN_SHAPE_DIAMOND, TKN_SHAPE_DIAMOND}},
    {"hex", TKN_GRID_HEX, {TKN_SHAPE_HEX, TKN_SHAPE_TRIANGLE}},
    {"hex-flat", TKN_GRID_HEX, {TKN_SHAPE_HEX_FLAT, TKN_SHAPE_TRIANGLE_SIDEWAYS}},
    {"triangle", TKN_GRID_TRIANGLE, {TKN_SHAPE_TRIANGLE, TKN_SHAPE_HEX}},
    {"triangle-sideways", TKN_GRID_TRIANGLE, {TKN_SHAPE_TRIANGLE_SIDEWAYS, TKN_SHAPE_HEX_FLAT}},
    {"cube", TKN_GRID_CUBE, {TKN_SHAPE_CUBE, TKN_SHAPE_CUBE}},
    {"mesh", TKN_GRID_MESH, {TKN_SHAPE_SQUARE, TKN_SHAPE_SQUARE}},
};

const char *tkn_grid_name(tkn_grid_kind kind)
{
    return kind >= 0 && (size_t)kind < KNIT_COUNT(kinds) ? kinds[kind].name : NULL;
}

bool knit_runs_in_columns(tkn_grid_kind kind)
{
    return kinds[kind].in_rows != kind;
}

/* A unit is half a cell, except down a grid of hexes or triangles, where a row is three. */
static knit_spot spot_in_rows(const tkn_grid *grid, bool cell, int64_t x, int64_t y)
{
    int64_t moved = (y + (grid->coordinates == TKN_COORDINATES_EVEN)) & 1;
    switch (kinds[grid->kind].in_rows) {
    case TKN_GRID_ISOMETRIC:
        return (knit_spot){x - y, x + y + cell, 0};
    case TKN_GRID_STAGGERED:
        return (knit_spot){2 * x + 1 + (cell ? moved : -moved), y + cell, 0};
    case TKN_GRID_HEX:
        if (grid->coordinates == TKN_COORDINATES_AXIAL) {
            return cell ? (knit_spot){2 * x + 1 + y, 3 * y + 2, 0}
                        : (knit_spot){x + y - 1, 3 * y + (x & 1), 0};
        }
        return cell ? (knit_spot){2 * x + 1 + moved, 3 * y + 2, 0}
                    : (knit_spot){x, 3 * y + ((x + 1 + moved) & 1), 0};
    case TKN_GRID_TRIANGLE:
        return cell ? (knit_spot){x + 1, 3 * y + 2 - ((x + moved) & 1), 0}
                    : (knit_spot){2 * x + 1 - moved, 3 * y, 0};
    default:
        return (knit_spot){2 * x + cell, 2 * y + cell, grid->kind == TKN_GRID_CUBE && cell};
    }
}

static knit_spot spot_by_formula(const tkn_grid *grid, bool cell, int64_t x, int64_t y)
{
    if (!knit_runs_in_columns(grid->kind)) {
        return spot_in_rows(grid, cell, x, y);
    }
    knit_spot spot = spot_in_rows(grid, cell, y, x);
    return (knit_spot){spot.y, spot.x, 0};
}

knit_lattice knit_lattice_of(const tkn_grid *grid, tkn_sites sites)
{
    bool cell = sites == TKN_SITES_CELLS;
    knit_lattice lattice = {.shape = kinds[grid->kind].shapes[!cell]};
    for (int phase = 0; phase < KNIT_PHASES; phase++) {
        lattice.phases[phase] = spot_by_formula(grid, cell, phase % 2, phase / 2);
    }
    knit_spot origin = lattice.phases[0];
    knit_spot across = spot_by_formula(grid, cell, 2, 0);
    knit_spot down = spot_by_formula(grid, cell, 0, 2);
    lattice.across = (knit_spot){across.x - origin.x, across.y - origin.y, 0};
    lattice.down = (knit_spot){down.x - origin.x, down.y - origin.y, 0};
    return lattice;
}

knit_spot knit_spot_of(const knit_lattice *lattice, tkn_point at)
{
    knit_spot spot = lattice->phases[knit_phase(at.x, at.y)];
    int64_t x = knit_floor_divide(at.x, 2);
    int64_t y = knit_floor_divide(at.y, 2);
    return (knit_spot){spot.x + x * lattice->across.x + y * lattice->down.x,
                       spot.y + x * lattice->across.y + y * lattice->down.y,
                       lattice->shape == TKN_SHAPE_CUBE ? spot.z + 2LL * at.z : 0};
}

bool knit_point_at(const knit_lattice *lattice, knit_spot spot, tkn_point *at)
{
    knit_spot a = lattice->across;
    knit_spot b = lattice->down;
    int64_t area = a.x * b.y - a.y * b.x;
    int64_t z = spot.z - lattice->phases[0].z;
    for (int phase = 0; phase < KNIT_PHASES && z % 2 == 0; phase++) {
        int64_t dx = spot.x - lattice->phases[phase].x;
        int64_t dy = spot.y - lattice->phases[phase].y;
        int64_t x = dx * b.y - dy * b.x;
        int64_t y = a.x * dy - a.y * dx;
        if (x % area == 0 && y % area == 0) {
            x = x / area * 2 + phase % 2;
            y = y / area * 2 + phase / 2;
            *at = (tkn_point){(int32_t)x, (int32_t)y, (int32_t)(z / 2)};
            return at->x == x && at->y == y && at->z == z / 2;
        }
    }
    return false;
}

int knit_pose_at(tkn_shape shape, const knit_lattice *dual, knit_spot spot)
{
    const knit_shape *outline = &knit_shapes[shape];
    /* Only the first pose has a bottom right corner. */
    knit_offset corner = outline->places[KNIT_CORNERS][TKN_BOTTOM_RIGHT];
    tkn_point ignored;
    return outline->pose_bit && !knit_point_at(dual, knit_spot_beside(spot, corner), &ignored);
}

static bool settle_hex_side(tkn_grid *grid, tkn_error *error)
{
    int32_t length = grid->kind == TKN_GRID_HEX ? grid->cell_height : grid->cell_width;
    grid->hex_side = grid->hex_side ? grid->hex_side : (length + 2) / 4 * 2;
    if (grid->hex_side < 0 || grid->hex_side > length || grid->hex_side % 2 != 0) {
        return KNIT_BAD_INPUT(error,
                              "the side of a %dx%d hex must be even and from 2 to %d, not %d",
                              grid->cell_width, grid->cell_height, length, grid->hex_side);
    }
    return true;
}

bool knit_settle_grid(tkn_grid *grid, tkn_error *error)
{
    if (!tkn_grid_name(grid->kind)) {
        return KNIT_BAD_ARGUMENT(error, "%d is not a tkn_grid_kind", grid->kind);
    }
    tkn_grid_kind kind = kinds[grid->kind].in_rows;
    const char *name = kinds[grid->kind].name;
    bool alternates = kind >= TKN_GRID_STAGGERED && kind <= TKN_GRID_TRIANGLE;
    grid->cell_width = grid->cell_width ? grid->cell_width : 16;
    grid->cell_height = grid->cell_height ? grid->cell_height : grid->cell_width;
    if (grid->cell_width < 0 || grid->cell_height < 0 || grid->cell_width > TKN_MAX_TILE_SIZE ||
        grid->cell_height > TKN_MAX_TILE_SIZE) {
        return KNIT_BAD_INPUT(error, "the tile size is %dx%d; it must be from 1 to %d",
                              grid->cell_width, grid->cell_height, TKN_MAX_TILE_SIZE);
    }
    if (grid->coordinates < 0 || grid->coordinates > (kind == TKN_GRID_HEX ? 2 : alternates)) {
        return KNIT_BAD_INPUT(error, "a%s %s grid has %s", kind == TKN_GRID_ISOMETRIC ? "n" : "",
                              name, alternates ? "odd or even coordinates" : "no \"coordinates\"");
    }
    /* A row of triangles is never halved, so it needs only the room for a middle inside it. */
    bool halves_width = grid->kind != TKN_GRID_TRIANGLE_SIDEWAYS;
    bool halves_height = grid->kind != TKN_GRID_TRIANGLE;
    if ((alternates || kind == TKN_GRID_ISOMETRIC) &&
        ((halves_width ? grid->cell_width % 2 : grid->cell_width == 1) ||
         (halves_height ? grid->cell_height % 2 : grid->cell_height == 1))) {
        return KNIT_BAD_INPUT(error,
                              "%s cells of %dx%d would not meet on whole pixels; give the map an "
                              "even tile size, and the sheet its own",
                              name, grid->cell_width, grid->cell_height);
    }
    return kind == TKN_GRID_HEX
               ? settle_hex_side(grid, error)
               : !grid->hex_side || KNIT_BAD_INPUT(error, "only a hex grid has a \"side\"");
}

/* The pixels at which the three units of a row of hexes or triangles start, and the next row. */
static bool row_levels(const tkn_grid *grid, int32_t size, int32_t levels[4])
{
    tkn_grid_kind kind = kinds[grid->kind].in_rows;
    int32_t shoulder = kind == TKN_GRID_HEX ? (size - grid->hex_side) / 2 : (size + 1) / 3;
    levels[0] = 0;
    levels[1] = shoulder;
    levels[2] = kind == TKN_GRID_HEX ? size / 2 : size - shoulder;
    levels[3] = kind == TKN_GRID_HEX ? size - shoulder : size;
    return kind == TKN_GRID_HEX || kind == TKN_GRID_TRIANGLE;
}

static double pixels_along(const tkn_grid *grid, bool by_rows, int32_t size, int64_t units)
{
    int32_t levels[4];
    if (!by_rows || !row_levels(grid, size, levels)) {
        return (double)units * size / 2;
    }
    int64_t row = knit_floor_divide(units, 3);
    return (double)(row * levels[3] + levels[units - row * 3]);
}

tkn_position knit_pixels_of(const tkn_grid *grid, knit_spot spot)
{
    if (grid->kind == TKN_GRID_CUBE) {
        return (tkn_position){(double)spot.x / 2, (double)spot.y / 2, (double)spot.z / 2};
    }
    bool columns = knit_runs_in_columns(grid->kind);
    return (tkn_position){pixels_along(grid, columns, grid->cell_width, spot.x),
                          pixels_along(grid, !columns, grid->cell_height, spot.y), 0};
}

knit_spot knit_spot_near(const tkn_grid *grid, tkn_position position)
{
    tkn_position six = knit_pixels_of(grid, (knit_spot){6, 6, 6});
    return (knit_spot){(int64_t)(position.x * 6 / six.x), (int64_t)(position.y * 6 / six.y),
                       grid->kind == TKN_GRID_CUBE ? (int64_t)(position.z * 2) : 0};
}

bool knit_check_wrap(const tkn_grid *grid, int axis, int64_t length, tkn_error *error)
{
    knit_lattice cells = knit_lattice_of(grid, TKN_SITES_CELLS);
    knit_spot pair = axis == 0 ? cells.across : cells.down;
    knit_spot second = cells.phases[1 + axis];
    bool alternates = 2 * (second.x - cells.phases[0].x) != pair.x ||
                      2 * (second.y - cells.phases[0].y) != pair.y;
    if (alternates && length % 2 != 0) {
        return KNIT_BAD_ARGUMENT(
            error, "to wrap, a %s map needs an even number of %s, and this has %lld",
            kinds[grid->kind].name, axis == 0 ? "columns" : "rows", (long long)length);
    }
    return true;
}
