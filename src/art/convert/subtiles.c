/* Quarters that several tiles share. Each is taken from the tile with the most terrain that has it,
 * so that large areas and long borders come out as they were drawn. */
#include "art/convert/new_sheet.h"

#include "base/rect.h"

static const char *const quarter_names[] = {"top left", "top right", "bottom left", "bottom right"};

typedef struct cutter {
    const knit_tile_set *set;
    const tkn_layout_tile *tiles;
    size_t tile_count;
    bool subtiles; /* a cell is one quarter, whichever tiles use it as */
} cutter;

/* A quarter of one of the layout's tiles, as four times its index plus the quarter. */
typedef size_t use;

static tkn_cell cell_of(const cutter *c, use u)
{
    return c->tiles[u / 4].quarters[u % 4];
}

static const knit_variants *art_of(const cutter *c, use u)
{
    return knit_tiles_for(c->set, c->tiles[u / 4].mask);
}

static tkn_rect area_of(const cutter *c, use u)
{
    const knit_tile_set *set = c->set;
    return knit_quarter_of(set, c->subtiles ? set->width / 2 : set->cut_x,
                           c->subtiles ? set->height / 2 : set->cut_y, (int)(u % 4));
}

/* The use that supplies all those that share with this one. */
static use donor_for(const cutter *c, use wanted)
{
    tkn_cell cell = cell_of(c, wanted);
    use best = wanted;
    int most = -1;
    for (use u = 0; u < c->tile_count * 4; u++) {
        tkn_cell other = cell_of(c, u);
        int terrain = knit_bit_count((uint64_t)c->tiles[u / 4].mask);
        if (other.column == cell.column && other.row == cell.row &&
            (c->subtiles || u % 4 == wanted % 4) && art_of(c, u)->count > 0 && terrain > most) {
            best = u;
            most = terrain;
        }
    }
    return best;
}

static void check_sharing(const knit_workshop *shop, const cutter *c, const char *layout)
{
    bool differs[TKN_MAX_LAYOUT_TILES] = {0};
    size_t count = 0;
    int64_t most = 0;
    use worst = 0;
    for (use u = 0; u < c->tile_count * 4; u++) {
        use donor = donor_for(c, u);
        for (size_t i = 0; i < art_of(c, u)->count; i++) {
            int64_t pixels =
                knit_difference(&art_of(c, u)->items[i], area_of(c, u),
                                knit_variant_at(art_of(c, donor), i), area_of(c, donor));
            count += pixels > 0 && !differs[u / 4];
            differs[u / 4] |= pixels > 0;
            worst = pixels > most ? u : worst;
            most = knit_max(most, pixels);
        }
    }
    if (count > 0) {
        use donor = donor_for(c, worst);
        knit_caution(shop,
                     "the art differs between tiles that share a subtile in %s, so %zu of the %zu "
                     "will change; most of all mask %d, whose %s quarter differs in %lld pixel%s "
                     "from the %s of mask %d",
                     layout, count, c->tile_count, c->tiles[worst / 4].mask,
                     quarter_names[worst % 4], (long long)most, most == 1 ? "" : "s",
                     quarter_names[donor % 4], c->tiles[donor / 4].mask);
    }
}

static cutter cutter_of_sub_blob(const knit_tile_set *set, tkn_layout_tile *tiles)
{
    return (cutter){set, tiles, tkn_layout_tiles(tkn_layout_find("sub-blob", NULL), NULL, 0, tiles),
                    false};
}

void knit_check_sub_blob(const knit_workshop *shop, const knit_tile_set *set, const char *layout)
{
    tkn_layout_tile tiles[TKN_MAX_LAYOUT_TILES];
    cutter c = cutter_of_sub_blob(set, tiles);
    check_sharing(shop, &c, layout);
}

bool knit_complete_blob(knit_workshop *shop, knit_tile_set *set)
{
    tkn_layout_tile tiles[TKN_MAX_LAYOUT_TILES];
    const knit_tile_set drawn = *set;
    cutter c = cutter_of_sub_blob(&drawn, tiles);
    char made[256] = "";
    for (size_t i = 0; i < c.tile_count; i++) {
        knit_cutting parts[4];
        bool possible = art_of(&c, i * 4)->count == 0;
        for (use u = i * 4; possible && u < i * 4 + 4; u++) {
            parts[u % 4] = knit_in_place(art_of(&c, donor_for(&c, u)), area_of(&c, u));
            possible = parts[u % 4].of->count > 0;
        }
        if (!possible) {
            continue;
        }
        knit_append(made, sizeof made, " %d", tiles[i].mask);
        if (!knit_compose(shop, set->width, set->height, parts, 4, &set->slots[tiles[i].mask])) {
            return false;
        }
    }
    if (*made) {
        knit_caution(shop, "these masks have no art, and were made from quarters of the others:%s",
                     made);
    }
    return true;
}

static bool cut_cell(knit_workshop *shop, const cutter *c, const knit_new_sheet *sheet,
                     tkn_cell cell, knit_cell_plan *plan)
{
    static const knit_variants none;
    /* Beneath lies a whole tile, to show in the quarters that the layout never reads. */
    knit_cutting parts[5] = {
        {.of = &none}, {.of = &none}, {.of = &none}, {.of = &none}, {.of = &none}};
    for (use u = 0; u < c->tile_count * 4; u++) {
        if (cell_of(c, u).column != cell.column || cell_of(c, u).row != cell.row) {
            continue;
        }
        use donor = donor_for(c, u);
        plan->used = true;
        if (c->subtiles) {
            parts[0] = (knit_cutting){art_of(c, donor), {.from = area_of(c, donor)}};
        } else {
            parts[0] = knit_in_place(art_of(c, donor), knit_whole(c->set));
            parts[1 + u % 4] = knit_in_place(art_of(c, donor), area_of(c, donor));
        }
    }
    return knit_compose(shop, sheet->cell_width, sheet->cell_height, parts, KNIT_COUNT(parts),
                        &plan->art);
}

bool knit_cut_subtiles(knit_workshop *shop, const knit_tile_set *set, const knit_new_sheet *sheet,
                       knit_cell_plan *cells)
{
    cutter c = {set, sheet->tiles, sheet->tile_count, sheet->sheet.subtiles};
    check_sharing(shop, &c, sheet->layout->name);
    bool ok = true;
    for (int32_t i = 0; ok && i < sheet->columns * sheet->rows; i++) {
        cells[i].repeats = 1;
        ok = cut_cell(shop, &c, sheet, (tkn_cell){i % sheet->columns, i / sheet->columns},
                      &cells[i]);
    }
    /* RPG Maker's palette shows a block's first cell, which no tile reads. */
    if (!cells->used) {
        *cells = (knit_cell_plan){.art = set->slots[0], .used = true, .repeats = 1};
    }
    return ok;
}
