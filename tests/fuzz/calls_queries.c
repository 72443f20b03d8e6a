/* Questions about compiled rules, grids, meshes and layouts. */
#include "calls_parts.h"

static void check_finding(void *user, const tkn_finding *finding)
{
    (void)user;
    REQUIRE(finding->kind >= TKN_FINDING_MISSING && finding->kind <= TKN_FINDING_DERIVATION);
    REQUIRE(finding->message[0] && !strstr(finding->message, "(null)"));
}

static void ask_about_tile(const tkn_rules *rules, tkn_tile tile)
{
    tkn_tile_info info;
    if (tkn_tile_get_info(rules, tile, &info)) {
        const tkn_sheet_info *sheet = tkn_rules_sheet(rules, info.sheet);
        REQUIRE(tkn_tile_number(tile) ==
                sheet->first_tile + info.cell.row * sheet->columns + info.cell.column);
        REQUIRE(tkn_tile_get_info(rules, tkn_tile_at_time(rules, tile, any_seed()), &info));
    }
    const char *name = tkn_tile_name(rules, tile);
    REQUIRE(!name || strlen(name) > 0);
    const tkn_tile_data *data = tkn_tile_get_data(rules, tile);
    bool tagged = tkn_tile_has_tag(rules, tile, OR_NULL(ONE_OF(tag_names)));
    bool has_property = tkn_tile_property(rules, tile, OR_NULL(ONE_OF(tag_names))) != NULL;
    REQUIRE(data || (!tagged && !has_property));
    size_t index = (size_t)number(0, 2);
    uint32_t layer = (uint32_t)number(0, 1);
    tkn_point at = point_near((tkn_box){0, 0, 4, 4, 0, 1});
    size_t room = (size_t)pick(8);
    size_t count = tkn_tile_polygon(rules, tile, index, layer, at.x, at.y, NEW(tkn_xy, room), room);
    REQUIRE(count == 0 || (data && count == data->polygons[index].point_count));
    tkn_tile_place(rules, layer, at);
    tkn_tile_foot(rules, layer, at);
}

void call_rules(const tkn_rules *rules)
{
    if (one_in(4)) {
        tkn_check_rules(OR_NULL(rules), check_finding, NULL);
    }
    for (size_t id = 1; id <= tkn_rules_get_info(rules)->terrain_count; id++) {
        const char *name = tkn_rules_terrain(rules, id)->name;
        REQUIRE(tkn_rules_find_terrain(rules, name) == (name ? (int32_t)id : TKN_NONE));
    }
    for (size_t i = 1; i < 8 && tkn_rules_animation(rules, i); i++) {
        REQUIRE(tkn_rules_animation(rules, i - 1)->tile < tkn_rules_animation(rules, i)->tile);
    }
    for (int32_t left = pick(4); left > 0; left--) {
        tkn_tile tile = one_in(2) ? tkn_rules_tile_with_data(rules, (size_t)number(0, 20))
                                  : (tkn_tile)number(0, 200);
        tile |= tkn_transform_bits(option(0, 63));
        ask_about_tile(OR_NULL(rules), tile);
    }
}

/* A sheet of quads, some cut in two and some left out. */
static tkn_mesh *mesh_of_arrays(void)
{
    int32_t width = 2 + pick(4);
    int32_t height = 2 + pick(4);
    double *points = NEW(double, 2 * width * height);
    int32_t *counts = NEW(int32_t, 2 * width * height);
    int32_t *corners = NEW(int32_t, 6 * width * height);
    tkn_mesh_arrays arrays = {.struct_size = struct_size(sizeof arrays),
                              .points = OR_NULL(points),
                              .vertex_count = (size_t)(width * height),
                              .corner_counts = OR_NULL(counts),
                              .corners = OR_NULL(corners),
                              .first_number = option(0, 1),
                              .allocator = allocator_of(&book)};
    for (int32_t i = 0; i < width * height; i++) {
        int32_t row = i / width;
        points[2 * i] = i % width + real(-0.25, 0.25);
        points[2 * i + 1] = row + real(-0.25, 0.25);
        const int32_t ways[][6] = {{i, i + 1, i + width + 1, i + width},
                                   {i, i + width, i + width + 1, i + 1},
                                   {i, i + 1, i + width + 1, i, i + width + 1, i + width}};
        int32_t way = pick(3);
        int32_t faces = i % width == width - 1 || row == height - 1 || one_in(24) ? 0 : 1 + way / 2;
        for (int32_t corner = 0; faces && corner < 2 + 2 * faces; corner++) {
            *corners++ = is_wild() ? number(0, width * height - 1) : ways[way][corner];
        }
        for (int32_t face = 0; face < faces; face++) {
            counts[arrays.face_count++] = is_wild() ? 2 : 5 - faces;
        }
    }
    risk_memory();
    return tkn_mesh_new(OR_NULL(&arrays), error_slot());
}

tkn_mesh *any_mesh(void)
{
    tkn_mesh *mesh = NULL;
    if (one_in(2)) {
        mesh = mesh_of_arrays();
    } else {
        tkn_mesh_options options = {struct_size(sizeof options), number(2, 7), number(2, 7),
                                    any_seed(), allocator_of(&book)};
        bool quads = one_in(2);
        risk_memory();
        mesh = (quads ? tkn_mesh_townscaper : tkn_mesh_voronoi)(OR_NULL(&options), error_slot());
    }
    was_made(mesh);
    return mesh;
}

static bool lists(const tkn_point *points, size_t count, tkn_point wanted)
{
    while (count > 0 && memcmp(&points[count - 1], &wanted, sizeof wanted) != 0) {
        count--;
    }
    return count > 0;
}

static void ask_about_point(const tkn_grid *grid)
{
    tkn_sites sites = number(0, 1);
    tkn_point at = point_near((tkn_box){0, 0, 20, grid && grid->mesh ? 1 : 9, 0, 1});
    bool near = llabs(at.x) < 1 << 29 && llabs(at.y) < 1 << 29 &&
                (at.z == 0 || (grid && grid->kind == TKN_GRID_CUBE && llabs(at.z) < 1 << 29));
    tkn_point found[TKN_MAX_CORNERS];
    tkn_point back[TKN_MAX_CORNERS];
    for (size_t i = tkn_grid_corners(grid, sites, at, found); near && i-- > 0;) {
        size_t count = tkn_grid_corners(grid, !sites, found[i], back);
        REQUIRE(lists(back, count, at) || grid->mesh);
    }
    for (size_t i = tkn_grid_neighbors(grid, sites, at, found); near && i-- > 0;) {
        size_t count = tkn_grid_neighbors(grid, sites, found[i], back);
        REQUIRE(lists(back, count, at) || (grid->mesh && found[i].x == -1));
    }
    tkn_position polygon[TKN_MAX_CORNERS];
    tkn_position position = tkn_grid_position(grid, sites, at);
    if (tkn_grid_polygon(grid, sites, at, polygon) > 0 && near && grid->kind != TKN_GRID_MESH) {
        REQUIRE(tkn_grid_locate(grid, sites, position, found) && lists(found, 1, at));
    }
    position = (tkn_position){real(-2, 9), real(-2, 9), real(0, 2)};
    tkn_grid_locate(grid, sites, position, found);
    int32_t pose = 0;
    tkn_grid_shape(grid, sites, at, OR_NULL(&pose));
    tkn_sites from = number(0, TKN_SITES_EDGES);
    tkn_sites to = number(0, TKN_SITES_EDGES);
    tkn_grid_extent(grid, from, to,
                    (tkn_box){at.x, at.y, number(0, 9), number(0, 9), at.z, number(0, 2)});
}

static void ask_about_transforms(void)
{
    tkn_shape shape = number(0, TKN_SHAPE_CUBE);
    tkn_transform all[TKN_MAX_TRANSFORMS];
    size_t count = tkn_shape_transforms(shape, number(0, TKN_SYMMETRY_UPRIGHT_MIRROR), all);
    bool listed = count > 0 && !is_wild();
    tkn_transform transform = listed ? all[pick((int32_t)count)] : number(0, 63);
    tkn_transform undone =
        tkn_transform_compose(shape, transform, tkn_transform_invert(shape, transform));
    REQUIRE(undone == 0 || !listed);
    double matrix[9];
    int32_t corners[8];
    char name[TKN_TRANSFORM_NAME_SIZE];
    tkn_transform_matrix(shape, transform, matrix);
    tkn_transform_corners(shape, transform, number(0, 1), corners);
    REQUIRE(tkn_transform_name(shape, transform, name) == name && strlen(name) < sizeof name);
}

void call_grids(void)
{
    tkn_grid grid = {
        number(0, TKN_GRID_MESH), option(0, 2), option(1, 40), option(1, 40), option(0, 12), NULL};
    tkn_mesh *mesh = grid.kind == TKN_GRID_MESH ? any_mesh() : NULL;
    grid.mesh = mesh;
    for (int round = 0; round < 20; round++) {
        choose_wildness();
        ask_about_point(OR_NULL(&grid));
        ask_about_transforms();
    }
    tkn_mesh_free(mesh);
}

static const char *any_numbering(void)
{
    static const char *const whole[] = {"reading", "clockwise", "CR31", "T,R,B,L", "nw ne sw se"};
    static const char *const words[] = {"T",  "r",  "south", "L",  "TL",           "ne", "BL",
                                        "SE", "up", "=4",    "=0", "=99999999999", "=",  "é"};
    char *text = NEW(char, 200);
    for (size_t used = 0, left = (size_t)pick(9); left > 0; left--) {
        const char *word = ONE_OF(words);
        text[used] = ',';
        used += word[0] != '=';
        memcpy(text + used, word, strlen(word) + 1);
        used += strlen(word);
    }
    return one_in(2) ? ONE_OF(whole) : text;
}

void call_layouts(void)
{
    static tkn_layout_tile tiles[TKN_MAX_LAYOUT_TILES];
    for (int round = 0; round < 8; round++) {
        choose_wildness();
        const tkn_layout *layout = tkn_layout_at((size_t)number(0, 30));
        const char *text = OR_NULL(any_numbering());
        tkn_family family = layout && one_in(2) ? layout->family : number(0, TKN_FAMILY_PATTERNS);
        tkn_shape shape = option(0, TKN_SHAPE_CUBE);
        tkn_bit_values bits = {{0}};
        succeeded(tkn_parse_bits(text, family, shape, OR_NULL(&bits), error_slot()));
        size_t count = tkn_layout_tiles(layout, &bits, option(1, 16), tiles);
        REQUIRE(count <= TKN_MAX_LAYOUT_TILES);
        int32_t width = number(1, 64);
        tkn_layout_spacing(layout, width, number(TKN_NONE, 1));
        const tkn_layout *found = tkn_layout_find(layout ? layout->name : text, error_slot());
        REQUIRE(was_made(found) ? found == layout || !layout : !layout);
        tkn_position corners[4];
        tkn_slope slope = number(0, TKN_SLOPE_COUNT);
        REQUIRE(!tkn_slope_name(slope) == !tkn_slope_polygon(slope, corners));
        REQUIRE(!tkn_shape_name(shape) == (shape < 0 || shape > TKN_SHAPE_CUBE));
        REQUIRE(!tkn_grid_name(family) == (family < 0 || family > TKN_GRID_MESH));
        REQUIRE(!tkn_symmetry_name(family) == (family < 0 || family > TKN_SYMMETRY_UPRIGHT_MIRROR));
        REQUIRE(!tkn_family_name(family) == (family < 1 || family > TKN_FAMILY_PATTERNS));
        REQUIRE(!tkn_land_shape_name(shape) == (shape < 0 || shape > TKN_LAND_ARCHIPELAGO));
    }
}
