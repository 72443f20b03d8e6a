#include "formats/rpgmaker/tile_ids.h"

#include "base/names.h"
#include "formats/io/paths.h"

#include <string.h>

enum { BLOCKS_ACROSS = 8, STRIP_TILES = 128 };

const knit_rpg_slot knit_rpg_slots[KNIT_RPG_SLOTS] = {
    {"A1", 16, 12, 2048, 2816}, {"A2", 16, 12, 2816, 4352}, {"A3", 16, 8, 4352, 5888},
    {"A4", 16, 15, 5888, 8192}, {"A5", 8, 16, 1536, 1664},  {"B", 16, 16, 0, 256},
    {"C", 16, 16, 256, 512},    {"D", 16, 16, 512, 768},    {"E", 16, 16, 768, 1024},
};

static const char floor_layout[] = "rpgmaker-floor-2x3";
static const char wall_layout[] = "rpgmaker-wall-2x2";

static const struct {
    const char *name, *layout;
} roles[] = {
    [KNIT_RPG_SEA] = {"sea", floor_layout},
    [KNIT_RPG_OVERLAY] = {"overlay", floor_layout},
    [KNIT_RPG_WATER] = {"water", floor_layout},
    [KNIT_RPG_WATERFALL] = {"waterfall", "rpgmaker-waterfall-2x1"},
    [KNIT_RPG_GROUND] = {"ground", floor_layout},
    [KNIT_RPG_ROOF] = {"roof", wall_layout},
    [KNIT_RPG_BUILDING] = {"building", wall_layout},
    [KNIT_RPG_WALL_TOP] = {"wall-top", floor_layout},
    [KNIT_RPG_WALL_SIDE] = {"wall-side", wall_layout},
    [KNIT_RPG_PLAIN] = {NULL, "fill"},
};

int knit_rpg_slot_named(const char *name)
{
    name = knit_file_name(name);
    size_t length = strlen(name) - (knit_has_extension(name, ".png") ? 4 : 0);
    for (int slot = 0; slot < KNIT_RPG_SLOTS; slot++) {
        const char *word = knit_rpg_slots[slot].name;
        size_t size = strlen(word);
        const char *end = name + (length < size ? 0 : length - size);
        if (length >= size && knit_same_word(end, size, word, size) &&
            (end == name || strchr("_-. ", end[-1]) || (end[0] == word[0] && end[-1] >= 'a'))) {
            return slot;
        }
    }
    return -1;
}

/* Gives its number among those of its role, from 0. */
static int place_block(knit_rpg_block *block, int index)
{
    int column = index % BLOCKS_ACROSS;
    int row = index / BLOCKS_ACROSS;
    bool lower = row % 2 == 1;
    if (block->slot == KNIT_RPG_A1 && index < 4) {
        block->role = index < 2 ? KNIT_RPG_SEA : KNIT_RPG_OVERLAY;
        block->origin = (tkn_cell){index / 2 * 6, index % 2 * 3};
        return index % 2;
    }
    if (block->slot == KNIT_RPG_A1) {
        block->role = index % 2 ? KNIT_RPG_WATERFALL : KNIT_RPG_WATER;
        block->origin = (tkn_cell){column / 4 * 8 + index % 2 * 6, row * 6 + index / 2 % 2 * 3};
        return index / 2 - 2;
    }
    if (block->slot == KNIT_RPG_A2) {
        block->role = KNIT_RPG_GROUND;
        block->origin = (tkn_cell){column * 2, row * 3};
        return index;
    }
    if (block->slot == KNIT_RPG_A3) {
        block->role = lower ? KNIT_RPG_BUILDING : KNIT_RPG_ROOF;
        block->origin = (tkn_cell){column * 2, row * 2};
    } else {
        block->role = lower ? KNIT_RPG_WALL_SIDE : KNIT_RPG_WALL_TOP;
        block->origin = (tkn_cell){column * 2, row / 2 * 5 + lower * 3};
    }
    return row / 2 * BLOCKS_ACROSS + column;
}

bool knit_rpg_block_of(int32_t id, knit_rpg_block *block)
{
    for (int slot = 0; id > 0 && slot < KNIT_RPG_SLOTS; slot++) {
        const knit_rpg_slot *sheet = &knit_rpg_slots[slot];
        if (id < sheet->first_id || id >= sheet->end_id) {
            continue;
        }
        int index = id - sheet->first_id;
        *block = (knit_rpg_block){.slot = slot, .role = KNIT_RPG_PLAIN};
        if (slot < KNIT_RPG_A5) {
            int number = place_block(block, index / KNIT_RPG_SHAPES);
            knit_append(block->name, sizeof block->name, "%s-%d", roles[block->role].name,
                        number + 1);
        } else {
            block->origin =
                (tkn_cell){index / STRIP_TILES * 8 + index % 8, index % STRIP_TILES / 8};
            knit_append(block->name, sizeof block->name, "%s-%d", sheet->name, index);
        }
        block->layout = roles[block->role].layout;
        return true;
    }
    return false;
}

/* The block that holds a cell of a sheet, by its id; or 0. */
static int32_t block_at(const char *name, const char *image, tkn_cell cell, knit_rpg_block *block)
{
    int slot = name ? knit_rpg_slot_named(name) : -1;
    slot = slot < 0 && image ? knit_rpg_slot_named(image) : slot;
    if (slot < 0) {
        return 0;
    }
    const knit_rpg_slot *sheet = &knit_rpg_slots[slot];
    if (slot >= KNIT_RPG_A5) {
        int32_t id =
            sheet->first_id + cell.column / 8 * STRIP_TILES + cell.row * 8 + cell.column % 8;
        bool held = cell.column < sheet->columns && cell.row < sheet->rows;
        return held && knit_rpg_block_of(id, block) ? id : 0;
    }
    for (int32_t id = sheet->first_id; id < sheet->end_id && knit_rpg_block_of(id, block);
         id += KNIT_RPG_SHAPES) {
        int32_t rows = block->layout == floor_layout ? 3 : block->layout == wall_layout ? 2 : 1;
        if (cell.column >= block->origin.column && cell.column < block->origin.column + 2 &&
            cell.row >= block->origin.row && cell.row < block->origin.row + rows) {
            return id;
        }
    }
    return 0;
}

int32_t knit_rpg_id_of_set(const tkn_description *description, const tkn_set *set)
{
    if (!set->layout || set->sheet >= description->sheet_count) {
        return 0;
    }
    const tkn_sheet *sheet = &description->sheets[set->sheet];
    knit_rpg_block block;
    int32_t id = block_at(sheet->name, sheet->image, set->origin, &block);
    return id && tkn_layout_find(set->layout, NULL) == tkn_layout_find(block.layout, NULL) ? id : 0;
}

static int32_t shape_of(const knit_rpg_block *block, int32_t mask)
{
    int left = !(mask >> TKN_LEFT & 1);
    int right = !(mask >> TKN_RIGHT & 1);
    if (block->layout == wall_layout) {
        return left + 2 * !(mask >> TKN_TOP & 1) + 4 * right + 8 * !(mask >> TKN_BOTTOM & 1);
    }
    if (block->layout != floor_layout) {
        return left + 2 * right;
    }
    /* A floor's shapes are in the order of GameMaker's slots. */
    const tkn_layout *order = tkn_layout_find("gamemaker-47-8x6", NULL);
    tkn_layout_tile tiles[TKN_MAX_LAYOUT_TILES];
    size_t i = tkn_layout_tiles(order, NULL, 0, tiles) - 1;
    while (i > 0 && tiles[i].mask != mask) {
        i--;
    }
    return tiles[i].quarters->row * order->columns + tiles[i].quarters->column;
}

/* The cell that each quarter of a tile is cut from, unless it is turned or cut some other way. */
static bool find_quarters(const tkn_tile_info *info, const tkn_sheet_info *sheet, tkn_cell cells[4])
{
    bool plain = info->piece_count == 1 || info->piece_count == 4;
    for (uint32_t i = 0; plain && i < 4; i++) {
        const tkn_piece *piece = &info->pieces[i % info->piece_count];
        cells[i] =
            (tkn_cell){(piece->from.x - sheet->margin) / (sheet->tile_width + sheet->spacing),
                       (piece->from.y - sheet->margin) / (sheet->tile_height + sheet->spacing)};
        plain = !piece->transform && !piece->clip;
    }
    return plain;
}

int32_t knit_rpg_id_of_tile(const tkn_rules *rules, tkn_tile tile)
{
    tkn_tile_info info;
    if (tkn_tile_transform(tile) || !tkn_tile_get_info(rules, tile, &info)) {
        return 0;
    }
    const tkn_sheet_info *sheet =
        tkn_rules_sheet(rules, tkn_rules_sheet(rules, info.sheet)->source);
    tkn_cell cells[4];
    knit_rpg_block block;
    int32_t id = find_quarters(&info, sheet, cells)
                     ? block_at(sheet->name, sheet->image, *cells, &block)
                     : 0;
    if (!id || block.role == KNIT_RPG_PLAIN) {
        return info.piece_count == 1 ? id : 0;
    }
    for (int i = 0; i < 4; i++) {
        cells[i].column -= block.origin.column;
        cells[i].row -= block.origin.row;
    }
    tkn_layout_tile tiles[TKN_MAX_LAYOUT_TILES];
    size_t count = tkn_layout_tiles(tkn_layout_find(block.layout, NULL), NULL, 0, tiles);
    for (size_t i = 0; i < count; i++) {
        if (memcmp(tiles[i].quarters, cells, sizeof cells) == 0) {
            return id + shape_of(&block, tiles[i].mask);
        }
    }
    return 0;
}
