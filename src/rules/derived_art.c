/* Tiles for masks that the artist did not draw: saddles, parts of a fill, and substitutes. */
#include "rules/compiler.h"

#include <limits.h>
#include <string.h>

/* A saddle is the top of one tile and the bottom of another, cut along the diagonal that misses
 * both features: two single corners to look apart, or two inner corners to look joined. */
static const struct saddle_parts {
    int mask, upper, lower;
    knit_cut cut;
} apart_parts[2] = {{6, 2, 4, KNIT_CUT_FALLING}, {9, 1, 8, KNIT_CUT_RISING}},
  joined_parts[2] = {{6, 14, 7, KNIT_CUT_RISING}, {9, 13, 11, KNIT_CUT_FALLING}};

static size_t count_with(const knit_list *list, int mask, tkn_saddle look)
{
    const knit_candidate *all = list->items;
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        count += all[i].mask == mask && (look == TKN_SADDLE_AS_DRAWN || all[i].saddle == look);
    }
    return count;
}

/* The next candidate for a mask that has some, going round the list. */
static knit_candidate next_with(const knit_list *list, int mask, size_t *cursor)
{
    const knit_candidate *all = list->items;
    while (all[*cursor % list->count].mask != mask) {
        ++*cursor;
    }
    return all[(*cursor)++ % list->count];
}

static void drop_other_looks(knit_list *list, int mask, tkn_saddle look)
{
    knit_candidate *all = list->items;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (all[i].mask != mask || all[i].saddle == look) {
            all[kept++] = all[i];
        }
    }
    list->count = kept;
}

static bool same_frames(const knit_candidate *a, const knit_candidate *b)
{
    return a->frame_count == b->frame_count &&
           (a->frame_count == 0 ||
            memcmp(a->frames, b->frames, a->frame_count * sizeof *a->frames) == 0);
}

static bool compose(knit_compiler *compiler, const knit_set *set, const struct saddle_parts *parts,
                    bool apart, knit_list *list)
{
    size_t upper_cursor = 0;
    size_t lower_cursor = 0;
    const knit_list drawn = *list;
    for (size_t left = count_with(&drawn, parts->upper, TKN_SADDLE_AS_DRAWN); left > 0; left--) {
        knit_candidate saddle = next_with(&drawn, parts->upper, &upper_cursor);
        knit_candidate lower = next_with(&drawn, parts->lower, &lower_cursor);
        bool whole = saddle.recipe.cut == KNIT_CUT_NONE && lower.recipe.cut == KNIT_CUT_NONE;
        saddle.mask = parts->mask;
        saddle.recipe.cut = whole ? (uint8_t)parts->cut : KNIT_CUT_QUARTERS;
        /* Drawn corners may reach past the diagonal; holes must not be filled from beneath. */
        saddle.recipe.overlap = apart != set->described->invert;
        saddle.recipe.cells[2] = lower.recipe.cells[2];
        saddle.recipe.cells[3] = lower.recipe.cells[3];
        if (!same_frames(&saddle, &lower)) {
            saddle.frame_count = 0;
        }
        knit_candidate *added = KNIT_ADD(&compiler->scratch, list, knit_candidate);
        if (!added) {
            return KNIT_NO_MEMORY(compiler->error);
        }
        *added = saddle;
    }
    return true;
}

bool knit_settle_saddles(knit_compiler *compiler, const knit_set *set, knit_list *list)
{
    tkn_saddle look = set->described->saddles;
    bool apart = look != TKN_SADDLE_JOINED;
    for (int i = 0; i < 2; i++) {
        const struct saddle_parts *parts = apart ? &apart_parts[i] : &joined_parts[i];
        bool drawn = count_with(list, parts->mask, look) > 0;
        bool composable = count_with(list, parts->upper, TKN_SADDLE_AS_DRAWN) > 0 &&
                          count_with(list, parts->lower, TKN_SADDLE_AS_DRAWN) > 0;
        if (look != TKN_SADDLE_AS_DRAWN && (drawn || composable)) {
            drop_other_looks(list, parts->mask, look);
        }
        if (!drawn && composable && !compose(compiler, set, parts, apart, list)) {
            return false;
        }
    }
    return true;
}

/* On the corner grid a fill covers just the quarters of its corners, so it ends where its
 * cells do. */
bool knit_spread_fill(knit_compiler *compiler, knit_list *list)
{
    size_t count = list->count;
    for (size_t i = 0; i < count; i++) {
        knit_candidate *whole = (knit_candidate *)list->items + i;
        bool is_empty_tile = whole->mask == KNIT_EMPTY_SLOT;
        whole->mask = is_empty_tile ? 0 : KNIT_ALL_CORNERS;
        knit_candidate part = *whole;
        for (part.mask = 1; !is_empty_tile && part.mask < KNIT_ALL_CORNERS; part.mask++) {
            part.recipe.cut = KNIT_CUT_QUARTERS;
            part.recipe.missing = (uint16_t)(KNIT_ALL_CORNERS - part.mask);
            knit_candidate *added = KNIT_ADD(&compiler->scratch, list, knit_candidate);
            if (!added) {
                return KNIT_NO_MEMORY(compiler->error);
            }
            *added = part;
        }
    }
    return true;
}

/* Corner mask 0 is no terrain at all: it neither needs art nor stands in for any. */
static int first_mask(tkn_family family)
{
    return family == TKN_FAMILY_CORNER;
}

static int nearest_drawn(const knit_set *set, tkn_family family, int wanted)
{
    int nearest = -1;
    int least = INT_MAX;
    for (int mask = first_mask(family); mask < KNIT_MASK_COUNT; mask++) {
        if (set->slots[mask].count > 0 && !set->slots[mask].gap &&
            knit_mask_distance(family, wanted, mask) < least) {
            least = knit_mask_distance(family, wanted, mask);
            nearest = mask;
        }
    }
    return nearest;
}

/* The mask as the sheet draws it, which is how its owner knows it. */
static int on_sheet(const knit_set *set, int mask)
{
    return set->described->invert ? KNIT_ALL_CORNERS - mask : mask;
}

bool knit_fill_gaps(knit_compiler *compiler, knit_set *set)
{
    tkn_family family = set->on_corners ? TKN_FAMILY_CORNER : set->family;
    const tkn_bit_values *bits = &set->described->bits;
    for (int mask = first_mask(family); mask < KNIT_MASK_COUNT; mask++) {
        if (set->slots[mask].count > 0 || knit_reduce_mask(family, mask) != mask) {
            continue;
        }
        int nearest = nearest_drawn(set, family, mask);
        if (nearest < 0) {
            return KNIT_BAD_INPUT(compiler->error,
                                  "the set has no tile to draw; give it a \"layout\", or "
                                  "\"tiles\" with weights above 0");
        }
        tkn_gap *gap = KNIT_ADD(&compiler->scratch, &compiler->gaps, tkn_gap);
        if (!gap) {
            return KNIT_NO_MEMORY(compiler->error);
        }
        *gap = (tkn_gap){
            .layer = set->layer,
            .set = set->index,
            .name = set->name,
            .mask = knit_number_of_mask(family, bits, on_sheet(set, mask)),
            .substitute = knit_number_of_mask(family, bits, on_sheet(set, nearest)),
        };
        knit_describe_mask(family, on_sheet(set, mask), gap->directions, sizeof gap->directions);
        set->slots[mask] = set->slots[nearest];
        set->slots[mask].gap = (uint32_t)compiler->gaps.count;
    }
    return true;
}
