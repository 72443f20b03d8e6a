/* A candidate is one tile that a set may draw for one slot. */
#include "rules/compile/compiler.h"

enum { MAX_CANDIDATES = 1 << 18 };

tkn_copy knit_copy_of(const knit_set *set, size_t index)
{
    const tkn_set *described = set->described;
    return index == 0 ? (tkn_copy){described->origin, described->weight}
                      : described->copies[index - 1];
}

static tkn_symmetry symmetry_of(const knit_set *set, tkn_symmetry own)
{
    tkn_symmetry symmetry = own ? own : set->described->symmetry;
    return symmetry || !set->layout ? symmetry : set->layout->symmetry;
}

knit_candidate knit_candidate_of(const knit_set *set, const tkn_art *art, tkn_copy copy, int slot)
{
    const tkn_set *described = set->described;
    bool own_frames = art->frame_count > 0;
    knit_candidate candidate = {
        .slot = slot,
        .recipe = {.sheet = art->other_sheet ? art->other_sheet - 1 : described->sheet,
                   .cut = art->quarters ? KNIT_CUT_QUARTERS : KNIT_CUT_NONE},
        .transform = (knit_transform)art->transform,
        .weight = knit_real_weight(art->weight) * knit_real_weight(copy.weight),
        .saddle = art->saddle,
        .symmetry = symmetry_of(set, art->symmetry),
        .frames = own_frames ? art->frames : described->frames,
        .frame_count = own_frames ? art->frame_count : described->frame_count,
    };
    for (int quarter = 0; quarter < 4; quarter++) {
        tkn_cell cell = art->quarters ? art->quarters[quarter] : art->cell;
        candidate.recipe.cells[quarter] =
            (tkn_cell){copy.origin.column + cell.column, copy.origin.row + cell.row};
    }
    /* Where one material is joined across a saddle, the other is apart. */
    if (described->invert && art->saddle != TKN_SADDLE_AS_DRAWN) {
        candidate.saddle = art->saddle == TKN_SADDLE_APART ? TKN_SADDLE_JOINED : TKN_SADDLE_APART;
    }
    return candidate;
}

bool knit_add_candidate(knit_compiler *compiler, knit_set *set, const knit_candidate *candidate)
{
    if (candidate->weight == 0) {
        return true;
    }
    if (!knit_check_symmetry(compiler, set, candidate->symmetry) ||
        !knit_check_turn(compiler, set, candidate->recipe.sheet, candidate->transform)) {
        return false;
    }
    if (candidate->recipe.cut != KNIT_CUT_NONE && set->shape != TKN_SHAPE_SQUARE) {
        return KNIT_BAD_INPUT(compiler->error, "only square tiles can be made of quarters");
    }
    if (set->candidates.count == MAX_CANDIDATES) {
        return KNIT_BAD_INPUT(compiler->error, "a set can have at most %d tiles", MAX_CANDIDATES);
    }
    knit_candidate *added = KNIT_ADD(&compiler->scratch, &set->candidates, knit_candidate);
    if (!added) {
        return KNIT_NO_MEMORY(compiler->error);
    }
    *added = *candidate;
    return true;
}

void knit_bake_transform(knit_candidate *candidate)
{
    knit_transform transform = candidate->transform;
    const knit_recipe before = candidate->recipe;
    for (int quarter = 0; quarter < 4; quarter++) {
        int moved = knit_move_quarter(transform, quarter);
        candidate->recipe.cells[moved] = before.cells[quarter];
        candidate->recipe.transforms[moved] = (knit_transform)tkn_transform_compose(
            TKN_SHAPE_SQUARE, before.transforms[quarter], transform);
    }
    candidate->recipe.missing = (uint16_t)knit_move_quarters(transform, before.missing);
    candidate->transform = 0;
}

/* Frames go in last, so that an assembled sheet starts with the set in mask order. */
bool knit_fill_slots(knit_compiler *compiler, knit_set *set, size_t slot_count)
{
    size_t count = set->candidates.count;
    const knit_candidate *all = set->candidates.items;
    knit_candidate *sorted = KNIT_BORROW(compiler, knit_candidate, count);
    size_t *next = KNIT_BORROW(compiler, size_t, slot_count);
    set->slots = KNIT_BORROW(compiler, knit_slot, slot_count);
    set->compiled->notes = KNIT_KEEP(compiler, knit_slot_note, slot_count);
    set->compiled->slot_count = slot_count;
    if (!sorted || !next || !set->slots || !set->compiled->notes) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        set->slots[all[i].slot].count++;
    }
    for (size_t slot = 0, start = 0; slot < slot_count; start += set->slots[slot++].count) {
        set->slots[slot].candidates = sorted + start;
        set->compiled->notes[slot].source = (uint16_t)slot;
        next[slot] = start;
    }
    for (size_t i = 0; i < count; i++) {
        sorted[next[all[i].slot]++] = all[i];
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = knit_catalog_add(compiler, &sorted[i]);
    }
    for (size_t i = 0; ok && i < count; i++) {
        ok = knit_catalog_use(compiler, set, &sorted[i]);
    }
    return ok;
}

void knit_substitute(knit_set *set, size_t slot, size_t nearest)
{
    set->slots[slot] = set->slots[nearest];
    set->compiled->notes[slot] = (knit_slot_note){(uint16_t)nearest, true};
}
