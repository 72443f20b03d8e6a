#include "art/sheet.h"

#include "base/error.h"
#include "base/rect.h"
#include "rules/blank_cells.h"

int32_t knit_tiles_across(int32_t pixels, int32_t tile, int32_t margin, int32_t spacing)
{
    return (int32_t)knit_max(0, ((int64_t)pixels - margin + spacing) / (tile + spacing));
}

bool knit_has_pixels(const knit_sheet_art *art, tkn_error *error)
{
    return !art->missing || KNIT_BAD_INPUT(error, "%s", art->missing);
}

static int32_t cell_size(int32_t tile_size, bool subtiles)
{
    return (int32_t)knit_max(1, subtiles ? tile_size / 2 : tile_size);
}

bool knit_measure_sheet(knit_arena *arena, const knit_image *image, tkn_sheet *sheet,
                        tkn_error *error)
{
    int32_t width = cell_size(sheet->tile_width, sheet->subtiles);
    int32_t height = cell_size(sheet->tile_height, sheet->subtiles);
    sheet->columns = knit_tiles_across(image->width, width, sheet->margin, sheet->spacing);
    sheet->rows = knit_tiles_across(image->height, height, sheet->margin, sheet->spacing);
    uint8_t *blank = knit_alloc(arena, (size_t)sheet->columns, (size_t)sheet->rows);
    if (!blank) {
        return KNIT_NO_MEMORY(error);
    }
    sheet->blank = blank;
    for (int32_t row = 0; row < sheet->rows; row++) {
        for (int32_t column = 0; column < sheet->columns; column++) {
            *blank++ = knit_image_is_clear(
                image, (tkn_rect){sheet->margin + column * (width + sheet->spacing),
                                  sheet->margin + row * (height + sheet->spacing), width, height});
        }
    }
    return true;
}

/* The far margin may be there or not, and so may a gap after the last tile. */
static bool fills(int32_t pixels, int32_t tiles, int32_t size, int32_t margin, int32_t spacing)
{
    int64_t spare = (int64_t)pixels - margin - (int64_t)tiles * (size + spacing) + spacing;
    return spare == 0 || spare == margin || spare == spacing;
}

bool knit_suggest_gaps(const knit_image *image, const tkn_sheet *sheet, int32_t *margin,
                       int32_t *spacing)
{
    static const int32_t usual[][2] = {{0, 1}, {1, 1}, {1, 2}, {0, 2}, {2, 2}};
    int32_t width = cell_size(sheet->tile_width, sheet->subtiles);
    int32_t height = cell_size(sheet->tile_height, sheet->subtiles);
    bool uneven =
        sheet->margin == 0 && sheet->spacing == 0 && image->width % width && image->height % height;
    for (size_t i = 0; uneven && i < KNIT_COUNT(usual); i++) {
        *margin = usual[i][0];
        *spacing = usual[i][1];
        if ((image->width - 2 * *margin + *spacing) % (width + *spacing) == 0 &&
            (image->height - 2 * *margin + *spacing) % (height + *spacing) == 0) {
            return true;
        }
    }
    return false;
}

int32_t knit_exact_tile_size(const knit_image *image, const tkn_layout *layout, int32_t margin,
                             int32_t spacing)
{
    bool halved = layout->form == TKN_FORM_SUBTILES;
    for (int32_t size = 1 + halved; size <= TKN_MAX_TILE_SIZE; size += 1 + halved) {
        int32_t cell = layout->overlapping ? size * 2 : cell_size(size, halved);
        int32_t gap = tkn_layout_spacing(layout, size, spacing);
        if (fills(image->width, layout->columns, cell, margin, gap) &&
            fills(image->height, layout->rows, cell, margin, gap)) {
            return size;
        }
    }
    return 0;
}

void knit_append_exact_fits(const knit_image *image, int32_t margin, int32_t spacing,
                            tkn_error *error)
{
    const char *lead = ". The whole image would fit";
    const tkn_layout *layout = NULL;
    for (size_t i = 0; error && (layout = tkn_layout_at(i)); i++) {
        int32_t size = knit_exact_tile_size(image, layout, margin, spacing);
        if (size > 0 && layout->family != TKN_FAMILY_FILL) {
            knit_append(error->message, sizeof error->message, "%s %s at tile size %d", lead,
                        layout->name, size);
            lead = ",";
        }
    }
}

/* The layouts that come nearest to using all the room, since any smaller one would fit too. */
static void append_largest_fits(tkn_cell room, bool subtiles, tkn_error *error)
{
    int32_t largest = 2;
    const char *lead = ". At this tile size there is room for";
    for (int round = 0; round < 2; round++) {
        const tkn_layout *layout = NULL;
        for (size_t i = 0; (layout = tkn_layout_at(i)); i++) {
            int32_t cells = layout->columns * layout->rows;
            if (layout->columns > room.column || layout->rows > room.row ||
                (layout->form == TKN_FORM_SUBTILES) != subtiles || layout->form == TKN_FORM_RULES) {
                continue;
            }
            largest = (int32_t)knit_max(largest, cells);
            if (round == 1 && cells * 4 >= largest * 3) {
                knit_append(error->message, sizeof error->message, "%s %s", lead, layout->name);
                lead = ",";
            }
        }
    }
}

static void explain_misfit(const knit_image *image, const tkn_sheet *sheet, const tkn_set *set,
                           const tkn_layout *layout, tkn_cell needed, tkn_error *error)
{
    knit_set_error(error, TKN_ERROR_INPUT,
                   "the sheet is too small: at tile size %dx%d its %dx%d pixels hold %d columns "
                   "and %d rows, but %s at origin %d,%d needs %d and %d",
                   sheet->tile_width, sheet->tile_height, image->width, image->height,
                   sheet->columns, sheet->rows, layout->name, set->origin.column, set->origin.row,
                   needed.column, needed.row);
    int64_t across = (image->width - sheet->margin + sheet->spacing) / needed.column;
    int64_t down = (image->height - sheet->margin + sheet->spacing) / needed.row;
    int64_t largest = (knit_min(across, down) - sheet->spacing) * (sheet->subtiles ? 2 : 1) /
                      (layout->overlapping ? 2 : 1);
    if (set->origin.column >= sheet->columns || set->origin.row >= sheet->rows) {
        knit_append(error->message, sizeof error->message, ". An origin counts tiles, not pixels");
    } else if (largest > 0) {
        knit_append(error->message, sizeof error->message,
                    ". It would fit at tile size %lld or less", (long long)largest);
    }
    knit_append_exact_fits(image, sheet->margin, layout->spacing ? 0 : sheet->spacing, error);
    tkn_cell room = {sheet->columns - set->origin.column, sheet->rows - set->origin.row};
    append_largest_fits(room, sheet->subtiles, error);
}

bool knit_check_set_fits(const knit_image *image, const tkn_sheet *sheet, const tkn_set *set,
                         const tkn_layout *layout, bool *drawn, tkn_error *error)
{
    tkn_layout_tile tiles[TKN_MAX_LAYOUT_TILES];
    int32_t columns = set->columns ? set->columns : sheet->columns - set->origin.column;
    size_t count = tkn_layout_tiles(layout, &set->bits, columns, tiles);
    /* A layout of rules lists no tiles, but uses its whole rectangle. */
    tkn_cell corner = {layout->columns - 1, layout->rows - 1};
    *drawn = count == 0;
    if (count == 0) {
        tiles[count++] = (tkn_layout_tile){.quarters = {corner, corner, corner, corner}};
    }
    tkn_cell needed = {1, 1};
    bool fits = true;
    for (size_t i = 0; i < count * 4; i++) {
        tkn_cell cell = tiles[i / 4].quarters[i % 4];
        cell = (tkn_cell){cell.column + set->origin.column, cell.row + set->origin.row};
        needed.column = (int32_t)knit_max(needed.column, cell.column + 1);
        needed.row = (int32_t)knit_max(needed.row, cell.row + 1);
        if (cell.column >= sheet->columns || cell.row >= sheet->rows) {
            fits = false;
        } else if (cell.column >= 0 && cell.row >= 0) {
            *drawn |= !knit_cell_is_blank(sheet, cell.column, cell.row);
        }
    }
    if (!fits && error) {
        explain_misfit(image, sheet, set, layout, needed, error);
    }
    return fits;
}

bool knit_assemble_sheet(const tkn_rules *rules, const tkn_sheet_info *sheet,
                         const knit_image *source, knit_image *assembled, tkn_error *error)
{
    if (!knit_image_new(assembled, (int64_t)sheet->columns * sheet->tile_width,
                        (int64_t)sheet->rows * sheet->tile_height, error)) {
        return false;
    }
    tkn_tile_info info;
    for (int32_t i = 0; i < sheet->tile_count; i++) {
        bool known = tkn_tile_get_info(rules, (tkn_tile)(sheet->first_tile + i + 1), &info);
        for (uint32_t piece = 0; known && piece < info.piece_count; piece++) {
            knit_draw_piece(assembled, (int64_t)info.cell.column * sheet->tile_width,
                            (int64_t)info.cell.row * sheet->tile_height, source,
                            &info.pieces[piece]);
        }
    }
    return true;
}
