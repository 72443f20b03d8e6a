/* What a layout expects of a sheet: which strips of which cells meet, and so should look alike. */
#ifndef KNIT_ART_IDENTIFY_JOINTS_H
#define KNIT_ART_IDENTIFY_JOINTS_H

#include "art/identify/strip.h"
#include "base/arena.h"
#include "tileknit/layouts.h"

enum { KNIT_STRIPS_OF_CELL = 16 };

static inline int knit_strip_index(int quarter, knit_side side)
{
    return quarter * 4 + (int)side;
}

/* Strips of one `line` lie at the same place on their tiles. Those that also have one `kind` have
 * the same terrain along them. */
typedef struct knit_joint {
    uint16_t cell; /* in the plan's list */
    uint8_t strip, line, kind;
    bool reversed;
    bool open; /* it meets the background */
    /* In the first of a kind: how many pairs of them are side by side on the sheet. Those are alike
     * in any picture, and so are no evidence. */
    uint8_t touching;
} knit_joint;

typedef struct knit_plan_cell {
    tkn_cell at;
    bool may_be_blank; /* it holds no terrain, or often none */
} knit_plan_cell;

enum { KNIT_MAX_PLAN_CELLS = 16 * 22 };

typedef struct knit_plan {
    const tkn_layout *layout;
    const char *bits;
    int32_t columns, rows;
    knit_list cells;  /* knit_plan_cell */
    knit_list joints; /* knit_joint, by line and then by kind */
} knit_plan;

/* `columns` and `bits` shape a layout in mask order, and may be 0 and NULL. False if memory runs
 * out. */
bool knit_make_plan(knit_arena *arena, const tkn_layout *layout, const char *bits, int32_t columns,
                    knit_plan *plan);

/* Whether all that one of them expects of any cell, the other does too. */
bool knit_plans_agree(const knit_plan *a, const knit_plan *b);

#endif
