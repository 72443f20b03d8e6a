/* The images behind a ruleset's sheets. */
#include "base/names.h"
#include "formats/gltf/gltf.h"
#include "formats/io/png.h"
#include "formats/ruleset/ruleset.h"
#include "tileknit/editing.h"

bool knit_add_sheets(tkn_ruleset *ruleset, size_t count, tkn_error *error)
{
    ruleset->sheets = KNIT_NEW(&ruleset->arena, tkn_sheet, count);
    ruleset->art = KNIT_NEW(&ruleset->arena, knit_sheet_art, count);
    ruleset->modules = KNIT_NEW(&ruleset->arena, knit_modules *, count);
    ruleset->cell_data = KNIT_NEW(&ruleset->arena, knit_list, count);
    if (!ruleset->sheets || !ruleset->art || !ruleset->modules || !ruleset->cell_data) {
        return KNIT_NO_MEMORY(error);
    }
    ruleset->description.sheets = ruleset->sheets;
    ruleset->description.sheet_count = count;
    return true;
}

/* A small file can hold a large image, and be named many times. */
static bool has_room(const tkn_ruleset *ruleset, const char *path, tkn_error *error)
{
    enum { MAX_PIXELS_IN_ALL = 1 << 29 };
    int64_t room = MAX_PIXELS_IN_ALL;
    for (size_t i = 0; i < ruleset->description.sheet_count; i++) {
        room -= (int64_t)ruleset->art[i].image.width * ruleset->art[i].image.height;
    }
    knit_image size;
    return room >= KNIT_MAX_PIXELS ||
           (knit_png_measure(path, &size, error) &&
            ((int64_t)size.width * size.height <= room ||
             KNIT_BAD_INPUT(error, "%s: with it the sheets pass the limit of %d pixels in all",
                            path, MAX_PIXELS_IN_ALL)));
}

bool knit_load_sheet(tkn_ruleset *ruleset, size_t index, const char *color_key, tkn_error *error)
{
    tkn_sheet *sheet = &ruleset->sheets[index];
    knit_image *image = &ruleset->art[index].image;
    int32_t first_color = -1;
    if (!has_room(ruleset, sheet->image, error) ||
        !knit_png_read(sheet->image, image, &first_color, error)) {
        return false;
    }
    sheet->image_width = image->width;
    sheet->image_height = image->height;
    if (color_key && !knit_same_name(color_key, "first")) {
        if (!knit_parse_color(color_key, &sheet->color_key, error)) {
            knit_error_prefix(error, "%s: the colour key", sheet->image);
            return false;
        }
    } else if (color_key && first_color < 0) {
        return KNIT_BAD_INPUT(error,
                              "%s: the colour key \"first\" means a palette's first entry, and "
                              "this image has no palette; give the colour, such as \"#ff00ff\"",
                              sheet->image);
    } else if (color_key) {
        sheet->color_key = (uint32_t)first_color;
    }
    sheet->has_color_key |= color_key != NULL;
    if (sheet->has_color_key) {
        knit_image_remove_color(image, sheet->color_key);
    }
    return true;
}

static bool covers_its_tiles(const tkn_ruleset *ruleset, size_t index, tkn_error *error)
{
    const tkn_sheet *sheet = &ruleset->sheets[index];
    const knit_image *image = &ruleset->art[index].image;
    int32_t split = sheet->subtiles ? 2 : 1;
    int32_t width =
        (sheet->tile_width ? sheet->tile_width : ruleset->description.tile_width) / split;
    int32_t height =
        (sheet->tile_height ? sheet->tile_height : ruleset->description.tile_height) / split;
    return (width > 0 && height > 0 && sheet->spacing >= 0 &&
            knit_tiles_across(image->width, width, sheet->margin, sheet->spacing) >=
                sheet->columns &&
            knit_tiles_across(image->height, height, sheet->margin + sheet->extra_top,
                              sheet->spacing + sheet->extra_row_spacing) >= sheet->rows) ||
           KNIT_BAD_INPUT(
               error,
               "%s: it is %dx%d pixels, too small for the %dx%d tiles of %dx%d that %s gives it",
               sheet->image, image->width, image->height, sheet->columns, sheet->rows, width,
               height, ruleset->path);
}

bool knit_try_sheet(tkn_ruleset *ruleset, size_t index, tkn_error *error)
{
    tkn_sheet *sheet = &ruleset->sheets[index];
    tkn_sheet described = *sheet;
    knit_sheet_art *art = &ruleset->art[index];
    tkn_error why = {0};
    if ((sheet->image || KNIT_BAD_INPUT(&why, "%s: the sheet \"%s\" has no image", ruleset->path,
                                        sheet->name ? sheet->name : "")) &&
        knit_load_sheet(ruleset, index, NULL, &why) && covers_its_tiles(ruleset, index, &why)) {
        return true;
    }
    *sheet = described;
    knit_image_free(&art->image);
    return (why.status != TKN_ERROR_MEMORY &&
            (art->missing = knit_copy_string(&ruleset->arena, why.message))) ||
           KNIT_NO_MEMORY(error);
}

bool knit_drop_small_images(tkn_ruleset *ruleset, tkn_error *error)
{
    const tkn_sheet_info *sheet = NULL;
    for (size_t i = 0; (sheet = tkn_rules_sheet(ruleset->rules, i)); i++) {
        knit_sheet_art *art = &ruleset->art[sheet->source];
        tkn_tile_info last;
        if (sheet->assembled || sheet->tile_count == 0 || !art->image.pixels ||
            !tkn_tile_get_info(ruleset->rules, (tkn_tile)(sheet->first_tile + sheet->tile_count),
                               &last)) {
            continue;
        }
        int32_t right = last.pieces->from.x + last.pieces->from.width;
        int32_t bottom = last.pieces->from.y + last.pieces->from.height;
        if (right > art->image.width || bottom > art->image.height) {
            tkn_error why;
            knit_set_error(
                &why, TKN_ERROR_INPUT,
                "%s: it is %dx%d pixels, too small for the tiles of %s, which need %dx%d",
                sheet->image, art->image.width, art->image.height, ruleset->path, right, bottom);
            knit_image_free(&art->image);
            if (!(art->missing = knit_copy_string(&ruleset->arena, why.message))) {
                return KNIT_NO_MEMORY(error);
            }
        }
    }
    return true;
}

bool knit_add_cell_data(tkn_ruleset *ruleset, size_t sheet, tkn_cell_data data, tkn_error *error)
{
    tkn_sheet *described = &ruleset->sheets[sheet];
    knit_list *list = &ruleset->cell_data[sheet];
    if (list->items != described->data) {
        *list = (knit_list){(void *)described->data, described->data_count, described->data_count};
    }
    tkn_cell_data *added = KNIT_ADD(&ruleset->arena, list, tkn_cell_data);
    if (!added) {
        return KNIT_NO_MEMORY(error);
    }
    *added = data;
    described->data = list->items;
    described->data_count = list->count;
    return true;
}

const uint8_t *tkn_ruleset_pixels(const tkn_ruleset *ruleset, size_t sheet, int32_t *width,
                                  int32_t *height, tkn_error *error)
{
    if (!((ruleset && sheet < ruleset->description.sheet_count && width && height &&
           ruleset->grid.kind != TKN_GRID_CUBE) ||
          KNIT_BAD_ARGUMENT(error, "pixels need a flat ruleset, one of its sheets, and a size")) ||
        !knit_has_pixels(&ruleset->art[sheet], error)) {
        return NULL;
    }
    const knit_image *image = &ruleset->art[sheet].image;
    *width = image->width;
    *height = image->height;
    return (const uint8_t *)image->pixels;
}

bool knit_load_modules(tkn_ruleset *ruleset, size_t index, tkn_error *error)
{
    tkn_sheet *sheet = &ruleset->sheets[index];
    ruleset->modules[index] = knit_modules_load(sheet->image, error);
    if (!ruleset->modules[index]) {
        return false;
    }
    size_t count = knit_module_count(ruleset->modules[index]);
    if (count == 0 || count > INT16_MAX) {
        return KNIT_BAD_INPUT(error,
                              "%s: it has %zu named nodes; a file of modules has from 1 to %d",
                              sheet->image, count, INT16_MAX);
    }
    const char **names = KNIT_NEW(&ruleset->arena, const char *, count);
    for (size_t i = 0; names && i < count; i++) {
        names[i] = knit_module_name(ruleset->modules[index], i);
    }
    sheet->tile_names = names;
    sheet->columns = (int32_t)count;
    sheet->rows = 1;
    return names || KNIT_NO_MEMORY(error);
}

void knit_warn_of_gutters(const tkn_ruleset *ruleset, size_t index, const tkn_reporter *reporter)
{
    const knit_image *image = &ruleset->art[index].image;
    int32_t margin = 0;
    int32_t spacing = 0;
    if (knit_suggest_gaps(image, &ruleset->sheets[index], &margin, &spacing)) {
        knit_warn(
            reporter,
            "%s: its tiles do not fill its %dx%d pixels, but would with margin %d and spacing "
            "%d; give those, or a spacing of 0 if there is none",
            ruleset->sheets[index].image, image->width, image->height, margin, spacing);
    }
}

bool knit_check_set_art(const tkn_ruleset *ruleset, const tkn_set *set,
                        const tkn_reporter *reporter, tkn_error *error)
{
    const tkn_sheet *sheet = &ruleset->sheets[set->sheet];
    const tkn_layout *layout = tkn_layout_find(set->layout, error);
    bool drawn = false;
    if (!layout) {
        return false;
    }
    if (!knit_check_set_fits(&ruleset->art[set->sheet].image, sheet, set, layout, &drawn, error)) {
        knit_error_prefix(error, "%s", sheet->image);
        return false;
    }
    if (!drawn && !set->keep_blank) {
        knit_warn(reporter,
                  "%s: every tile of %s at origin %d,%d is transparent; check the origin and the "
                  "tile size",
                  sheet->image, layout->name, set->origin.column, set->origin.row);
    }
    return true;
}
