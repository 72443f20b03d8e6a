#include "art/identify/search.h"

#include "base/rect.h"

#include <stdlib.h>
#include <string.h>

typedef struct search {
    knit_arena *arena;
    const knit_image *image;
    const tkn_bare_sheet *known;
    const tkn_layout *layout;
    knit_list plans; /* const knit_plan *: those of the usual shapes */
} search;

static bool add_plan(search *s, const tkn_layout *layout, const char *bits, int32_t columns,
                     knit_list *plans)
{
    knit_plan *plan = KNIT_NEW(s->arena, knit_plan, 1);
    if (!plan || !knit_make_plan(s->arena, layout, bits, columns, plan)) {
        return false;
    }
    bool wanted = plan->joints.count > 0;
    for (size_t i = 0; wanted && i < plans->count; i++) {
        const knit_plan *other = ((const knit_plan **)plans->items)[i];
        wanted = other->cells.count != plan->cells.count ||
                 other->layout->overlapping != layout->overlapping ||
                 !knit_plans_agree(other, plan);
    }
    const knit_plan **added = wanted ? KNIT_ADD(s->arena, plans, const knit_plan *) : NULL;
    return !wanted || (added && (*added = plan));
}

static bool add_plans(search *s, const tkn_layout *layout, int32_t columns, knit_list *plans)
{
    const char *bits = s->known->bits;
    if (layout->form != TKN_FORM_ASCENDING) {
        return bits || add_plan(s, layout, NULL, 0, plans);
    }
    return add_plan(s, layout, bits, columns, plans) &&
           (bits || add_plan(s, layout, "clockwise", columns, plans));
}

/* Some layouts are sought only when they are named: two that look just like a box, and those with
 * too few edges to go by. */
static bool is_sought(const search *s, const tkn_layout *layout)
{
    if (s->layout) {
        return layout == s->layout;
    }
    int32_t cells = layout->columns * layout->rows;
    return cells >= (layout->form == TKN_FORM_RULES ? 32 : 4) &&
           strcmp(layout->name, "micro-blob-13") != 0 &&
           strcmp(layout->name, "box-5x3-quarters") != 0;
}

static bool suits(const search *s, const knit_plan *plan, const knit_cut *cut)
{
    int32_t split = plan->layout->form == TKN_FORM_SUBTILES ? 2 : 1;
    bool whole = plan->columns == cut->columns && plan->rows == cut->rows;
    /* Any patch on a plain ground would pass for the smallest, and Terraria's layouts are parts of
     * one another. */
    bool needs_all =
        plan->cells.count <= 4 || plan->layout->symmetry || plan->layout->form == TKN_FORM_RULES;
    return plan->layout->overlapping == (cut->inset > 0) &&
           (!s->known->tile_width || s->known->tile_width == cut->width * split) &&
           plan->columns <= cut->columns && plan->rows <= cut->rows &&
           (whole || !cut->whole_only) && (!needs_all || s->layout || (whole && cut->prior == 1));
}

/* A layout in mask order may also run across the whole sheet. */
static bool plans_for_cut(search *s, const knit_cut *cut, knit_list *plans)
{
    size_t usual = s->plans.count;
    *plans =
        (knit_list){knit_copy(s->arena, s->plans.items, usual, sizeof(knit_plan *)), usual, usual};
    bool ok = plans->items != NULL;
    const tkn_layout *layout = NULL;
    for (size_t i = 0; ok && !s->known->columns && (layout = tkn_layout_at(i)); i++) {
        int32_t cells = layout->columns * layout->rows;
        if (layout->form == TKN_FORM_ASCENDING && is_sought(s, layout) &&
            cut->columns != layout->columns && cut->columns <= cells &&
            cut->columns * cut->rows >= cells - 1 && cut->columns * (cut->rows - 1) < cells) {
            ok = add_plans(s, layout, cut->columns, plans);
        }
    }
    const knit_plan **items = plans->items;
    size_t kept = 0;
    for (size_t i = 0; ok && i < plans->count; i++) {
        items[kept] = items[i];
        kept += suits(s, items[i], cut);
    }
    plans->count = kept;
    return ok;
}

static tkn_rect area_of(const knit_guess *guess)
{
    const knit_cut *cut = guess->cut;
    tkn_rect area = knit_cell_area(cut, guess->origin.column, guess->origin.row);
    area.width += (guess->plan->columns - 1) * (cut->width + cut->spacing);
    area.height += (guess->plan->rows - 1) * (cut->height + cut->spacing);
    return area;
}

bool knit_guesses_overlap(const knit_guess *a, const knit_guess *b)
{
    return !knit_rect_is_empty(knit_rect_overlap(area_of(a), area_of(b)));
}

int knit_by_place(const void *first, const void *second)
{
    tkn_cell a = ((const knit_guess *)first)->origin;
    tkn_cell b = ((const knit_guess *)second)->origin;
    return a.row != b.row ? a.row - b.row : a.column - b.column;
}

int knit_by_worth(const void *first, const void *second)
{
    const knit_guess *a = first;
    const knit_guess *b = second;
    int order = (a->worth < b->worth) - (a->worth > b->worth);
    order = order ? order : knit_by_place(a, b);
    return order ? order : strcmp(a->plan->layout->name, b->plan->layout->name);
}

static bool is_free(const knit_cover *cover, const knit_guess *guess)
{
    for (size_t i = 0; i < cover->chosen.count; i++) {
        if (knit_guesses_overlap(guess, (const knit_guess *)cover->chosen.items + i)) {
            return false;
        }
    }
    return true;
}

/* Where copies of a set follow one another, the end of one and the start of the next may fit as
 * well as either. Such a run is taken from its start. */
static const knit_guess *start_of_run(const knit_cover *cover, const knit_guess *best)
{
    const knit_guess *end = (const knit_guess *)cover->guesses.items + cover->guesses.count;
    const knit_guess *start = best;
    for (const knit_guess *other = best; other < end && other->worth > 0.9 * best->worth; other++) {
        if (other->plan == best->plan && knit_by_place(other, start) < 0 &&
            knit_guesses_overlap(other, start) && is_free(cover, other)) {
            start = other;
            other = best;
        }
    }
    return start;
}

static bool choose(search *s, knit_cover *cover)
{
    const knit_guess *guesses = cover->guesses.items;
    qsort(cover->guesses.items, cover->guesses.count, sizeof *guesses, knit_by_worth);
    for (size_t i = 0; i < cover->guesses.count; i++) {
        while (is_free(cover, &guesses[i])) {
            knit_guess next = *start_of_run(cover, &guesses[i]);
            knit_guess *added = KNIT_ADD(s->arena, &cover->chosen, knit_guess);
            if (!added) {
                return false;
            }
            *added = next;
            cover->worth += next.worth;
            cover->share += next.share;
        }
    }
    return true;
}

static bool cover_cut(search *s, const knit_cut *cut, knit_list *covers)
{
    const tkn_cell *only = knit_has_origin(s->known) ? &s->known->origin : NULL;
    knit_list plans;
    knit_list guesses = {0};
    if (!plans_for_cut(s, cut, &plans) ||
        (plans.count > 0 && !knit_score_cut(s->arena, s->image, cut, &plans, only, &guesses))) {
        return false;
    }
    if (guesses.count == 0) {
        return true;
    }
    knit_cover *cover = KNIT_ADD(s->arena, covers, knit_cover);
    return cover && (cover->guesses = guesses, choose(s, cover));
}

bool knit_find_covers(knit_arena *arena, const knit_image *image, const tkn_bare_sheet *known,
                      const tkn_layout *layout, knit_list *covers)
{
    search s = {arena, image, known, layout, {0}};
    knit_list cuts = {0};
    bool ok = knit_list_cuts(arena, image, known, layout, &cuts);
    for (size_t i = 0; ok && (layout = tkn_layout_at(i)); i++) {
        ok = !is_sought(&s, layout) || add_plans(&s, layout, known->columns, &s.plans);
    }
    for (size_t i = 0; ok && i < cuts.count; i++) {
        ok = cover_cut(&s, (const knit_cut *)cuts.items + i, covers);
    }
    return ok;
}
