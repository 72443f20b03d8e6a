/* The description of one PNG with one terrain in one layout. */
#include "art/identify/identify.h"
#include "formats/io/paths.h"
#include "formats/ruleset/ruleset.h"

bool knit_check_bare_sheet(const tkn_bare_sheet *given, tkn_error *error)
{
    if (!knit_check_size(given, sizeof *given, "tkn_bare_sheet", error)) {
        return false;
    }
    const int32_t values[] = {given->tile_width,    given->tile_height,
                              given->margin,        given->spacing == TKN_NONE ? 0 : given->spacing,
                              given->origin.column, given->origin.row,
                              given->columns};
    for (size_t i = 0; i < KNIT_COUNT(values); i++) {
        if (values[i] < 0 || values[i] > TKN_MAX_TILE_SIZE) {
            return KNIT_BAD_ARGUMENT(error, "a sheet's sizes and origin must be from 0 to %d",
                                     TKN_MAX_TILE_SIZE);
        }
    }
    return true;
}

static void append_readings(const tkn_reading *readings, size_t count, size_t *listed,
                            tkn_error *error)
{
    enum { MOST_LISTED = 6 };
    for (size_t i = 0; error && i < count && *listed < MOST_LISTED; i++, ++*listed) {
        knit_append(error->message, sizeof error->message, "%s %s", *listed ? "; or" : "",
                    readings[i].options);
    }
}

static bool ask_which(const tkn_ruleset *ruleset, const tkn_identification *found, tkn_error *error)
{
    size_t listed = 0;
    if (found->set_count > 1) {
        knit_set_error(error, TKN_ERROR_ARGUMENT,
                       "%s: it seems to hold %zu sets. `tileknit layouts` lists them and drafts a "
                       "ruleset; to pick one, give",
                       ruleset->path, found->set_count);
    } else {
        knit_set_error(error, TKN_ERROR_ARGUMENT,
                       "%s: its pixels do not settle how it is laid out. It may be", ruleset->path);
    }
    append_readings(found->sets, found->set_count, &listed, error);
    append_readings(found->others, found->set_count > 1 ? 0 : found->other_count, &listed, error);
    return false;
}

/* Fills in what the pixels settle. Where they settle nothing, a layout that was named may still
 * get its tile size from the size of the image. */
static bool identify(tkn_ruleset *ruleset, tkn_bare_sheet *sheet, const tkn_layout **layout,
                     const tkn_reporter *reporter, tkn_error *error)
{
    const knit_image *image = &ruleset->art->image;
    bool rectangles = ruleset->grid.kind == TKN_GRID_SQUARE || ruleset->grid.kind == TKN_GRID_MESH;
    tkn_identification found = {0};
    if ((*layout && sheet->tile_width) || !rectangles) {
        return true;
    }
    if (!knit_identify(&ruleset->arena, image, sheet, &found, error)) {
        return false;
    }
    size_t sure = 0;
    for (size_t i = 0; i < found.set_count; i++) {
        sure += !found.sets[i].doubtful;
    }
    if (found.set_count != 1 || sure != 1) {
        bool sized = *layout && sure == 0 &&
                     ((*layout)->form == TKN_FORM_RULES ||
                      knit_exact_tile_size(image, *layout, sheet->margin, sheet->spacing) > 0);
        return sized || found.set_count == 0 || ask_which(ruleset, &found, error);
    }
    const tkn_reading *set = found.sets;
    knit_note(reporter, "%s: going by its pixels, taking it as %s", ruleset->path, set->options);
    *layout = set->layout;
    sheet->tile_width = set->tile_width;
    sheet->tile_height = set->tile_height;
    sheet->margin = set->margin;
    sheet->spacing = set->spacing ? set->spacing : TKN_NONE;
    sheet->origin = set->origin;
    sheet->columns = set->columns;
    sheet->bits = set->bits;
    return true;
}

static bool settle_geometry(tkn_ruleset *ruleset, const tkn_bare_sheet *given,
                            const tkn_layout *layout, const tkn_reporter *reporter,
                            tkn_error *error)
{
    tkn_sheet *sheet = ruleset->sheets;
    const knit_image *image = &ruleset->art->image;
    int32_t width = given->tile_width;
    if (layout && width == 0 && given->origin.column == 0 && given->origin.row == 0) {
        width = knit_exact_tile_size(image, layout, given->margin, given->spacing);
        if (width > 0) {
            knit_note(reporter, "%s: taking the tile size as %d, at which %s fills the sheet",
                      ruleset->path, width, layout->name);
        }
    }
    /* Terraria's sheets all have one size, and may have more frames than the template. */
    width = width == 0 && layout && layout->form == TKN_FORM_RULES ? 16 : width;
    if (!layout || width == 0) {
        knit_set_error(error, TKN_ERROR_ARGUMENT,
                       "%s: no set can be made out in its %dx%d pixels, so it needs %s",
                       ruleset->path, image->width, image->height,
                       layout ? "--tile-size" : "--layout; `tileknit layouts` lists them");
        knit_append_exact_fits(image, given->margin, given->spacing, error);
        return false;
    }
    int32_t height = given->tile_height ? given->tile_height : width;
    int32_t scale = layout->overlapping ? 2 : 1;
    /* People give the size of the wall's cells on the sheet as often as that of the map's. */
    if (layout->overlapping && image->width < layout->columns * width * 2 &&
        image->width >= layout->columns * width && width % 2 == 0 && height % 2 == 0) {
        width /= 2;
        height /= 2;
        knit_note(reporter, "%s: its cells overlap, so the map's are %dx%d", ruleset->path, width,
                  height);
    }
    ruleset->description.tile_width = width;
    ruleset->description.tile_height = height;
    sheet->tile_width = width * scale;
    sheet->tile_height = height * scale;
    sheet->margin = given->margin;
    sheet->spacing = tkn_layout_spacing(layout, width, given->spacing);
    sheet->subtiles = layout->form == TKN_FORM_SUBTILES;
    if (given->spacing == 0) {
        knit_warn_of_gutters(ruleset, 0, reporter);
    }
    return knit_measure_sheet(&ruleset->arena, image, sheet, error);
}

static bool describe_set(tkn_ruleset *ruleset, const tkn_bare_sheet *given,
                         const tkn_layout *layout, const tkn_reporter *reporter, tkn_error *error)
{
    tkn_set *set = KNIT_NEW(&ruleset->arena, tkn_set, 1);
    tkn_layer *layer = KNIT_NEW(&ruleset->arena, tkn_layer, 1);
    tkn_art *empty = KNIT_NEW(&ruleset->arena, tkn_art, 1);
    if (!set || !layer || !empty) {
        return KNIT_NO_MEMORY(error);
    }
    *set = (tkn_set){.layout = layout->name,
                     .origin = given->origin,
                     .columns = given->columns,
                     .saddles = given->saddles,
                     .symmetry = given->symmetry,
                     .invert = given->invert,
                     .keep_blank = given->keep_blank,
                     .data.collision = given->collision};
    if (given->empty) {
        *empty = (tkn_art){.mask = TKN_MASK_EMPTY, .cell = *given->empty};
        set->tiles = empty;
        set->tile_count = 1;
    }
    if (given->bits && layout->form != TKN_FORM_ASCENDING) {
        return KNIT_BAD_ARGUMENT(error,
                                 "--bits orders a layout in mask order, such as blob-47; %s has "
                                 "its tiles in fixed places",
                                 layout->name);
    }
    if (given->bits && tkn_parse_bits(given->bits, layout->family, TKN_SHAPE_SQUARE, &set->bits,
                                      error) != TKN_OK) {
        knit_error_prefix(error, "--bits");
        return false;
    }
    *layer = (tkn_layer){.sets = set, .set_count = 1};
    ruleset->description.layers = layer;
    ruleset->description.layer_count = 1;
    return knit_check_set_art(ruleset, set, reporter, error);
}

bool knit_read_bare_sheet(tkn_ruleset *ruleset, const tkn_bare_sheet *given,
                          const tkn_reporter *reporter, tkn_error *error)
{
    static const tkn_terrain terrain = {.name = "terrain"};
    const tkn_layout *layout = given->layout ? tkn_layout_find(given->layout, error) : NULL;
    if ((given->layout && !layout) || !knit_check_bare_sheet(given, error) ||
        !knit_add_sheets(ruleset, 1, error)) {
        return false;
    }
    ruleset->bare = true;
    if (!knit_parse_grid(given->grid, &ruleset->grid, error)) {
        knit_error_prefix(error, "--grid");
        return false;
    }
    ruleset->description.grid = ruleset->grid.kind;
    /* A layout's tiles are squares, and only a mesh's cells can all be those. */
    bool on_vertices =
        ruleset->grid.kind == TKN_GRID_MESH && layout && layout->family == TKN_FAMILY_CORNER;
    ruleset->planes->sites = ruleset->sites ? *ruleset->sites
                             : on_vertices  ? TKN_SITES_VERTICES
                                            : TKN_SITES_CELLS;
    ruleset->description.terrains = &terrain;
    ruleset->description.terrain_count = 1;
    const char *name = knit_file_name(ruleset->path);
    ruleset->sheets->image = ruleset->path;
    ruleset->sheets->name =
        knit_format(&ruleset->arena, "%.*s", (int)(knit_extension(name) - name), name);
    tkn_bare_sheet sheet = *given;
    return (ruleset->sheets->name || KNIT_NO_MEMORY(error)) &&
           knit_load_sheet(ruleset, 0, given->color_key, error) &&
           identify(ruleset, &sheet, &layout, reporter, error) &&
           settle_geometry(ruleset, &sheet, layout, reporter, error) &&
           describe_set(ruleset, &sheet, layout, reporter, error);
}
