#include "art/synth/plan.h"

#include "base/error.h"
#include "rules/masks.h"

#include <string.h>

typedef struct planning {
    knit_synth_plan *plan;
    tkn_layout_tile tiles[TKN_MAX_LAYOUT_TILES];
    size_t tile_count;
    uint8_t *drawn; /* a bit for each quarter of a cell that has its piece */
} planning;

bool knit_check_synth_layout(const tkn_layout *layout, const int32_t tile[2], tkn_error *error)
{
    if (layout->form == TKN_FORM_RULES) {
        return KNIT_BAD_INPUT(error,
                              "%s chooses its tiles by rules, which do not say what shape the "
                              "terrain has on each; use a layout of masks, such as blob-47",
                              layout->name);
    }
    if (layout->symmetry > TKN_SYMMETRY_NONE) {
        return KNIT_BAD_INPUT(error,
                              "%s turns its tiles, and a border that is turned no longer matches "
                              "its neighbour's; use %s, which has every tile",
                              layout->name,
                              layout->family == TKN_FAMILY_BLOB   ? "blob-47"
                              : layout->family == TKN_FAMILY_EDGE ? "edge-16"
                                                                  : "corner-16");
    }
    if (layout->form == TKN_FORM_SUBTILES && (tile[0] % 2 || tile[1] % 2)) {
        return KNIT_BAD_INPUT(error, "%s has half-size cells, so it needs an even tile size",
                              layout->name);
    }
    return true;
}

/* A side of a corner tile is crossed when either of its ends is covered. */
static knit_synth_piece shape_of_corners(int mask)
{
    knit_synth_piece shape = {.empty = mask == 0};
    for (int corner = 0; corner < 4; corner++) {
        if (mask >> corner & 1) {
            shape.corners[corner / 2][corner % 2] = true;
            shape.sides[0][corner % 2] = shape.sides[1][corner / 2] = true;
        }
    }
    return shape;
}

/* Every other family is drawn as the blob tile that it stands for. */
static int blob_mask_of(const tkn_layout *layout, int mask)
{
    bool solid = layout->family == TKN_FAMILY_EDGE && layout->form == TKN_FORM_QUARTERS;
    mask |= layout->family == TKN_FAMILY_FILL         ? 255
            : layout->family == TKN_FAMILY_HORIZONTAL ? 255 & ~(KNIT_LEFT | KNIT_RIGHT)
            : solid                                   ? 255 & ~KNIT_SIDES
                                                      : 0;
    return knit_reduce_mask(knit_on_squares(TKN_FAMILY_BLOB), mask);
}

/* Whether terrain is at one of a blob's 3x3 points. */
static bool is_covered(int mask, int column, int row)
{
    int point = row * 3 + column;
    return point == 4 || (mask >> (point - (point > 4)) & 1);
}

/* `quarter` is -1 for the whole tile. */
static knit_synth_piece shape_of(const tkn_layout *layout, const tkn_layout_tile *tile, int quarter)
{
    if (tile->mask == TKN_MASK_EMPTY) {
        return shape_of_corners(0);
    }
    if (layout->family == TKN_FAMILY_CORNER) {
        knit_synth_piece shape = shape_of_corners(tile->mask);
        shape.apart = (tile->mask == 6 || tile->mask == 9) && tile->saddle != TKN_SADDLE_JOINED;
        return shape;
    }
    int mask = blob_mask_of(layout, tile->mask);
    knit_synth_piece shape = {0};
    int covered = 0;
    for (int i = 0; i < 4; i++) {
        shape.corners[i / 2][i % 2] = is_covered(mask, i % 2 * 2, i / 2 * 2);
        shape.sides[i / 2][i % 2] = is_covered(mask, i < 2 ? i * 2 : 1, i < 2 ? 1 : i % 2 * 2);
        covered |= (quarter >= 0 && is_covered(mask, quarter % 2 + i % 2, quarter / 2 + i / 2))
                   << i;
    }
    return quarter < 0 ? shape : shape_of_corners(covered);
}

static uint8_t *drawn_at(planning *p, tkn_cell cell)
{
    return &p->drawn[cell.row * p->plan->layout->columns + cell.column];
}

/* Adds a tile's quarter, or all of a whole tile, unless that part of the cell is drawn already. */
static void add_piece(planning *p, const tkn_layout_tile *tile, int quarter, tkn_cell cell)
{
    knit_synth_plan *plan = p->plan;
    tkn_layout_form form = plan->layout->form;
    bool cut = knit_is_cut(plan->layout);
    int part = form == TKN_FORM_QUARTERS ? 1 << quarter : KNIT_ALL_CORNERS;
    if (*drawn_at(p, cell) & part) {
        return;
    }
    *drawn_at(p, cell) |= (uint8_t)part;
    knit_synth_piece piece = shape_of(plan->layout, tile, cut ? quarter : -1);
    for (int axis = 0; axis < 2; axis++) {
        int32_t index = axis ? cell.row : cell.column;
        int32_t whole = plan->tile[axis];
        bool second = plan->has_midlines && (quarter >> axis & 1);
        piece.second[axis] = second;
        piece.size[axis] = cut ? (whole + second) / 2 : whole;
        piece.at[axis] =
            form == TKN_FORM_SUBTILES ? index * (whole / 2) : index * whole + second * (whole / 2);
    }
    plan->pieces[plan->piece_count++] = piece;
}

static void add_tile(planning *p, const tkn_layout_tile *tile)
{
    for (int quarter = 0; quarter < 4; quarter++) {
        add_piece(p, tile, quarter, tile->quarters[quarter]);
    }
}

static tkn_layout_tile tile_in(tkn_cell cell, int32_t mask)
{
    return (tkn_layout_tile){.mask = mask, .quarters = {cell, cell, cell, cell}};
}

/* A cell of which the layout uses only some quarters is completed as the tile with the most
 * neighbours that uses it, which is what an artist would have drawn there. */
static void complete_cells(planning *p)
{
    for (size_t i = p->tile_count; i-- > 0;) {
        for (int quarter = 0; quarter < 4; quarter++) {
            tkn_layout_tile whole = tile_in(p->tiles[i].quarters[quarter], p->tiles[i].mask);
            add_tile(p, &whole);
        }
    }
    /* RPG Maker shows the first cell in its palette. */
    tkn_layout_tile lone = tile_in((tkn_cell){0, 0}, 0);
    add_tile(p, &lone);
}

static void add_background(planning *p)
{
    knit_synth_plan *plan = p->plan;
    const tkn_layout *layout = plan->layout;
    bool present = layout->family == TKN_FAMILY_FILL;
    for (size_t i = 0; i < p->tile_count; i++) {
        present |= p->tiles[i].mask == (layout->family == TKN_FAMILY_CORNER ? 0 : TKN_MASK_EMPTY);
    }
    if (present || !plan->has_background) {
        return;
    }
    int32_t cell_count = layout->columns * layout->rows;
    int32_t spare = cell_count;
    for (int32_t i = 0; i < cell_count && layout->form != TKN_FORM_SUBTILES; i++) {
        spare = p->drawn[i] ? spare : i;
    }
    plan->lacks_background = spare == cell_count && !plan->may_add_row;
    plan->adds_background = !plan->lacks_background;
    if (plan->adds_background) {
        plan->rows += spare == cell_count;
        plan->background =
            tile_in((tkn_cell){spare % layout->columns, spare / layout->columns}, TKN_MASK_EMPTY);
        for (int quarter = 0; quarter < 4 && layout->form == TKN_FORM_SUBTILES; quarter++) {
            plan->background.quarters[quarter].column = quarter;
        }
        add_tile(p, &plan->background);
    }
}

/* Where one subtile serves as several quarters, they must all have the same borders. */
static bool shares_subtiles(const planning *p)
{
    bool shares = false;
    for (size_t i = 0; i < p->tile_count && p->plan->layout->form == TKN_FORM_SUBTILES; i++) {
        shares |= memcmp(&p->tiles[i].quarters[0], &p->tiles[i].quarters[1], sizeof(tkn_cell)) == 0;
    }
    return shares;
}

bool knit_plan_pieces(knit_arena *arena, knit_synth_plan *plan, tkn_error *error)
{
    const tkn_layout *layout = plan->layout;
    size_t cell_count = (size_t)layout->columns * (size_t)(layout->rows + 1);
    planning p = {.plan = plan, .drawn = KNIT_NEW(arena, uint8_t, cell_count)};
    plan->pieces = KNIT_NEW(arena, knit_synth_piece, cell_count * 4 * (size_t)plan->variants);
    if (!p.drawn || !plan->pieces) {
        return KNIT_NO_MEMORY(error);
    }
    plan->rows = layout->rows;
    p.tile_count = tkn_layout_tiles(layout, NULL, 0, p.tiles);
    plan->has_midlines = knit_is_cut(layout) && !shares_subtiles(&p);
    for (size_t i = 0; i < p.tile_count; i++) {
        add_tile(&p, &p.tiles[i]);
    }
    if (layout->form == TKN_FORM_QUARTERS) {
        complete_cells(&p);
    }
    add_background(&p);

    int32_t halves = layout->form == TKN_FORM_SUBTILES ? 2 : 1;
    int32_t variant_height = plan->rows * plan->tile[1] / halves;
    size_t in_variant = plan->piece_count;
    plan->width = layout->columns * plan->tile[0] / halves;
    plan->height = variant_height * plan->variants;
    for (; plan->piece_count < in_variant * (size_t)plan->variants; plan->piece_count++) {
        plan->pieces[plan->piece_count] = plan->pieces[plan->piece_count - in_variant];
        plan->pieces[plan->piece_count].at[1] += variant_height;
    }
    return true;
}
