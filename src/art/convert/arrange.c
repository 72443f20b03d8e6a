/* Puts a set's tiles, with their variants and frames, in the cells of a layout. */
#include "art/convert/new_sheet.h"

typedef struct arranging {
    knit_workshop *shop;
    const knit_tile_set *set;
    knit_new_sheet *sheet;
    knit_cell_plan *cells;
    size_t cell_count;
    size_t copies;
} arranging;

static bool is_background(const arranging *a, const knit_cell_plan *cell)
{
    return cell->mask == TKN_MASK_EMPTY || (cell->mask == 0 && a->set->family == TKN_FAMILY_CORNER);
}

static void plan_whole_cells(const arranging *a)
{
    const knit_new_sheet *sheet = a->sheet;
    for (size_t i = 0; i < sheet->tile_count; i++) {
        const tkn_layout_tile *tile = &sheet->tiles[i];
        int slot = tile->mask == TKN_MASK_EMPTY       ? KNIT_BACKGROUND
                   : tile->saddle == TKN_SADDLE_APART ? knit_apart_slot(tile->mask)
                                                      : tile->mask;
        knit_cell_plan plan = {a->set->slots[slot], true, tile->mask, .saddle = tile->saddle};
        for (size_t other = 0; other < sheet->tile_count; other++) {
            bool same = sheet->tiles[other].mask == tile->mask &&
                        sheet->tiles[other].saddle == tile->saddle;
            plan.repeats += same;
            plan.repeat += same && other < i;
        }
        a->cells[tile->quarters->row * sheet->columns + tile->quarters->column] = plan;
    }
}

static bool plan_rules(const arranging *a)
{
    const tkn_layout *layout = a->sheet->layout;
    if (!knit_plan_rule_cells(layout, a->cells)) {
        return KNIT_BAD_INPUT(a->shop->error,
                              "%s: %s needs art for blends or arms, which only a sheet in that "
                              "layout has; terraria-block needs none, and `tileknit template %s` "
                              "draws a guide",
                              a->shop->path, layout->name, layout->name);
    }
    for (size_t i = 0; i < a->cell_count; i++) {
        if (a->cells[i].used) {
            a->cells[i].art = *knit_tiles_for(a->set, a->cells[i].mask);
        }
    }
    return true;
}

/* Where the layout has no cell for the background, it goes in the first that is spare. */
static void plan_background(const arranging *a)
{
    const knit_variants *art = &a->set->slots[knit_background_slot(a->set->family)];
    knit_cell_plan *spare = NULL;
    bool wanted = art->count > 0 && !knit_is_clear(art->items);
    for (size_t i = a->cell_count; i-- > 0;) {
        wanted &= !a->cells[i].used || !is_background(a, &a->cells[i]);
        spare = a->cells[i].used ? spare : &a->cells[i];
    }
    if (wanted && spare && !a->sheet->sheet.subtiles && a->sheet->layout->form != TKN_FORM_RULES) {
        *spare = (knit_cell_plan){*art, true, TKN_MASK_EMPTY, .repeats = 1};
    } else if (wanted) {
        knit_caution(a->shop, "%s has no cell for the background tile, which is left out",
                     a->sheet->layout->name);
    }
}

static void check_missing(const arranging *a)
{
    char masks[1024] = "";
    for (size_t i = 0; i < a->sheet->tile_count; i++) {
        int mask = a->sheet->tiles[i].mask;
        bool seen = false;
        for (size_t earlier = 0; earlier < i; earlier++) {
            seen |= a->sheet->tiles[earlier].mask == mask;
        }
        if (!seen && mask != TKN_MASK_EMPTY && mask != knit_background_slot(a->set->family) &&
            a->set->slots[mask].count == 0) {
            knit_append(masks, sizeof masks, " %d", mask);
        }
    }
    if (*masks) {
        knit_caution(a->shop, "these masks have no art, and stay blank:%s", masks);
    }
}

/* A layout that turns its tiles draws each other mask with the first turn that reaches it. */
static bool check_turns(const arranging *a)
{
    const knit_tile_set *set = a->set;
    const tkn_layout *layout = a->sheet->layout;
    tkn_transform turns[TKN_MAX_TRANSFORMS];
    size_t count = tkn_shape_transforms(TKN_SHAPE_SQUARE, layout->symmetry, turns);
    bool reached[KNIT_MASK_COUNT] = {0};
    char masks[256] = "";
    for (size_t i = 0; i < a->sheet->tile_count * count; i++) {
        int kept = a->sheet->tiles[i / count].mask;
        int mask = knit_move_mask(knit_on_squares(set->family), turns[i % count], kept);
        knit_cutting part = {&set->slots[kept],
                             {knit_whole(set), .transform = tkn_transform_bits(turns[i % count])}};
        knit_variants turned = {0};
        if (!reached[mask] && !knit_compose(a->shop, set->width, set->height, &part, 1, &turned)) {
            return false;
        }
        reached[mask] = true;
        bool differs = false;
        for (size_t v = 0; turned.count > 0 && v < set->slots[mask].count; v++) {
            differs |= knit_difference(&set->slots[mask].items[v], knit_whole(set),
                                       knit_variant_at(&turned, v), knit_whole(set)) > 0;
        }
        if (differs) {
            knit_append(masks, sizeof masks, " %d", mask);
        }
    }
    if (*masks) {
        knit_caution(a->shop,
                     "%s keeps one tile of each shape, but the art differs from that tile turned "
                     "for masks%s",
                     layout->name, masks);
    }
    return true;
}

/* Those after this many only repeat earlier ones. */
static size_t distinct_variants(const knit_variants *art)
{
    size_t count = art->count;
    for (bool repeated = true; repeated && count > 1; count -= repeated) {
        const knit_variant *last = &art->items[count - 1];
        tkn_rect all = {0, 0, last->pictures->width, last->pictures->height};
        repeated = false;
        for (size_t i = 0; !repeated && i + 1 < count; i++) {
            repeated = knit_difference(last, all, &art->items[i], all) == 0;
        }
    }
    return count;
}

/* With room for each copy of the set but not for the repeats in it, those are stepped over. */
static size_t variant_index(const arranging *a, const knit_cell_plan *cell, size_t copy)
{
    size_t in_each = cell->art.count / a->copies;
    bool steps = a->copies == a->set->copies && cell->art.count % a->copies == 0 && in_each > 0;
    return steps ? copy * in_each + cell->repeat % in_each : copy * cell->repeats + cell->repeat;
}

static void settle_copies(arranging *a, size_t most)
{
    size_t needed = 1;
    size_t usual = 1;
    for (const knit_cell_plan *cell = a->cells; cell < a->cells + a->cell_count; cell++) {
        if (cell->art.count > 0) {
            size_t whole = (a->set->copies - 1) / cell->repeats + 1;
            size_t all = (distinct_variants(&cell->art) - 1) / cell->repeats + 1;
            usual = whole > usual ? whole : usual;
            needed = all > needed ? all : needed;
        }
    }
    needed = usual > needed ? usual : needed;
    a->copies = most ? (most < needed ? most : needed) : a->set->spare_repeats ? usual : needed;
    if (a->copies < needed) {
        knit_caution(a->shop,
                     "some tiles have more variants than %s has cells for, and those are left out; "
                     "--to-variants %zu writes it that many times, with them all",
                     a->sheet->layout->name, needed);
    }
}

static size_t list_placed(const arranging *a, knit_placed *placed)
{
    const knit_new_sheet *sheet = a->sheet;
    bool may_be_blank = !knit_is_cut(sheet->layout) && sheet->layout->form != TKN_FORM_RULES;
    size_t count = 0;
    for (size_t i = 0; i < a->cell_count * a->copies; i++) {
        const knit_cell_plan *cell = &a->cells[i % a->cell_count];
        size_t index = variant_index(a, cell, i / a->cell_count);
        bool stands_in = index >= cell->art.count;
        if (cell->art.count == 0 ||
            (stands_in && i >= a->cell_count && may_be_blank && !is_background(a, cell))) {
            continue;
        }
        tkn_cell at = {(int32_t)i % sheet->columns, (int32_t)i / sheet->columns};
        placed[count++] = (knit_placed){cell, knit_variant_at(&cell->art, index), at};
    }
    return count;
}

/* A picture lies in the middle of its cell, which for walls is larger. */
static bool place_data(const arranging *a, const knit_placed *placed, size_t count)
{
    knit_new_sheet *sheet = a->sheet;
    tkn_cell_data *cells = KNIT_MAKE(a->shop, tkn_cell_data, count);
    sheet->sheet.data = cells;
    bool ok = cells != NULL;
    for (const knit_placed *each = placed; ok && each < placed + count; each++) {
        const tkn_tile_data *data = &each->variant->data;
        const knit_image *picture = each->variant->pictures;
        tkn_piece centred = {.from = {0, 0, picture->width, picture->height},
                             .x = (sheet->cell_width - picture->width) / 2,
                             .y = (sheet->cell_height - picture->height) / 2};
        knit_data_builder builder = {.arena = &a->shop->arena};
        knit_add_labels(&builder, data);
        for (size_t i = 0; i < data->polygon_count; i++) {
            knit_add_polygon(&builder, data->polygons[i], centred.x || centred.y ? &centred : NULL);
        }
        tkn_cell_data *cell = &cells[sheet->sheet.data_count];
        cell->cell = each->cell;
        ok = knit_finish_data(a->shop, &builder, &cell->data);
        sheet->sheet.data_count += !knit_data_is_unset(data);
    }
    return ok;
}

static bool draw(const arranging *a)
{
    knit_new_sheet *sheet = a->sheet;
    knit_placed *placed = KNIT_MAKE(a->shop, knit_placed, a->cell_count * a->copies);
    size_t count = placed ? list_placed(a, placed) : 0;
    size_t frames = 1;
    for (size_t i = 0; i < count; i++) {
        frames =
            placed[i].variant->picture_count > frames ? placed[i].variant->picture_count : frames;
    }
    if (!placed || !knit_open_sheet(a->shop, sheet, frames, a->copies)) {
        return false;
    }
    for (size_t i = 0; i < count * frames; i++) {
        const knit_placed *each = &placed[i / frames];
        const knit_image *picture = knit_frame_at(each->variant, i % frames);
        tkn_cell cell = {each->cell.column + (int32_t)(i % frames) * sheet->columns,
                         each->cell.row};
        knit_put_cell(sheet, cell, picture, (tkn_rect){0, 0, picture->width, picture->height});
        sheet->set.keep_blank |= !knit_is_cut(sheet->layout) && !is_background(a, each->plan) &&
                                 i % frames == 0 && knit_is_clear(each->variant);
    }
    return place_data(a, placed, count) && knit_describe_sheet(a->shop, placed, count, sheet);
}

bool knit_arrange(knit_workshop *shop, const knit_tile_set *set, size_t most_copies,
                  knit_new_sheet *sheet)
{
    size_t count = (size_t)sheet->columns * (size_t)sheet->rows;
    arranging a = {shop, set, sheet, KNIT_MAKE(shop, knit_cell_plan, count), count, 1};
    bool ok = a.cells != NULL;
    if (ok && sheet->layout->form == TKN_FORM_RULES) {
        ok = plan_rules(&a);
    } else if (ok && knit_is_cut(sheet->layout)) {
        ok = knit_cut_subtiles(shop, set, sheet, a.cells);
    } else if (ok) {
        plan_whole_cells(&a);
    }
    if (!ok || (sheet->layout->symmetry && !check_turns(&a))) {
        return false;
    }
    check_missing(&a);
    plan_background(&a);
    settle_copies(&a, most_copies);
    return draw(&a);
}
