#include "scenes.h"

/* A pointer and the count that follows it. */
#define LIST(type, ...) (const type[]){__VA_ARGS__}, sizeof(type[]){__VA_ARGS__} / sizeof(type)
#define OF(...)                           \
    {                                     \
        LIST(tkn_terrain_id, __VA_ARGS__) \
    }
/* The same for an array that has a name. */
#define ALL(array) (array), COUNT(array)
/* Tiles that have data cannot be shared with other sets. */
#define SOLID(column) .origin = {(column), 0}, .data.collision = TKN_COLLISION_FULL

/* No sum of these weights, nor any of these lengths, is exact in binary. */
static const tkn_copy copies[] = {{{0, 24}, 0.3}, {{20, 24}, 0.23}};
static const tkn_frame frames[] = {{{0, 0}, 130}, {{40, 0}, 70}, {{0, 48}, 310}};
static const tkn_xy wedge[] = {{0.1, 11.3}, {7.7, 1.9}, {13.9, 5.3}, {12.1, 13.7}};
static const tkn_polygon wedges[] = {{.points = ALL(wedge)}};

static const tkn_set blob[] = {
    {.terrains = OF(SAND), .layout = "godot-blob-12x4", SOLID(20)},
    {.terrains = OF(GRASS),
     .layout = "blob-15",
     .columns = 5,
     .joins = OF(ROCK),
     .origin = {40, 0},
     .data = {.polygons = ALL(wedges)}},
    {.terrains = OF(ROCK), .layout = "full-256", .columns = 16, .mutual = OF(MOSS)}};

static const tkn_set edge[] = {
    {.terrains = OF(SAND), .layout = "edge-4x4", SOLID(20)},
    {.terrains = OF(GRASS), .layout = "edge-6", .turn_variants = true},
    {.terrains = OF(ROCK), .layout = "rpgmaker-wall-2x2", .runs = true, .touches = OF(SAND)},
    {.terrains = OF(MOSS), .layout = "rpgmaker-waterfall-2x1"}};

static const tkn_set corner[] = {
    {.terrains = OF(SAND), .layout = "dual-grid-4x4", .saddles = TKN_SADDLE_APART},
    {.terrains = OF(GRASS), .layout = "box-5x3", .saddles = TKN_SADDLE_JOINED, .invert = true},
    {.terrains = OF(ROCK),
     .layout = "corner-6",
     .origin = {20, 0},
     .data = {.collision = TKN_COLLISION_RIM, .rim_width = 2.7}}};

static const tkn_set quarters[] = {
    {.terrains = OF(SAND), .layout = "rpgmaker-floor-2x3", SOLID(20)},
    {.terrains = OF(GRASS), .layout = "minitiles-5x1", .copies = ALL(copies)},
    {.terrains = OF(ROCK), .layout = "godot-blob-12x4"}};

static const tkn_set variants[] = {
    {.terrains = OF(SAND, GRASS),
     .layout = "blob-47",
     .columns = 8,
     .weight = 1.1,
     .copies = ALL(copies),
     .variants = LIST(tkn_art, {.mask = 255, .cell = {9, 9}, .weight = 0.1},
                      {.mask = 0, .cell = {10, 9}, .weight = 142.9})},
    {.terrains = OF(ROCK), .layout = "dual-grid-4x4", .copies = ALL(copies)}};

static const tkn_set animation[] = {
    {.terrains = OF(SAND), .layout = "dual-grid-4x4", .frames = ALL(frames)},
    {.terrains = OF(GRASS), .layout = "rpgmaker-floor-2x3", .frames = ALL(frames)},
    {.terrains = OF(ROCK), .layout = "edge-6", .frames = ALL(frames)}};

static const tkn_set compound[] = {
    {.terrains = OF(ROCK),
     .fields = LIST(tkn_field, {.random_bits = 2}, {.mask = TKN_FAMILY_CORNER})},
    {.fields = LIST(tkn_field, {.environments = OF(SAND, GRASS)},
                    {.mask = TKN_FAMILY_EDGE, .of = OF(SAND)},
                    {.mask = TKN_FAMILY_EDGE, .of = OF(GRASS)})}};

/* Too few for every mix, so substitutes are pinned too. */
static const tkn_art wang_tiles[] = {
    {.cell = {0, 0}, .colors = {1, 1, 1, 1, 1, 1, 1, 1}},
    {.cell = {1, 0}, .colors = {2, 2, 2, 2, 2, 2, 2, 2}},
    {.cell = {2, 0}, .colors = {2, 2, 2, 2, 2, 2, 2, 2}, .weight = 0.3},
    {.cell = {3, 0}, .colors = {3, 3, 3, 3, 3, 3, 3, 3}},
    {.cell = {4, 0}, .colors = {2, 1, 1, 1, 1, 1, 1, 1}},
    {.cell = {5, 0}, .colors = {2, 2, 2, 1, 1, 1, 1, 1}},
    {.cell = {6, 0}, .colors = {2, 2, 2, 2, 1, 2, 1, 1}},
    {.cell = {7, 0}, .colors = {3, 3, 3, 2, 2, 2, 2, 2}},
    {.cell = {8, 0}, .colors = {3, 3, 2, 3, 2, 2, 2, 2}},
    {.cell = {9, 0}, .colors = {0, 0, 0, 1, 1, 1, 1, 1}}};

#define WANG(kind)                                                                   \
    {                                                                                \
        .family = (kind), .tiles = ALL(wang_tiles), .symmetry = TKN_SYMMETRY_MIRROR, \
        .aliases = LIST(tkn_alias, {MOSS, GRASS})                                    \
    }
static const tkn_set wang[] = {WANG(TKN_FAMILY_WANG_CORNER), WANG(TKN_FAMILY_WANG_EDGE),
                               WANG(TKN_FAMILY_WANG_MIXED)};

static const tkn_set terraria_blocks[] = {
    {.terrains = OF(SAND), .layout = "terraria-block", SOLID(20)},
    {.terrains = OF(GRASS), .layout = "terraria-grass", .blends = OF(ROCK)},
    {.terrains = OF(ROCK), .layout = "terraria-blend", .blends = OF(SAND)},
    {.terrains = OF(MOSS), .layout = "terraria-platform"}};
static const tkn_set terraria_others[] = {{.terrains = OF(SAND), .layout = "terraria-wall"},
                                          {.terrains = OF(GRASS), .layout = "terraria-cactus"}};

static const tkn_rule own_rules[] = {
    {.when = "?#~ ?@~ ???", .tiles = &wang_tiles[0], 1, .symmetry = TKN_SYMMETRY_ROTATE},
    {.when = "#?? ~@? ???", .tiles = &wang_tiles[1], 2, .symmetry = TKN_SYMMETRY_MIRROR},
    {.when = "??? +@+ ???", .tiles = &wang_tiles[3], 1, .open = "L R"},
    {.when = "?.? ?@? ?!?", .tiles = &wang_tiles[4], 1, .symmetry = TKN_SYMMETRY_FLIP_Y}};
static const tkn_zone zones[] = {{.priority = 1, .rules = own_rules, 2},
                                 {.blends_as = TKN_BLENDS_AS_MATCH, .rules = own_rules + 2, 2}};
static const tkn_set ruled[] = {
    {.terrains = OF(SAND), .zones = ALL(zones)},
    {.terrains = OF(GRASS), .zones = ALL(zones), .blends = OF(SAND), .touches = OF(MOSS)},
    {.terrains = OF(ROCK), .zones = ALL(zones), .blends = OF(GRASS), .list_order = true}};

static const tkn_pattern_test tests[] = {
    {.terrains = OF(SAND, GRASS, ROCK)},
    {.dx = 1, .dy = -1, .terrains = OF(GRASS), .negate = true},
    {.dx = -2, .dy = 3, .terrains = OF(ROCK), .needs_witness = true}};
static const tkn_part parts[] = {{{0, 0}, 0, 0}, {{1, 0}, 14, 0}, {{2, 0}, 0, -14}};
static const tkn_drawing drawings[] = {{.parts = parts, 1, .weight = 0.7},
                                       {.parts = parts + 1, 1, .weight = 0.1, .closes = true},
                                       {.parts = ALL(parts), .weight = 0.3}};

static const tkn_pattern own_patterns[] = {
    {.name = "tree",
     .tests = tests,
     1,
     .chance = 0.07,
     .drawings = ALL(drawings),
     .exclusive = true},
    {.tests = tests, 2, .chance = 0.03, .drawings = drawings + 2, 1, .exclusive = true},
    {.tests = tests,
     2,
     .flip_x = true,
     .flip_y = true,
     .noise = {.size = 7, .seed = 3, .above = 0.55, .below = 0.9},
     .drawings = ALL(drawings),
     .jitter_x = 3,
     .jitter_y = 5,
     .opacity = 0.7},
    {.tests = ALL(tests),
     .outside = {TKN_OUTSIDE_TERRAIN, ROCK},
     .modulo_x = 3,
     .modulo_y = 2,
     .phase_x = 1,
     .stagger = TKN_STAGGER_ROWS,
     .drawings = drawings,
     1}};

static const tkn_drawing unweighted[] = {
    {.parts = parts, 1}, {.parts = parts + 1, 1, .closes = true}, {.parts = ALL(parts)}};
static const tkn_pattern ldtk_patterns[] = {{.id = 17,
                                             .tests = tests,
                                             2,
                                             .chance = 0.29,
                                             .flip_x = true,
                                             .drawings = ALL(unweighted),
                                             .scatter_x = 5,
                                             .scatter_y = 2,
                                             .keep_going = true},
                                            {.id = 901,
                                             .tests = tests,
                                             1,
                                             .chance = 0.57,
                                             .noise = {.seed = 8675309, .octaves = 3, .scale = 0.2},
                                             .drawings = unweighted,
                                             2},
                                            {.id = 33,
                                             .tests = ALL(tests),
                                             .flip_y = true,
                                             .keep_going = true,
                                             .one_mirror = true,
                                             .noise = {.seed = 5, .octaves = 1, .scale = 0.1},
                                             .drawings = unweighted,
                                             1}};

static const tkn_set patterned[] = {
    {.patterns = ALL(own_patterns), .opacity = 0.9, .data = {.polygons = ALL(wedges)}},
    {.patterns = ALL(ldtk_patterns), .dice = TKN_DICE_LDTK},
    {.patterns = ALL(ldtk_patterns), .dice = TKN_DICE_LDTK_1_3},
    {.patterns = ALL(ldtk_patterns), .dice = TKN_DICE_LDTK_0_5}};

static const tkn_derivation derivations[] = {
    {.tests = tests, 2, .nearby = tests + 2, 1, .flip_x = true, .becomes = SHADE},
    {.tests =
         LIST(tkn_pattern_test, {.terrains = OF(TKN_EMPTY)}, {.dy = -1, .terrains = OF(SHADE)}),
     .becomes = MOSS}};
static const tkn_set derived[] = {{.terrains = OF(SHADE), .layout = "blob-47"},
                                  {.terrains = OF(MOSS), .layout = "edge-16", .joins = OF(SHADE)}};

static const tkn_derivation steps[] = {
    {.tests = LIST(tkn_pattern_test, {.terrains = OF(ROCK)}, {.dx = 1, .terrains = OF(ROCK)},
                   {.dx = -1, .terrains = OF(ROCK), .negate = true}),
     .becomes = RAMP},
    {.tests = LIST(tkn_pattern_test, {.terrains = OF(ROCK)}, {.dy = -1, .terrains = OF(TKN_EMPTY)}),
     .becomes = LEDGE,
     .same_step = true}};
static const tkn_set sloped[] = {
    {.terrains = OF(ROCK), .layout = "blob-47", .columns = 8, SOLID(20)},
    {.terrains = OF(RAMP), .layout = "fill", SOLID(30)},
    {.terrains = OF(LEDGE), .layout = "edge-16", .columns = 4, SOLID(40)}};

/* Masks that every shape has, as corners and as sides. Turns and substitutes give the rest. */
static const tkn_art some_corners[] = {{.mask = 1, .cell = {0, 0}},
                                       {.mask = 3, .cell = {1, 0}},
                                       {.mask = 7, .cell = {2, 0}},
                                       {.mask = 7, .cell = {3, 0}, .weight = 0.3},
                                       {.mask = 15, .cell = {4, 0}}};
static const tkn_art some_sides[] = {{.mask = 0, .cell = {0, 1}},
                                     {.mask = 2, .cell = {1, 1}},
                                     {.mask = 10, .cell = {2, 1}},
                                     {.mask = 10, .cell = {3, 1}, .weight = 0.3}};

#define CORNERS(dual)                                                                      \
    .terrains = OF(SAND, GRASS), .family = TKN_FAMILY_CORNER, .shape = (dual), .sheet = 1, \
    .tiles = ALL(some_corners), .symmetry = TKN_SYMMETRY_MIRROR
#define SIDES(cell)                                                                             \
    .terrains = OF(ROCK), .family = TKN_FAMILY_EDGE, .shape = (cell), .tiles = ALL(some_sides), \
    .symmetry = TKN_SYMMETRY_ROTATE
#define COLORS(dual)                                                                         \
    .family = TKN_FAMILY_WANG_CORNER, .shape = (dual), .sheet = 1, .tiles = ALL(wang_tiles), \
    .symmetry = TKN_SYMMETRY_FLIP_XY
/* Only a mesh reads their shapes. */
static const tkn_set any_grid[] = {{CORNERS(0)}, {SIDES(0)}, {COLORS(0)}};
static const tkn_set voronoi[] = {
    {CORNERS(TKN_SHAPE_TRIANGLE)}, {SIDES(TKN_SHAPE_HEX)}, {COLORS(TKN_SHAPE_TRIANGLE)}};

static const tkn_plane_description vertices = {.name = "vertices", .sites = TKN_SITES_VERTICES};
static const tkn_plane_description wrapped = {.name = "wrapped",
                                              .outside = {.top = {TKN_OUTSIDE_TERRAIN, TKN_EMPTY},
                                                          .right = {.mode = TKN_OUTSIDE_WRAP},
                                                          .bottom = {TKN_OUTSIDE_TERRAIN, ROCK},
                                                          .left = {.mode = TKN_OUTSIDE_WRAP}}};

/* The dual of triangles is hexes, whose art has another size. */
static const tkn_sheet with_tall_hexes[] = {{.name = "sheet"},
                                            {"dual", NULL, 14, 18, .columns = 11}};
static const tkn_sheet with_wide_hexes[] = {{.name = "sheet"},
                                            {"dual", NULL, 18, 14, .columns = 11}};

#define SETS(...) .layers = LIST(tkn_layer, {.name = "ground", .sets = __VA_ARGS__})
#define GRID(kind, numbering) .grid = (kind), .coordinates = (numbering), SETS(ALL(any_grid))

const scene scenes[] = {
    {"blob", .large = true, .description = {SETS(ALL(blob))}},
    {"edge", .description = {SETS(ALL(edge))}},
    {"dual", .description = {SETS(ALL(corner))}},
    {"corner", .description = {SETS(ALL(corner)), .planes = &vertices, 1}},
    {"from-cells", .description = {SETS(ALL(corner), .from_cells = TKN_FROM_CELLS_HIGHEST)}},
    {"wrapped", .description = {SETS(ALL(blob)), .planes = &wrapped, 1}},
    {"assembled", .description = {SETS(ALL(quarters))}},
    {"quarters", .large = true, .description = {SETS(ALL(quarters)), .quarter_tiles = true}},
    {"variants", .description = {SETS(ALL(variants))}},
    {"animation", .description = {SETS(ALL(animation))}},
    {"compound", .large = true, .description = {SETS(ALL(compound))}},
    {"wang", .large = true, .description = {SETS(ALL(wang))}},
    {"terraria-blocks", .large = true, .description = {SETS(ALL(terraria_blocks))}},
    {"terraria-others", .description = {SETS(ALL(terraria_others))}},
    {"rules", .description = {SETS(ALL(ruled))}},
    {"patterns", .large = true, .description = {SETS(&patterned[0], 1, .y_sort = true)}},
    {"ldtk-dice", .description = {SETS(&patterned[1], 1)}},
    {"ldtk-1-3-dice", .description = {SETS(&patterned[2], 1)}},
    {"ldtk-0-5-dice", .description = {SETS(&patterned[3], 1)}},
    {"derived", .large = true,
     .description = {SETS(ALL(derived)), .derivations = ALL(derivations)}},
    {"slopes", .description = {SETS(ALL(sloped), .derivations = ALL(steps))}},
    {"square", .description = {GRID(TKN_GRID_SQUARE, 0)}},
    {"isometric", .large = true, .description = {GRID(TKN_GRID_ISOMETRIC, 0)}},
    {"staggered", .description = {GRID(TKN_GRID_STAGGERED, TKN_COORDINATES_ODD)}},
    {"staggered-columns", .description = {GRID(TKN_GRID_STAGGERED_COLUMNS, TKN_COORDINATES_EVEN)}},
    {"hex", .description = {GRID(TKN_GRID_HEX, TKN_COORDINATES_ODD)}},
    {"hex-axial", .description = {GRID(TKN_GRID_HEX, TKN_COORDINATES_AXIAL)}},
    {"hex-flat", .description = {GRID(TKN_GRID_HEX_FLAT, TKN_COORDINATES_EVEN)}},
    {"triangle",
     .description = {GRID(TKN_GRID_TRIANGLE, TKN_COORDINATES_ODD), .sheets = with_tall_hexes}},
    {"triangle-sideways", .description = {GRID(TKN_GRID_TRIANGLE_SIDEWAYS, TKN_COORDINATES_EVEN),
                                          .sheets = with_wide_hexes}},
    {"cube", .large = true, .description = {.grid = TKN_GRID_CUBE, SETS(any_grid, 2)}},
    {"voronoi", {.grid = TKN_GRID_MESH, SETS(ALL(voronoi))}, .generate = tkn_mesh_voronoi},
    {"townscaper",
     {.grid = TKN_GRID_MESH, SETS(any_grid, 1), .planes = &vertices, 1},
     .generate = tkn_mesh_townscaper}};
const size_t scene_count = COUNT(scenes);

static const tkn_terrain terrains[] = {{.name = "sand"},
                                       {.name = "grass"},
                                       {.name = "rock"},
                                       {.name = "moss"},
                                       {.name = "ramp", .slope = TKN_SLOPE_FLOOR_RIGHT, .of = ROCK},
                                       {.name = "ledge", .slope = TKN_SLOPE_FLOOR_HALF, .of = ROCK},
                                       {.name = "shade"}};

tkn_description describe(const scene *which)
{
    static const tkn_sheet sheets[] = {{.name = "sheet", .margin = 3, .columns = 61, .rows = 57},
                                       {.name = "dual", .spacing = 1, .columns = 11, .rows = 1}};
    tkn_description whole = which->description;
    whole.tile_width = 14;
    whole.terrains = terrains;
    whole.terrain_count = whole.grid == TKN_GRID_SQUARE ? COUNT(terrains) : PAINTED_TERRAINS;
    whole.sheets = whole.sheets ? whole.sheets : sheets;
    whole.sheet_count = COUNT(sheets);
    return whole;
}

enum { SEA = 1, BEACH, PLAIN, HILL, FOREST, RIVER, ROAD, BRIDGE, LANE, CLOUD };

const tkn_description world_rules = {
    .terrains = LIST(tkn_terrain, {.name = "sea"}, {.name = "beach"}, {.name = "plain"},
                     {.name = "hill"}, {.name = "forest"}, {.name = "river"}, {.name = "road"},
                     {.name = "bridge"}, {.name = "lane"}, {.name = "cloud"}),
    .planes = LIST(tkn_plane_description, {.name = "land"}, {.name = "cover"}, {.name = "rivers"},
                   {.name = "roads"}, {.name = "clouds"}),
    .layers = LIST(tkn_layer, {.name = "land", .sets = ALL(variants)})};

static const tkn_tile figures[] = {1, 2, 3};

const tkn_world_theme world_theme = {
    .land = {.cover_plane = 1,
             .water = LIST(tkn_band, {.terrain = SEA}),
             .bands = LIST(tkn_band, {.terrain = BEACH, .coast = {1, 1}},
                           {.terrain = HILL, .height = {8000, TKN_WHOLE}},
                           {.terrain = PLAIN, .cover = FOREST, .moisture = {6000, TKN_WHOLE}},
                           {.terrain = PLAIN})},
    .rivers = {.plane = 2, .terrain = RIVER, .spacing = 6, .height = {3000, 9000}},
    .region_size = 9,
    .places = LIST(tkn_place_kind,
                   {.figure = {"castle", 3, 2, ALL(figures)}, .minimum = 1, .clearing = 1},
                   {.figure = {"camp", 1, 1, ALL(figures)}, .weight = 3, .on = OF(FOREST, HILL)},
                   {.figure = {"port", 2, 2, ALL(figures)}, .weight = 2, .port = true}),
    .roads = {.plane = 3,
              .terrain = ROAD,
              .bridge = BRIDGE,
              .lane = LANE,
              .costs = {LIST(tkn_weight, {FOREST, 3}, {HILL, 9})}},
    .doodads = LIST(tkn_doodad_kind,
                    {.figure = {"tree", 1, 1, ALL(figures)},
                     .on = {LIST(tkn_weight, {PLAIN, 900})},
                     .regions = {LIST(tkn_weight, {1, 300})}},
                    {.figure = {"ship", 2, 1, ALL(figures)},
                     .on = {LIST(tkn_weight, {SEA, 100})},
                     .clump = TKN_NONE}),
    .clouds = {.plane = 4, .terrain = CLOUD}};
