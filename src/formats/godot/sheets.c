/* Tiles that lie on one grid of one image, and are drawn at one offset, share a sheet. */
#include "base/rect.h"
#include "formats/godot/rules.h"
#include "formats/io/paths.h"

#include <string.h>

enum { NUMBERED_COLUMNS = 4096 };

static bool same_sheet(const tkn_sheet *a, const tkn_sheet *b)
{
    return strcmp(a->image ? a->image : "", b->image ? b->image : "") == 0 &&
           a->tile_width == b->tile_width && a->tile_height == b->tile_height &&
           a->margin == b->margin && a->extra_top == b->extra_top && a->spacing == b->spacing &&
           a->extra_row_spacing == b->extra_row_spacing && a->offset_x == b->offset_x &&
           a->offset_y == b->offset_y;
}

static tkn_sheet sheet_for(const knit_gd_rules *rules, const knit_gd_tile *tile, tkn_cell *cell)
{
    const knit_gd_source *source =
        (const knit_gd_source *)rules->tileset->sources.items + tile->source;
    tkn_point pitch = {source->size.x + source->spacing.x, source->size.y + source->spacing.y, 0};
    int32_t x = source->margin.x + tile->id.x * pitch.x;
    int32_t y = source->margin.y + tile->id.y * pitch.y;
    pitch = (tkn_point){pitch.x * tile->span.x, pitch.y * tile->span.y, 0};
    *cell = (tkn_cell){x / pitch.x, y / pitch.y};
    tkn_sheet sheet = {.image = source->image,
                       .tile_width = pitch.x - source->spacing.x,
                       .tile_height = pitch.y - source->spacing.y,
                       .margin = x % pitch.x,
                       .extra_top = y % pitch.y - x % pitch.x,
                       .spacing = source->spacing.x,
                       .extra_row_spacing = source->spacing.y - source->spacing.x};
    /* Godot 4 centres a tile on its cell, and Godot 3 hangs it from the top left. */
    tkn_point size = knit_gd_geometry_for(rules).size;
    bool centred = rules->tileset->version == 4;
    sheet.offset_x = centred ? (size.x - sheet.tile_width) / 2 - tile->origin.x : tile->origin.x;
    sheet.offset_y = centred ? (sheet.tile_height - size.y) / 2 - tile->origin.y
                             : sheet.tile_height - size.y + tile->origin.y;
    return sheet;
}

static void include(tkn_sheet *sheet, tkn_cell cell, tkn_cell offset)
{
    sheet->columns = (int32_t)knit_max(sheet->columns, cell.column + offset.column + 1);
    sheet->rows = (int32_t)knit_max(sheet->rows, cell.row + offset.row + 1);
}

static void animate(knit_gd *gd, const knit_gd_tile *tile, tkn_sheet *sheet, tkn_art *art)
{
    tkn_frame *frames = KNIT_GD_NEW(gd, tkn_frame, tile->frame_count);
    for (size_t i = 0; frames && i < tile->frame_count; i++) {
        tkn_cell offset = tile->frames[i].offset;
        if (offset.column % tile->span.x || offset.row % tile->span.y) {
            knit_warn(
                gd->reporter,
                "%s: the frames of the tile at %d,%d are not whole tiles apart, so it is still",
                sheet->image ? sheet->image : "an atlas", tile->id.x, tile->id.y);
            return;
        }
        frames[i] = (tkn_frame){{offset.column / tile->span.x, offset.row / tile->span.y},
                                tile->frames[i].milliseconds};
        include(sheet, art->cell, frames[i].offset);
    }
    art->frames = frames;
    art->frame_count = tile->frame_count;
}

static size_t index_of(const knit_gd_rules *rules, const tkn_sheet *wanted)
{
    size_t index = 0;
    while (index < rules->sheets.count &&
           !same_sheet((tkn_sheet *)rules->sheets.items + index, wanted)) {
        index++;
    }
    return index;
}

size_t knit_gd_find_sheet(const knit_gd_rules *rules, const knit_gd_tile *tile, tkn_cell *cell)
{
    tkn_sheet wanted = sheet_for(rules, tile, cell);
    return index_of(rules, &wanted);
}

tkn_art knit_gd_art_of(knit_gd *gd, knit_gd_rules *rules, const knit_gd_tile *tile)
{
    int32_t number = (int32_t)rules->uses.count;
    tkn_art art = {.cell = {number % NUMBERED_COLUMNS, number / NUMBERED_COLUMNS}};
    tkn_sheet wanted = rules->numbered ? (tkn_sheet){.columns = NUMBERED_COLUMNS}
                                       : sheet_for(rules, tile, &art.cell);
    size_t index = index_of(rules, &wanted);
    tkn_sheet *added =
        index == rules->sheets.count ? KNIT_GD_ADD(gd, &rules->sheets, tkn_sheet) : NULL;
    if (added) {
        *added = wanted;
    }
    if (gd->failed) {
        return art;
    }
    tkn_sheet *sheet = (tkn_sheet *)rules->sheets.items + index;
    include(sheet, art.cell, (tkn_cell){0});
    art.other_sheet = (uint32_t)index + 1;
    if (!rules->numbered) {
        art.transform = tile->transform;
        animate(gd, tile, sheet, &art);
    }
    return art;
}

void knit_gd_load_sheets(knit_gd *gd, const knit_gd_rules *rules, tkn_ruleset *ruleset)
{
    knit_list names = {0};
    knit_gd_check(gd, gd->failed || knit_add_sheets(ruleset, rules->sheets.count, gd->error));
    for (size_t i = 0; !gd->failed && i < rules->sheets.count; i++) {
        tkn_sheet *sheet = &ruleset->sheets[i];
        *sheet = ((const tkn_sheet *)rules->sheets.items)[i];
        const char *file = knit_file_name(sheet->image ? sheet->image : "atlas");
        sheet->name = knit_gd_unique(
            gd, &names, knit_gd_format(gd, "%.*s", (int)(knit_extension(file) - file), file));
        if (rules->numbered || !knit_gd_check(gd, knit_try_sheet(ruleset, i, gd->error)) ||
            ruleset->art[i].missing) {
            continue;
        }
        sheet->columns =
            knit_tiles_across(sheet->image_width, sheet->tile_width, sheet->margin, sheet->spacing);
        sheet->rows = knit_tiles_across(sheet->image_height, sheet->tile_height,
                                        sheet->margin + sheet->extra_top,
                                        sheet->spacing + sheet->extra_row_spacing);
    }
}
