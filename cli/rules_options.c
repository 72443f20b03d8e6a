#include "cli.h"

static const option columns_option = {"columns", 0, "N", "the width of a layout in mask order"};
static const option bits_option = {"bits", 0, "ORDER",
                                   "its bits from the lowest: T,R,B,L or clockwise"};
static const option empty_option = {"empty", 0, "COL,ROW",
                                    "the tile for empty cells, from the origin"};
static const option saddles_option = {"saddles", 0, "LOOK",
                                      "diagonal corners: drawn, joined or apart"};
static const option invert_option = {"invert", 0, NULL, "paint a corner sheet's other material"};
static const option keep_blank_option = {"keep-blank", 0, NULL,
                                         "transparent tiles are meant, not missing"};

static const option collision_option = {"collision", 0, "HOW", "what is solid: full, alpha or rim"};

const option *const sheet_options[] = {
    &layout_option,     &tile_size_option, &margin_option,    &spacing_option,
    &origin_option,     &columns_option,   &bits_option,      &color_key_option,
    &empty_option,      &saddles_option,   &symmetry_option,  &invert_option,
    &keep_blank_option, &grid_option,      &collision_option, NULL};

const option *const editor_options[] = {&set_option, &level_option, &layer_option, NULL};

const char *const site_names[] = {"cells", "vertices", NULL};
const char *const coordinate_names[] = {"odd", "even", "axial", NULL};

static bool option_cell(const arguments *given, const option *which, int32_t low, tkn_cell *cell)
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
    static const char *const collisions[] = {"none", "full", "alpha", "rim", NULL};
    static const char *const sites[] = {"cells", "vertices", "edges", NULL};
    tkn_bare_sheet *sheet = &parsed->sheet;
    *parsed = (rules_options){
        .options = {.struct_size = sizeof parsed->options,
                    .sites = option_text(given, &sites_option) ? &parsed->sites : NULL,
                    .outside = option_text(given, &outside_option),
                    .coordinates =
                        option_text(given, &coordinates_option) ? &parsed->coordinates : NULL,
                    .mesh = option_text(given, &mesh_option),
                    .quarter_tiles = option_text(given, &quarter_tiles_option) != NULL,
                    .set = option_text(given, &set_option),
                    .level = option_text(given, &level_option),
                    .layer = option_text(given, &layer_option),
                    .reporter = reporter},
        .sheet = {.layout = option_text(given, &layout_option),
                  .grid = option_text(given, &grid_option),
                  .bits = option_text(given, &bits_option),
                  .color_key = option_text(given, &color_key_option),
                  .empty = option_text(given, &empty_option) ? &parsed->empty : NULL,
                  .has_origin = option_text(given, &origin_option) != NULL,
                  .invert = option_text(given, &invert_option) != NULL,
                  .keep_blank = option_text(given, &keep_blank_option) != NULL},
    };
    for (const option *const *at = sheet_options; *at; at++) {
        parsed->options.sheet = option_text(given, *at) ? sheet : parsed->options.sheet;
    }
    bool ok = option_choice(given, &coordinates_option, coordinate_names, &parsed->coordinates) &&
              option_named(given, &symmetry_option, tkn_symmetry_name, &sheet->symmetry) &&
              option_size(given, &tile_size_option, &sheet->tile_width, &sheet->tile_height) &&
              option_numbers(given, &margin_option, 1, 0, TKN_MAX_TILE_SIZE, &sheet->margin) &&
              option_numbers(given, &spacing_option, 1, 0, TKN_MAX_TILE_SIZE, &sheet->spacing) &&
              option_numbers(given, &columns_option, 1, 1, TKN_MAX_TILE_SIZE, &sheet->columns) &&
              option_cell(given, &origin_option, 0, &sheet->origin) &&
              option_cell(given, &empty_option, -TKN_MAX_TILE_SIZE, &parsed->empty) &&
              option_choice(given, &saddles_option, saddles, &sheet->saddles) &&
              option_choice(given, &collision_option, collisions, &sheet->collision) &&
              option_choice(given, &sites_option, sites, &parsed->sites);
    sheet->collision += sheet->collision > 0; /* the words start at TKN_COLLISION_NONE */
    if (option_text(given, &spacing_option) && sheet->spacing == 0) {
        sheet->spacing = TKN_NONE;
    }
    return ok;
}
