#include "art/identify/scores.h"

#include "base/rect.h"

#include <math.h>
#include <stdlib.h>

/* A misfit that no one would see. It keeps flat art from fitting everything. */
#define UNSEEN 8.0

typedef struct cell_art {
    knit_strip strips[KNIT_STRIPS_OF_CELL];
    bool blank;
} cell_art;

typedef struct cut_art {
    cell_art *cells;
    size_t drawn;
} cut_art;

static void read_cell(const knit_image *image, tkn_rect area, int32_t inset, cell_art *cell)
{
    area =
        (tkn_rect){area.x + inset, area.y + inset, area.width - 2 * inset, area.height - 2 * inset};
    cell->blank = knit_image_is_clear(image, area);
    for (int quarter = 0; quarter < 4 && !cell->blank; quarter++) {
        for (knit_side side = KNIT_LEFT_SIDE; side <= KNIT_BOTTOM_SIDE; side++) {
            cell->strips[knit_strip_index(quarter, side)] = knit_read_strip(
                image, knit_strip_quarter(area, quarter), side, 0, knit_strip_depth(area));
        }
    }
}

/* A plan laid over some cells. */
typedef struct trial {
    const knit_joint *next, *end;
    const cell_art *cells[KNIT_MAX_PLAN_CELLS]; /* NULL for a tile that is missing */
    uint8_t *bad_joints;                        /* if they are to be counted: of each cell */
} trial;

/* Some pairs of strips: their misfit, and how many of them are independent. */
typedef struct tally {
    double misfit, pairs;
} tally;

static void count_pairs(tally *pairs, const knit_strip_sum *sum, double weight)
{
    pairs->misfit += weight * knit_sum_misfit(sum);
    pairs->pairs += weight * (sum->count ? sum->count - 1 : 0);
}

/* Sums the strips of one kind, but for `without`, and gives the joint after them. */
static const knit_joint *sum_kind(const trial *t, const knit_joint *first,
                                  const knit_joint *without, knit_strip_sum *sum)
{
    const knit_joint *joint = first;
    for (; joint < t->end && joint->kind == first->kind && joint->line == first->line; joint++) {
        if (t->cells[joint->cell] && joint != without && sum->count < KNIT_MOST_STRIPS) {
            knit_add_strip(sum, &t->cells[joint->cell]->strips[joint->strip], joint->reversed);
        }
    }
    return joint;
}

static void count_bad_joints(const trial *t, const knit_joint *first, double any_misfit)
{
    while (first < t->next) {
        knit_strip_sum all = {0};
        const knit_joint *end = sum_kind(t, first, NULL, &all);
        for (const knit_joint *joint = first; joint < end; joint++) {
            knit_strip_sum rest = {0};
            sum_kind(t, first, joint, &rest);
            if (knit_sum_misfit(&all) - knit_sum_misfit(&rest) > 0.7 * any_misfit) {
                t->bad_joints[joint->cell]++;
            }
        }
        first = end;
    }
}

/* The misfit of the strips on the next line that should meet, as a share of that of any two. */
static tally weigh_line(trial *t)
{
    const knit_joint *start = t->next;
    tally meeting = {0};
    tally any = {0};
    knit_strip_sum line = {0};
    while (t->next < t->end && t->next->line == start->line) {
        const knit_joint *first = t->next;
        knit_strip_sum alike = {0};
        t->next = sum_kind(t, first, NULL, &alike);
        /* Open sides meet only the background, so they are free to differ a little. */
        count_pairs(&meeting, &alike, first->open ? 0.5 : 1);
        if (line.count + alike.count > KNIT_MOST_STRIPS) {
            count_pairs(&any, &line, 1);
            line = (knit_strip_sum){0};
        }
        knit_add_sum(&line, &alike);
        meeting.pairs -= first->touching * (first->open ? 0.5 : 1);
        any.pairs -= first->touching;
    }
    count_pairs(&any, &line, 1);
    if (meeting.pairs < 1) {
        return (tally){0};
    }
    double any_misfit = any.misfit / any.pairs + UNSEEN;
    if (t->bad_joints) {
        count_bad_joints(t, start, any_misfit);
    }
    return (tally){(meeting.misfit + UNSEEN * meeting.pairs) / any_misfit, meeting.pairs};
}

/* Gives up, with no pairs, once the share is above `worst`. */
static tally weigh(trial *t, const knit_plan *plan, double worst)
{
    t->next = plan->joints.items;
    t->end = t->next + plan->joints.count;
    tally all = {0};
    while (t->next < t->end) {
        tally line = weigh_line(t);
        all.misfit += line.misfit;
        all.pairs += line.pairs;
        if (all.misfit > worst * all.pairs) {
            return (tally){0};
        }
    }
    return all;
}

/* The share of the cells that do not belong. A box of nine is part of several layouts, and it
 * takes the cells around it to tell which, if any. */
static double share_of_strays(trial *t, const knit_plan *plan)
{
    uint8_t bad_joints[KNIT_MAX_PLAN_CELLS] = {0};
    t->bad_joints = bad_joints;
    weigh(t, plan, INFINITY);
    t->bad_joints = NULL;
    size_t strays = 0;
    for (size_t i = 0; i < plan->cells.count; i++) {
        strays += bad_joints[i] >= 3;
    }
    return (double)strays / (double)plan->cells.count;
}

/* About the most that pictures which are no tilesets score. It is more for a plan with few pairs,
 * for one that can be tried in many ways, and where there are many places to try it. */
static double luck_of(const knit_guess *guess, double pairs)
{
    const knit_plan *plan = guess->plan;
    const knit_cut *cut = guess->cut;
    tkn_layout_form form = plan->layout->form;
    double ways = plan->layout->symmetry || plan->cells.count <= 4          ? 0.6
                  : form == TKN_FORM_ASCENDING || form == TKN_FORM_SUBTILES ? 0.25
                                                                            : 0;
    if (guess->alone) {
        bool whole = plan->columns == cut->columns && plan->rows == cut->rows;
        return ways + (form == TKN_FORM_QUARTERS || form == TKN_FORM_RULES ? 0.1 : 0.35) +
               (whole ? 3 : 9) / pairs;
    }
    return ways + 0.45 + 12 / pairs + 0.1 * log(fmax(1, cut->columns * cut->rows / 256.0));
}

static void try_place(const cut_art *art, knit_guess *guess)
{
    const knit_plan *plan = guess->plan;
    const knit_cut *cut = guess->cut;
    const knit_plan_cell *wanted = plan->cells.items;
    size_t count = plan->cells.count;
    trial t;
    t.bad_joints = NULL;
    size_t missing = 0;
    for (size_t i = 0; i < count; i++) {
        t.cells[i] = &art->cells[(guess->origin.row + wanted[i].at.row) * cut->columns +
                                 guess->origin.column + wanted[i].at.column];
        if (t.cells[i]->blank && !wanted[i].may_be_blank) {
            t.cells[i] = NULL;
            if (++missing > count / 8) {
                return;
            }
        }
    }
    guess->share = (double)(plan->columns * plan->rows) / (double)art->drawn;
    guess->alone = guess->share >= KNIT_MOST_OF_SHEET;
    tally all = weigh(&t, plan, guess->alone ? INFINITY : 0.7);
    if (all.pairs == 0) {
        return;
    }
    guess->fit = 1 - all.misfit / all.pairs;
    /* As a likelihood goes, but with no more credit for fits that are all but exact. */
    guess->strength = -log(1.03 - guess->fit) - luck_of(guess, all.pairs);
    if (guess->strength > 0 && !guess->alone) {
        guess->strays = share_of_strays(&t, plan);
    }
    guess->worth = guess->strength * (1 - guess->strays) * cut->prior *
                   (double)(count - 2 * missing) * (cut->width + cut->spacing) *
                   (cut->height + cut->spacing);
}

bool knit_score_cut(knit_arena *arena, const knit_image *image, const knit_cut *cut,
                    const knit_list *plans, const tkn_cell *only, knit_list *guesses)
{
    cut_art art = {calloc((size_t)cut->columns * (size_t)cut->rows, sizeof *art.cells), 0};
    bool ok = art.cells != NULL;
    for (int32_t i = 0; ok && i < cut->columns * cut->rows; i++) {
        read_cell(image, knit_cell_area(cut, i % cut->columns, i / cut->columns), cut->inset,
                  &art.cells[i]);
        art.drawn += !art.cells[i].blank;
    }
    for (size_t p = 0; ok && art.drawn > 0 && p < plans->count; p++) {
        const knit_plan *plan = ((const knit_plan *const *)plans->items)[p];
        int32_t across = cut->columns - plan->columns + 1;
        for (int32_t i = 0; ok && i < across * (cut->rows - plan->rows + 1); i++) {
            knit_guess guess = {.cut = cut, .plan = plan, .origin = {i % across, i / across}};
            if (!only || (only->column == guess.origin.column && only->row == guess.origin.row)) {
                try_place(&art, &guess);
            }
            if (guess.worth > 0) {
                knit_guess *added = KNIT_ADD(arena, guesses, knit_guess);
                ok = added && (*added = guess, true);
            }
        }
    }
    free(art.cells);
    return ok;
}
