/* Turns a set of one family into one of another. */
#include "art/convert/new_sheet.h"

enum { ALL = KNIT_MASK_COUNT - 1 };

/* The neighbours that a quarter touches. */
static int beside(int quarter)
{
    return quarter & 1 ? KNIT_RIGHT : KNIT_LEFT;
}

static int over(int quarter)
{
    return quarter & 2 ? KNIT_BOTTOM : KNIT_TOP;
}

static int diagonal(int quarter)
{
    static const int directions[] = {TKN_TOP_LEFT, TKN_TOP_RIGHT, TKN_BOTTOM_LEFT,
                                     TKN_BOTTOM_RIGHT};
    return 1 << directions[quarter];
}

/* The blob tile that a corner tile is, in a box. */
static int blob_of_corners(int corners)
{
    int mask = 0;
    for (int quarter = 0; quarter < 4; quarter++) {
        mask |= corners >> quarter & 1 ? beside(quarter) | over(quarter) | diagonal(quarter) : 0;
    }
    return mask;
}

/* On the dual grid, a quarter of a tile covers the opposite quarter of a cell. */
static tkn_rect dual_quarter(const knit_tile_set *set, int quarter)
{
    return knit_quarter_of(set, set->width / 2, set->height / 2, quarter);
}

static tkn_rect cell_quarter(const knit_tile_set *set, int quarter)
{
    return knit_quarter_of(set, (set->width + 1) / 2, (set->height + 1) / 2, quarter);
}

static knit_cutting moved(const knit_variants *of, tkn_rect from, tkn_rect to)
{
    return (knit_cutting){of, {.from = from, .x = to.x, .y = to.y}};
}

static const knit_variants *corner_tiles(const knit_tile_set *set, int mask)
{
    bool only_apart = (mask == 6 || mask == 9) && set->slots[mask].count == 0;
    return &set->slots[only_apart ? knit_apart_slot(mask) : mask];
}

/* Pixels of a corner tile that are not background, in a quarter that has no terrain. */
static int64_t spill(const knit_tile_set *set, const knit_variants *background, int mask,
                     int quarter)
{
    tkn_rect area = dual_quarter(set, quarter);
    return set->slots[mask].count == 0 || mask >> quarter & 1
               ? 0
               : knit_difference(set->slots[mask].items, area, background->items, area);
}

/* A box has most of a lone cell in the outer quarters of its four corners. */
static bool choose_fit(knit_workshop *shop, const knit_tile_set *set, tkn_corner_fit *fit)
{
    knit_variants background = set->slots[0];
    if (background.count == 0 && !knit_make_still(shop, set->width, set->height, &background)) {
        return false;
    }
    int64_t outer = 0;
    int64_t lost = 0;
    for (int quarter = 0; quarter < 4; quarter++) {
        outer += spill(set, &background, 1 << (quarter ^ 3), quarter);
        for (int mask = 1; mask < KNIT_ALL_CORNERS; mask++) {
            lost += spill(set, &background, mask, quarter);
        }
    }
    bool guessed = *fit == TKN_CORNERS_BY_ART;
    if (guessed) {
        *fit = outer * 8 > (int64_t)set->width * set->height ? TKN_CORNERS_BOX : TKN_CORNERS_DUAL;
    }
    if (guessed && *fit == TKN_CORNERS_BOX && shop->reporter && shop->reporter->note) {
        char message[1024] = "";
        knit_append(message, sizeof message,
                    "%s: taking its corner tiles as a box, since their terrain reaches into their "
                    "outer halves; see --corners",
                    shop->path);
        shop->reporter->note(shop->reporter->user, message);
    }
    if (*fit == TKN_CORNERS_DUAL && lost > 0) {
        knit_caution(shop,
                     "%lld pixels of its corner tiles lie outside the cells that have terrain, and "
                     "are cut off; --corners box keeps those tiles whole",
                     (long long)lost);
    }
    return true;
}

static knit_cutting quarter_from_corners(const knit_tile_set *set, tkn_corner_fit fit, int mask,
                                         int quarter)
{
    int own = 1 << (quarter ^ 3);
    int corners = own | (mask & beside(quarter) ? 1 << (quarter ^ 2) : 0) |
                  (mask & over(quarter) ? 1 << (quarter ^ 1) : 0) |
                  (mask & diagonal(quarter) ? 1 << quarter : 0);
    return fit == TKN_CORNERS_BOX
               ? knit_in_place(&set->slots[corners],
                               knit_quarter_of(set, set->cut_x, set->cut_y, quarter))
               : moved(corner_tiles(set, corners), dual_quarter(set, quarter ^ 3),
                       cell_quarter(set, quarter));
}

static bool corners_to_cells(knit_workshop *shop, knit_tile_set *set, tkn_family family,
                             tkn_corner_fit fit)
{
    const knit_tile_set from = *set;
    if (!choose_fit(shop, &from, &fit)) {
        return false;
    }
    bool box = fit == TKN_CORNERS_BOX;
    set->family = family == TKN_FAMILY_FULL && !box ? TKN_FAMILY_FULL : TKN_FAMILY_BLOB;
    bool ok = true;
    for (int mask = 0; ok && mask < KNIT_MASK_COUNT; mask++) {
        knit_cutting parts[4];
        bool drawn = knit_is_mask_of(set->family, mask);
        for (int quarter = 0; drawn && quarter < 4; quarter++) {
            parts[quarter] = quarter_from_corners(&from, fit, mask, quarter);
            drawn = parts[quarter].of->count > 0;
        }
        ok = knit_compose(shop, set->width, set->height, parts, drawn ? 4 : 0, &set->slots[mask]);
    }
    for (int corners = 1; box && corners <= KNIT_ALL_CORNERS; corners++) {
        if (from.slots[corners].count > 0) {
            set->slots[blob_of_corners(corners)] = from.slots[corners];
        }
    }
    knit_cutting parts[4];
    for (int quarter = 0; quarter < 4; quarter++) {
        parts[quarter] =
            box ? knit_in_place(from.slots, cell_quarter(set, quarter))
                : moved(from.slots, dual_quarter(set, quarter ^ 3), cell_quarter(set, quarter));
    }
    return ok &&
           knit_compose(shop, set->width, set->height, parts, 4, &set->slots[KNIT_BACKGROUND]);
}

/* The cell under a quarter of a corner tile is taken to have terrain on all its far sides. */
static const knit_variants *cell_under(const knit_tile_set *set, int corners, int quarter)
{
    int facing = quarter ^ 3;
    int absent = (corners >> (quarter ^ 1) & 1 ? 0 : beside(facing)) |
                 (corners >> (quarter ^ 2) & 1 ? 0 : over(facing)) |
                 (corners >> facing & 1 ? 0 : diagonal(facing));
    /* A border runs straight on, with nothing beyond it. */
    absent |= absent & beside(facing) ? diagonal(facing ^ 2) : 0;
    absent |= absent & over(facing) ? diagonal(facing ^ 1) : 0;
    return corners >> quarter & 1 ? knit_tiles_for(set, ALL & ~absent)
                                  : &set->slots[KNIT_BACKGROUND];
}

static void check_dual(const knit_workshop *shop, const knit_tile_set *set, const char *layout)
{
    knit_tile_set halved = *set;
    halved.cut_x = (set->width + 1) / 2;
    halved.cut_y = (set->height + 1) / 2;
    knit_check_sub_blob(shop, &halved, layout);
    const knit_variants *lone = set->slots;
    if (set->family != TKN_FAMILY_FILL && set->slots[KNIT_BACKGROUND].count == 0 &&
        lone->count > 0 && lone->items->pictures->pixels->alpha == UINT8_MAX) {
        knit_caution(shop, "it has no tile for empty cells, so those parts of the corner tiles are "
                           "transparent; --empty COL,ROW names one, and --corners box needs none");
    }
}

/* Whether the layout has its outer corners and sides around the full tile. */
static bool has_box(const knit_new_sheet *sheet)
{
    for (size_t i = 0; i + 2 < sheet->tile_count; i++) {
        if (sheet->tiles[i].mask == 8 && sheet->tiles[i + 1].mask == 12 &&
            sheet->tiles[i + 2].mask == 4) {
            return true;
        }
    }
    return false;
}

static bool cells_to_corners(knit_workshop *shop, knit_tile_set *set, const knit_new_sheet *sheet,
                             tkn_corner_fit fit)
{
    const knit_tile_set from = *set;
    bool box = fit == TKN_CORNERS_BY_ART ? has_box(sheet) : fit == TKN_CORNERS_BOX;
    if (!box) {
        check_dual(shop, &from, sheet->layout->name);
    }
    set->family = TKN_FAMILY_CORNER;
    bool ok = true;
    for (int corners = 0; ok && corners <= KNIT_ALL_CORNERS; corners++) {
        knit_cutting parts[4];
        bool drawn = true;
        for (int quarter = 0; quarter < 4; quarter++) {
            parts[quarter] = moved(cell_under(&from, corners, quarter),
                                   cell_quarter(set, quarter ^ 3), dual_quarter(set, quarter));
            drawn &= parts[quarter].of->count > 0 || !(corners >> quarter & 1);
        }
        if (box) {
            set->slots[corners] = corners ? *knit_tiles_for(&from, blob_of_corners(corners))
                                          : from.slots[KNIT_BACKGROUND];
        } else {
            ok = knit_compose(shop, set->width, set->height, parts, drawn ? 4 : 0,
                              &set->slots[corners]);
        }
    }
    return ok;
}

/* As the compiler makes one: two tiles, cut along the diagonal that misses both their features. */
static bool compose_saddle(knit_workshop *shop, knit_tile_set *set, int saddle, bool apart)
{
    int upper = apart ? saddle & 3 : saddle | 12;
    int lower = apart ? saddle & 12 : saddle | 3;
    bool rising = (saddle == 9) == apart;
    tkn_piece top = {knit_whole(set), .clip = rising ? TKN_CLIP_TOP_LEFT : TKN_CLIP_TOP_RIGHT};
    tkn_piece bottom = {knit_whole(set),
                        .clip = rising ? TKN_CLIP_BOTTOM_RIGHT : TKN_CLIP_BOTTOM_LEFT};
    /* Drawn corners may reach past the diagonal; holes must not be filled from beneath. */
    const knit_cutting parts[] = {{&set->slots[upper], top}, {&set->slots[lower], bottom}};
    const knit_cutting overlapping[] = {
        {parts[1].of, top}, {parts[0].of, bottom}, parts[0], parts[1]};
    knit_variants *made = &set->slots[apart ? knit_apart_slot(saddle) : saddle];
    return made->count > 0 || parts[0].of->count == 0 || parts[1].of->count == 0 ||
           knit_compose(shop, set->width, set->height, apart ? overlapping : parts, apart ? 4 : 2,
                        made);
}

/* A layout without saddles has them composed, which may not be how they were drawn. */
static bool check_saddles(knit_workshop *shop, const knit_tile_set *set,
                          const knit_new_sheet *sheet)
{
    bool kept = false;
    for (size_t i = 0; i < sheet->tile_count; i++) {
        kept |= sheet->tiles[i].mask == 6;
    }
    knit_tile_set composed = *set;
    for (int saddle = 6; !kept && saddle <= 9; saddle += 3) {
        const knit_variants *made = &composed.slots[knit_apart_slot(saddle)];
        if (!compose_saddle(shop, &composed, saddle, true)) {
            return false;
        }
        if (made->count > 0 && set->slots[saddle].count > 0 &&
            knit_difference(made->items, knit_whole(set), set->slots[saddle].items,
                            knit_whole(set))) {
            knit_caution(shop, "%s has no cells for saddles, so those that are drawn are left out",
                         sheet->layout->name);
            break;
        }
    }
    return true;
}

static bool settle_saddles(knit_workshop *shop, knit_tile_set *set, const knit_new_sheet *sheet)
{
    bool ok = true;
    for (size_t i = 0; ok && i < sheet->tile_count; i++) {
        const tkn_layout_tile *tile = &sheet->tiles[i];
        if (tile->saddle) {
            ok = compose_saddle(shop, set, tile->mask, tile->saddle == TKN_SADDLE_APART);
        } else {
            set->slots[tile->mask] = *corner_tiles(set, tile->mask);
        }
    }
    return ok;
}

/* The neighbours that a family does not look at are terrain, unless its tiles are paths. */
static void pick_cells(knit_tile_set *set, tkn_family family, bool filled)
{
    const knit_tile_set from = *set;
    int unseen = ALL & ~knit_scheme_directions(knit_on_squares(family));
    bool paths = family == TKN_FAMILY_EDGE && !filled;
    for (int mask = 0; mask < KNIT_MASK_COUNT; mask++) {
        int around = unseen && !paths
                         ? knit_reduce_mask(knit_on_squares(TKN_FAMILY_BLOB), mask | unseen)
                         : mask;
        set->slots[mask] =
            knit_is_mask_of(family, mask) ? *knit_tiles_for(&from, around) : (knit_variants){0};
    }
    set->family = family;
}

bool knit_change_family(knit_workshop *shop, knit_tile_set *set, const knit_new_sheet *sheet,
                        tkn_corner_fit corners, bool filled)
{
    const tkn_layout *layout = sheet->layout;
    tkn_family family = layout->family == TKN_FAMILY_RULES ? TKN_FAMILY_BLOB : layout->family;
    if (family == TKN_FAMILY_CORNER) {
        return (set->family == family ? check_saddles(shop, set, sheet)
                                      : cells_to_corners(shop, set, sheet, corners)) &&
               settle_saddles(shop, set, sheet);
    }
    if (set->family == TKN_FAMILY_CORNER &&
        !corners_to_cells(shop, set, family,
                          family == TKN_FAMILY_FILL ? TKN_CORNERS_BOX : corners)) {
        return false;
    }
    /* A quarter has no room to tell a path from an area. */
    pick_cells(set, family, filled || knit_is_cut(layout));
    return true;
}
