#include "worlds.h"

bool grid_at(size_t index, tkn_grid *grid)
{
    static const int32_t coordinate_counts[] = {1, 1, 2, 2, 3, 3, 2, 2, 1, 2};
    for (tkn_grid_kind kind = 0; kind <= TKN_GRID_MESH;
         index -= (size_t)coordinate_counts[kind++]) {
        if (index >= (size_t)coordinate_counts[kind]) {
            continue;
        }
        *grid = (tkn_grid){
            .kind = kind, .coordinates = (int32_t)index, .cell_width = 12, .cell_height = 12};
        if (kind == TKN_GRID_MESH) {
            tkn_mesh_options options = {.width = 40, .height = 30, .seed = 3};
            grid->mesh = (index ? tkn_mesh_voronoi : tkn_mesh_townscaper)(&options, NULL);
            grid->coordinates = 0;
            assert_non_null(grid->mesh);
        }
        return true;
    }
    return false;
}

void free_grid(tkn_grid grid)
{
    tkn_mesh_free((tkn_mesh *)grid.mesh);
}

static const tkn_terrain_id ids[] = {1, 2, 3};
static const tkn_terrain_list first = {&ids[0], 1};
static const tkn_terrain_list second = {&ids[1], 1};
static const tkn_terrain_list third = {&ids[2], 1};

static tkn_set *add_set(world *w, const char *layer_name, uint32_t plane, tkn_set set)
{
    tkn_description *d = &w->description;
    if (layer_name) {
        w->layers[d->layer_count++] =
            (tkn_layer){.name = layer_name, .plane = plane, .sets = &w->sets[w->set_count]};
    }
    w->layers[d->layer_count - 1].set_count++;
    set.origin.row = (int32_t)w->set_count * 8;
    w->sets[w->set_count] = set;
    return &w->sets[w->set_count++];
}

static int places_of(tkn_shape shape, tkn_family family)
{
    bool corners = family == TKN_FAMILY_CORNER || family == TKN_FAMILY_WANG_CORNER;
    return shape == TKN_SHAPE_CUBE       ? (corners ? 8 : 6)
           : shape >= TKN_SHAPE_TRIANGLE ? 3
           : shape >= TKN_SHAPE_HEX      ? 6
                                         : 4;
}

/* Two variants of every mask. */
static tkn_set mask_set(tkn_family family, tkn_shape shape, tkn_terrain_list terrain)
{
    static const int32_t sides[] = {2, 8, 16, 64};
    int places = places_of(shape, family);
    int32_t count = places == 3 ? 16 : 1 << places;
    tkn_art *art = zeroed((size_t)count * 2, sizeof *art);
    for (int32_t i = 0; i < count * 2; i++) {
        art[i] = (tkn_art){.mask = i / 2, .cell = {i / 2, i % 2}};
        for (int bit = 0; places == 4 && family == TKN_FAMILY_EDGE && bit < 4; bit++) {
            art[i].mask = (bit ? art[i].mask : 0) | (i / 2 >> bit & 1) * sides[bit];
        }
    }
    return (tkn_set){.terrains = terrain,
                     .family = family,
                     .shape = shape,
                     .tiles = art,
                     .tile_count = (size_t)count * 2};
}

/* Random tiles in which only neighbouring terrains meet, so most mixes get a substitute. */
static tkn_set wang_set(tkn_shape shape)
{
    enum { TILES = 40 };
    tkn_art *art = zeroed(TILES, sizeof *art);
    for (int32_t i = 0; i < TILES; i++) {
        art[i] = (tkn_art){.cell = {i, 0}, .pose = i / 3 % 2};
        for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
            art[i].colors[direction] = (tkn_terrain_id)(i % 3 + random_in(0, 1));
        }
    }
    return (tkn_set){.family = TKN_FAMILY_WANG_CORNER,
                     .shape = shape,
                     .symmetry = TKN_SYMMETRY_ROTATE,
                     .tiles = art,
                     .tile_count = TILES};
}

/* A chain of three, and patterns that look two cells away. */
static void add_pictures(world *w)
{
    static const tkn_art art[] = {
        {.cell = {0, 0}}, {.cell = {1, 0}}, {.cell = {2, 0}}, {.cell = {3, 0}}};
    static const tkn_rule rules[] = {
        {.when = "?#~ ?@~ ???", .tiles = &art[0], .tile_count = 1, .symmetry = TKN_SYMMETRY_ROTATE},
        {.when = "#?? ~@? ???", .tiles = &art[1], .tile_count = 1, .symmetry = TKN_SYMMETRY_MIRROR},
        {.when = "??? #@# ???", .tiles = &art[2], .tile_count = 1, .symmetry = TKN_SYMMETRY_ROTATE},
        {.when = "??? ?@? ???", .tiles = &art[3], .tile_count = 1}};
    static const tkn_zone zone = {.rules = rules, .rule_count = COUNT(rules)};
    static const tkn_pattern_test tests[] = {
        {.terrains = {&ids[0], 1}},
        {.dx = 1, .dy = -1, .terrains = {&ids[1], 1}, .negate = true},
        {.dx = -1, .dy = 2, .terrains = {&ids[2], 1}, .negate = true}};
    static const tkn_part parts[] = {{.cell = {0, 0}}, {.cell = {1, 0}, .dy = -3}};
    static const tkn_drawing drawings[] = {{.parts = parts, .part_count = 1},
                                           {.parts = parts, .part_count = 2}};
    static const tkn_pattern patterns[] = {
        {.tests = tests, .test_count = 3, .drawings = drawings, .drawing_count = 2, .chance = 0.5},
        {.tests = tests, .test_count = 2, .drawings = drawings, .drawing_count = 1}};
    add_set(w, "chain", CELL_PLANE, (tkn_set){.terrains = first, .zones = &zone, .zone_count = 1});
    add_set(w, NULL, CELL_PLANE,
            (tkn_set){.terrains = second, .zones = &zone, .zone_count = 1, .blends = first});
    add_set(w, NULL, CELL_PLANE,
            (tkn_set){.terrains = third, .zones = &zone, .zone_count = 1, .blends = second});
    add_set(w, "scatter", CELL_PLANE,
            (tkn_set){.patterns = patterns, .pattern_count = COUNT(patterns)});
}

static tkn_shape usual_shape(const tkn_grid *grid, tkn_sites sites)
{
    tkn_point middle = {0};
    assert_true(tkn_grid_locate(grid, sites, (tkn_position){20, 15, 0}, &middle));
    tkn_shape shape = tkn_grid_shape(grid, sites, middle, NULL);
    return shape == TKN_NO_SHAPE ? TKN_SHAPE_HEX : shape;
}

world *new_world(tkn_grid grid, size_t plane_count)
{
    static const tkn_terrain terrains[WORLD_TERRAINS] = {
        {.name = "sand"}, {.name = "grass"}, {.name = "rock"}};
    static const tkn_plane_description planes[] = {
        {.name = "cells"}, {.name = "vertices", .sites = TKN_SITES_VERTICES}};
    world *w = zeroed(1, sizeof *w);
    w->grid = grid;
    w->description = (tkn_description){.tile_width = grid.cell_width,
                                       .grid = grid.kind,
                                       .coordinates = grid.coordinates,
                                       .terrains = terrains,
                                       .terrain_count = WORLD_TERRAINS,
                                       .planes = planes,
                                       .plane_count = plane_count,
                                       .layers = w->layers};
    tkn_shape cell = usual_shape(&grid, TKN_SITES_CELLS);
    tkn_shape dual = usual_shape(&grid, TKN_SITES_VERTICES);
    add_set(w, "stack", CELL_PLANE, mask_set(TKN_FAMILY_CORNER, dual, first));
    add_set(w, NULL, CELL_PLANE, mask_set(TKN_FAMILY_CORNER, dual, second));
    add_set(w, "paths", CELL_PLANE, mask_set(TKN_FAMILY_EDGE, cell, second))->joins = third;
    add_set(w, "derived", CELL_PLANE, wang_set(cell));
    w->layers[w->description.layer_count - 1].from_cells = TKN_FROM_CELLS_HIGHEST;
    if (plane_count > 1) {
        add_set(w, "peaks", VERTEX_PLANE, mask_set(TKN_FAMILY_CORNER, cell, first));
    }
    if (grid.kind <= TKN_GRID_HEX_FLAT) {
        add_pictures(w);
    }
    w->rules = compile(&w->description);
    return w;
}

void free_world(world *made)
{
    for (size_t i = 0; i < made->set_count; i++) {
        free((void *)made->sets[i].tiles);
    }
    tkn_rules_free(made->rules);
    free_grid(made->grid);
    free(made);
}
