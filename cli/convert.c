#include "convert.h"

#include "tileknit/convert.h"

#include <string.h>
#include <strings.h>

static const option from_option = {"from", 0, "LAYOUT", "the sheet's layout; the same as --layout"};
static const option to_option = {"to", 0, "LAYOUT", "draw the tiles again in this layout"};
static const option terrain_option = {"terrain", 0, "NAME",
                                      "which terrain, where rules have several"};
static const option cut_option = {"cut", 0, "N|X,Y", "the size of a tile's top left quarter"};
static const option corners_option = {"corners", 0, "HOW",
                                      "corner tiles against cells: dual or box"};
static const option filled_option = {"filled", 0, NULL, "make edge tiles for areas, not paths"};
static const option to_margin_option = {"to-margin", 0, "N", "pixels around the new sheet"};
static const option to_spacing_option = {"to-spacing", 0, "N", "pixels between its tiles"};
const option extrude_option = {"extrude", 0, "N", "repeat each tile's edges into the gaps"};
static const option to_columns_option = {"to-columns", 0, "N", "its width, if it is in mask order"};
static const option to_bits_option = {"to-bits", 0, "ORDER", "and its bits from the lowest"};
static const option to_variants_option = {"to-variants", 0, "N", "write the layout up to N times"};
static const option frames_option = {"frames", 0, "N", "the sheet has N frames, side by side"};
static const option frame_step_option = {"frame-step", 0, "C,R", "or this many cells apart"};
static const option frame_ms_option = {"frame-ms", 0, "N", "how long each shows (default 200)"};
static const option variants_option = {"variants", 0, "N", "it has N variants, one below another"};
static const option variant_step_option = {"variant-step", 0, "C,R", "or this many cells apart"};

static const option *const main_options[] = {
    &output_option, &from_option,   &to_option,    &into_option, &format_option,
    &set_option,    &strict_option, &quiet_option, &help_option, NULL};
static const option *const to_options[] = {
    &terrain_option,   &cut_option,         &corners_option,      &filled_option,
    &to_margin_option, &to_spacing_option,  &extrude_option,      &to_columns_option,
    &to_bits_option,   &to_variants_option, &frames_option,       &frame_step_option,
    &frame_ms_option,  &variants_option,    &variant_step_option, NULL};

bool parse_gaps(const arguments *given, const option *margin, const option *spacing,
                tkn_new_sheet *sheet)
{
    bool ok = option_numbers(given, margin, 1, 0, TKN_MAX_TILE_SIZE, &sheet->margin) &&
              option_numbers(given, spacing, 1, 0, TKN_MAX_TILE_SIZE, &sheet->spacing) &&
              option_numbers(given, &extrude_option, 1, 0, TKN_MAX_TILE_SIZE, &sheet->extrude);
    if (option_text(given, spacing) && sheet->spacing == 0) {
        sheet->spacing = TKN_NONE;
    }
    return ok;
}

static bool parse_repeats(const arguments *given, const option *count, const option *step,
                          tkn_repeats *repeats)
{
    int32_t cells[2] = {0, 0};
    bool ok = option_numbers(given, count, 1, 1, 256, &repeats->count) &&
              option_numbers(given, step, 2, 0, TKN_MAX_TILE_SIZE, cells) &&
              (!option_text(given, step) || repeats->count > 0 ||
               usage_error(given, "--%s needs --%s", step->name, count->name));
    repeats->step = (tkn_cell){cells[0], cells[1]};
    return ok;
}

static bool parse_options(const arguments *given, tkn_convert_options *options, tkn_new_sheet *to)
{
    static const char *const fits[] = {"", "dual", "box", NULL};
    *to = (tkn_new_sheet){.layout = option_text(given, &to_option),
                          .bits = option_text(given, &to_bits_option)};
    options->terrain = option_text(given, &terrain_option);
    options->filled = option_text(given, &filled_option) != NULL;
    return parse_gaps(given, &to_margin_option, &to_spacing_option, to) &&
           option_numbers(given, &to_columns_option, 1, 1, TKN_MAX_TILE_SIZE, &to->columns) &&
           option_numbers(given, &to_variants_option, 1, 1, INT16_MAX, &options->most_variants) &&
           option_numbers(given, &frame_ms_option, 1, 1, 60000, &options->frame_milliseconds) &&
           option_size(given, &cut_option, &options->cut_x, &options->cut_y) &&
           option_choice(given, &corners_option, fits, &options->corners) &&
           parse_repeats(given, &frames_option, &frame_step_option, &options->frames) &&
           parse_repeats(given, &variants_option, &variant_step_option, &options->variants);
}

static int convert_sheet(const arguments *given)
{
    console screen;
    open_console(&screen, given);
    rules_options rules;
    tkn_new_sheet to;
    const word_list *outputs = option_words(given, &output_option);
    tkn_write_options writing = {.struct_size = sizeof writing,
                                 .paths = (const char *const *)outputs->words,
                                 .path_count = outputs->count,
                                 .format = option_text(given, &format_option),
                                 .into = option_text(given, &into_option),
                                 .reporter = &screen.reporter};
    tkn_convert_options options = {
        .struct_size = sizeof options, .reading = &rules.options, .to = &to, .writing = &writing};
    if (!(given->plain.count == 1 ||
          usage_error(given, "convert takes one sheet or file of rules")) ||
        !(outputs->count > 0 ||
          usage_error(given, "convert needs an output, such as -o new.png")) ||
        !parse_rules_options(given, &screen.reporter, &rules) ||
        !parse_options(given, &options, &to)) {
        return EXIT_USAGE;
    }
    tkn_error error = {0};
    tkn_convert_sheet(given->plain.words[0], &options, &error);
    return close_console(&screen, &error);
}

static int run(const arguments *typed)
{
    /* Whatever reads a bare sheet knows --from as --layout. */
    arguments given = *typed;
    const word_list *from = option_words(typed, &from_option);
    if (from->count > 0) {
        given.given[option_words(typed, &layout_option) - typed->given] = *from;
    }
    if (option_text(&given, &to_option)) {
        return convert_sheet(&given);
    }
    for (const option *const *at = to_options; *at; at++) {
        if (option_text(&given, *at)) {
            usage_error(&given, "--%s is for drawing a new sheet, which needs --to LAYOUT",
                        (*at)->name);
            return EXIT_USAGE;
        }
    }
    const char *output = option_text(&given, &output_option);
    const char *extension = output ? strrchr(output, '.') : NULL;
    if (extension && strcasecmp(extension, ".png") == 0 && !option_text(&given, &format_option)) {
        usage_error(&given, "a new sheet needs --to LAYOUT");
        return EXIT_USAGE;
    }
    return write_rules(&given);
}

const command convert_command = {
    .name = "convert",
    .usage = "(SHEET --from LAYOUT --to LAYOUT | RULES) -o OUT [OPTIONS]",
    .summary = "Rearrange a sheet, or carry rules to another editor",
    .about = "With --to, draws the tiles of a sheet or of any rules in another layout; a\n"
             "further -o gets a ruleset or an editor's tileset for the new image. Without it,\n"
             "writes rules as an editor's tileset, and says what that cannot express.\n",
    .examples = "  tileknit convert mini.png --from minitiles --to godot -o blob.png\n"
                "  tileknit convert a2.png --from rpgmaker --to dual -o dual.png -o dual.tsx\n"
                "  tileknit convert terrain.tres -o terrain.tsx\n",
    .groups = {{"Options", main_options},
               {"With --to", to_options},
               {"For a bare PNG sheet", sheet_options}},
    .run = run,
};
