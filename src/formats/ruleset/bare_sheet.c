/* The description of one PNG with one terrain in one layout. */
#include "formats/io/paths.h"
#include "formats/ruleset/ruleset.h"

static bool check_ranges(const tkn_bare_sheet *given, tkn_error *error)
{
    const int32_t values[] = {
        given->tile_width,    given->tile_height,
        given->margin,        given->spacing == TKN_NO_SPACING ? 0 : given->spacing,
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
        knit_set_error(error, TKN_ERROR_ARGUMENT, "%s: a bare sheet (%dx%d pixels) needs %s",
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
                     .keep_blank = given->keep_blank};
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
    if ((given->layout && !layout) || !check_ranges(given, error) ||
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
    return (ruleset->sheets->name || KNIT_NO_MEMORY(error)) &&
           knit_load_sheet(ruleset, 0, given->color_key, error) &&
           settle_geometry(ruleset, given, layout, reporter, error) &&
           describe_set(ruleset, given, layout, reporter, error);
}
