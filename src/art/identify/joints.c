#include "art/identify/joints.h"

#include "base/rect.h"
#include "rules/match_rules.h"

#include <stdlib.h>
#include <string.h>

/* A side that joins nothing meets the background, which may look different on each side. */
enum { KIND_OPEN = 0, KIND_JOINED = 2, KIND_BLEND = 6 };

/* The two halves of an upright edge and of a level one. The lines through the middle follow. */
enum { LINES_AROUND = 4 };

typedef struct planner {
    knit_arena *arena;
    knit_plan *plan;
    bool failed;
} planner;

static uint16_t add_cell(planner *p, tkn_cell at, bool may_be_blank)
{
    knit_plan *plan = p->plan;
    const knit_plan_cell *cells = plan->cells.items;
    for (size_t i = 0; i < plan->cells.count; i++) {
        if (cells[i].at.column == at.column && cells[i].at.row == at.row) {
            return (uint16_t)i;
        }
    }
    knit_plan_cell *added = KNIT_ADD(p->arena, &plan->cells, knit_plan_cell);
    if (!added) {
        p->failed = true;
        return 0;
    }
    *added = (knit_plan_cell){at, may_be_blank};
    plan->columns = (int32_t)knit_max(plan->columns, at.column + 1);
    plan->rows = (int32_t)knit_max(plan->rows, at.row + 1);
    return (uint16_t)(plan->cells.count - 1);
}

static void add_joint(planner *p, uint16_t cell, int strip, int line, int kind, bool reversed)
{
    knit_joint *added = KNIT_ADD(p->arena, &p->plan->joints, knit_joint);
    p->failed |= !added;
    if (added) {
        *added = (knit_joint){
            cell, (uint8_t)strip, (uint8_t)line, (uint8_t)kind, reversed, kind < KIND_JOINED, 0};
    }
}

static bool is_upright(knit_side side)
{
    return side == KNIT_LEFT_SIDE || side == KNIT_RIGHT_SIDE;
}

static knit_side outer_side(int quarter, bool upright)
{
    return (knit_side)(upright ? quarter & 1 : KNIT_TOP_SIDE + (quarter >> 1));
}

static int direction_of(knit_side side)
{
    static const int directions[] = {TKN_LEFT, TKN_RIGHT, TKN_TOP, TKN_BOTTOM};
    return directions[side];
}

static bool joins(int mask, knit_side side)
{
    return mask >> direction_of(side) & 1;
}

static int line_of(int quarter, knit_side side)
{
    return is_upright(side) ? quarter >> 1 : 2 + (quarter & 1);
}

static int kind_of_edge(tkn_family family, int mask, int quarter, knit_side side)
{
    if (family == TKN_FAMILY_CORNER) {
        int other = quarter ^ (is_upright(side) ? 2 : 1);
        int corners = (mask >> quarter & 1) * 2 + (mask >> other & 1);
        return corners ? KIND_JOINED + corners : KIND_OPEN + (int)side % 2;
    }
    if (!joins(mask, side)) {
        return KIND_OPEN + (int)side % 2;
    }
    return KIND_JOINED + joins(mask, outer_side(quarter, !is_upright(side))) +
           (knit_quarter_state(mask, quarter) == TKN_QUARTER_FULL);
}

/* A subtile is a whole cell, so it has two strips where a quarter has one. */
static void add_strips(planner *p, uint16_t cell, int quarter, knit_side side, int line, int kind)
{
    if (p->plan->layout->form != TKN_FORM_SUBTILES) {
        add_joint(p, cell, knit_strip_index(quarter, side), line, kind, false);
        return;
    }
    for (int half = 0; half < 2; half++) {
        int part = is_upright(side) ? half * 2 + (int)side % 2 : (int)side % 2 * 2 + half;
        /* At the very middle of a tile, every state looks the same. */
        if (line < LINES_AROUND || half == line % 2) {
            add_joint(p, cell, knit_strip_index(part, side), line * 2 + half, kind, false);
        }
    }
}

static void add_tile(planner *p, const tkn_layout_tile *tile)
{
    const tkn_layout *layout = p->plan->layout;
    bool cut = layout->form == TKN_FORM_QUARTERS || layout->form == TKN_FORM_SUBTILES;
    for (int i = 0; i < 8; i++) {
        int quarter = i / 2;
        knit_side side = outer_side(quarter, i % 2);
        uint16_t cell = add_cell(p, tile->quarters[quarter], tile->mask == 0 && !cut);
        int line = line_of(quarter, side);
        if (tile->mask != TKN_MASK_EMPTY) {
            add_strips(p, cell, quarter, side, line,
                       kind_of_edge(layout->family, tile->mask, quarter, side));
        }
        /* Quarters also meet in the middle of a tile. One side of that line is enough, since the
         * other is often just the next row of pixels. */
        if (cut && (side % 2 == 0 || layout->form == TKN_FORM_SUBTILES)) {
            add_strips(p, cell, quarter, (knit_side)(side ^ 1), LINES_AROUND + line,
                       KIND_JOINED + joins(tile->mask, outer_side(quarter, !is_upright(side))));
        }
    }
}

/* Any edge can be turned to face left or right, so all are put on those lines. */
static void add_turned_tile(planner *p, const tkn_layout_tile *tile)
{
    uint16_t cell = add_cell(p, tile->quarters[0], tile->mask == 0);
    for (int i = 0; i < 8; i++) {
        int quarter = i / 2;
        knit_side side = outer_side(quarter, i % 2);
        int kind = kind_of_edge(p->plan->layout->family, tile->mask, quarter, side);
        bool second_half = line_of(quarter, side) % 2;
        add_joint(p, cell, knit_strip_index(quarter, side), 0, (int)knit_max(kind, KIND_OPEN + 1),
                  second_half);
    }
}

/* The first rule to use a cell says what lies along its sides, where it insists on one thing. */
static void add_rule(planner *p, const tkn_rule *rule)
{
    uint32_t accepts = 0;
    knit_parse_picture(rule->when, &accepts, NULL);
    for (size_t t = 0; t < rule->tile_count; t++) {
        size_t known = p->plan->cells.count;
        uint16_t cell = add_cell(p, rule->tiles[t].cell, false);
        for (int i = 0; i < 8 && cell >= known; i++) {
            int quarter = i / 2;
            knit_side side = outer_side(quarter, i % 2);
            char mark = KNIT_RULE_MARKS[knit_classes_at(accepts, direction_of(side))];
            knit_side beside = outer_side(quarter, !is_upright(side));
            char next = KNIT_RULE_MARKS[knit_classes_at(accepts, direction_of(beside))];
            int kind = mark == '.'   ? KIND_OPEN + (int)side % 2
                       : mark == '#' ? KIND_JOINED + (next == '#') + 2 * (next == '~')
                                     : KIND_BLEND + (next == '.');
            if (strchr(".#~", mark)) {
                add_strips(p, cell, quarter, side, line_of(quarter, side), kind);
            }
        }
    }
}

static int compare_joints(const void *first, const void *second)
{
    const knit_joint *a = first;
    const knit_joint *b = second;
    return a->line != b->line   ? a->line - b->line
           : a->kind != b->kind ? a->kind - b->kind
           : a->cell != b->cell ? a->cell - b->cell
                                : a->strip - b->strip;
}

/* A quarter that many tiles share is still only one piece of evidence. */
static void sort_and_drop_repeats(knit_list *list)
{
    knit_joint *joints = list->items;
    if (list->count == 0) {
        return;
    }
    qsort(joints, list->count, sizeof *joints, compare_joints);
    size_t kept = 1;
    for (size_t i = 1; i < list->count; i++) {
        if (compare_joints(&joints[kept - 1], &joints[i]) != 0) {
            joints[kept++] = joints[i];
        }
    }
    list->count = kept;
}

static bool are_neighbours(const knit_plan *plan, const knit_joint *a, const knit_joint *b)
{
    const knit_plan_cell *cells = plan->cells.items;
    knit_side side = (knit_side)(a->strip % 4);
    bool upright = is_upright(side);
    int step = side % 2 ? 1 : -1;
    return side == outer_side(a->strip / 4, upright) &&
           b->strip == knit_strip_index(a->strip / 4 ^ (upright ? 1 : 2), (knit_side)(side ^ 1)) &&
           cells[b->cell].at.column == cells[a->cell].at.column + (upright ? step : 0) &&
           cells[b->cell].at.row == cells[a->cell].at.row + (upright ? 0 : step);
}

static void count_touching(knit_plan *plan)
{
    knit_joint *joints = plan->joints.items;
    size_t first = 0;
    for (size_t i = 0; i < plan->joints.count; i++) {
        if (joints[i].line != joints[first].line || joints[i].kind != joints[first].kind) {
            first = i;
        }
        for (size_t j = first; j < i; j++) {
            joints[first].touching += are_neighbours(plan, &joints[i], &joints[j]);
        }
    }
}

bool knit_make_plan(knit_arena *arena, const tkn_layout *layout, const char *bits, int32_t columns,
                    knit_plan *plan)
{
    *plan = (knit_plan){.layout = layout, .bits = bits};
    planner p = {arena, plan, false};
    tkn_bit_values values = {0};
    if (bits && tkn_parse_bits(bits, layout->family, TKN_SHAPE_SQUARE, &values, NULL) != TKN_OK) {
        return true;
    }
    tkn_layout_tile tiles[TKN_MAX_LAYOUT_TILES];
    size_t count = tkn_layout_tiles(layout, bits ? &values : NULL, columns, tiles);
    for (size_t i = 0; i < count; i++) {
        (layout->symmetry ? add_turned_tile : add_tile)(&p, &tiles[i]);
    }
    for (size_t zone = layout->zone_count; zone-- > 0;) {
        for (size_t i = 0; i < layout->zones[zone].rule_count; i++) {
            add_rule(&p, &layout->zones[zone].rules[i]);
        }
    }
    if (layout->form == TKN_FORM_RULES) {
        plan->columns = layout->columns;
        plan->rows = layout->rows;
    }
    sort_and_drop_repeats(&plan->joints);
    if (!p.failed) {
        count_touching(plan);
    }
    return !p.failed;
}

static bool same_joint(const knit_plan *a, const knit_joint *first, const knit_plan *b,
                       const knit_joint *second)
{
    tkn_cell here = ((const knit_plan_cell *)a->cells.items)[first->cell].at;
    tkn_cell there = ((const knit_plan_cell *)b->cells.items)[second->cell].at;
    return first->line == second->line && first->kind == second->kind &&
           first->strip == second->strip && here.column == there.column && here.row == there.row;
}

/* Plans that agree have their joints in the same order. */
bool knit_plans_agree(const knit_plan *a, const knit_plan *b)
{
    const knit_plan *part = a->joints.count < b->joints.count ? a : b;
    const knit_plan *whole = part == a ? b : a;
    const knit_joint *wanted = part->joints.items;
    size_t found = 0;
    for (size_t i = 0; i < whole->joints.count && found < part->joints.count; i++) {
        found += same_joint(part, &wanted[found], whole, (knit_joint *)whole->joints.items + i);
    }
    return found == part->joints.count;
}
