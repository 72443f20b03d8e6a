#include "base/error.h"
#include "base/names.h"
#include "rules/layouts/tables.h"
#include "rules/masks.h"

#include <string.h>

const tkn_layout *tkn_layout_at(size_t index)
{
    return index < knit_layout_count ? &knit_layouts[index].info : NULL;
}

static bool has_alias(const tkn_layout *layout, const char *name)
{
    for (const char *alias = layout->aliases; *alias; alias += strspn(alias, " ")) {
        size_t length = strcspn(alias, " ");
        if (knit_same_word(alias, length, name, strlen(name))) {
            return true;
        }
        alias += length;
    }
    return false;
}

const tkn_layout *tkn_layout_find(const char *name, tkn_error *error)
{
    if (!name) {
        knit_set_error(error, TKN_ERROR_ARGUMENT, "no layout name was given");
        return NULL;
    }
    for (size_t i = 0; i < knit_layout_count; i++) {
        const tkn_layout *layout = &knit_layouts[i].info;
        if (knit_same_name(layout->name, name) || has_alias(layout, name)) {
            return layout;
        }
    }
    knit_suggestion nearest = {.typed = name};
    for (size_t i = 0; i < knit_layout_count; i++) {
        knit_suggest(&nearest, knit_layouts[i].info.name);
    }
    if (nearest.best) {
        knit_set_error(error, TKN_ERROR_INPUT, "unknown layout \"%s\"; did you mean \"%s\"?", name,
                       nearest.best);
    } else {
        knit_set_error(error, TKN_ERROR_INPUT,
                       "unknown layout \"%s\"; `tileknit layouts` lists them", name);
    }
    return NULL;
}

int32_t tkn_layout_spacing(const tkn_layout *layout, int32_t tile_width, int32_t spacing)
{
    if (spacing == 0 && layout) {
        return (int32_t)((int64_t)layout->spacing * tile_width / 16);
    }
    return spacing == TKN_NONE ? 0 : spacing;
}

static tkn_layout_tile whole_tile(int32_t mask, int32_t index, int32_t columns)
{
    tkn_cell cell = {index % columns, index / columns};
    return (tkn_layout_tile){.mask = mask, .quarters = {cell, cell, cell, cell}};
}

static size_t fixed_tiles(const knit_layout *layout, tkn_layout_tile *tiles)
{
    size_t count = 0;
    for (int32_t i = 0; i < layout->mask_count; i++) {
        if (layout->masks[i] != KNIT_UNUSED_CELL) {
            tiles[count++] =
                whole_tile(layout->masks[i], layout->first_cell + i, layout->info.columns);
        }
    }
    return count;
}

/* Under a symmetry, only the lowest-numbered mask of each shape is drawn. */
static bool is_lowest_of_its_shape(const tkn_layout *layout, const tkn_bit_values *bits, int mask)
{
    knit_scheme scheme = knit_on_squares(layout->family);
    tkn_transform transforms[TKN_MAX_TRANSFORMS];
    size_t count = tkn_shape_transforms(scheme.shape, layout->symmetry, transforms);
    bool lowest = true;
    for (size_t i = 1; i < count; i++) {
        int moved = knit_move_mask(scheme, transforms[i], mask);
        lowest &=
            knit_number_of_mask(scheme, bits, moved) >= knit_number_of_mask(scheme, bits, mask);
    }
    return lowest;
}

static size_t ascending_tiles(const knit_layout *layout, const tkn_bit_values *bits,
                              int32_t columns, tkn_layout_tile *tiles)
{
    knit_scheme scheme = knit_on_squares(layout->info.family);
    int masks[KNIT_MASK_COUNT];
    int32_t numbers[KNIT_MASK_COUNT];
    int32_t count = 0;
    for (int mask = 0; mask < KNIT_MASK_COUNT; mask++) {
        if (knit_reduce_mask(scheme, mask) == mask &&
            is_lowest_of_its_shape(&layout->info, bits, mask)) {
            masks[count] = mask;
            numbers[count++] = knit_number_of_mask(scheme, bits, mask);
        }
    }
    for (int32_t i = 0; i < count; i++) {
        int32_t rank = 0;
        for (int32_t other = 0; other < count; other++) {
            rank += numbers[other] < numbers[i];
        }
        tiles[rank] = whole_tile(masks[i], rank, columns);
    }
    int32_t total = count;
    if (layout->tail == KNIT_TAIL_EMPTY) {
        tiles[total++] = whole_tile(TKN_MASK_EMPTY, count, columns);
    }
    for (int32_t i = 0; i < count && layout->tail == KNIT_TAIL_SADDLES; i++) {
        if (tiles[i].mask == 6 || tiles[i].mask == 9) {
            tiles[i].saddle = TKN_SADDLE_JOINED;
            tiles[total] = whole_tile(tiles[i].mask, total, columns);
            tiles[total++].saddle = TKN_SADDLE_APART;
        }
    }
    return (size_t)total;
}

size_t knit_quarter_tiles(tkn_family family, const tkn_quarter_table *table, tkn_layout_tile *tiles)
{
    size_t count = 0;
    for (int mask = 0; mask < KNIT_MASK_COUNT; mask++) {
        if (knit_reduce_mask(knit_on_squares(family), mask) != mask) {
            continue;
        }
        /* A family that does not look at the diagonals has no inner corners. */
        bool has_inner = family == TKN_FAMILY_BLOB || family == TKN_FAMILY_FULL;
        int seen = has_inner ? mask : mask | ~KNIT_SIDES;
        tiles[count] = (tkn_layout_tile){.mask = mask};
        for (int quarter = 0; quarter < 4; quarter++) {
            tiles[count].quarters[quarter] =
                table->cells[knit_quarter_state(seen, quarter)][quarter];
        }
        count++;
    }
    return count;
}

static void take_whole_sides(const tkn_quarter_table *table, tkn_layout_tile *tile)
{
    const tkn_cell *box = table->cells[TKN_QUARTER_OUTER];
    int across = tile->mask & (KNIT_LEFT | KNIT_RIGHT);
    int down = tile->mask & (KNIT_TOP | KNIT_BOTTOM);
    for (int quarter = 0; quarter < 4; quarter++) {
        if (knit_quarter_state(tile->mask, quarter) == TKN_QUARTER_INNER) {
            continue;
        }
        if (across == KNIT_LEFT || across == KNIT_RIGHT) {
            tile->quarters[quarter].column = box[across == KNIT_LEFT ? 3 : 0].column;
        }
        if (down == KNIT_TOP || down == KNIT_BOTTOM) {
            tile->quarters[quarter].row = box[down == KNIT_TOP ? 3 : 0].row;
        }
    }
}

size_t tkn_layout_tiles(const tkn_layout *layout, const tkn_bit_values *bits, int32_t columns,
                        tkn_layout_tile tiles[TKN_MAX_LAYOUT_TILES])
{
    const knit_layout *table = NULL;
    for (size_t i = 0; i < knit_layout_count; i++) {
        table = layout == &knit_layouts[i].info ? &knit_layouts[i] : table;
    }
    if (!table || !tiles || layout->form == TKN_FORM_RULES ||
        !knit_check_bits(knit_on_squares(layout->family), bits, NULL)) {
        return 0;
    }
    if (layout->form == TKN_FORM_CELLS) {
        return fixed_tiles(table, tiles);
    }
    if (layout->form == TKN_FORM_ASCENDING) {
        return ascending_tiles(table, bits, columns > 0 ? columns : layout->columns, tiles);
    }
    size_t count = knit_quarter_tiles(layout->family, table->quarters, tiles);
    for (size_t i = 0; i < count && table->whole_sides; i++) {
        take_whole_sides(table->quarters, &tiles[i]);
    }
    return count;
}
