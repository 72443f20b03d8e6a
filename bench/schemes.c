#include "schemes.h"

#include <stdlib.h>
#include <string.h>

static const char blob_layout[] = "godot-blob-12x4";
static const char corner_layout[] = "dual-grid-4x4";
static const tkn_terrain_id ids[] = {0, 1, 2, 3, 4, 5, 6, 7, 8};

const char *const terraria_layouts[ORE + 1] = {[DIRT] = "terraria-block",
                                               [GRASS] = "terraria-grass",
                                               [STONE] = "terraria-blend",
                                               [ORE] = "terraria-blend"};

static tkn_terrain_list just(int terrain)
{
    return (tkn_terrain_list){&ids[terrain], 1};
}

tkn_rules *compile_layer(tkn_description description, tkn_layer layer, tkn_sheet sheet)
{
    static const tkn_terrain unnamed[BLOB_TERRAINS] = {{0}};
    description.terrains = unnamed;
    description.sheets = &sheet;
    description.layers = &layer;
    description.sheet_count = description.layer_count = 1;
    return tkn_rules_compile(&description, NULL, NULL);
}

static void fill_table(scene *map, const char *name)
{
    /* Each diagonal, with the two sides that it needs. */
    static const int corners[4][2] = {{1, 2 | 8}, {4, 2 | 16}, {32, 64 | 8}, {128, 64 | 16}};
    const tkn_layout *layout = tkn_layout_find(name, NULL);
    tkn_layout_tile tiles[TKN_MAX_LAYOUT_TILES];
    size_t count = tkn_layout_tiles(layout, NULL, 0, tiles);
    for (int mask = 0; mask < 256; mask++) {
        int reduced = mask;
        for (int i = 0; i < 4 && layout->family == TKN_FAMILY_BLOB; i++) {
            reduced &= (mask & corners[i][1]) == corners[i][1] ? 255 : ~corners[i][0];
        }
        for (size_t i = 0; i < count; i++) {
            tkn_cell cell = tiles[i].quarters[0];
            if (tiles[i].mask == reduced) {
                map->table[mask] = (uint32_t)(cell.row * layout->columns + cell.column + 1);
            }
        }
    }
}

static tkn_rules *compile_blob(scene *map)
{
    fill_table(map, blob_layout);
    return tkn_rules_from_layout(blob_layout, NULL, NULL);
}

static tkn_rules *compile_corner(scene *map)
{
    fill_table(map, corner_layout);
    return tkn_rules_from_layout(corner_layout, NULL, NULL);
}

double copy_weight(int terrain, int copy)
{
    return copy == 0 ? 10 : copy == 1 ? 5 : 1 + terrain % 4;
}

/* Each terrain is drawn three times over, and joins the next. */
static tkn_rules *compile_terrains(scene *map)
{
    tkn_set sets[BLOB_TERRAINS];
    tkn_copy copies[BLOB_TERRAINS][BLOB_COPIES];
    for (int i = 0; i < BLOB_TERRAINS; i++) {
        for (int copy = 0; copy < BLOB_COPIES; copy++) {
            copies[i][copy] =
                (tkn_copy){{0, (i * BLOB_COPIES + copy) * 4}, copy_weight(i + 1, copy)};
        }
        sets[i] = (tkn_set){.terrains = just(i + 1),
                            .joins = just((i + 1) % BLOB_TERRAINS + 1),
                            .layout = blob_layout,
                            .origin = copies[i][0].origin,
                            .weight = copies[i][0].weight,
                            .copies = &copies[i][1],
                            .copy_count = BLOB_COPIES - 1};
    }
    fill_table(map, blob_layout);
    return compile_layer((tkn_description){.terrain_count = BLOB_TERRAINS},
                         (tkn_layer){.sets = sets, .set_count = BLOB_TERRAINS}, (tkn_sheet){0});
}

/* Every mix of corners, in two variants at three to one. */
static tkn_rules *compile_wang(scene *map)
{
    static const int corners[4] = {TKN_TOP_LEFT, TKN_TOP_RIGHT, TKN_BOTTOM_LEFT, TKN_BOTTOM_RIGHT};
    static tkn_art art[512];
    (void)map;
    for (int i = 0; i < 512; i++) {
        art[i] = (tkn_art){.cell = {i, 0}, .weight = i % 2 ? 1 : 3};
        for (int corner = 0; corner < 4; corner++) {
            art[i].colors[corners[corner]] = (tkn_terrain_id)(1 + (i / 2 >> 2 * corner & 3));
        }
    }
    tkn_set set = {.family = TKN_FAMILY_WANG_CORNER, .tiles = art, .tile_count = 512};
    return compile_layer((tkn_description){.terrain_count = WANG_COLORS},
                         (tkn_layer){.sets = &set, .set_count = 1}, (tkn_sheet){0});
}

static int turn_mask(int mask, const double (*corners)[3], int count, const double matrix[9])
{
    int turned = 0;
    for (int pair = 0; pair < count * count; pair++) {
        const double *from = corners[pair / count];
        double distance = 0;
        for (size_t axis = 0; axis < 3; axis++) {
            const double *row = &matrix[3 * axis];
            double gap = row[0] * from[0] + row[1] * from[1] + row[2] * from[2] -
                         corners[pair % count][axis];
            distance += gap * gap;
        }
        turned |= (distance < 0.01 && mask >> pair / count & 1) << pair % count;
    }
    return turned;
}

/* One tile for each mask that is no turn of an earlier one. */
static tkn_rules *compile_turned(scene *map, tkn_grid_kind grid, tkn_shape shape,
                                 const double (*corners)[3], int count)
{
    static tkn_art art[256];
    tkn_transform turns[TKN_MAX_TRANSFORMS];
    size_t turn_count = tkn_shape_transforms(shape, TKN_SYMMETRY_ROTATE, turns);
    int32_t drawn = 0;
    memset(map->table, 0, sizeof map->table);
    for (int mask = 0; mask < 1 << count; mask++) {
        if (map->table[mask]) {
            continue;
        }
        art[drawn] = (tkn_art){.mask = mask, .cell = {drawn, 0}};
        drawn++;
        for (size_t i = 0; i < turn_count; i++) {
            double matrix[9];
            tkn_transform_matrix(shape, turns[i], matrix);
            uint32_t *tile = &map->table[turn_mask(mask, corners, count, matrix)];
            *tile = *tile ? *tile : (uint32_t)drawn | tkn_transform_bits(turns[i]);
        }
    }
    tkn_set set = {.family = TKN_FAMILY_CORNER,
                   .symmetry = TKN_SYMMETRY_ROTATE,
                   .tiles = art,
                   .tile_count = (size_t)drawn};
    tkn_from_cells from_cells =
        grid == TKN_GRID_CUBE ? TKN_FROM_CELLS_DUAL : TKN_FROM_CELLS_HIGHEST;
    return compile_layer((tkn_description){.grid = grid, .terrain_count = 1},
                         (tkn_layer){.sets = &set, .set_count = 1, .from_cells = from_cells},
                         (tkn_sheet){0});
}

/* As in examples/hex: each corner takes the highest of its three cells. */
static tkn_rules *compile_hex(scene *map)
{
    static const double corners[6][3] = {{-0.866, -0.5}, {0, -1}, {0.866, -0.5},
                                         {-0.866, 0.5},  {0, 1},  {0.866, 0.5}};
    return compile_turned(map, TKN_GRID_HEX, TKN_SHAPE_HEX, corners, 6);
}

static tkn_rules *compile_cube(scene *map)
{
    static const double corners[8][3] = {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1},
                                         {-1, -1, 1},  {1, -1, 1},  {-1, 1, 1},  {1, 1, 1}};
    return compile_turned(map, TKN_GRID_CUBE, TKN_SHAPE_CUBE, corners, 8);
}

/* The other three blend into dirt, and ore and stone join each other. */
static tkn_rules *compile_terraria(scene *map)
{
    tkn_set sets[ORE];
    (void)map;
    for (int terrain = DIRT; terrain <= ORE; terrain++) {
        sets[terrain - 1] = (tkn_set){.terrains = just(terrain),
                                      .layout = terraria_layouts[terrain],
                                      .origin = {0, (terrain - 1) * TERRARIA_ROWS},
                                      .blends = {&ids[DIRT], terrain != DIRT},
                                      .mutual = {&ids[STONE], terrain == ORE}};
    }
    return compile_layer((tkn_description){.terrain_count = ORE},
                         (tkn_layer){.sets = sets, .set_count = ORE},
                         (tkn_sheet){.columns = TERRARIA_COLUMNS, .rows = ORE * TERRARIA_ROWS});
}

const scheme *scheme_at(size_t index)
{
    static const scheme schemes[] = {
        {"blob", compile_blob, {0, 1}, 1, .textbook = run_textbook_blob, .layout = blob_layout},
        {"corner",
         compile_corner,
         {0, 1},
         1,
         .textbook = run_textbook_corner,
         .layout = corner_layout},
        {"terrains",
         compile_terrains,
         {0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6, 0, 7, 0, 8},
         4,
         .textbook = run_textbook_terrains},
        {"wang", compile_wang, {1, 2, 3, 4}, 2, .outside = 1, .textbook = run_textbook_wang},
        {"hex", compile_hex, {0, 1}, 1, .textbook = run_textbook_hex},
        {"cube", compile_cube, {0, 1}, 1, .cubes = true, .textbook = run_textbook_cube},
        {"terraria",
         compile_terraria,
         {0, DIRT, 0, STONE, 0, DIRT, 0, STONE, 0, DIRT, 0, STONE, 0, GRASS, 0, ORE},
         4,
         .textbook = run_textbook_terraria},
    };
    return index < sizeof schemes / sizeof *schemes ? &schemes[index] : NULL;
}

size_t tile_capacity(const scene *map)
{
    size_t side = (size_t)map->size + 1;
    return side * side * (map->depth > 1 ? side : 1);
}

bool open_scene(const scheme *chosen, int32_t size, scene *map)
{
    *map = (scene){.size = size, .depth = chosen->cubes ? size : 1, .outside = chosen->outside};
    size_t count = (size_t)size * (size_t)size * (size_t)map->depth;
    uint8_t *terrain = map->terrain = calloc(count, 1);
    map->tiles = calloc(tile_capacity(map), sizeof *map->tiles);
    uint8_t *cave = (uint8_t *)map->tiles;
    bool ok = terrain && cave;
    for (int bit = 0; ok && bit < chosen->caves; bit++) {
        ok = make_cave(cave, size, map->depth, (uint32_t)bit + 1);
        for (size_t i = 0; ok && i < count; i++) {
            terrain[i] |= (uint8_t)(cave[i] << bit);
        }
    }
    for (size_t i = 0; ok && i < count; i++) {
        terrain[i] = chosen->terrain_of[terrain[i]];
    }
    return ok;
}

void close_scene(scene *map)
{
    free(map->terrain);
    free(map->tiles);
}

tkn_request request_for(const scene *map, tkn_plane *plane)
{
    tkn_outside_side side = {TKN_OUTSIDE_TERRAIN, map->outside};
    *plane = (tkn_plane){
        .values = map->terrain, .width = map->size, .height = map->size, .depth = map->depth};
    return (tkn_request){.planes = plane,
                         .outside = {side, side, side, side, side, side},
                         .tiles = map->tiles,
                         .capacity = tile_capacity(map)};
}
