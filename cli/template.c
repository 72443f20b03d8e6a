#include "convert.h"

#include <stdio.h>
#include <string.h>

static const option family_option = {"family", 0, "NAME", "corner (default), edge or blob"};
static const option terrains_option = {"terrains", 0, "N", "how many, counting empty (default 2)"};
static const option shape_option = {"shape", 0, "NAME", "on a mesh: square, triangle or hex"};
static const option list_option = {"list", 0, NULL, "print a line for each tile"};
static const option inset_option = {"inset", 0, "N", "pixels from a cell's edge to its terrain"};
static const option radius_option = {"radius", 0, "N", "of outer corners"};
static const option inner_radius_option = {"inner-radius", 0, "N", "of inner corners"};
static const option cell_lines_option = {"cell-lines", 0, NULL, "outline each cell faintly"};
static const option columns_option = {"columns", 0, "N", "the width of a layout in mask order"};
static const option bits_option = {"bits", 0, "ORDER", "and its bits from the lowest"};

static const option *const layout_options[] = {&layout_option,
                                               &inset_option,
                                               &radius_option,
                                               &inner_radius_option,
                                               &cell_lines_option,
                                               &margin_option,
                                               &spacing_option,
                                               &extrude_option,
                                               &columns_option,
                                               &bits_option,
                                               NULL};

/* What the options point to. */
typedef struct values {
    tkn_sites sites;
    tkn_new_sheet sheet;
    int32_t inset, radius, inner_radius;
} values;

static void print_line(void *user, const char *line)
{
    (void)user;
    printf("%s\n", line);
}

static bool parse_pixels(const arguments *given, const option *which, int32_t *pixels,
                         const int32_t **pointer)
{
    *pointer = option_text(given, which) ? pixels : NULL;
    return option_numbers(given, which, 1, 0, TKN_MAX_TILE_SIZE, pixels);
}

static bool parse_layout(const arguments *given, tkn_template_options *options, values *held)
{
    tkn_new_sheet *sheet = &held->sheet;
    const char *named = option_text(given, &layout_option);
    if (given->plain.count + (named != NULL) > 1) {
        return usage_error(given, "template takes one layout");
    }
    sheet->layout = given->plain.count > 0 ? given->plain.words[0] : named;
    for (const option *const *at = layout_options; *at && !sheet->layout; at++) {
        if (option_text(given, *at)) {
            return usage_error(given, "--%s is for the template of a layout", (*at)->name);
        }
    }
    options->sheet = sheet->layout ? sheet : NULL;
    options->cell_lines = option_text(given, &cell_lines_option) != NULL;
    sheet->bits = option_text(given, &bits_option);
    bool ok =
        parse_pixels(given, &inset_option, &held->inset, &options->inset) &&
        parse_pixels(given, &radius_option, &held->radius, &options->radius) &&
        parse_pixels(given, &inner_radius_option, &held->inner_radius, &options->inner_radius) &&
        parse_gaps(given, &margin_option, &spacing_option, sheet) &&
        option_numbers(given, &columns_option, 1, 1, TKN_MAX_TILE_SIZE, &sheet->columns);
    return ok && (!sheet->layout || !option_text(given, &list_option) ||
                  usage_error(given, "`tileknit layouts NAME` lists the tiles of a layout"));
}

static bool parse_options(const arguments *given, tkn_template_options *options, values *held)
{
    tkn_sites *sites = &held->sites;
    static const char *const families[] = {"", "", "corner", "edge", "", "blob", NULL};
    const char *size = option_text(given, &tile_size_option);
    bool listing = option_text(given, &list_option) != NULL;
    options->grid = option_text(given, &grid_option);
    options->sites = option_text(given, &sites_option) ? sites : NULL;
    options->replace = option_text(given, &force_option) != NULL;
    bool ok = parse_layout(given, options, held) &&
              (option_words(given, &output_option)->count == 1 ||
               (listing && !option_text(given, &output_option)) ||
               usage_error(given, "template needs --list, or one output such as -o tiles.png")) &&
              option_choice(given, &family_option, families, &options->family) &&
              option_choice(given, &coordinates_option, coordinate_names, &options->coordinates) &&
              option_choice(given, &sites_option, site_names, sites) &&
              option_named(given, &shape_option, tkn_shape_name, &options->shape) &&
              option_named(given, &symmetry_option, tkn_symmetry_name, &options->symmetry) &&
              option_numbers(given, &terrains_option, 1, 2, 10, &options->terrain_count) &&
              option_size(given, &tile_size_option, &options->tile_width, &options->tile_height);
    /* One number is the width, and the shape then gives the height. */
    options->tile_height = size && strpbrk(size, "xX,") ? options->tile_height : 0;
    return ok;
}

static int run(const arguments *given)
{
    console screen;
    open_console(&screen, given);
    values held = {0};
    tkn_template_options options = {.struct_size = sizeof options, .reporter = &screen.reporter};
    if (!parse_options(given, &options, &held)) {
        return EXIT_USAGE;
    }
    tkn_error error = {0};
    const char *path = option_text(given, &output_option);
    bool listing = option_text(given, &list_option) != NULL;
    screen.quiet |= listing;
    if (path) {
        tkn_template_write(&options, path, &error);
    }
    if (listing && error.status == TKN_OK) {
        tkn_template_list(&options, print_line, NULL, &error);
    }
    return close_console(&screen, &error);
}

static const option *const set_options[] = {
    &grid_option,  &family_option,      &terrains_option, &symmetry_option,
    &sites_option, &coordinates_option, &shape_option,    NULL};
static const option *const output_options[] = {
    &output_option, &list_option, &tile_size_option, &force_option, &quiet_option,
    &help_option,   NULL};

const command template_command = {
    .name = "template",
    .usage = "(LAYOUT | --grid GRID) [OPTIONS] (-o NAME.png | --list)",
    .summary = "Draw a guide sheet for a layout or a grid",
    .about = "Makes a guide sheet to paint over, or meshes for cubes, and a ruleset that\n"
             "already works with it. For a grid it has the fewest tiles that will do. The\n"
             "grids are square, isometric, staggered, staggered-columns, hex, hex-flat,\n"
             "triangle, triangle-sideways, cube, voronoi, townscaper and mesh.\n",
    .examples = "  tileknit template godot --tile-size 16 --inset 2 --radius 4 -o cave.png\n"
                "  tileknit template --grid hex --family edge --symmetry rotate -o roads.png\n"
                "  tileknit template --grid cube --symmetry upright -o rock.gltf\n"
                "  tileknit template --grid triangle --terrains 3 --symmetry mirror --list\n",
    .groups = {{"For a layout", layout_options},
               {"For a grid", set_options},
               {"Output", output_options}},
    .run = run,
};
