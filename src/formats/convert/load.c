/* Loads rules as whole tiles, and gives a bare sheet the frames and variants that it is said to
 * have. */
#include "formats/convert/convert.h"

#include "formats/io/paths.h"
#include "formats/io/png.h"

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

tkn_ruleset *knit_load_for_converting(const char *path, const tkn_convert_options *options,
                                      tkn_ruleset_options reading, tkn_error *error)
{
    if (!check_repeats(options->frames, error) || !check_repeats(options->variants, error)) {
        return NULL;
    }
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
