/* Collects the tiles that a set has for each mask, from its layout, table, copies and variants. */
#include "rules/compiler.h"
#include "rules/layout_tables.h"

enum { MAX_CANDIDATES = 1 << 18 };

typedef struct gathering {
    knit_compiler *compiler;
    knit_set *set;
    const tkn_sheet *sheet;
    knit_list list; /* knit_candidate */
    bool replaced[KNIT_SLOT_COUNT];
    tkn_layout_tile *tiles; /* the layout's */
    size_t tile_count;
    bool cut; /* those are made of quarters */
} gathering;

static double real_weight(double weight)
{
    if (weight == TKN_WEIGHT_NEVER) {
        return 0;
    }
    return weight == 0 ? 1 : weight;
}

/* Where a mask, as the sheet draws it, goes among the set's slots. */
static int slot_of(const knit_set *set, int mask)
{
    if (mask == TKN_MASK_EMPTY) {
        return set->family == TKN_FAMILY_CORNER ? 0 : KNIT_EMPTY_SLOT;
    }
    return set->described->invert ? KNIT_ALL_CORNERS - mask : mask;
}

static bool slot_of_art(const gathering *g, const tkn_art *art, int *slot)
{
    int mask = TKN_MASK_EMPTY;
    if (art->mask != TKN_MASK_EMPTY &&
        !knit_mask_of_number(g->set->family, &g->set->described->bits, art->mask, &mask,
                             g->compiler->error)) {
        return false;
    }
    *slot = slot_of(g->set, mask);
    return true;
}

static knit_candidate place(const gathering *g, const tkn_layout_tile *tile, bool cut,
                            tkn_cell origin)
{
    const tkn_set *described = g->set->described;
    knit_candidate candidate = {
        .recipe = {.sheet = described->sheet, .cut = cut ? KNIT_CUT_QUARTERS : KNIT_CUT_NONE},
        .saddle = tile->saddle,
        .frames = described->frames,
        .frame_count = described->frame_count,
    };
    for (int quarter = 0; quarter < 4; quarter++) {
        candidate.recipe.cells[quarter] = (tkn_cell){origin.column + tile->quarters[quarter].column,
                                                     origin.row + tile->quarters[quarter].row};
    }
    /* Where one material is joined across a saddle, the other is apart. */
    if (described->invert && tile->saddle != TKN_SADDLE_AS_DRAWN) {
        candidate.saddle = tile->saddle == TKN_SADDLE_APART ? TKN_SADDLE_JOINED : TKN_SADDLE_APART;
    }
    return candidate;
}

static bool keep(gathering *g, const knit_candidate *candidate)
{
    if (candidate->weight == 0) {
        return true;
    }
    if (g->list.count == MAX_CANDIDATES) {
        return KNIT_BAD_INPUT(g->compiler->error, "a set can have at most %d tiles",
                              MAX_CANDIDATES);
    }
    knit_candidate *added = KNIT_ADD(&g->compiler->scratch, &g->list, knit_candidate);
    if (!added) {
        return KNIT_NO_MEMORY(g->compiler->error);
    }
    *added = *candidate;
    return true;
}

static bool cell_is_blank(const tkn_sheet *sheet, int32_t column, int32_t row)
{
    return sheet->blank && column >= 0 && column < sheet->columns && row >= 0 &&
           row < sheet->rows && sheet->blank[(size_t)row * (size_t)sheet->columns + (size_t)column];
}

static bool is_undrawn(const gathering *g, const knit_candidate *candidate)
{
    tkn_cell cell = candidate->recipe.cells[0];
    bool blank = !g->cut && cell_is_blank(g->sheet, cell.column, cell.row);
    for (size_t i = 0; blank && i < candidate->frame_count; i++) {
        tkn_cell offset = candidate->frames[i].offset;
        blank = cell_is_blank(g->sheet, cell.column + offset.column, cell.row + offset.row);
    }
    return blank;
}

static bool add_layout(gathering *g, tkn_copy copy, bool skip_undrawn)
{
    int empty = slot_of(g->set, TKN_MASK_EMPTY);
    for (size_t i = 0; i < g->tile_count; i++) {
        knit_candidate candidate = place(g, &g->tiles[i], g->cut, copy.origin);
        candidate.mask = slot_of(g->set, g->tiles[i].mask);
        candidate.weight = real_weight(copy.weight);
        bool skipped = g->replaced[candidate.mask] ||
                       (skip_undrawn && candidate.mask != empty && is_undrawn(g, &candidate));
        if (!skipped && !keep(g, &candidate)) {
            return false;
        }
    }
    return true;
}

static bool add_art(gathering *g, const tkn_art *art, size_t count, tkn_copy copy)
{
    for (size_t i = 0; i < count; i++) {
        tkn_layout_tile tile = {.saddle = art[i].saddle};
        for (int quarter = 0; quarter < 4; quarter++) {
            tile.quarters[quarter] = art[i].quarters ? art[i].quarters[quarter] : art[i].cell;
        }
        knit_candidate candidate = place(g, &tile, art[i].quarters != NULL, copy.origin);
        candidate.weight = real_weight(art[i].weight) * real_weight(copy.weight);
        if (art[i].frame_count > 0) {
            candidate.frames = art[i].frames;
            candidate.frame_count = art[i].frame_count;
        }
        if (!slot_of_art(g, &art[i], &candidate.mask) || !keep(g, &candidate)) {
            return false;
        }
    }
    return true;
}

static bool list_layout(gathering *g)
{
    const tkn_set *described = g->set->described;
    g->tiles = KNIT_NEW(&g->compiler->scratch, tkn_layout_tile, TKN_MAX_LAYOUT_TILES);
    if (!g->tiles) {
        return KNIT_NO_MEMORY(g->compiler->error);
    }
    const tkn_layout *layout = g->set->layout;
    if (described->quarters) {
        g->tile_count = knit_quarter_tiles(g->set->family, described->quarters, g->tiles);
        g->cut = true;
    } else if (layout) {
        int32_t columns =
            described->columns ? described->columns : g->sheet->columns - described->origin.column;
        columns = described->columns || g->sheet->columns ? columns : 0;
        g->tile_count = tkn_layout_tiles(layout, &described->bits, columns, g->tiles);
        g->cut = layout->form == TKN_FORM_QUARTERS || layout->form == TKN_FORM_SUBTILES;
    }
    return true;
}

static bool collect(gathering *g)
{
    const tkn_set *described = g->set->described;
    for (size_t i = 0; i < described->tile_count; i++) {
        int slot = 0;
        if (!slot_of_art(g, &described->tiles[i], &slot)) {
            return false;
        }
        g->replaced[slot] = true;
    }
    /* A set that is blank throughout has nothing better to offer for a blank cell. */
    bool any_drawn = false;
    for (size_t i = 0; i < g->tile_count; i++) {
        knit_candidate candidate = place(g, &g->tiles[i], g->cut, described->origin);
        any_drawn |= !is_undrawn(g, &candidate);
    }
    for (size_t i = 0; i <= described->copy_count; i++) {
        tkn_copy copy =
            i == 0 ? (tkn_copy){described->origin, described->weight} : described->copies[i - 1];
        if (!add_layout(g, copy, any_drawn && !described->keep_blank) ||
            !add_art(g, described->tiles, described->tile_count, copy)) {
            return false;
        }
    }
    return add_art(g, described->variants, described->variant_count,
                   (tkn_copy){.origin = described->origin});
}

/* Groups the candidates by mask, keeping their order, and enters them in the catalog. Frames go
 * in last, so that an assembled sheet starts with the set in mask order. */
static bool fill_slots(gathering *g)
{
    knit_candidate *sorted = KNIT_NEW(&g->compiler->scratch, knit_candidate, g->list.count);
    if (!sorted) {
        return KNIT_NO_MEMORY(g->compiler->error);
    }
    const knit_candidate *all = g->list.items;
    size_t count = 0;
    for (int mask = 0; mask < KNIT_SLOT_COUNT; mask++) {
        knit_slot *slot = &g->set->slots[mask];
        slot->candidates = sorted + count;
        for (size_t i = 0; i < g->list.count; i++) {
            if (all[i].mask == mask) {
                sorted[count++] = all[i];
                slot->count++;
            }
        }
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = knit_catalog_add(g->compiler, &sorted[i].recipe, &sorted[i].handle);
    }
    for (size_t i = 0; ok && i < count; i++) {
        ok = knit_catalog_animate(g->compiler, g->set, &sorted[i]);
    }
    return ok;
}

bool knit_gather_art(knit_compiler *compiler, knit_set *set)
{
    gathering g = {
        .compiler = compiler,
        .set = set,
        .sheet = &compiler->description.sheets[set->described->sheet],
    };
    if (!list_layout(&g) || !collect(&g)) {
        return false;
    }
    if (set->family == TKN_FAMILY_CORNER && !knit_settle_saddles(compiler, set, &g.list)) {
        return false;
    }
    if (set->family == TKN_FAMILY_FILL && set->on_corners && !knit_spread_fill(compiler, &g.list)) {
        return false;
    }
    return fill_slots(&g) && knit_fill_gaps(compiler, set);
}
