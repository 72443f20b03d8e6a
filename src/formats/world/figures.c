/* The art of places and doodads. A tile object is one tile, so a figure that is drawn over several
 * cells of a sheet is copied to a new sheet, whose tiles are as large as its footprint. */
#include "formats/io/paths.h"
#include "formats/world/theme.h"

#include <string.h>

typedef struct collage {
    int32_t columns, rows;
    size_t source, sheet;
    const tkn_cell *cells; /* in reading order; a column of -1 for none */
    tkn_tile *tile;        /* its place on `sheet`, until the tiles are numbered */
} collage;

static bool read_sheet_name(const knit_theme_reader *r, const knit_json *object, int32_t *index)
{
    const tkn_description *description = &r->reader.ruleset->description;
    const char **names = KNIT_READER_NEW(&r->reader, const char *, description->sheet_count + 1);
    for (size_t i = 0; names && i < description->sheet_count; i++) {
        names[i] = description->sheets[i].name ? description->sheets[i].name : "";
    }
    return names && knit_read_choice(object, "sheet", names, index);
}

/* The top left of a block of cells. */
static bool read_block(const knit_json *node, const tkn_sheet_info *sheet, int32_t columns,
                       int32_t rows, tkn_cell *cell)
{
    return (node->value || KNIT_JSON_EXPECTED(node, "[column, row]")) &&
           knit_json_pair(node, "[column, row]", 0, KNIT_MAX_COORDINATE, &cell->column,
                          &cell->row) &&
           ((cell->column + columns <= sheet->columns && cell->row + rows <= sheet->rows) ||
            KNIT_JSON_FAIL(node, "%dx%d tiles from %d,%d run off the sheet \"%s\", which has %dx%d",
                           columns, rows, cell->column, cell->row, sheet->name, sheet->columns,
                           sheet->rows));
}

static bool read_cells(const knit_json *node, const tkn_sheet_info *sheet, const tkn_figure *figure,
                       tkn_cell *cells)
{
    static const char *const keys[] = {"cells", NULL};
    int32_t count = figure->width * figure->height;
    if (!knit_json_is(node, json_type_object)) {
        bool ok = read_block(node, sheet, figure->width, figure->height, cells);
        for (int32_t i = 1; i < count; i++) {
            cells[i] =
                (tkn_cell){cells->column + i % figure->width, cells->row + i / figure->width};
        }
        return ok;
    }
    knit_json list = knit_json_key(node, "cells");
    bool ok = knit_json_object(node, keys) &&
              ((knit_json_is(&list, json_type_array) && knit_json_length(&list) == (size_t)count) ||
               KNIT_JSON_EXPECTED(&list, "[column, row] or null for each cell of its size"));
    for (int32_t i = 0; ok && i < count; i++) {
        knit_json item = knit_json_item(&list, (size_t)i);
        cells[i].column = -1;
        ok = !item.value || read_block(&item, sheet, 1, 1, &cells[i]);
    }
    return ok;
}

static bool read_variant(knit_theme_reader *r, const knit_json *node, size_t index,
                         const tkn_figure *figure, tkn_tile *tile)
{
    tkn_ruleset *ruleset = r->reader.ruleset;
    const tkn_sheet_info *sheet = tkn_rules_sheet(ruleset->rules, index);
    const tkn_grid *grid = &tkn_rules_get_info(ruleset->rules)->grid;
    if (sheet->tile_width == figure->width * grid->cell_width &&
        sheet->tile_height == figure->height * grid->cell_height) {
        tkn_cell cell = {0};
        bool ok = read_block(node, sheet, 1, 1, &cell);
        *tile = (tkn_tile)(sheet->first_tile + cell.row * sheet->columns + cell.column + 1);
        return ok;
    }
    if (sheet->tile_width != grid->cell_width || sheet->tile_height != grid->cell_height) {
        return KNIT_JSON_FAIL(node,
                              "the tiles of the sheet \"%s\" are %dx%d pixels, which is neither "
                              "one cell nor this size of %dx%d cells",
                              sheet->name, sheet->tile_width, sheet->tile_height, figure->width,
                              figure->height);
    }
    tkn_cell *cells =
        KNIT_READER_NEW(&r->reader, tkn_cell, (size_t)(figure->width * figure->height));
    collage *added = KNIT_ADD(&ruleset->arena, &r->collages, collage);
    if (!cells || !added) {
        return KNIT_NO_MEMORY(node->error);
    }
    *added = (collage){figure->width, figure->height, index, 0, cells, tile};
    return read_cells(node, sheet, figure, cells) &&
           knit_has_pixels(&ruleset->art[index], node->error);
}

static bool read_size(const knit_json *object, tkn_figure *figure)
{
    knit_json size = knit_json_key(object, "size");
    figure->width = figure->height = 1;
    return knit_json_is(&size, json_type_int) || knit_json_is(&size, json_type_double)
               ? knit_json_integer(&size, 1, TKN_MAX_FOOTPRINT, &figure->width) &&
                     knit_json_integer(&size, 1, TKN_MAX_FOOTPRINT, &figure->height)
               : knit_json_pair(&size, "a number or [width, height]", 1, TKN_MAX_FOOTPRINT,
                                &figure->width, &figure->height);
}

bool knit_read_figure(knit_theme_reader *r, const knit_json *object, tkn_figure *figure)
{
    knit_json name = knit_json_key(object, "name");
    knit_json art = knit_json_key(object, "art");
    int32_t sheet = 0;
    if (!knit_read_string(&r->reader, object, "name", &figure->name) ||
        !(figure->name || KNIT_JSON_EXPECTED(&name, "its name")) || !read_size(object, figure) ||
        !read_sheet_name(r, object, &sheet)) {
        return false;
    }
    json_object *first = knit_json_is(&art, json_type_array) ? knit_json_item(&art, 0).value : NULL;
    bool several =
        json_object_is_type(first, json_type_array) || json_object_is_type(first, json_type_object);
    figure->tile_count = several ? knit_json_length(&art) : 1;
    tkn_tile *tiles = KNIT_READER_NEW(&r->reader, tkn_tile, figure->tile_count);
    figure->tiles = tiles;
    bool ok = tiles != NULL;
    for (size_t i = 0; ok && i < figure->tile_count; i++) {
        knit_json variant = several ? knit_json_item(&art, i) : art;
        ok = read_variant(r, &variant, (size_t)sheet, figure, &tiles[i]);
    }
    return ok;
}

/* Makes room for that many more sheets, after those that there are. */
static bool grow_sheets(tkn_ruleset *ruleset, size_t more, tkn_error *error)
{
    const tkn_ruleset before = *ruleset;
    size_t count = before.description.sheet_count;
    if (!knit_add_sheets(ruleset, count + more, error)) {
        ruleset->art = before.art;
        ruleset->modules = before.modules;
        return false;
    }
    memcpy(ruleset->sheets, before.description.sheets, count * sizeof *ruleset->sheets);
    memcpy(ruleset->art, before.art, count * sizeof *ruleset->art);
    ruleset->description.sheet_count = count;
    return true;
}

static bool assign_sheet(tkn_ruleset *ruleset, size_t first_made, collage *next, tkn_error *error)
{
    const tkn_grid *grid = &tkn_rules_get_info(ruleset->rules)->grid;
    tkn_sheet wanted = {
        .name = knit_format(&ruleset->arena, "figures-%dx%d", next->columns, next->rows),
        .tile_width = next->columns * grid->cell_width,
        .tile_height = next->rows * grid->cell_height,
        .rows = 1};
    if (!wanted.name) {
        return KNIT_NO_MEMORY(error);
    }
    size_t *count = &ruleset->description.sheet_count;
    next->sheet = first_made;
    while (next->sheet < *count && strcmp(ruleset->sheets[next->sheet].name, wanted.name) != 0) {
        next->sheet++;
    }
    if (next->sheet == *count) {
        ruleset->sheets[(*count)++] = wanted;
    }
    *next->tile = (tkn_tile)ruleset->sheets[next->sheet].columns++;
    return true;
}

static bool paste(const tkn_ruleset *ruleset, const collage *art, tkn_error *error)
{
    const tkn_sheet_info *from = tkn_rules_sheet(ruleset->rules, art->source);
    const tkn_sheet_info *to = tkn_rules_sheet(ruleset->rules, art->sheet);
    knit_image *image = &ruleset->art[art->sheet].image;
    if (!image->pixels && !knit_image_new(image, to->image_width, to->image_height, error)) {
        return false;
    }
    for (int32_t i = 0; i < art->columns * art->rows; i++) {
        tkn_cell cell = art->cells[i];
        tkn_tile_info info;
        if (cell.column >= 0 &&
            tkn_tile_get_info(
                ruleset->rules,
                (tkn_tile)(from->first_tile + cell.row * from->columns + cell.column + 1), &info)) {
            knit_draw_piece(
                image, (int64_t)*art->tile * to->tile_width + i % art->columns * from->tile_width,
                i / art->columns * from->tile_height, &ruleset->art[art->source].image,
                info.pieces);
        }
    }
    *art->tile += (tkn_tile)to->first_tile + 1;
    return true;
}

bool knit_add_collages(const knit_theme_reader *r)
{
    tkn_ruleset *ruleset = r->reader.ruleset;
    tkn_error *error = r->reader.error;
    collage *all = r->collages.items;
    size_t first_made = ruleset->description.sheet_count;
    bool ok = grow_sheets(ruleset, r->collages.count, error);
    for (size_t i = 0; ok && i < r->collages.count; i++) {
        ok = assign_sheet(ruleset, first_made, &all[i], error);
    }
    if (ok) {
        tkn_rules_free(ruleset->rules);
        ok = knit_compile_ruleset(ruleset, error);
    }
    for (size_t i = 0; ok && i < r->collages.count; i++) {
        ok = paste(ruleset, &all[i], error);
    }
    return ok;
}
