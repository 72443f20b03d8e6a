/* Says what is on a new sheet. Whole copies and one animation are brief; where tiles differ in
 * their variants or frames, those tiles are listed. */
#include "art/convert/new_sheet.h"

#include <math.h>
#include <string.h>

typedef struct describing {
    knit_workshop *shop;
    const knit_placed *placed;
    size_t count;
    knit_new_sheet *sheet;
} describing;

static bool same_steps(const knit_variant *a, const knit_variant *b)
{
    return a->step_count == b->step_count &&
           (a->step_count == 0 ||
            memcmp(a->steps, b->steps, a->step_count * sizeof *a->steps) == 0);
}

static bool list_frames(const describing *d, const knit_variant *variant, const tkn_frame **frames,
                        size_t *count)
{
    tkn_frame *made = KNIT_MAKE(d->shop, tkn_frame, variant->step_count);
    for (size_t i = 0; made && i < variant->step_count; i++) {
        knit_step step = variant->steps[i];
        made[i] = (tkn_frame){{(int32_t)step.picture * d->sheet->columns, 0}, step.milliseconds};
    }
    *frames = made;
    *count = variant->step_count;
    return made != NULL;
}

/* Against the first variant of its tile, to five figures, so that 3 stays 3. */
static double weight_of(const knit_placed *placed)
{
    double weight = placed->variant->weight / placed->plan->art.items->weight;
    double scale = pow(10, 4 - floor(log10(weight)));
    return round(weight * scale) / scale;
}

static bool same_weight(double a, double b)
{
    return fabs(a - b) <= 2e-4 * a;
}

/* Gives each block below the first the weight of its tiles, and says whether those all agree. */
static bool weigh_copies(const describing *d, tkn_copy *copies, size_t count)
{
    size_t in_first = 0;
    bool agree = true;
    for (size_t i = 0; i < count; i++) {
        copies[i] = (tkn_copy){{0, (int32_t)i * d->sheet->rows}, i == 0};
    }
    for (const knit_placed *each = d->placed; each < d->placed + d->count; each++) {
        tkn_copy *copy = &copies[each->cell.row / d->sheet->rows];
        bool own = each->variant != each->plan->art.items;
        in_first += copy == copies;
        copy->weight = own && copy->weight == 0 ? weight_of(each) : copy->weight;
        agree &= !own || same_weight(copy->weight, weight_of(each));
    }
    return agree && in_first * count == d->count;
}

static bool is_listed(const describing *d, size_t index, size_t earlier)
{
    return d->placed[earlier].variant == d->placed[index].variant &&
           d->placed[earlier].plan->mask == d->placed[index].plan->mask;
}

/* Whether the layout alone says all that there is to say of a mask. */
static bool is_plain(const describing *d, int32_t mask)
{
    bool plain = true;
    for (const knit_placed *each = d->placed; each < d->placed + d->count; each++) {
        plain &= each->plan->mask != mask ||
                 (each->cell.row < d->sheet->rows && same_weight(1, weight_of(each)) &&
                  (d->sheet->set.frame_count > 0 || each->variant->step_count == 0));
    }
    return plain;
}

static bool has_cell_for_empty(const knit_new_sheet *sheet)
{
    return sheet->tile_count > 0 && sheet->tiles[sheet->tile_count - 1].mask == TKN_MASK_EMPTY;
}

static bool list_tiles(const describing *d, bool as_copies)
{
    tkn_set *set = &d->sheet->set;
    tkn_art *tiles = KNIT_MAKE(d->shop, tkn_art, d->count);
    set->tiles = tiles;
    for (size_t i = 0; tiles && i < d->count; i++) {
        const knit_placed *each = &d->placed[i];
        int32_t mask = each->plan->mask;
        bool in_spare_cell = mask == TKN_MASK_EMPTY && !has_cell_for_empty(d->sheet);
        bool wanted = as_copies ? in_spare_cell && each->cell.row < d->sheet->rows
                                : in_spare_cell || !is_plain(d, mask);
        for (size_t earlier = 0; wanted && earlier < i; earlier++) {
            wanted = !is_listed(d, i, earlier);
        }
        if (!wanted) {
            continue;
        }
        tkn_art *art = &tiles[set->tile_count++];
        knit_scheme scheme = knit_on_squares(d->sheet->layout->family);
        *art = (tkn_art){.mask = mask < 0 ? mask : knit_number_of_mask(scheme, &set->bits, mask),
                         .cell = each->cell,
                         .weight = weight_of(each),
                         .saddle = each->plan->saddle};
        if (set->frame_count == 0 &&
            !list_frames(d, each->variant, &art->frames, &art->frame_count)) {
            return false;
        }
    }
    return tiles != NULL;
}

bool knit_describe_sheet(knit_workshop *shop, const knit_placed *placed, size_t count,
                         knit_new_sheet *sheet)
{
    describing d = {shop, placed, count, sheet};
    size_t blocks = (size_t)(sheet->sheet.rows / sheet->rows);
    tkn_copy *copies = KNIT_MAKE(shop, tkn_copy, blocks);
    if (!copies || count == 0) {
        return copies && KNIT_BAD_INPUT(shop->error, "%s: it has none of the tiles that %s needs",
                                        shop->path, sheet->layout->name);
    }
    const knit_variant *longest = placed->variant;
    bool in_step = true;
    for (size_t i = 0; i < count; i++) {
        in_step &= same_steps(placed[i].variant, placed->variant);
        longest =
            placed[i].variant->picture_count > longest->picture_count ? placed[i].variant : longest;
    }
    /* Only whole tiles with masks can be listed one by one. */
    bool as_one = knit_is_cut(sheet->layout) || sheet->layout->form == TKN_FORM_RULES;
    bool as_copies = (weigh_copies(&d, copies, blocks) && in_step) || as_one;
    sheet->set.copies = copies + 1;
    sheet->set.copy_count = as_copies ? blocks - 1 : 0;
    return (!(in_step || as_one) ||
            list_frames(&d, longest, &sheet->set.frames, &sheet->set.frame_count)) &&
           list_tiles(&d, as_copies);
}
