/* Which cell holds which mask. The arrangements are those of the editors, tools and packs that
 * they are named after. */
#include "rules/layouts/tables.h"

#include "base/error.h"

#define NO KNIT_UNUSED_CELL

/* clang-format off */
static const int16_t godot_blob[] = {
     64,  80,  88,  72,  91, 216, 120,  94, 208, 250, 248, 104,
     66,  82,  90,  74, 210, 254, 251, 106, 214, 126,  NO, 123,
      2,  18,  26,  10,  86, 223, 127,  75, 222, 255, 219, 107,
      0,  16,  24,   8, 122,  30,  27, 218,  22,  31,  95,  11,
};

static const int16_t tilesetter_blob[] = {
    208, 248, 104,  64,  80, 120, 216,  72,  88, 219,  NO,
    214, 255, 107,  66,  86, 127, 223,  75,  95, 126,  NO,
     22,  31,  11,   2, 210, 251, 254, 106, 250, 218, 122,
     16,  24,   8,   0,  18,  27,  30,  10,  26,  94,  91,
     NO,  NO,  NO,  NO,  82, 123, 222,  74,  90,  NO,  NO,
};

static const int16_t cr31_7x7[] = {
      0,  16, 216, 248, 120,  72,   0,
     64,  80,  94, 223, 107,  82,   8,
    210, 122,  90,  30, 219, 250, 104,
    214, 251, 106, 208, 254, 127,  75,
     86,  31,  91, 222, 255, 123,  74,
     18,  88, 218, 126,  95,  11,  66,
      0,   2,  22,  27,  26,  24,  10,
};

static const int16_t cr31_8x6[] = {
     80,  24, 216, 104, 208, 248, 120,  72,
     82,  88,  94, 219, 254, 255, 107,  66,
    210, 122,  90, 222, 127,  95,  75,   2,
     86,  91,  74, 214, 251, 250, 106,  64,
     18,  26, 218, 126, 223, 255, 123,  10,
      0,  16,  30,  11,  22,  31,  27,   8,
};

static const int16_t gamemaker_47[] = {
    255, 254, 251, 250, 127, 126, 123, 122,
    223, 222, 219, 218,  95,  94,  91,  90,
    214, 210,  86,  82, 248, 120, 216,  88,
    107,  75, 106,  74,  31,  30,  27,  26,
     66,  24, 208,  80, 104,  72,  11,  10,
     22,  18,  64,  16,   2,   8,   0,
};

static const int16_t dual_grid[] = {
      4,  10,  13,  12,
      9,  14,  15,   7,
      2,   3,  11,   5,
      0,   8,   6,   1,
};

static const int16_t gamemaker_16[] = {
      0,   1,   2,   3,   4,   5,   6,   7,
      8,   9,  10,  11,  12,  13,  14,  15,
};

static const int16_t tilesetter_wang[] = {
      8,  12,   4,   7,  11,
     10,  15,   5,  13,  14,
      2,   3,   1,   9,   6,
};

static const int16_t box[] = {
      8,  12,   4,   7,  11,
     10,  15,   5,  13,  14,
      2,   3,   1,  NO,  NO,
};

static const int16_t box_outward[] = {
      8,  12,   4,  14,  13,
     10,  15,   5,  11,   7,
      2,   3,   1,   9,   6,
};

static const int16_t lpc[] = {
     NO,   7,  11,
     NO,  13,  14,
      8,  12,   4,
     10,  15,   5,
      2,   3,   1,
     15,  15,  15,
};

static const int16_t edge[] = {
     64,  80,  88,  72,
     66,  82,  90,  74,
      2,  18,  26,  10,
      0,  16,  24,   8,
};

static const int16_t fill[] = {0};

/* Rows are the states outer, horizontal, vertical, inner and full; columns are TL, TR, BL, BR. */
static const tkn_quarter_table minitiles = {{
    {{0, 0}, {0, 0}, {0, 0}, {0, 0}},
    {{2, 0}, {2, 0}, {2, 0}, {2, 0}},
    {{1, 0}, {1, 0}, {1, 0}, {1, 0}},
    {{3, 0}, {3, 0}, {3, 0}, {3, 0}},
    {{4, 0}, {4, 0}, {4, 0}, {4, 0}},
}};

static const tkn_quarter_table wolf = {{
    {{0, 0}, {0, 0}, {0, 0}, {0, 0}},
    {{0, 2}, {0, 2}, {0, 2}, {0, 2}},
    {{0, 1}, {0, 1}, {0, 1}, {0, 1}},
    {{0, 3}, {0, 3}, {0, 3}, {0, 3}},
    {{0, 4}, {0, 4}, {0, 4}, {0, 4}},
}};

static const tkn_quarter_table box_quarters = {{
    {{0, 0}, {2, 0}, {0, 2}, {2, 2}},
    {{1, 0}, {1, 0}, {1, 2}, {1, 2}},
    {{0, 1}, {2, 1}, {0, 1}, {2, 1}},
    {{4, 1}, {3, 1}, {4, 0}, {3, 0}},
    {{1, 1}, {1, 1}, {1, 1}, {1, 1}},
}};

static const tkn_quarter_table rpgmaker_floor = {{
    {{0, 1}, {1, 1}, {0, 2}, {1, 2}},
    {{1, 1}, {0, 1}, {1, 2}, {0, 2}},
    {{0, 2}, {1, 2}, {0, 1}, {1, 1}},
    {{1, 0}, {1, 0}, {1, 0}, {1, 0}},
    {{1, 2}, {0, 2}, {1, 1}, {0, 1}},
}};

static const tkn_quarter_table rpgmaker_wall = {{
    {{0, 0}, {1, 0}, {0, 1}, {1, 1}},
    {{1, 0}, {0, 0}, {1, 1}, {0, 1}},
    {{0, 1}, {1, 1}, {0, 0}, {1, 0}},
    {{1, 1}, {0, 1}, {1, 0}, {0, 0}},
    {{1, 1}, {0, 1}, {1, 0}, {0, 0}},
}};

static const tkn_quarter_table rpgmaker_waterfall = {{
    {{0, 0}, {1, 0}, {0, 0}, {1, 0}},
    {{1, 0}, {0, 0}, {1, 0}, {0, 0}},
    {{0, 0}, {1, 0}, {0, 0}, {1, 0}},
    {{1, 0}, {0, 0}, {1, 0}, {0, 0}},
    {{1, 0}, {0, 0}, {1, 0}, {0, 0}},
}};

static const tkn_quarter_table rpgmaker_xp = {{
    {{0, 1}, {2, 1}, {0, 3}, {2, 3}},
    {{1, 1}, {1, 1}, {1, 3}, {1, 3}},
    {{0, 2}, {2, 2}, {0, 2}, {2, 2}},
    {{2, 0}, {2, 0}, {2, 0}, {2, 0}},
    {{1, 2}, {1, 2}, {1, 2}, {1, 2}},
}};

static const tkn_quarter_table sub_blob = {{
    {{0, 0}, {0, 1}, {0, 2}, {0, 3}},
    {{1, 0}, {1, 1}, {1, 2}, {1, 3}},
    {{2, 0}, {2, 1}, {2, 2}, {2, 3}},
    {{3, 0}, {3, 1}, {3, 2}, {3, 3}},
    {{4, 0}, {4, 1}, {4, 2}, {4, 3}},
}};

/* Terraria's framing, as worked out by Sean Kasun for the map viewer TerraFirma. */
#include "terraria.inc"

#define RULES(list) list##_rules, KNIT_COUNT(list##_rules)

static const tkn_zone terraria_block[] = {{"base", -3, TKN_BLENDS_AS_NEITHER, RULES(base)}};
static const tkn_zone terraria_blend[] = {
    {"blend", -1, TKN_BLENDS_AS_BLEND, RULES(blend)},
    {"shared", -2, TKN_BLENDS_AS_BLEND, RULES(shared)},
    {"base", -3, TKN_BLENDS_AS_NEITHER, RULES(base)},
};
static const tkn_zone terraria_grass[] = {
    {"grass", -1, TKN_BLENDS_AS_BLEND, RULES(grass)},
    {"shared", -2, TKN_BLENDS_AS_BLEND, RULES(shared)},
    {"base", -3, TKN_BLENDS_AS_MATCH, RULES(base)},
};
static const tkn_zone terraria_platform[] = {{"platform", -1, TKN_BLENDS_AS_BLEND, RULES(platform)}};
static const tkn_zone terraria_cactus[] = {{"cactus", -1, TKN_BLENDS_AS_NEITHER, RULES(cactus)}};

#define NAMED(id, others, text) .name = (id), .aliases = (others), .summary = (text)
#define SHAPE(kind, cut, across, down) \
    .family = TKN_FAMILY_##kind, .form = TKN_FORM_##cut, .columns = (across), .rows = (down)
#define ZONES(list, gap) .zones = (list), .zone_count = KNIT_COUNT(list), .spacing = (gap)
#define MASKS(table) .masks = (table), .mask_count = (int32_t)KNIT_COUNT(table)

const knit_layout knit_layouts[] = {
    {.info = {NAMED("godot-blob-12x4", "godot godot-blob 3x3-minimal",
      "Godot's 3x3 minimal template"),
      SHAPE(BLOB, CELLS, 12, 4)}, MASKS(godot_blob)},
    {.info = {NAMED("tilesetter-blob-11x5", "tilesetter tilesetter-blob",
      "Tilesetter's blob set"),
      SHAPE(BLOB, CELLS, 11, 5)}, MASKS(tilesetter_blob)},
    {.info = {NAMED("cr31-blob-7x7", "cr31 wang-blob",
      "cr31's square packing"),
      SHAPE(BLOB, CELLS, 7, 7)}, MASKS(cr31_7x7)},
    {.info = {NAMED("cr31-blob-8x6", "",
      "cr31's tightest packing"),
      SHAPE(BLOB, CELLS, 8, 6)}, MASKS(cr31_8x6)},
    {.info = {NAMED("gamemaker-47-8x6", "gamemaker-47",
      "GameMaker's slots, RPG Maker's shapes"),
      SHAPE(BLOB, CELLS, 8, 6)}, MASKS(gamemaker_47)},
    {.info = {NAMED("gamemaker-47-12x4", "",
      "GameMaker's slots after a blank cell"),
      SHAPE(BLOB, CELLS, 12, 4)}, MASKS(gamemaker_47), .first_cell = 1},
    {.info = {NAMED("dual-grid-4x4", "dual-grid dual corner-4x4 godot-2x2 2-corner",
      "The usual dual-grid sheet"),
      SHAPE(CORNER, CELLS, 4, 4)}, MASKS(dual_grid)},
    {.info = {NAMED("gamemaker-16-8x2", "gamemaker-16",
      "GameMaker's 16 slots"),
      SHAPE(CORNER, CELLS, 8, 2)}, MASKS(gamemaker_16)},
    {.info = {NAMED("tilesetter-wang-5x3", "tilesetter-wang",
      "A box, inner corners and saddles"),
      SHAPE(CORNER, CELLS, 5, 3)}, MASKS(tilesetter_wang)},
    {.info = {NAMED("box-5x3", "box",
      "A box and inner corners"),
      SHAPE(CORNER, CELLS, 5, 3)}, MASKS(box)},
    {.info = {NAMED("box-5x3-outward", "",
      "A box, outward notches and saddles"),
      SHAPE(CORNER, CELLS, 5, 3)}, MASKS(box_outward)},
    {.info = {NAMED("lpc-3x6", "lpc",
      "Liberated Pixel Cup terrain"),
      SHAPE(CORNER, CELLS, 3, 6)}, MASKS(lpc)},
    {.info = {NAMED("edge-4x4", "2-edge paths",
      "Roads, pipes and fences"),
      SHAPE(EDGE, CELLS, 4, 4)}, MASKS(edge)},
    {.info = {NAMED("minitiles-5x1", "minitiles",
      "Five tiles in a row"),
      SHAPE(BLOB, QUARTERS, 5, 1)}, .quarters = &minitiles},
    {.info = {NAMED("wolf-1x5", "wolf",
      "WOLF RPG Editor's strip"),
      SHAPE(BLOB, QUARTERS, 1, 5)}, .quarters = &wolf},
    {.info = {NAMED("box-5x3-quarters", "",
      "A box and inner corners, as a blob"),
      SHAPE(BLOB, QUARTERS, 5, 3)}, .quarters = &box_quarters},
    {.info = {NAMED("rpgmaker-floor-2x3", "rpgmaker rpgmaker-a2",
      "RPG Maker VX to MZ ground and water"),
      SHAPE(BLOB, QUARTERS, 2, 3)}, .quarters = &rpgmaker_floor},
    {.info = {NAMED("rpgmaker-wall-2x2", "rpgmaker-wall rpgmaker-a3",
      "RPG Maker walls and roofs"),
      SHAPE(EDGE, QUARTERS, 2, 2)}, .quarters = &rpgmaker_wall},
    {.info = {NAMED("rpgmaker-waterfall-2x1", "rpgmaker-waterfall",
      "RPG Maker waterfalls"),
      SHAPE(HORIZONTAL, QUARTERS, 2, 1)}, .quarters = &rpgmaker_waterfall},
    {.info = {NAMED("rpgmaker-xp-3x4", "rpgmaker-xp rpgmaker-2000",
      "RPG Maker XP, 2000 and 2003"),
      SHAPE(BLOB, QUARTERS, 3, 4)}, .quarters = &rpgmaker_xp, .whole_sides = true},
    {.info = {NAMED("sub-blob-20", "sub-blob",
      "A column per state, a row per quarter"),
      SHAPE(BLOB, SUBTILES, 5, 4)}, .quarters = &sub_blob},
    {.info = {NAMED("micro-blob-13", "micro-blob",
      "A box and inner corners, in subtiles"),
      SHAPE(BLOB, SUBTILES, 5, 3)}, .quarters = &box_quarters},
    {.info = {NAMED("corner-16", "marching-squares",
      "Corner masks in rising order"),
      SHAPE(CORNER, ASCENDING, 4, 4)}},
    {.info = {NAMED("corner-18", "",
      "The same, then both saddles apart"),
      SHAPE(CORNER, ASCENDING, 6, 3)}, .tail = KNIT_TAIL_SADDLES},
    {.info = {NAMED("edge-16", "4-bit",
      "Edge masks in rising order"),
      SHAPE(EDGE, ASCENDING, 4, 4)}},
    {.info = {NAMED("blob-47", "",
      "Blob masks in rising order"),
      SHAPE(BLOB, ASCENDING, 8, 6)}},
    {.info = {NAMED("blob-48", "",
      "The same, then the empty tile"),
      SHAPE(BLOB, ASCENDING, 8, 6)}, .tail = KNIT_TAIL_EMPTY},
    {.info = {NAMED("full-256", "8-bit",
      "All 256 masks in rising order"),
      SHAPE(FULL, ASCENDING, 16, 16)}},
    {.info = {NAMED("corner-6", "",
      "One corner tile of each shape, turned"),
      SHAPE(CORNER, ASCENDING, 6, 1), .symmetry = TKN_SYMMETRY_ROTATE}},
    {.info = {NAMED("edge-6", "",
      "One edge tile of each shape, turned"),
      SHAPE(EDGE, ASCENDING, 6, 1), .symmetry = TKN_SYMMETRY_ROTATE}},
    {.info = {NAMED("blob-15", "",
      "One blob tile of each shape, turned"),
      SHAPE(BLOB, ASCENDING, 5, 3), .symmetry = TKN_SYMMETRY_ROTATE}},
    {.info = {NAMED("terraria-block", "",
      "A plain Terraria block"),
      SHAPE(RULES, RULES, 13, 5), ZONES(terraria_block, 2)}},
    {.info = {NAMED("terraria-blend", "",
      "A block that fades into its host"),
      SHAPE(RULES, RULES, 16, 15), ZONES(terraria_blend, 2)}},
    {.info = {NAMED("terraria-grass", "",
      "Grass growing on its host"),
      SHAPE(RULES, RULES, 16, 22), ZONES(terraria_grass, 2)}},
    {.info = {NAMED("terraria-wall", "",
      "A wall, in overlapping cells"),
      SHAPE(RULES, RULES, 13, 5), ZONES(terraria_block, 4), .overlapping = true}},
    {.info = {NAMED("terraria-platform", "",
      "A platform and its brackets"),
      SHAPE(RULES, RULES, 8, 1), ZONES(terraria_platform, 2)}, .touches_any = true},
    {.info = {NAMED("terraria-cactus", "",
      "A cactus with arms"),
      SHAPE(RULES, RULES, 7, 3), ZONES(terraria_cactus, 2)}},
    {.info = {NAMED("fill", "plain",
      "One tile, whatever is around it"),
      SHAPE(FILL, CELLS, 1, 1)}, MASKS(fill)},
};
/* clang-format on */

const size_t knit_layout_count = KNIT_COUNT(knit_layouts);
