/* Tiles that the artist did not draw: turned ones, saddles, parts of a fill, and substitutes. */
#include "rules/compile/compiler.h"

#include <limits.h>
#include <string.h>

/* A slot with art of its own gets nothing. Any other gets each tile that can be moved into it,
 * by the most natural transform that does so. */
bool knit_apply_symmetry(knit_compiler *compiler, knit_set *set, knit_slot_mover *move, void *user)
{
    const knit_list drawn = set->candidates;
    const knit_candidate *all = drawn.items;
    int limit = 0;
    for (size_t i = 0; i < drawn.count; i++) {
        limit = all[i].slot >= limit ? all[i].slot + 1 : limit;
    }
    bool *has_art = KNIT_BORROW(compiler, bool, (size_t)limit);
    for (size_t i = 0; has_art && i < drawn.count; i++) {
        has_art[all[i].slot] = true;
    }
    tkn_transform transforms[TKN_MAX_TRANSFORMS];
    size_t count = 0;
    for (size_t i = 0; has_art && i < drawn.count; i++) {
        int reached[TKN_MAX_TRANSFORMS];
        if (i == 0 || all[i].symmetry != all[i - 1].symmetry) {
            count = tkn_shape_transforms(set->shape, all[i].symmetry, transforms);
        }
        for (size_t t = 1; t < count; t++) {
            knit_candidate moved = all[i];
            moved.transform =
                (knit_transform)tkn_transform_compose(set->shape, all[i].transform, transforms[t]);
            moved.slot = reached[t] = move(user, all[i].slot, (knit_transform)transforms[t]);
            if (moved.slot < 0) {
                return false;
            }
            bool wanted = moved.slot >= limit || !has_art[moved.slot];
            for (size_t earlier = 1; earlier < t; earlier++) {
                wanted &= reached[earlier] != moved.slot;
            }
            if ((wanted || set->described->turn_variants) &&
                !knit_add_candidate(compiler, set, &moved)) {
                return false;
            }
        }
    }
    return has_art != NULL;
}

/* A saddle is the top of one tile and the bottom of another, cut along the diagonal that misses
 * both features: two single corners to look apart, or two inner corners to look joined. */
static const struct saddle_parts {
    int mask, upper, lower;
    knit_cut cut;
} apart_parts[2] = {{6, 2, 4, KNIT_CUT_FALLING}, {9, 1, 8, KNIT_CUT_RISING}},
  joined_parts[2] = {{6, 14, 7, KNIT_CUT_RISING}, {9, 13, 11, KNIT_CUT_FALLING}};

static size_t count_with(const knit_list *list, int slot, tkn_saddle look)
{
    const knit_candidate *all = list->items;
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        count += all[i].slot == slot && (look == TKN_SADDLE_AS_DRAWN || all[i].saddle == look);
    }
    return count;
}

/* The next candidate for a slot that has some, going round the list. */
static knit_candidate next_with(const knit_list *list, int slot, size_t *cursor)
{
    const knit_candidate *all = list->items;
    while (all[*cursor % list->count].slot != slot) {
        ++*cursor;
    }
    knit_candidate found = all[(*cursor)++ % list->count];
    knit_bake_transform(&found);
    return found;
}

static void drop_other_looks(knit_list *list, int slot, tkn_saddle look)
{
    knit_candidate *all = list->items;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (all[i].slot != slot || all[i].saddle == look) {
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

static bool compose(knit_compiler *compiler, knit_set *set, struct saddle_parts slots, bool apart)
{
    size_t upper_cursor = 0;
    size_t lower_cursor = 0;
    const knit_list drawn = set->candidates;
    for (size_t left = count_with(&drawn, slots.upper, TKN_SADDLE_AS_DRAWN); left > 0; left--) {
        knit_candidate saddle = next_with(&drawn, slots.upper, &upper_cursor);
        knit_candidate lower = next_with(&drawn, slots.lower, &lower_cursor);
        if (saddle.recipe.sheet != lower.recipe.sheet) {
            continue;
        }
        bool whole = saddle.recipe.cut == KNIT_CUT_NONE && lower.recipe.cut == KNIT_CUT_NONE;
        saddle.slot = slots.mask;
        saddle.recipe.cut = whole ? (uint8_t)slots.cut : KNIT_CUT_QUARTERS;
        /* Drawn corners may reach past the diagonal; holes must not be filled from beneath. */
        saddle.recipe.overlap = apart != set->described->invert;
        for (int quarter = 2; quarter < 4; quarter++) {
            saddle.recipe.cells[quarter] = lower.recipe.cells[quarter];
            saddle.recipe.transforms[quarter] = lower.recipe.transforms[quarter];
        }
        if (!same_frames(&saddle, &lower)) {
            saddle.frame_count = 0;
        }
        if (!knit_add_candidate(compiler, set, &saddle)) {
            return false;
        }
    }
    return true;
}

bool knit_settle_saddles(knit_compiler *compiler, knit_set *set, const int slots[16])
{
    knit_list *list = &set->candidates;
    tkn_saddle look = set->described->saddles;
    bool apart = look != TKN_SADDLE_JOINED;
    for (int i = 0; i < 2; i++) {
        struct saddle_parts parts = apart ? apart_parts[i] : joined_parts[i];
        parts = (struct saddle_parts){slots[parts.mask], slots[parts.upper], slots[parts.lower],
                                      parts.cut};
        bool drawn = count_with(list, parts.mask, look) > 0;
        bool composable = set->shape == TKN_SHAPE_SQUARE &&
                          count_with(list, parts.upper, TKN_SADDLE_AS_DRAWN) > 0 &&
                          count_with(list, parts.lower, TKN_SADDLE_AS_DRAWN) > 0;
        if (look != TKN_SADDLE_AS_DRAWN && (drawn || composable)) {
            drop_other_looks(list, parts.mask, look);
        }
        if (!drawn && composable && !compose(compiler, set, parts, apart)) {
            return false;
        }
    }
    return true;
}

/* On the corner grid a square fill covers just the quarters of its corners, so it ends where its
 * cells do. No other shape can be cut, so those are drawn whole. */
bool knit_spread_fill(knit_compiler *compiler, knit_set *set)
{
    knit_scheme scheme = knit_masks_of(set->compiled);
    size_t count = set->candidates.count;
    for (size_t i = 0; i < count; i++) {
        knit_candidate *whole = (knit_candidate *)set->candidates.items + i;
        if (whole->slot == KNIT_EMPTY_SLOT) {
            whole->slot = 0;
            continue;
        }
        int bare = whole->slot;
        int full = whole->slot = knit_opposite_mask(scheme, bare);
        knit_candidate part = *whole;
        for (part.slot = bare + 1; part.slot < full; part.slot++) {
            if (set->shape == TKN_SHAPE_SQUARE) {
                part.recipe.cut = KNIT_CUT_QUARTERS;
                part.recipe.missing = (uint16_t)(KNIT_ALL_CORNERS - part.slot);
            }
            if ((part.slot & ~full) == 0 && (part.slot & bare) == bare &&
                !knit_add_candidate(compiler, set, &part)) {
                return false;
            }
        }
    }
    return true;
}

/* A mask without corners is no terrain at all: it neither needs art nor stands in for any. */
static bool counts(knit_scheme scheme, int mask)
{
    return knit_reduce_mask(scheme, mask) == mask &&
           (scheme.family != TKN_FAMILY_CORNER || (mask & ~knit_pose_bit(scheme)));
}

static int nearest_drawn(const knit_set *set, int wanted)
{
    knit_scheme scheme = knit_masks_of(set->compiled);
    int nearest = -1;
    int least = INT_MAX;
    for (int mask = 0; mask < KNIT_MASK_COUNT; mask++) {
        if (set->slots[mask].count > 0 && !set->compiled->notes[mask].gap && counts(scheme, mask) &&
            !((mask ^ wanted) & knit_pose_bit(scheme)) &&
            knit_mask_distance(scheme, wanted, mask) < least) {
            least = knit_mask_distance(scheme, wanted, mask);
            nearest = mask;
        }
    }
    return nearest;
}

bool knit_fill_gaps(knit_compiler *compiler, knit_set *set)
{
    knit_scheme scheme = knit_masks_of(set->compiled);
    const bool drawn[2] = {nearest_drawn(set, 0) >= 0,
                           nearest_drawn(set, knit_pose_bit(scheme)) >= 0};
    if (!drawn[0] && !drawn[1]) {
        return KNIT_BAD_INPUT(compiler->error,
                              "the set has no tile to draw; give it a \"layout\", or "
                              "\"tiles\" with weights above 0");
    }
    if (!knit_check_poses(compiler, set, drawn)) {
        return false;
    }
    int unused_pose = knit_pose_count(compiler->rules, set->shape) == 1 ? knit_pose_bit(scheme) : 0;
    for (int mask = 0; mask < KNIT_MASK_COUNT; mask++) {
        if (set->slots[mask].count == 0 && counts(scheme, mask) && !(mask & unused_pose)) {
            knit_substitute(set, (size_t)mask, (size_t)nearest_drawn(set, mask));
        }
    }
    return true;
}
