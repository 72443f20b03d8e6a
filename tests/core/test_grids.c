/* Grids and symmetries against plain geometry, and tiles on every grid against both. */
#include "worlds.h"

static const double half_root_three = 0.8660254037844386;

static bool same(tkn_point a, tkn_point b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool near(tkn_position a, tkn_position b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z) < 1e-9;
}

static size_t count_in(const tkn_point *list, size_t count, tkn_point wanted)
{
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        found += same(list[i], wanted);
    }
    return found;
}

static tkn_box some_points(const tkn_grid *grid)
{
    return grid->mesh                    ? FLAT(0, 0, 300, 1)
           : grid->kind == TKN_GRID_CUBE ? (tkn_box){-2, -2, 4, 4, -2, 4}
                                         : FLAT(-4, -4, 8, 8);
}

static void check_point(const tkn_grid *grid, tkn_sites sites, tkn_point at)
{
    tkn_point corners[TKN_MAX_CORNERS];
    tkn_point neighbours[TKN_MAX_CORNERS];
    tkn_point back[TKN_MAX_CORNERS];
    tkn_position polygon[TKN_MAX_CORNERS];
    size_t count = tkn_grid_corners(grid, sites, at, corners);
    size_t closed = tkn_grid_polygon(grid, sites, at, polygon);
    size_t sides = tkn_grid_neighbors(grid, sites, at, neighbours);
    bool solid = grid->kind == TKN_GRID_CUBE;
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(count_in(back, tkn_grid_corners(grid, !sites, corners[i], back), at), 1);
        if (closed) {
            tkn_position next = polygon[(i + 1) % count];
            assert_true(near(polygon[i], tkn_grid_position(grid, !sites, corners[i])));
            area += polygon[i].x * next.y - polygon[i].y * next.x;
        }
    }
    assert_true(solid || !closed || (area > 0 && sides == count));
    for (size_t i = 0; closed && i < sides; i++) {
        size_t others = tkn_grid_corners(grid, sites, neighbours[i], back);
        size_t shared = 0;
        for (size_t corner = 0; corner < count; corner++) {
            shared += count_in(back, others, corners[corner]) *
                      (solid || corner == i || corner == (i + 1) % count);
        }
        assert_int_equal(shared, grid->mesh && neighbours[i].x < 0 ? 0 : solid ? 4 : 2);
    }
    /* A mesh's vertex may lie outside its polygon, as those of obtuse triangles do. */
    tkn_position middle = {0};
    for (size_t i = 0; i < closed; i++) {
        middle.x += polygon[i].x / (double)closed;
        middle.y += polygon[i].y / (double)closed;
        middle.z += polygon[i].z / (double)closed;
    }
    assert_true(grid->mesh || near(middle, tkn_grid_position(grid, sites, at)));
    for (size_t i = 0; i < closed; i++) {
        tkn_position inside = {middle.x + (polygon[i].x - middle.x) * 0.97,
                               middle.y + (polygon[i].y - middle.y) * 0.97,
                               middle.z + (polygon[i].z - middle.z) * 0.97};
        tkn_point found;
        assert_true(tkn_grid_locate(grid, sites, inside, &found));
        assert_true(same(found, at));
    }
}

static void corners_neighbours_and_positions_agree_in_both_directions(void **state)
{
    (void)state;
    tkn_grid grid;
    for (size_t g = 0; grid_at(g, &grid); free_grid(grid), g++) {
        tkn_point at;
        for (int32_t cursor = 0; next_point(some_points(&grid), &cursor, &at);) {
            check_point(&grid, TKN_SITES_CELLS, at);
            check_point(&grid, TKN_SITES_VERTICES, at);
        }
    }
}

static void cells_lie_where_tiled_puts_them(void **state)
{
    (void)state;
    const struct {
        tkn_grid grid;
        tkn_position middle; /* of cell 3,1, from Tiled's formulas */
    } cases[] = {
        {{TKN_GRID_ISOMETRIC, 0, 64, 32, 0, NULL}, {64, 80, 0}},
        {{TKN_GRID_STAGGERED, TKN_COORDINATES_ODD, 64, 32, 0, NULL}, {256, 32, 0}},
        {{TKN_GRID_STAGGERED, TKN_COORDINATES_EVEN, 64, 32, 0, NULL}, {224, 32, 0}},
        {{TKN_GRID_STAGGERED_COLUMNS, TKN_COORDINATES_ODD, 64, 32, 0, NULL}, {128, 64, 0}},
        {{TKN_GRID_HEX, TKN_COORDINATES_ODD, 14, 12, 6, NULL}, {56, 15, 0}},
        {{TKN_GRID_HEX_FLAT, TKN_COORDINATES_EVEN, 60, 40, 20, NULL}, {150, 60, 0}},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_true(near(tkn_grid_position(&cases[i].grid, TKN_SITES_CELLS, (tkn_point){3, 1, 0}),
                         cases[i].middle));
    }
}

static void an_extent_is_the_box_around_the_vertices(void **state)
{
    (void)state;
    tkn_grid grid;
    for (size_t g = 0; grid_at(g, &grid) && !grid.mesh; g++) {
        tkn_box cells = {
            random_in(-5, 5), random_in(-5, 5), 2 * random_in(1, 4), 2 * random_in(1, 4), 0, 1};
        tkn_box vertices = tkn_grid_extent(&grid, TKN_SITES_CELLS, TKN_SITES_VERTICES, cells);
        int touched = 0;
        tkn_point at;
        for (int32_t cursor = 0; next_point(cells, &cursor, &at);) {
            tkn_point corners[8];
            for (size_t i = tkn_grid_corners(&grid, TKN_SITES_CELLS, at, corners); i-- > 0;) {
                assert_true(box_holds(vertices, corners[i]));
                touched |= (corners[i].x == vertices.x) |
                           (corners[i].x == vertices.x + vertices.width - 1) << 1 |
                           (corners[i].y == vertices.y) << 2 |
                           (corners[i].y == vertices.y + vertices.height - 1) << 3;
            }
        }
        assert_int_equal(touched, 15);
        tkn_box inside = tkn_grid_extent(&grid, TKN_SITES_VERTICES, TKN_SITES_CELLS, vertices);
        assert_true(box_holds(inside, (tkn_point){cells.x, cells.y, 0}));
        assert_true(box_holds(
            inside, (tkn_point){cells.x + cells.width - 1, cells.y + cells.height - 1, 0}));
    }
    free_grid(grid);
}

static tkn_position transformed(tkn_shape shape, tkn_transform transform, tkn_position p)
{
    double m[9];
    tkn_transform_matrix(shape, transform, m);
    return (tkn_position){m[0] * p.x + m[1] * p.y + m[2] * p.z,
                          m[3] * p.x + m[4] * p.y + m[5] * p.z,
                          m[6] * p.x + m[7] * p.y + m[8] * p.z};
}

static void symmetries_are_groups_of_the_known_sizes(void **state)
{
    (void)state;
    const tkn_position p = {2, -5, 11};
    const int32_t sizes[][3] = {{TKN_SHAPE_SQUARE, TKN_SYMMETRY_ROTATE, 4},
                                {TKN_SHAPE_DIAMOND, TKN_SYMMETRY_MIRROR, 8},
                                {TKN_SHAPE_HEX, TKN_SYMMETRY_ROTATE, 6},
                                {TKN_SHAPE_HEX_FLAT, TKN_SYMMETRY_MIRROR, 12},
                                {TKN_SHAPE_TRIANGLE, TKN_SYMMETRY_MIRROR, 12},
                                {TKN_SHAPE_HEX, TKN_SYMMETRY_FLIP_XY, 4},
                                {TKN_SHAPE_CUBE, TKN_SYMMETRY_UPRIGHT, 4},
                                {TKN_SHAPE_CUBE, TKN_SYMMETRY_UPRIGHT_MIRROR, 8},
                                {TKN_SHAPE_CUBE, TKN_SYMMETRY_ROTATE, 24},
                                {TKN_SHAPE_CUBE, TKN_SYMMETRY_MIRROR, 48}};
    for (size_t s = 0; s < COUNT(sizes); s++) {
        tkn_shape shape = sizes[s][0];
        tkn_transform all[TKN_MAX_TRANSFORMS];
        size_t count = tkn_shape_transforms(shape, sizes[s][1], all);
        assert_int_equal(count, sizes[s][2]);
        for (size_t i = 0; count > 0 && i < count * count; i++) {
            tkn_transform a = all[i / count];
            tkn_transform b = all[i % count];
            tkn_transform both = tkn_transform_compose(shape, a, b);
            size_t listed = 0;
            for (size_t j = 0; j < count; j++) {
                listed += all[j] == both;
            }
            assert_int_equal(listed, 1);
            assert_true(
                near(transformed(shape, both, p), transformed(shape, b, transformed(shape, a, p))));
            assert_int_equal(tkn_transform_compose(shape, a, tkn_transform_invert(shape, a)), 0);
            assert_int_equal(tkn_tile_transform(tkn_transform_bits(a) | 5), a);
            assert_true(sizes[s][1] < TKN_SYMMETRY_UPRIGHT || transformed(shape, a, p).z == p.z);
        }
    }
    /* Tiled mirrors a hex first, and then turns it clockwise. */
    assert_true(
        near(transformed(TKN_SHAPE_HEX, tkn_tile_transform(0xA0000000U), (tkn_position){1, 0, 0}),
             (tkn_position){-0.5, -half_root_three, 0}));
}

/* The corner or the middle of the side that each direction names, on a regular shape; docs/grids.md
 * gives these in words. Those that a pose lacks are far away. */
static tkn_position place_of(tkn_shape shape, bool corner, int32_t pose, int direction)
{
    double x = (direction + (direction > 3)) % 3 - 1;
    double y = direction < 3 ? -1 : direction > 4;
    bool diagonal = x * y != 0;
    const tkn_position none = {99, 99, 99};
    if (shape == TKN_SHAPE_CUBE) {
        return corner ? (tkn_position){direction & 1 ? 1 : -1, direction & 2 ? 1 : -1,
                                       direction & 4 ? 1 : -1}
               : !diagonal ? (tkn_position){x, y, 0}
               : x == y    ? (tkn_position){0, 0, -x}
                           : none;
    }
    if (shape <= TKN_SHAPE_DIAMOND) {
        return diagonal != corner          ? none
               : shape == TKN_SHAPE_SQUARE ? (tkn_position){x, y, 0}
                                           : (tkn_position){(x - y) / 2, (x + y) / 2, 0};
    }
    bool triangle = shape >= TKN_SHAPE_TRIANGLE;
    bool pointy = (shape == TKN_SHAPE_HEX || shape == TKN_SHAPE_TRIANGLE) == (corner || triangle);
    double along = pointy ? y : x;
    bool first_pose = (diagonal ? along > 0 : along < 0) == corner;
    if (along == 0 || (triangle && first_pose == (pose != 0))) {
        return none;
    }
    return !diagonal ? (tkn_position){x, y, 0}
           : pointy  ? (tkn_position){x * half_root_three, y / 2, 0}
                     : (tkn_position){x / 2, y * half_root_three, 0};
}

/* The direction of a polygon's corner or side: the place that points most nearly the same way. */
static int direction_towards(tkn_shape shape, bool corner, int32_t pose, tkn_position way)
{
    int best = -1;
    double most = 0;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        tkn_position place = place_of(shape, corner, pose, direction);
        double along = place.x * way.x + place.y * way.y + place.z * way.z;
        if (place.x < 99 && along > most) {
            most = along;
            best = direction;
        }
    }
    return best;
}

static size_t list_places(tkn_shape shape, bool corner, int32_t pose, int *directions)
{
    size_t count = 0;
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        directions[count] = direction;
        count += place_of(shape, corner, pose, direction).x < 99;
    }
    return count;
}

static bool reaches(tkn_shape shape, bool corner, const tkn_art *from, tkn_transform transform,
                    const tkn_art *to)
{
    int directions[9];
    bool fits = true;
    for (size_t i = list_places(shape, corner, from->pose, directions); fits && i-- > 0;) {
        tkn_position moved =
            transformed(shape, transform, place_of(shape, corner, from->pose, directions[i]));
        int direction = direction_towards(shape, corner, to->pose, moved);
        fits = near(moved, place_of(shape, corner, to->pose, direction)) &&
               from->colors[directions[i]] == to->colors[direction];
    }
    return fits;
}

/* One tile for each mix of colours that no earlier one can be turned into. */
static size_t reduced_set(tkn_shape shape, bool corner, tkn_symmetry symmetry, int32_t colors,
                          tkn_art *art)
{
    tkn_transform transforms[TKN_MAX_TRANSFORMS];
    size_t turns = tkn_shape_transforms(shape, symmetry, transforms);
    size_t count = 0;
    for (int32_t pose = 0;
         pose <= (shape == TKN_SHAPE_TRIANGLE || shape == TKN_SHAPE_TRIANGLE_SIDEWAYS); pose++) {
        int directions[9];
        size_t places = list_places(shape, corner, pose, directions);
        for (int32_t number = 0, rest = 0; rest == 0; number++) {
            art[count] = (tkn_art){.cell = {(int32_t)count, 0}, .pose = pose};
            rest = number;
            for (size_t i = 0; i < places; i++, rest /= colors) {
                art[count].colors[directions[i]] = (tkn_terrain_id)(rest % colors);
            }
            bool repeats = rest != 0;
            for (size_t i = 0; !repeats && turns > 1 && i < count * turns; i++) {
                repeats =
                    reaches(shape, corner, &art[i / turns], transforms[i % turns], &art[count]);
            }
            count += !repeats;
        }
    }
    return count;
}

typedef struct trial {
    tkn_grid grid;
    tkn_sites values, tiles;
    bool corner;
    tkn_from_cells from_cells;
    tkn_plane plane;
    tkn_outside outside;
} trial;

static int32_t value_at(const trial *t, tkn_point at, tkn_point own)
{
    return terrain_in(&t->plane, &t->outside, t->grid.mesh && at.x < 0 ? own : at);
}

static int32_t wanted_at(const trial *t, tkn_point tile, tkn_point place)
{
    if (t->corner && !t->from_cells) {
        return value_at(t, place, tile);
    }
    tkn_point cells[TKN_MAX_CORNERS] = {place};
    int32_t wanted = value_at(t, tile, tile);
    for (size_t i = t->corner ? tkn_grid_corners(&t->grid, TKN_SITES_VERTICES, place, cells) : 1;
         i-- > 0;) {
        int32_t other = value_at(t, cells[i], tile);
        wanted = (other > wanted) == (t->from_cells == TKN_FROM_CELLS_HIGHEST) ? other : wanted;
    }
    return wanted;
}

/* Which way a tile's corner or side lies. A mesh's polygons are regular only in their order. */
static tkn_position way_to(const trial *t, tkn_shape shape, tkn_point at, tkn_point place,
                           size_t index)
{
    static const int rings[3][2][6] = {{{1, 4, 6, 3}, {0, 2, 7, 5}},
                                       {{0, 2, 4, 7, 5, 3}, {0, 1, 2, 7, 6, 5}},
                                       {{2, 6, 0}, {1, 7, 5}}};
    if (t->grid.mesh) {
        return place_of(shape, t->corner, 0, rings[shape / 2][t->corner][index]);
    }
    tkn_position from = tkn_grid_position(&t->grid, t->tiles, at);
    tkn_position to = tkn_grid_position(&t->grid, t->corner ? !t->tiles : t->tiles, place);
    return (tkn_position){to.x - from.x, to.y - from.y, to.z - from.z};
}

static void check_tile(const trial *t, const tkn_art *art, tkn_shape shape, tkn_point at,
                       tkn_tile tile)
{
    tkn_art wanted = {0};
    if (tkn_grid_shape(&t->grid, t->tiles, at, &wanted.pose) != shape) {
        assert_int_equal(tile, TKN_NO_TILE);
        return;
    }
    tkn_point places[TKN_MAX_CORNERS];
    for (size_t i =
             (t->corner ? tkn_grid_corners : tkn_grid_neighbors)(&t->grid, t->tiles, at, places);
         i-- > 0;) {
        int direction =
            direction_towards(shape, t->corner, wanted.pose, way_to(t, shape, at, places[i], i));
        wanted.colors[direction] = (tkn_terrain_id)wanted_at(t, at, places[i]);
    }
    assert_true(tile != TKN_NO_TILE);
    assert_true(
        reaches(shape, t->corner, &art[tkn_tile_number(tile)], tkn_tile_transform(tile), &wanted));
}

static void run_trial(trial t, tkn_shape shape, tkn_symmetry symmetry)
{
    int32_t colors =
        shape == TKN_SHAPE_CUBE || (symmetry != TKN_SYMMETRY_NONE && shape / 2 == 1) ? 2 : 3;
    tkn_art *art = zeroed(1000, sizeof *art);
    tkn_set set = {.family = t.corner ? TKN_FAMILY_WANG_CORNER : TKN_FAMILY_WANG_EDGE,
                   .shape = shape,
                   .symmetry = symmetry,
                   .tiles = art,
                   .tile_count = reduced_set(shape, t.corner, symmetry, colors, art)};
    bool tall = t.grid.kind == TKN_GRID_TRIANGLE && t.tiles == TKN_SITES_VERTICES;
    bool wide = t.grid.kind == TKN_GRID_TRIANGLE_SIDEWAYS && t.tiles == TKN_SITES_VERTICES;
    tkn_rules *rules = compile(&(tkn_description){
        .tile_width = 12,
        .grid = t.grid.kind,
        .coordinates = t.grid.coordinates,
        .terrains = (tkn_terrain[2]){{0}},
        .terrain_count = 2,
        .sheets = &(tkn_sheet){.tile_width = wide ? 16 : 12, .tile_height = tall ? 16 : 12},
        .sheet_count = 1,
        .planes = &(tkn_plane_description){.sites = t.values},
        .plane_count = 1,
        .layers = &(tkn_layer){.sets = &set, .set_count = 1, .from_cells = t.from_cells},
        .layer_count = 1});
    bool solid = shape == TKN_SHAPE_CUBE;
    tkn_box box = t.grid.mesh ? tkn_grid_extent(&t.grid, t.values, t.values, FLAT(0, 0, 0, 0))
                              : (tkn_box){random_in(-9, 9), random_in(-9, 9), 18, 12,
                                          solid ? -1 : 0,   solid ? 4 : 1};
    uint8_t *values = zeroed((size_t)(box.width * box.height) * (size_t)box.depth, 1);
    for (int32_t i = 0; i < box.width * box.height * box.depth; i++) {
        values[i] = (uint8_t)random_in(0, colors - 1);
    }
    t.plane = (tkn_plane){.values = values,
                          .width = box.width,
                          .height = box.height,
                          .x = box.x,
                          .y = box.y,
                          .z = box.z,
                          .depth = box.depth};
    t.outside = t.grid.mesh ? (tkn_outside){0} : random_outside(colors - 1);
    solved result =
        solve(rules, (tkn_request){.planes = &t.plane, .mesh = t.grid.mesh, .outside = t.outside});
    tkn_point at;
    for (int32_t cursor = 0; next_point(result.area, &cursor, &at);) {
        check_tile(&t, art, shape, at, tile_in(&result, at));
    }
    free(result.tiles);
    free(values);
    free(art);
    tkn_rules_free(rules);
}

static void each_tile_under_its_transform_has_the_wanted_colours(void **state)
{
    (void)state;
    const trial kinds[] = {{.tiles = TKN_SITES_VERTICES, .corner = true},
                           {.values = TKN_SITES_VERTICES, .corner = true},
                           {.corner = true, .from_cells = TKN_FROM_CELLS_LOWEST},
                           {.from_cells = TKN_FROM_CELLS_HIGHEST}};
    tkn_grid grid;
    for (size_t g = 0; grid_at(g, &grid); free_grid(grid), g++) {
        for (size_t k = 0; k < COUNT(kinds) * 3; k++) {
            trial t = kinds[k / 3];
            t.grid = grid;
            tkn_shape shape = grid.mesh ? (tkn_shape)(k % 3 * 2)
                                        : tkn_grid_shape(&grid, t.tiles, (tkn_point){0}, NULL);
            run_trial(t, shape, TKN_SYMMETRY_NONE + (tkn_symmetry)((k + g) % 3));
        }
    }
}

static void any_window_equals_the_whole_on_every_grid(void **state)
{
    (void)state;
    tkn_grid grid;
    for (size_t g = 0; grid_at(g, &grid) && !grid.mesh; g++) {
        world *w = new_world(grid, 1);
        assert_windows_equal_whole(w->rules, WORLD_TERRAINS, 8);
        free_world(w);
    }
    free_grid(grid);
}

static bool same_art(const tkn_rules *rules, tkn_tile a, tkn_tile b)
{
    tkn_tile_info first = {0};
    tkn_tile_info second = {0};
    tkn_tile_get_info(rules, a, &first);
    tkn_tile_get_info(rules, b, &second);
    return first.cell.column == second.cell.column && first.cell.row / 8 == second.cell.row / 8 &&
           tkn_tile_transform(a) == tkn_tile_transform(b);
}

static bool has_sprites(const sprite_list *list, tkn_point at)
{
    bool found = false;
    for (size_t i = 0; i < list->count; i++) {
        found |= list->items[i].x == at.x && list->items[i].y == at.y;
    }
    return found;
}

static tkn_point carried(const tkn_grid *from, const tkn_grid *to, tkn_sites sites, tkn_point at,
                         tkn_position by)
{
    tkn_position position = tkn_grid_position(from, sites, at);
    assert_true(
        tkn_grid_locate(to, sites, (tkn_position){position.x + by.x, position.y + by.y, 0}, &at));
    return at;
}

static void compare_carried(const world *const worlds[2], const tkn_plane planes[2], uint32_t layer,
                            tkn_position by)
{
    const tkn_tile_layer *info = tkn_rules_tile_layer(worlds[0]->rules, layer);
    solved tiles[2] = {{{0}, NULL}, {{0}, NULL}};
    sprite_list sprites[2] = {{0}, {0}};
    for (int i = 0; i < 2; i++) {
        tkn_request request = {.planes = &planes[i], .tile_layer = layer};
        tiles[i] = info->sprites ? tiles[i] : solve(worlds[i]->rules, request);
        sprites[i] = info->sprites ? solve_sprites(worlds[i]->rules, request) : sprites[i];
    }
    tkn_point at;
    tkn_box compared =
        tkn_grid_extent(&worlds[0]->grid, TKN_SITES_CELLS, info->sites, FLAT(-8, -8, 16, 16));
    for (int32_t cursor = 0; next_point(compared, &cursor, &at);) {
        tkn_point other = carried(&worlds[0]->grid, &worlds[1]->grid, info->sites, at, by);
        if (!same_art(worlds[0]->rules, tile_in(&tiles[0], at), tile_in(&tiles[1], other))) {
            /* The Wang set has variants in one row, and those are picked by coordinates. */
            tkn_explanation why[2] = {{0}, {0}};
            for (int i = 0; i < 2; i++) {
                assert_int_equal(
                    tkn_explain(worlds[i]->rules,
                                &(tkn_request){.planes = &planes[i], .tile_layer = layer},
                                i ? other : at, &why[i], NULL, NULL, NULL),
                    TKN_OK);
            }
            assert_string_equal(info->name, "derived");
            assert_string_equal(why[0].seen.words, why[1].seen.words);
            assert_int_not_equal(why[0].variant, why[1].variant);
        }
        /* A pattern's picture is typed in its own grid's coordinates. */
        assert_true(worlds[0]->grid.kind != worlds[1]->grid.kind ||
                    worlds[0]->grid.coordinates != worlds[1]->grid.coordinates ||
                    has_sprites(&sprites[0], at) == has_sprites(&sprites[1], other));
    }
    for (int i = 0; i < 2; i++) {
        free(tiles[i].tiles);
        free(sprites[i].items);
    }
}

/* Chains of rules and all else must depend on where cells are, not on how they are numbered. */
static void a_shape_gets_the_same_tiles_on_any_row_and_in_any_coordinates(void **state)
{
    (void)state;
    const int32_t pairs[][4] = {{TKN_GRID_ISOMETRIC, 0, TKN_GRID_STAGGERED, 0},
                                {TKN_GRID_ISOMETRIC, 0, TKN_GRID_STAGGERED_COLUMNS, 1},
                                {TKN_GRID_HEX, 2, TKN_GRID_HEX, 0},
                                {TKN_GRID_HEX_FLAT, 2, TKN_GRID_HEX_FLAT, 1},
                                {TKN_GRID_HEX, 0, TKN_GRID_HEX, 0},
                                {TKN_GRID_HEX_FLAT, 1, TKN_GRID_HEX_FLAT, 1}};
    for (size_t p = 0; p < COUNT(pairs); p++) {
        const world *worlds[2];
        tkn_plane planes[2];
        for (int i = 0; i < 2; i++) {
            seed_random(p);
            worlds[i] =
                new_world((tkn_grid){pairs[p][2 * i], pairs[p][2 * i + 1], 12, 12, 0, NULL}, 1);
            planes[i] = (tkn_plane){
                .values = zeroed(64, 64), .width = 64, .height = 64, .x = -32, .y = -32};
        }
        tkn_position from = tkn_grid_position(&worlds[0]->grid, TKN_SITES_CELLS, (tkn_point){0});
        tkn_position to =
            tkn_grid_position(&worlds[1]->grid, TKN_SITES_CELLS, (tkn_point){1, 1, 0});
        tkn_position by = {to.x - from.x, to.y - from.y, 0};
        tkn_point at;
        for (int32_t cursor = 0; next_point(FLAT(-8, -8, 16, 16), &cursor, &at);) {
            tkn_point other = carried(&worlds[0]->grid, &worlds[1]->grid, TKN_SITES_CELLS, at, by);
            ((uint8_t *)planes[0].values)[(at.y + 32) * 64 + at.x + 32] =
                ((uint8_t *)planes[1].values)[(other.y + 32) * 64 + other.x + 32] =
                    (uint8_t)random_in(0, WORLD_TERRAINS);
        }
        for (uint32_t layer = 0; tkn_rules_tile_layer(worlds[0]->rules, layer); layer++) {
            compare_carried(worlds, planes, layer, by);
        }
        for (int i = 0; i < 2; i++) {
            free_plane(planes[i]);
            free_world((world *)worlds[i]);
        }
    }
}

static void requests_that_do_not_suit_the_grid_are_refused(void **state)
{
    (void)state;
    tkn_grid grid = {.kind = TKN_GRID_HEX, .cell_width = 12, .cell_height = 12};
    world *w = new_world(grid, 1);
    tkn_plane plane = typed_plane("11/11/11");
    tkn_tile tiles[64];
    tkn_error error;
    tkn_request request = {.planes = &plane,
                           .tiles = tiles,
                           .capacity = COUNT(tiles),
                           .outside.top.mode = TKN_OUTSIDE_WRAP};
    assert_int_equal(tkn_solve(w->rules, &request, &error), TKN_ERROR_ARGUMENT);
    assert_mentions(&error, "even number of rows");
    plane.height = 1;
    plane.depth = 3;
    assert_int_equal(tkn_solve(w->rules, &request, &error), TKN_ERROR_ARGUMENT);
    assert_mentions(&error, "one slice");
    free_world(w);
    assert_true(grid_at(17, &grid) && grid.mesh);
    w = new_world(grid, 1);
    assert_int_equal(tkn_solve(w->rules, &request, &error), TKN_ERROR_ARGUMENT);
    assert_mentions(&error, "no mesh");
    request.mesh = grid.mesh;
    plane.depth = 1;
    assert_int_equal(tkn_solve(w->rules, &request, &error), TKN_ERROR_ARGUMENT);
    assert_mentions(&error, "one row of");
    free_world(w);
    free_plane(plane);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(corners_neighbours_and_positions_agree_in_both_directions),
        cmocka_unit_test(cells_lie_where_tiled_puts_them),
        cmocka_unit_test(an_extent_is_the_box_around_the_vertices),
        cmocka_unit_test(symmetries_are_groups_of_the_known_sizes),
        cmocka_unit_test(each_tile_under_its_transform_has_the_wanted_colours),
        cmocka_unit_test(any_window_equals_the_whole_on_every_grid),
        cmocka_unit_test(a_shape_gets_the_same_tiles_on_any_row_and_in_any_coordinates),
        cmocka_unit_test(requests_that_do_not_suit_the_grid_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
