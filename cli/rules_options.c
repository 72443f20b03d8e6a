#include "cli.h"

const option sheet_options[] = {
    OPTION_LAYOUT,   OPTION_TILE_SIZE, OPTION_MARGIN,     OPTION_SPACING, OPTION_ORIGIN,
    OPTION_COLUMNS,  OPTION_BITS,      OPTION_COLOR_KEY,  OPTION_EMPTY,   OPTION_SADDLES,
    OPTION_SYMMETRY, OPTION_INVERT,    OPTION_KEEP_BLANK, OPTION_GRID,    OPTION_END};

const char *const site_names[] = {"cells", "vertices", NULL};
const char *const coordinate_names[] = {"odd", "even", "axial", NULL};

static bool option_cell(const arguments *given, option which, int32_t low, tkn_cell *cell)
{
    int32_t numbers[2] = {0, 0};
    bool ok = option_numbers(given, which, 2, low, TKN_MAX_TILE_SIZE, numbers);
    *cell = (tkn_cell){numbers[0], numbers[1]};
    return ok;
}

bool parse_rules_options(const arguments *given, const tkn_reporter *reporter,
                         rules_options *parsed)
{
    static const char *const saddles[] = {"drawn", "joined", "apart", NULL};
    tkn_bare_sheet *sheet = &parsed->sheet;
    *parsed = (rules_options){
        .options = {.struct_size = sizeof parsed->options,
                    .sites = option_text(given, OPTION_SITES) ? &parsed->sites : NULL,
                    .outside = option_text(given, OPTION_OUTSIDE),
                    .coordinates =
                        option_text(given, OPTION_COORDINATES) ? &parsed->coordinates : NULL,
                    .mesh = option_text(given, OPTION_MESH),
                    .quarter_tiles = option_text(given, OPTION_QUARTER_TILES) != NULL,
                    .reporter = reporter},
        .sheet = {.layout = option_text(given, OPTION_LAYOUT),
                  .grid = option_text(given, OPTION_GRID),
                  .bits = option_text(given, OPTION_BITS),
                  .color_key = option_text(given, OPTION_COLOR_KEY),
                  .empty = option_text(given, OPTION_EMPTY) ? &parsed->empty : NULL,
                  .invert = option_text(given, OPTION_INVERT) != NULL,
                  .keep_blank = option_text(given, OPTION_KEEP_BLANK) != NULL},
    };
    for (const option *at = sheet_options; *at; at++) {
        parsed->options.sheet = option_text(given, *at) ? sheet : parsed->options.sheet;
    }
    bool ok = option_choice(given, OPTION_COORDINATES, coordinate_names, &parsed->coordinates) &&
              option_named(given, OPTION_SYMMETRY, tkn_symmetry_name, &sheet->symmetry) &&
              option_size(given, OPTION_TILE_SIZE, &sheet->tile_width, &sheet->tile_height) &&
              option_numbers(given, OPTION_MARGIN, 1, 0, TKN_MAX_TILE_SIZE, &sheet->margin) &&
              option_numbers(given, OPTION_SPACING, 1, 0, TKN_MAX_TILE_SIZE, &sheet->spacing) &&
              option_numbers(given, OPTION_COLUMNS, 1, 1, TKN_MAX_TILE_SIZE, &sheet->columns) &&
              option_cell(given, OPTION_ORIGIN, 0, &sheet->origin) &&
              option_cell(given, OPTION_EMPTY, -TKN_MAX_TILE_SIZE, &parsed->empty) &&
              option_choice(given, OPTION_SADDLES, saddles, &sheet->saddles) &&
              option_choice(given, OPTION_SITES, site_names, &parsed->sites);
    if (option_text(given, OPTION_SPACING) && sheet->spacing == 0) {
        sheet->spacing = TKN_NO_SPACING;
    }
    return ok;
}
