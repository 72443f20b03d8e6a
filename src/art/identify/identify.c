/* Takes the best cover of a sheet, and judges how far each of its sets can be trusted. */
#include "art/identify/identify.h"

#include "art/identify/search.h"
#include "base/error.h"
#include "base/rect.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A guess that is worth this share of a better one casts doubt on it. */
#define CLOSE 0.85

enum { MAX_OTHERS = 8 };

typedef struct judge {
    knit_arena *arena; /* of the result */
    const knit_image *image;
    const tkn_bare_sheet *known;
    const tkn_layout *layout;
    knit_list covers;
    const knit_cover *best;
    knit_list sets, others; /* tkn_reading */
    bool failed;
} judge;

static void spell_options(tkn_reading *reading)
{
    char *text = reading->options;
    size_t size = sizeof reading->options;
    knit_append(text, size, "--layout %s --tile-size %d", reading->layout->name,
                reading->tile_width);
    if (reading->tile_height != reading->tile_width) {
        knit_append(text, size, "x%d", reading->tile_height);
    }
    if (reading->margin) {
        knit_append(text, size, " --margin %d", reading->margin);
    }
    if (reading->spacing != tkn_layout_spacing(reading->layout, reading->tile_width, 0)) {
        knit_append(text, size, " --spacing %d", reading->spacing);
    }
    if (reading->origin.column || reading->origin.row) {
        knit_append(text, size, " --origin %d,%d", reading->origin.column, reading->origin.row);
    }
    if (reading->columns) {
        knit_append(text, size, " --columns %d", reading->columns);
    }
    if (reading->bits) {
        knit_append(text, size, strchr(reading->bits, ' ') ? " --bits \"%s\"" : " --bits %s",
                    reading->bits);
    }
}

static void add_reading(judge *j, knit_list *list, tkn_reading reading)
{
    spell_options(&reading);
    for (size_t i = 0; i < j->sets.count + j->others.count; i++) {
        const tkn_reading *listed = i < j->sets.count
                                        ? (const tkn_reading *)j->sets.items + i
                                        : (const tkn_reading *)j->others.items + i - j->sets.count;
        if (strcmp(listed->options, reading.options) == 0) {
            return;
        }
    }
    if (list == &j->others && list->count == MAX_OTHERS) {
        return;
    }
    tkn_reading *added = KNIT_ADD(j->arena, list, tkn_reading);
    j->failed |=
        !added || (reading.bits && !(reading.bits = knit_copy_string(j->arena, reading.bits)));
    if (added) {
        *added = reading;
    }
}

static knit_strip strip_of(const judge *j, const knit_guess *guess, tkn_cell cell, knit_side side,
                           int32_t eighths)
{
    tkn_rect area = knit_cell_area(guess->cut, guess->origin.column + cell.column,
                                   guess->origin.row + cell.row);
    return knit_read_strip(j->image, area, side, area.width * eighths / 8,
                           (int32_t)knit_max(1, area.width / 8));
}

/* One picture serves as corner tiles and as quarters. If the terrain runs out to the sides of the
 * box, so that they do not look like its corner, it was drawn to fill whole cells. */
static bool fills_its_box(const judge *j, const knit_guess *guess)
{
    static const tkn_cell middles[] = {{0, 1}, {2, 1}, {1, 0}, {1, 2}};
    tkn_rect first = knit_cell_area(guess->cut, guess->origin.column, guess->origin.row);
    first.width = first.height = knit_strip_depth(first);
    uint64_t outside = knit_read_strip(j->image, first, KNIT_LEFT_SIDE, 0, first.width).spots[0];
    uint64_t inside = strip_of(j, guess, (tkn_cell){1, 1}, KNIT_LEFT_SIDE, 4).spots[1];
    double misfit = 0;
    for (knit_side side = KNIT_LEFT_SIDE; side <= KNIT_BOTTOM_SIDE; side++) {
        misfit +=
            knit_spot_misfit(strip_of(j, guess, middles[side], side, 0).spots[1], outside) / 4;
    }
    return misfit > knit_spot_misfit(inside, outside) / 10;
}

static tkn_reading reading_of(const judge *j, const knit_guess *guess, bool doubtful)
{
    const knit_cut *cut = guess->cut;
    const tkn_layout *layout = guess->plan->layout;
    if (!j->layout && strcmp(layout->name, "box-5x3") == 0 && cut->width % 2 == 0 &&
        cut->height % 2 == 0 && fills_its_box(j, guess)) {
        layout = tkn_layout_find("box-5x3-quarters", NULL);
    }
    int32_t halves = layout->form == TKN_FORM_SUBTILES ? 4 : layout->overlapping ? 1 : 2;
    bool narrower = layout->form == TKN_FORM_ASCENDING &&
                    guess->origin.column + guess->plan->columns != cut->columns;
    return (tkn_reading){.layout = layout,
                         .tile_width = cut->width * halves / 2,
                         .tile_height = cut->height * halves / 2,
                         .margin = cut->margin,
                         .spacing = cut->spacing,
                         .origin = guess->origin,
                         .columns = narrower ? guess->plan->columns : 0,
                         .bits = guess->plan->bits,
                         .fit = guess->fit,
                         .doubtful = doubtful};
}

/* A guess is no rival if it straddles two sets, or is the same set with fewer or more tiles. */
static bool is_rival(const judge *j, const knit_guess *other, const knit_guess *chosen)
{
    size_t overlapped = 0;
    for (size_t i = 0; i < j->best->chosen.count; i++) {
        overlapped += knit_guesses_overlap(other, (const knit_guess *)j->best->chosen.items + i);
    }
    return overlapped == 1 && knit_guesses_overlap(other, chosen) &&
           !(knit_by_place(other, chosen) == 0 && knit_plans_agree(other->plan, chosen->plan));
}

/* Lists those of a chosen guess's rivals that are worth a share of it, and says if there are any.
 */
static bool list_rivals(judge *j, const knit_guess *chosen, double share)
{
    bool any = false;
    const knit_cover *covers = j->covers.items;
    for (size_t c = 0; c < j->covers.count && covers[c].worth >= share * j->best->worth; c++) {
        const knit_list *list = c == 0 ? &covers[c].guesses : &covers[c].chosen;
        const knit_guess *others = list->items;
        for (size_t i = 0; i < list->count && (c > 0 || others[i].worth >= share * chosen->worth);
             i++) {
            if (c == 0 ? is_rival(j, &others[i], chosen)
                       : knit_guesses_overlap(&others[i], chosen)) {
                add_reading(j, &j->others, reading_of(j, &others[i], true));
                any = true;
            }
        }
    }
    return any;
}

static int by_cover_worth(const void *first, const void *second)
{
    const knit_cover *a = first;
    const knit_cover *b = second;
    return a->worth != b->worth ? (a->worth < b->worth) * 2 - 1
                                : knit_by_worth(a->chosen.items, b->chosen.items);
}

/* The strength that puts a guess beyond doubt. The less of a sheet that sets account for, the
 * likelier it is that one is a chance likeness, above all if it is small or has cells that do not
 * belong. But an atlas tends to use one layout again and again. */
static double strength_needed(const judge *j, const knit_guess *guess)
{
    if (guess->alone || j->best->share >= KNIT_MOST_OF_SHEET || knit_has_origin(j->known)) {
        /* The two ends of a cell in a row are most of what there is to compare. */
        return guess->plan->columns == 1 || guess->plan->rows == 1 ? 0.8 : 0.4;
    }
    size_t strong_twins = 0;
    const knit_guess *chosen = j->best->chosen.items;
    for (size_t i = 0; i < j->best->chosen.count; i++) {
        strong_twins +=
            &chosen[i] != guess && chosen[i].plan == guess->plan && chosen[i].strength > 1.25;
    }
    double needed = strong_twins >= 2 ? 0.6 : guess->plan->cells.count <= 6 ? 2 : 1.1;
    return (needed + 4 * guess->strays) / guess->cut->prior;
}

static void list_sets(judge *j)
{
    qsort(j->covers.items, j->covers.count, sizeof(knit_cover), by_cover_worth);
    j->best = j->covers.items;
    knit_guess *chosen = j->best->chosen.items;
    qsort(chosen, j->best->chosen.count, sizeof *chosen, knit_by_place);
    double most = 0;
    for (size_t i = 0; i < j->best->chosen.count; i++) {
        most = fmax(most, chosen[i].worth);
    }
    for (size_t i = 0; i < j->best->chosen.count; i++) {
        double needed = strength_needed(j, &chosen[i]);
        bool weak = chosen[i].strength < needed;
        /* A sheet's odds and ends beside its main set are no set. */
        bool scrap = chosen[i].worth < most / 10 && chosen[i].strength < 1;
        if (chosen[i].strength >= needed / 2 && !scrap) {
            bool close = list_rivals(j, &chosen[i], weak ? CLOSE / 2 : CLOSE);
            add_reading(j, &j->sets, reading_of(j, &chosen[i], weak || close));
        }
    }
}

static void list_by_shape(judge *j)
{
    const tkn_bare_sheet *known = j->known;
    const tkn_layout *layout = NULL;
    for (size_t i = 0; (layout = tkn_layout_at(i)); i++) {
        int32_t size = knit_exact_tile_size(j->image, layout, known->margin, known->spacing);
        if (size > 0 && (!known->tile_width || size == known->tile_width) &&
            (j->layout ? layout == j->layout : layout->family != TKN_FAMILY_FILL)) {
            add_reading(j, &j->others,
                        (tkn_reading){.layout = layout,
                                      .tile_width = size,
                                      .tile_height = size,
                                      .margin = known->margin,
                                      .spacing = tkn_layout_spacing(layout, size, known->spacing),
                                      .doubtful = true});
        }
    }
}

bool knit_identify(knit_arena *arena, const knit_image *image, const tkn_bare_sheet *known,
                   tkn_identification *found, tkn_error *error)
{
    judge j = {.arena = arena, .image = image, .known = known};
    if (known->layout && !(j.layout = tkn_layout_find(known->layout, error))) {
        return false;
    }
    knit_arena scratch = {0};
    j.failed = !knit_find_covers(&scratch, image, known, j.layout, &j.covers);
    if (!j.failed && j.covers.count > 0) {
        list_sets(&j);
    }
    if (j.sets.count == 0) {
        list_by_shape(&j);
    }
    knit_arena_free(&scratch);
    *found = (tkn_identification){image->width, image->height,  j.sets.items,
                                  j.sets.count, j.others.items, j.others.count};
    return !j.failed || KNIT_NO_MEMORY(error);
}
