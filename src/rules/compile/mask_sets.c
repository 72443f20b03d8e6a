/* Collects the tiles that a set has for each mask, from its layout, table, copies and variants. */
#include "rules/blank_cells.h"
#include "rules/compile/compiler.h"
#include "rules/layouts/tables.h"

enum { SLOT_COUNT = KNIT_EMPTY_SLOT + 1 };

typedef struct gathering {
    knit_compiler *compiler;
    knit_set *set;
    const tkn_sheet *sheet;
    bool replaced[SLOT_COUNT];
    tkn_layout_tile *tiles; /* the layout's */
    size_t tile_count;
    bool cut; /* those are made of quarters */
} gathering;

/* Where a mask, as the sheet draws it, goes among the set's slots. */
static int slot_of(const knit_set *set, int mask)
{
    if (mask == TKN_MASK_EMPTY) {
        return set->family == TKN_FAMILY_CORNER ? 0 : KNIT_EMPTY_SLOT;
    }
    return set->described->invert ? knit_opposite_mask(knit_scheme_of(set), mask) : mask;
}

static bool slot_of_art(const gathering *g, const tkn_art *art, int *slot)
{
    int mask = TKN_MASK_EMPTY;
    if (art->mask == TKN_MASK_EMPTY && knit_pose_bit(knit_scheme_of(g->set))) {
        return KNIT_BAD_INPUT(g->compiler->error,
                              "triangles have no one \"empty\" tile; draw it with "
                              "a fill for the terrain \"empty\"");
    }
    if (art->mask != TKN_MASK_EMPTY &&
        !knit_mask_of_number(knit_scheme_of(g->set), &g->set->described->bits, art->mask, &mask,
                             g->compiler->error)) {
        return false;
    }
    *slot = slot_of(g->set, mask);
    return true;
}

static knit_candidate from_layout(const gathering *g, size_t index, tkn_copy copy)
{
    const tkn_layout_tile *tile = &g->tiles[index];
    tkn_art art = {.cell = tile->quarters[0],
                   .quarters = g->cut ? tile->quarters : NULL,
                   .saddle = tile->saddle};
    return knit_candidate_of(g->set, &art, copy, slot_of(g->set, tile->mask));
}

static bool is_undrawn(const gathering *g, const knit_candidate *candidate)
{
    tkn_cell cell = candidate->recipe.cells[0];
    bool blank = !g->cut && knit_cell_is_blank(g->sheet, cell.column, cell.row);
    for (size_t i = 0; blank && i < candidate->frame_count; i++) {
        tkn_cell offset = candidate->frames[i].offset;
        blank = knit_cell_is_blank(g->sheet, cell.column + offset.column, cell.row + offset.row);
    }
    return blank;
}

static bool add_layout(gathering *g, tkn_copy copy, bool skip_undrawn)
{
    int empty = slot_of(g->set, TKN_MASK_EMPTY);
    for (size_t i = 0; i < g->tile_count; i++) {
        knit_candidate candidate = from_layout(g, i, copy);
        bool skipped = g->replaced[candidate.slot] ||
                       (skip_undrawn && candidate.slot != empty && is_undrawn(g, &candidate));
        if (!skipped && !knit_add_candidate(g->compiler, g->set, &candidate)) {
            return false;
        }
    }
    return true;
}

static bool add_art(gathering *g, const tkn_art *art, size_t count, tkn_copy copy)
{
    for (size_t i = 0; i < count; i++) {
        knit_candidate candidate = knit_candidate_of(g->set, &art[i], copy, 0);
        if (!slot_of_art(g, &art[i], &candidate.slot) ||
            !knit_add_candidate(g->compiler, g->set, &candidate)) {
            return false;
        }
    }
    return true;
}

static bool list_layout(gathering *g)
{
    const tkn_set *described = g->set->described;
    const tkn_layout *layout = g->set->layout;
    g->tiles = KNIT_BORROW(g->compiler, tkn_layout_tile, TKN_MAX_LAYOUT_TILES);
    if (g->tiles && described->quarters) {
        g->tile_count = knit_quarter_tiles(g->set->family, described->quarters, g->tiles);
        g->cut = true;
    } else if (g->tiles && layout) {
        int32_t to_edge = g->sheet->columns ? g->sheet->columns - described->origin.column : 0;
        g->tile_count = tkn_layout_tiles(
            layout, &described->bits, described->columns ? described->columns : to_edge, g->tiles);
        g->cut = layout->form == TKN_FORM_QUARTERS || layout->form == TKN_FORM_SUBTILES;
    }
    return g->tiles != NULL;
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
        knit_candidate candidate = from_layout(g, i, knit_copy_of(g->set, 0));
        any_drawn |= !is_undrawn(g, &candidate);
    }
    for (size_t i = 0; i <= described->copy_count; i++) {
        if (!add_layout(g, knit_copy_of(g->set, i), any_drawn && !described->keep_blank) ||
            !add_art(g, described->tiles, described->tile_count, knit_copy_of(g->set, i))) {
            return false;
        }
    }
    return add_art(g, described->variants, described->variant_count,
                   (tkn_copy){.origin = described->origin});
}

static int move_mask(void *user, int slot, knit_transform transform)
{
    knit_scheme scheme = knit_scheme_of(user);
    int moved = slot == KNIT_EMPTY_SLOT ? slot : knit_move_mask(scheme, transform, slot);
    /* A quarter turn of a horizontal set leads out of its family. */
    return slot == KNIT_EMPTY_SLOT || knit_reduce_mask(scheme, moved) == moved ? moved : slot;
}

bool knit_gather_masks(knit_compiler *compiler, knit_set *set)
{
    static const int corner_slots[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    gathering g = {
        .compiler = compiler,
        .set = set,
        .sheet = &compiler->description.sheets[set->described->sheet],
    };
    set->compiled->masks = set->on_corners ? TKN_FAMILY_CORNER : set->family;
    set->compiled->runs = set->described->runs;
    set->compiled->runs_touch = set->described->touches.count > 0;
    return list_layout(&g) && collect(&g) && knit_apply_symmetry(compiler, set, move_mask, set) &&
           (set->family != TKN_FAMILY_CORNER || !knit_has_four_sides(set->shape) ||
            knit_settle_saddles(compiler, set, corner_slots)) &&
           (set->family != TKN_FAMILY_FILL || !set->on_corners ||
            knit_spread_fill(compiler, set)) &&
           knit_fill_slots(compiler, set, SLOT_COUNT) && knit_fill_gaps(compiler, set);
}
