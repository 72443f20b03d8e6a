/* Questions that a game asks of compiled rules. */
#include "rules/compiled.h"

#include "base/error.h"
#include "grid/grid.h"

#include <stdlib.h>
#include <string.h>

void tkn_rules_free(tkn_rules *rules)
{
    if (rules) {
        knit_arena_free(&rules->arena);
    }
}

const tkn_rules_info *tkn_rules_get_info(const tkn_rules *rules)
{
    return rules ? &rules->info : NULL;
}

const tkn_tile_layer *tkn_rules_tile_layer(const tkn_rules *rules, size_t index)
{
    return rules && index < rules->info.tile_layer_count ? &rules->passes[index].layer : NULL;
}

const tkn_sheet_info *tkn_rules_sheet(const tkn_rules *rules, size_t index)
{
    return rules && index < rules->info.sheet_count ? &rules->sheets[index].info : NULL;
}

const tkn_animation *tkn_rules_animation(const tkn_rules *rules, size_t index)
{
    return rules && index < rules->animation_count ? &rules->animations[index] : NULL;
}

tkn_position tkn_tile_place(const tkn_rules *rules, uint32_t tile_layer, tkn_point at)
{
    const tkn_tile_layer *layer = tkn_rules_tile_layer(rules, tile_layer);
    if (!layer) {
        return (tkn_position){0};
    }
    tkn_grid grid = rules->info.grid;
    grid.cell_width = layer->cell_width;
    grid.cell_height = layer->cell_height;
    knit_frame box =
        knit_frame_of(&grid, grid.kind == TKN_GRID_SQUARE ? TKN_SITES_CELLS : layer->sites, at);
    return (tkn_position){box.left + layer->offset_x, box.bottom + layer->offset_y, 0};
}

double tkn_tile_foot(const tkn_rules *rules, uint32_t tile_layer, tkn_point at)
{
    return tkn_rules_tile_layer(rules, tile_layer)
               ? tkn_tile_place(rules, tile_layer, at).y - rules->passes[tile_layer].lift
               : 0;
}

const tkn_terrain *tkn_rules_terrain(const tkn_rules *rules, size_t id)
{
    return rules && id > 0 && id <= rules->info.terrain_count ? &rules->terrains[id - 1] : NULL;
}

const tkn_plane_description *tkn_rules_plane(const tkn_rules *rules, size_t index)
{
    return rules && index < rules->info.plane_count ? &rules->planes[index] : NULL;
}

int32_t tkn_rules_find_terrain(const tkn_rules *rules, const char *name)
{
    for (size_t i = 0; rules && name && i < rules->info.terrain_count; i++) {
        if (rules->terrains[i].name && strcmp(rules->terrains[i].name, name) == 0) {
            return (int32_t)i + 1;
        }
    }
    return -1;
}

bool knit_check_outside(const tkn_outside *outside, tkn_error *error)
{
    const tkn_outside_side sides[] = {outside->top,  outside->right, outside->bottom,
                                      outside->left, outside->above, outside->below};
    for (size_t i = 0; i < KNIT_COUNT(sides); i++) {
        if (sides[i].mode < 0 || sides[i].mode > TKN_OUTSIDE_TERRAIN) {
            return KNIT_BAD_ARGUMENT(error, "%d is not a tkn_outside_mode", sides[i].mode);
        }
    }
    return true;
}

const char *knit_terrain_name(const tkn_rules *rules, tkn_terrain_id id)
{
    if (id == TKN_EMPTY || id == TKN_ANY_TERRAIN) {
        return id == TKN_EMPTY ? "empty" : "any";
    }
    const char *name = id <= rules->info.terrain_count ? rules->terrains[id - 1].name : NULL;
    return name ? name : "terrain";
}

static tkn_piece whole_cell(const tkn_sheet *sheet, tkn_cell cell)
{
    int32_t width = sheet->subtiles ? sheet->tile_width / 2 : sheet->tile_width;
    int32_t height = sheet->subtiles ? sheet->tile_height / 2 : sheet->tile_height;
    return (tkn_piece){
        .from = {sheet->margin + cell.column * (width + sheet->spacing),
                 sheet->margin + sheet->extra_top +
                     cell.row * (height + sheet->spacing + sheet->extra_row_spacing),
                 width, height},
    };
}

/* In a tile of odd size the right and bottom quarters are the larger. */
static tkn_piece quarter_of_cell(const tkn_sheet *sheet, tkn_cell cell, int quarter)
{
    tkn_piece piece = whole_cell(sheet, cell);
    int32_t left = sheet->tile_width / 2;
    int32_t top = sheet->tile_height / 2;
    piece.x = quarter & 1 ? left : 0;
    piece.y = quarter & 2 ? top : 0;
    if (!sheet->subtiles) {
        piece.from = (tkn_rect){piece.from.x + piece.x, piece.from.y + piece.y,
                                quarter & 1 ? sheet->tile_width - left : left,
                                quarter & 2 ? sheet->tile_height - top : top};
    }
    return piece;
}

static tkn_piece quarter_piece(const tkn_sheet *sheet, const knit_recipe *recipe, int quarter)
{
    knit_transform transform = recipe->transforms[quarter];
    tkn_piece piece = quarter_of_cell(sheet, recipe->cells[quarter], quarter);
    piece.from = quarter_of_cell(
                     sheet, recipe->cells[quarter],
                     knit_move_quarter(tkn_transform_invert(TKN_SHAPE_SQUARE, transform), quarter))
                     .from;
    piece.transform = tkn_transform_bits(transform);
    return piece;
}

static tkn_piece half_piece(const tkn_sheet *sheet, const knit_recipe *recipe, int cell,
                            tkn_clip clip)
{
    tkn_piece piece = whole_cell(sheet, recipe->cells[cell]);
    piece.transform = tkn_transform_bits(recipe->transforms[cell]);
    piece.clip = clip;
    return piece;
}

static void add_recipe_pieces(const tkn_sheet *sheet, const knit_recipe *recipe,
                              tkn_tile_info *info)
{
    if (recipe->cut == KNIT_CUT_QUARTERS) {
        for (int quarter = 0; quarter < 4; quarter++) {
            if (!(recipe->missing >> quarter & 1)) {
                info->pieces[info->piece_count++] = quarter_piece(sheet, recipe, quarter);
            }
        }
        return;
    }
    bool rising = recipe->cut == KNIT_CUT_RISING;
    tkn_clip upper = rising ? TKN_CLIP_TOP_LEFT : TKN_CLIP_TOP_RIGHT;
    tkn_clip lower = rising ? TKN_CLIP_BOTTOM_RIGHT : TKN_CLIP_BOTTOM_LEFT;
    if (recipe->overlap) {
        info->pieces[info->piece_count++] = half_piece(sheet, recipe, 3, upper);
        info->pieces[info->piece_count++] = half_piece(sheet, recipe, 0, lower);
    }
    info->pieces[info->piece_count++] = half_piece(sheet, recipe, 0, upper);
    info->pieces[info->piece_count++] = half_piece(sheet, recipe, 3, lower);
}

static int compare_number_to_sheet(const void *number, const void *sheet)
{
    const tkn_sheet_info *info = &((const knit_sheet *)sheet)->info;
    int32_t index = *(const int32_t *)number - info->first_tile;
    return index < 0 ? -1 : index >= info->tile_count;
}

static const knit_sheet *sheet_of_tile(const tkn_rules *rules, int32_t number)
{
    return rules ? bsearch(&number, rules->sheets, rules->info.sheet_count, sizeof(knit_sheet),
                           compare_number_to_sheet)
                 : NULL;
}

const char *tkn_tile_name(const tkn_rules *rules, tkn_tile tile)
{
    int32_t number = tkn_tile_number(tile);
    const knit_sheet *sheet = sheet_of_tile(rules, number);
    bool named = sheet && sheet->drawn.tile_names && !sheet->info.assembled;
    return named ? sheet->drawn.tile_names[number - sheet->info.first_tile] : NULL;
}

bool tkn_tile_get_info(const tkn_rules *rules, tkn_tile tile, tkn_tile_info *info)
{
    int32_t number = tkn_tile_number(tile);
    const knit_sheet *sheet = info ? sheet_of_tile(rules, number) : NULL;
    if (!sheet) {
        return false;
    }
    int32_t index = number - sheet->info.first_tile;
    tkn_cell cell = {index % sheet->info.columns, index / sheet->info.columns};
    *info = (tkn_tile_info){.sheet = (uint32_t)(sheet - rules->sheets), .cell = cell};
    if (sheet->info.assembled) {
        if ((size_t)index < sheet->recipe_count) {
            add_recipe_pieces(&sheet->drawn, &sheet->recipes[index], info);
        }
    } else if (rules->quarters && !sheet->drawn.subtiles) {
        tkn_cell whole = {cell.column / 2, cell.row / 2};
        int quarter = cell.column % 2 + cell.row % 2 * 2;
        info->pieces[info->piece_count++].from =
            quarter_of_cell(&sheet->drawn, whole, quarter).from;
    } else {
        info->pieces[info->piece_count++] = whole_cell(&sheet->drawn, cell);
    }
    return true;
}

static int compare_tile_to_animation(const void *tile, const void *animation)
{
    tkn_tile wanted = *(const tkn_tile *)tile;
    tkn_tile animated = ((const tkn_animation *)animation)->tile;
    return (wanted > animated) - (wanted < animated);
}

tkn_tile tkn_tile_at_time(const tkn_rules *rules, tkn_tile tile, uint64_t milliseconds)
{
    tkn_tile plain = tile & TKN_TILE_NUMBER_BITS;
    const tkn_animation *animation =
        rules ? bsearch(&plain, rules->animations, rules->animation_count, sizeof *animation,
                        compare_tile_to_animation)
              : NULL;
    if (!animation) {
        return tile;
    }
    uint64_t period = animation->frames[0].milliseconds;
    for (uint32_t i = 1; i < animation->frame_count; i++) {
        period += animation->frames[i].milliseconds;
    }
    const tkn_animation_frame *frame = animation->frames;
    for (milliseconds %= period; milliseconds >= frame->milliseconds; frame++) {
        milliseconds -= frame->milliseconds;
    }
    return frame->tile | (tile & ~TKN_TILE_NUMBER_BITS);
}
