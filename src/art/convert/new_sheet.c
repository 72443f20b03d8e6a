/* The geometry of a new sheet: its blocks, and the gaps between its cells. */
#include "art/convert/new_sheet.h"

#include "base/rect.h"

static bool settle_gaps(const tkn_new_sheet *asked, knit_new_sheet *sheet, tkn_error *error)
{
    const int32_t values[] = {asked->extrude, asked->margin, asked->columns,
                              asked->spacing == TKN_NONE ? 0 : asked->spacing};
    for (size_t i = 0; i < KNIT_COUNT(values); i++) {
        if (values[i] < 0 || values[i] > TKN_MAX_TILE_SIZE / 2) {
            return KNIT_BAD_ARGUMENT(error, "a new sheet's gaps and columns must be from 0 to %d",
                                     TKN_MAX_TILE_SIZE / 2);
        }
    }
    int32_t extrude = sheet->extrude = asked->extrude;
    int32_t spacing = tkn_layout_spacing(sheet->layout, sheet->map_width, asked->spacing);
    sheet->sheet.margin = asked->margin ? asked->margin : extrude;
    sheet->sheet.spacing = asked->spacing || spacing > 2 * extrude ? spacing : 2 * extrude;
    return (sheet->sheet.margin >= extrude && sheet->sheet.spacing >= 2 * extrude) ||
           KNIT_BAD_ARGUMENT(error, "extruding by %d needs a margin of %d and a spacing of %d",
                             extrude, extrude, 2 * extrude);
}

static bool settle_block(const tkn_new_sheet *asked, knit_new_sheet *sheet, tkn_error *error)
{
    const tkn_layout *layout = sheet->layout;
    if ((asked->bits || asked->columns) && layout->form != TKN_FORM_ASCENDING) {
        return KNIT_BAD_ARGUMENT(error,
                                 "bits and columns shape a layout in mask order, such as blob-47; "
                                 "%s has its tiles in fixed places",
                                 layout->name);
    }
    if (asked->bits && tkn_parse_bits(asked->bits, layout->family, TKN_SHAPE_SQUARE,
                                      &sheet->set.bits, error) != TKN_OK) {
        knit_error_prefix(error, "the new sheet's bits");
        return false;
    }
    sheet->columns = asked->columns ? asked->columns : layout->columns;
    sheet->tile_count = tkn_layout_tiles(layout, &sheet->set.bits, sheet->columns, sheet->tiles);
    sheet->rows =
        asked->columns ? ((int32_t)sheet->tile_count - 1) / sheet->columns + 1 : layout->rows;
    return true;
}

static bool check_tile_size(const tkn_layout *layout, const tkn_sheet *art, const tkn_sheet *made,
                            tkn_error *error)
{
    int32_t width = art->tile_width;
    int32_t height = art->tile_height;
    const char *needed =
        made->subtiles && (width % 2 || height % 2)              ? "of even size"
        : knit_is_cut(layout) && (width < 2 || height < 2)       ? "that can be cut in four"
        : layout->symmetry && width != height                    ? "that are square, to turn"
        : width > made->tile_width || height > made->tile_height ? "of at most twice a cell"
        : knit_max(made->tile_width, made->tile_height) > TKN_MAX_TILE_SIZE ? "that are smaller"
                                                                            : NULL;
    return !needed || KNIT_BAD_ARGUMENT(error, "%s needs tiles %s, and these are %dx%d",
                                        layout->name, needed, width, height);
}

bool knit_plan_sheet(const tkn_new_sheet *asked, int32_t map_width, int32_t map_height,
                     const tkn_sheet *art, knit_new_sheet *sheet, tkn_error *error)
{
    if (!knit_check_size(asked, sizeof *asked, "tkn_new_sheet", error)) {
        return false;
    }
    const tkn_layout *layout = tkn_layout_find(asked->layout, error);
    if (!layout) {
        return false;
    }
    bool overlaps = layout->overlapping;
    int32_t split = layout->form == TKN_FORM_SUBTILES ? 2 : 1;
    *sheet = (knit_new_sheet){
        .layout = layout,
        .bits = asked->bits,
        .map_width = map_width,
        .map_height = map_height,
        .sheet = {.tile_width = overlaps ? 2 * map_width : art->tile_width,
                  .tile_height = overlaps ? 2 * map_height : art->tile_height,
                  .offset_x = overlaps ? 0 : art->offset_x,
                  .offset_y = overlaps ? 0 : art->offset_y,
                  .subtiles = split == 2},
        .set = {.layout = layout->name},
    };
    sheet->cell_width = sheet->sheet.tile_width / split;
    sheet->cell_height = sheet->sheet.tile_height / split;
    return check_tile_size(layout, art, &sheet->sheet, error) && settle_gaps(asked, sheet, error) &&
           settle_block(asked, sheet, error) &&
           ((int64_t)sheet->columns * sheet->cell_width * sheet->rows * sheet->cell_height <=
                KNIT_MAX_PIXELS ||
            KNIT_BAD_ARGUMENT(error, "%s with tiles of %dx%d would pass the limit of %d pixels",
                              layout->name, art->tile_width, art->tile_height, KNIT_MAX_PIXELS));
}

bool knit_open_sheet(knit_workshop *shop, knit_new_sheet *sheet, size_t frames, size_t copies)
{
    tkn_sheet *made = &sheet->sheet;
    int64_t columns = sheet->columns * (int64_t)frames;
    int64_t rows = sheet->rows * (int64_t)copies;
    /* Terraria's sheets have a gap after their last cell too. */
    bool trails = sheet->layout->spacing && made->margin == 0;
    int64_t around = trails ? 0 : 2 * made->margin - made->spacing;
    if (!knit_image_new(&sheet->image, columns * (sheet->cell_width + made->spacing) + around,
                        rows * (sheet->cell_height + made->spacing) + around, shop->error)) {
        knit_error_prefix(shop->error, "%s: as %s", shop->path, sheet->layout->name);
        return false;
    }
    made->columns = (int32_t)columns;
    made->rows = (int32_t)rows;
    made->image_width = sheet->image.width;
    made->image_height = sheet->image.height;
    /* Such a layout would otherwise run on to the sheet's right edge. */
    sheet->set.columns =
        frames > 1 && sheet->layout->form == TKN_FORM_ASCENDING ? sheet->columns : 0;
    return true;
}

void knit_put_cell(knit_new_sheet *sheet, tkn_cell cell, const knit_image *picture, tkn_rect area)
{
    int32_t width = sheet->cell_width;
    int32_t height = sheet->cell_height;
    int32_t left = sheet->sheet.margin + cell.column * (width + sheet->sheet.spacing);
    int32_t top = sheet->sheet.margin + cell.row * (height + sheet->sheet.spacing);
    knit_copy_piece(&sheet->image, picture,
                    &(tkn_piece){.from = area,
                                 .x = left + (width - area.width) / 2,
                                 .y = top + (height - area.height) / 2});
    for (int32_t y = -sheet->extrude; sheet->extrude && y < height + sheet->extrude; y++) {
        int64_t nearest = top + knit_min(knit_max(y, 0), height - 1);
        for (int32_t x = -sheet->extrude; x < width + sheet->extrude; x++) {
            *knit_pixel_at(&sheet->image, left + x, top + y) =
                *knit_pixel_at(&sheet->image, left + knit_min(knit_max(x, 0), width - 1), nearest);
        }
    }
}
