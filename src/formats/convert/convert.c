/* The steps of a conversion, from loading its rules to writing its files. */
#include "formats/convert/convert.h"

#include "formats/io/paths.h"
#include "formats/io/png.h"

#include <string.h>

enum { MOST_REPEATS = 256, USUAL_FRAME_TIME = 200 };

static int32_t count_of(tkn_repeats repeats)
{
    return repeats.count ? repeats.count : 1;
}

static bool has_step(tkn_repeats repeats)
{
    return repeats.step.column != 0 || repeats.step.row != 0;
}

static bool check_repeats(tkn_repeats repeats, tkn_error *error)
{
    tkn_cell step = repeats.step;
    return (repeats.count >= 0 && repeats.count <= MOST_REPEATS && step.column >= 0 &&
            step.row >= 0 && step.column <= TKN_MAX_TILE_SIZE && step.row <= TKN_MAX_TILE_SIZE) ||
           KNIT_BAD_ARGUMENT(error,
                             "a sheet has up to %d frames and variants, up to %d cells apart",
                             MOST_REPEATS, TKN_MAX_TILE_SIZE);
}

/* The layout as large as all its repeats together, when the first starts the image. */
static tkn_layout whole_of(const tkn_layout *layout, int32_t columns, tkn_convert_options *options)
{
    tkn_layout_tile tiles[TKN_MAX_LAYOUT_TILES];
    tkn_layout whole = *layout;
    if (columns > 0 && layout->form == TKN_FORM_ASCENDING) {
        whole.rows = ((int32_t)tkn_layout_tiles(layout, NULL, columns, tiles) - 1) / columns + 1;
        whole.columns = columns;
    }
    tkn_repeats *frames = &options->frames;
    tkn_repeats *variants = &options->variants;
    frames->step = has_step(*frames) ? frames->step : (tkn_cell){whole.columns, 0};
    variants->step = has_step(*variants) ? variants->step : (tkn_cell){0, whole.rows};
    for (const tkn_repeats *each = frames; each; each = each == frames ? variants : NULL) {
        whole.columns += (count_of(*each) - 1) * each->step.column;
        whole.rows += (count_of(*each) - 1) * each->step.row;
    }
    return whole;
}

/* Loading knows nothing of repeats, so it is told what follows from them. */
static bool prepare_for_repeats(const char *path, tkn_convert_options options,
                                tkn_bare_sheet *sheet, const tkn_reporter *reporter,
                                tkn_error *error)
{
    const tkn_layout *layout = sheet->layout ? tkn_layout_find(sheet->layout, error) : NULL;
    if (!layout) {
        return !sheet->layout &&
               KNIT_BAD_ARGUMENT(error, "%s: with --frames or --variants, give --from too", path);
    }
    if (layout->form == TKN_FORM_ASCENDING && sheet->columns == 0) {
        sheet->columns = layout->columns;
    }
    if (sheet->tile_width > 0 || sheet->origin.column > 0 || sheet->origin.row > 0) {
        return true;
    }
    knit_image image;
    if (!knit_png_read(path, &image, NULL, error)) {
        return false;
    }
    tkn_layout whole = whole_of(layout, sheet->columns, &options);
    sheet->tile_width = knit_exact_tile_size(&image, &whole, sheet->margin, sheet->spacing);
    knit_image_free(&image);
    if (sheet->tile_width > 0) {
        knit_note(reporter, "%s: taking the tile size as %d, at which %d of %s fill the sheet",
                  path, sheet->tile_width, count_of(options.frames) * count_of(options.variants),
                  layout->name);
    }
    return sheet->tile_width > 0 ||
           KNIT_BAD_ARGUMENT(error, "%s: no tile size makes %dx%d cells fill it; give --tile-size",
                             path, whole.columns, whole.rows);
}

static bool add_repeats(tkn_ruleset *ruleset, tkn_convert_options options, tkn_error *error)
{
    tkn_layer *layer = knit_copy(&ruleset->arena, ruleset->description.layers, 1, sizeof *layer);
    tkn_set *set = layer ? knit_copy(&ruleset->arena, layer->sets, 1, sizeof *set) : NULL;
    tkn_frame *frames = KNIT_NEW(&ruleset->arena, tkn_frame, (size_t)count_of(options.frames));
    tkn_copy *copies = KNIT_NEW(&ruleset->arena, tkn_copy, (size_t)count_of(options.variants));
    if (!set || !frames || !copies) {
        return KNIT_NO_MEMORY(error);
    }
    tkn_layout whole = whole_of(tkn_layout_find(set->layout, NULL), set->columns, &options);
    if (set->origin.column + whole.columns > ruleset->sheets->columns ||
        set->origin.row + whole.rows > ruleset->sheets->rows) {
        return KNIT_BAD_INPUT(error,
                              "%s: its frames and variants need %d columns and %d rows, and it has "
                              "%d and %d; --frame-step and --variant-step say where they lie",
                              ruleset->path, set->origin.column + whole.columns,
                              set->origin.row + whole.rows, ruleset->sheets->columns,
                              ruleset->sheets->rows);
    }
    int32_t time = options.frame_milliseconds ? options.frame_milliseconds : USUAL_FRAME_TIME;
    for (int32_t i = 0; i < options.frames.count; i++) {
        tkn_cell step = options.frames.step;
        frames[i] = (tkn_frame){{i * step.column, i * step.row}, (uint32_t)time};
    }
    for (int32_t i = 1; i < options.variants.count; i++) {
        tkn_cell step = options.variants.step;
        copies[i - 1].origin =
            (tkn_cell){set->origin.column + i * step.column, set->origin.row + i * step.row};
    }
    set->frames = frames;
    set->frame_count = options.frames.count > 1 ? (size_t)options.frames.count : 0;
    set->copies = copies;
    set->copy_count = (size_t)count_of(options.variants) - 1;
    layer->sets = set;
    ruleset->description.layers = layer;
    return true;
}

static tkn_ruleset *load(const char *path, const tkn_convert_options *options,
                         tkn_ruleset_options reading, tkn_error *error)
{
    bool repeats = options->frames.count > 1 || options->variants.count > 1;
    tkn_bare_sheet sheet = reading.sheet ? *reading.sheet : (tkn_bare_sheet){0};
    if (repeats) {
        if (!(knit_has_extension(path, ".png") ||
              KNIT_BAD_ARGUMENT(error,
                                "%s: --frames and --variants are for a bare PNG; other rules "
                                "state those themselves",
                                path)) ||
            !prepare_for_repeats(path, *options, &sheet, reading.reporter, error)) {
            return NULL;
        }
        reading.sheet = &sheet;
    }
    tkn_ruleset *ruleset = tkn_ruleset_load(path, &reading, error);
    if (!ruleset || !(repeats || ruleset->description.quarter_tiles)) {
        return ruleset;
    }
    tkn_rules_free(ruleset->rules);
    ruleset->rules = NULL;
    ruleset->description.quarter_tiles = false;
    if ((repeats && !add_repeats(ruleset, *options, error)) ||
        !knit_compile_ruleset(ruleset, error)) {
        tkn_ruleset_free(ruleset);
        return NULL;
    }
    return ruleset;
}

/* Whether the new sheet is the old but for its gaps. */
static bool is_same_layout(const knit_source *source, const tkn_convert_options *options,
                           const knit_new_sheet *sheet)
{
    const tkn_set *set = source->flat->described;
    return set->layout && tkn_layout_find(set->layout, NULL) == sheet->layout &&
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

/* Copies every cell, so that thumbnails, props and tiles for blending come too. */
static bool copy_blocks(knit_workshop *shop, const knit_source *source, knit_new_sheet *sheet)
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
                           .keep_blank = set->keep_blank};
    return true;
}

static bool check_shape(const knit_workshop *shop, const knit_source *source,
                        const knit_tile_set *set, const tkn_layout *layout)
{
    bool on_corners = set->family == TKN_FAMILY_CORNER;
    return source->flat->shape == TKN_SHAPE_SQUARE ||
           (!knit_is_cut(layout) && !layout->symmetry &&
            on_corners == (layout->family == TKN_FAMILY_CORNER)) ||
           KNIT_BAD_INPUT(shop->error,
                          "%s: its tiles are diamonds, which can be rearranged but not cut or "
                          "turned, as they would have to be for %s",
                          shop->path, layout->name);
}

bool knit_convert_source(knit_workshop *shop, const knit_source *source,
                         const tkn_convert_options *options, knit_new_sheet *sheet)
{
    const tkn_grid *grid = &tkn_rules_get_info(source->ruleset->rules)->grid;
    tkn_shape shape = source->flat->shape;
    tkn_sheet art = knit_source_art(source);
    knit_tile_set set;
    sheet->image = (knit_image){0};
    if (!knit_has_four_sides(shape)) {
        return KNIT_BAD_INPUT(shop->error,
                              "%s: layouts are for four-sided tiles, and each of these is a %s",
                              shop->path, tkn_shape_name(shape));
    }
    if (!knit_plan_sheet(options->to, grid->cell_width, grid->cell_height, &art, sheet,
                         shop->error)) {
        return false;
    }
    if (is_same_layout(source, options, sheet)) {
        return copy_blocks(shop, source, sheet);
    }
    return knit_read_tile_set(shop, source, options->cut_x, options->cut_y, &set) &&
           check_shape(shop, source, &set, sheet->layout) &&
           (set.family != TKN_FAMILY_BLOB || shape != TKN_SHAPE_SQUARE ||
            knit_complete_blob(shop, &set)) &&
           knit_change_family(shop, &set, sheet, options->corners, options->filled) &&
           knit_arrange(shop, &set, (size_t)options->most_variants, sheet);
}

static knit_setting setting_of(const knit_source *source, const tkn_layout *layout)
{
    const tkn_description *description = &source->ruleset->description;
    const tkn_tile_layer *layer = source->flat->layer;
    const tkn_terrain *terrain = tkn_rules_terrain(source->ruleset->rules, source->terrain);
    bool diamonds = layer->shape == TKN_SHAPE_DIAMOND;
    bool on_vertices =
        layout->family == TKN_FAMILY_CORNER && layer->terrain_sites == TKN_SITES_VERTICES;
    return (knit_setting){.terrain = terrain ? *terrain : (tkn_terrain){0},
                          .layer = description->layers[layer->layer].name,
                          .grid = diamonds ? description->grid : TKN_GRID_SQUARE,
                          .coordinates = diamonds ? description->coordinates : 0,
                          .sites = on_vertices ? TKN_SITES_VERTICES : TKN_SITES_CELLS,
                          .source = source->ruleset};
}

static bool convert(const tkn_ruleset *ruleset, const char *set, const tkn_convert_options *options,
                    const tkn_write_options *writing, tkn_error *error)
{
    knit_workshop shop = {.path = ruleset->path, .reporter = writing->reporter, .error = error};
    knit_writer listing = {
        .ruleset = ruleset, .rules = ruleset->rules, .options = writing, .error = error};
    knit_flat_set *sets = NULL;
    size_t count = 0;
    knit_source source;
    knit_new_sheet *sheet = KNIT_MAKE(&shop, knit_new_sheet, 1);
    bool ok = sheet && knit_flatten(&listing, ruleset->path, KNIT_QUIETLY, &sets, &count) &&
              knit_choose_source(&shop, ruleset, sets, count, set, options->terrain, &source) &&
              knit_convert_source(&shop, &source, options, sheet);
    if (ok) {
        knit_setting setting = setting_of(&source, sheet->layout);
        ok = knit_write_new_sheet(sheet, &setting, writing, error);
    }
    if (sheet) {
        knit_image_free(&sheet->image);
    }
    knit_arena_free(&listing.outputs.arena);
    knit_arena_free(&shop.arena);
    return ok;
}

tkn_status tkn_convert_sheet(const char *path, const tkn_convert_options *options, tkn_error *error)
{
    tkn_error unwanted;
    error = error ? error : &unwanted;
    tkn_convert_options given;
    tkn_ruleset_options reading;
    tkn_write_options writing;
    if (!knit_read_options(&given, sizeof given, options, "tkn_convert_options", error) ||
        !knit_read_options(&reading, sizeof reading, given.reading, "tkn_ruleset_options", error) ||
        !knit_read_options(&writing, sizeof writing, given.writing, "tkn_write_options", error) ||
        !((path && given.to && writing.paths && writing.path_count > 0 &&
           given.most_variants >= 0 && given.frame_milliseconds >= 0 && given.corners >= 0 &&
           given.corners <= TKN_CORNERS_BOX) ||
          KNIT_BAD_ARGUMENT(error, "tkn_convert_sheet was given a wrong argument")) ||
        !check_repeats(given.frames, error) || !check_repeats(given.variants, error) ||
        !tkn_layout_find(given.to->layout, error)) {
        return error->status;
    }
    /* An editor's reader picks among its own sets. */
    const char *set = tkn_editor_of(path) ? NULL : reading.set;
    reading.set = set ? NULL : reading.set;
    reading.reporter = writing.reporter;
    tkn_ruleset *ruleset = load(path, &given, reading, error);
    bool ok = ruleset && convert(ruleset, set, &given, &writing, error);
    tkn_ruleset_free(ruleset);
    return ok ? TKN_OK : error->status;
}
