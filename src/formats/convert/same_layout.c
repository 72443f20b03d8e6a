/* A sheet that keeps its layout is copied cell by cell, so that thumbnails, props and tiles for
 * blending come too. */
#include "formats/convert/convert.h"

#include <string.h>

bool knit_keeps_layout(const knit_source *source, const tkn_convert_options *options,
                       const knit_new_sheet *sheet)
{
    const tkn_set *set = source->flat->described;
    return knit_source_layout(source) == sheet->layout &&
           sheet->layout->form != TKN_FORM_ASCENDING && !set->tile_count && !set->variant_count &&
           !set->zone_count && !set->symmetry && !set->saddles && !set->invert &&
           !options->most_variants;
}

static void copy_block(const knit_source *source, tkn_cell origin, tkn_cell block,
                       knit_new_sheet *sheet)
{
    uint32_t index = source->flat->described->sheet;
    const tkn_sheet *old = &source->ruleset->sheets[index];
    for (int32_t i = 0; i < sheet->columns * sheet->rows; i++) {
        tkn_cell cell = {i % sheet->columns, i / sheet->columns};
        tkn_cell from = {origin.column + cell.column, origin.row + cell.row};
        if (from.column >= 0 && from.row >= 0 && from.column < old->columns &&
            from.row < old->rows) {
            knit_put_cell(sheet,
                          (tkn_cell){block.column * sheet->columns + cell.column,
                                     block.row * sheet->rows + cell.row},
                          &source->ruleset->art[index].image,
                          (tkn_rect){old->margin + from.column * (sheet->cell_width + old->spacing),
                                     old->margin + from.row * (sheet->cell_height + old->spacing),
                                     sheet->cell_width, sheet->cell_height});
        }
    }
}

static bool copy_data(knit_workshop *shop, const knit_source *source, const tkn_copy *copies,
                      knit_new_sheet *sheet)
{
    const tkn_set *set = source->flat->described;
    const tkn_sheet *old = &source->ruleset->sheets[set->sheet];
    knit_list cells = {0};
    for (size_t i = 0; i < (set->copy_count + 1) * old->data_count; i++) {
        size_t copy = i / old->data_count;
        tkn_cell origin = copy ? set->copies[copy - 1].origin : set->origin;
        tkn_cell_data moved = old->data[i % old->data_count];
        tkn_cell at = {moved.cell.column - origin.column, moved.cell.row - origin.row};
        if (at.column < 0 || at.row < 0 || at.column >= sheet->columns || at.row >= sheet->rows ||
            moved.transform) {
            continue;
        }
        tkn_cell_data *added = KNIT_ADD(&shop->arena, &cells, tkn_cell_data);
        if (!added) {
            return KNIT_NO_MEMORY(shop->error);
        }
        *added = (tkn_cell_data){{at.column, at.row + copies[copy].origin.row}, 0, moved.data};
    }
    sheet->sheet.data = cells.items;
    sheet->sheet.data_count = cells.count;
    return true;
}

bool knit_copy_blocks(knit_workshop *shop, const knit_source *source, knit_new_sheet *sheet)
{
    const tkn_set *set = source->flat->described;
    tkn_frame *frames = KNIT_MAKE(shop, tkn_frame, set->frame_count);
    tkn_cell *offsets = KNIT_MAKE(shop, tkn_cell, set->frame_count + 1);
    tkn_copy *copies = KNIT_MAKE(shop, tkn_copy, set->copy_count + 1);
    size_t blocks = set->frame_count == 0;
    for (size_t i = 0; frames && offsets && i < set->frame_count; i++) {
        size_t block = 0;
        offsets[blocks] = set->frames[i].offset;
        while (memcmp(&offsets[block], &offsets[blocks], sizeof *offsets) != 0) {
            block++;
        }
        blocks += block == blocks;
        frames[i] = (tkn_frame){{(int32_t)block * sheet->columns, 0}, set->frames[i].milliseconds};
    }
    if (!frames || !offsets || !copies ||
        !knit_has_pixels(&source->ruleset->art[set->sheet], shop->error) ||
        !knit_open_sheet(shop, sheet, blocks, set->copy_count + 1)) {
        return false;
    }
    for (size_t i = 0; i < blocks * (set->copy_count + 1); i++) {
        tkn_cell block = {(int32_t)(i % blocks), (int32_t)(i / blocks)};
        tkn_copy copy =
            block.row ? set->copies[block.row - 1] : (tkn_copy){set->origin, set->weight};
        tkn_cell offset = offsets[block.column];
        copies[block.row] = (tkn_copy){{0, block.row * sheet->rows}, copy.weight};
        copy_block(source,
                   (tkn_cell){copy.origin.column + offset.column, copy.origin.row + offset.row},
                   block, sheet);
    }
    sheet->set = (tkn_set){.layout = sheet->layout->name,
                           .weight = set->weight,
                           .copies = copies + 1,
                           .copy_count = set->copy_count,
                           .frames = frames,
                           .frame_count = set->frame_count,
                           .keep_blank = set->keep_blank,
                           .data = set->data};
    return copy_data(shop, source, copies, sheet);
}
