#include "cli.h"

#include <stdio.h>
#include <string.h>

static const option family_option = {"family", 0, "NAME", "corner (default), edge or blob"};
static const option terrains_option = {"terrains", 0, "N", "how many, counting empty (default 2)"};
static const option shape_option = {"shape", 0, "NAME", "on a mesh: square, triangle or hex"};
static const option list_option = {"list", 0, NULL, "print a line for each tile"};

static void print_line(void *user, const char *line)
{
    (void)user;
    printf("%s\n", line);
}

static bool parse_options(const arguments *given, tkn_template_options *options, tkn_sites *sites)
{
    static const char *const families[] = {"", "", "corner", "edge", "", "blob", NULL};
    const char *size = option_text(given, &tile_size_option);
    bool listing = option_text(given, &list_option) != NULL;
    options->grid = option_text(given, &grid_option);
    options->sites = option_text(given, &sites_option) ? sites : NULL;
    options->replace = option_text(given, &force_option) != NULL;
    bool ok =
        (given->plain.count == 0 ||
         usage_error(given, "template takes only options, not \"%s\"", given->plain.words[0])) &&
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
    tkn_sites sites = TKN_SITES_CELLS;
    tkn_template_options options = {.struct_size = sizeof options, .reporter = &screen.reporter};
    if (!parse_options(given, &options, &sites)) {
        return EXIT_USAGE;
    }
    tkn_error error = {0};
    const char *path = option_text(given, &output_option);
    bool listing = option_text(given, &list_option) != NULL;
    screen.quiet |= listing;
    if (path) {
        catch_interrupts();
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
    .usage = "--grid GRID [OPTIONS] (-o NAME.png | --list)",
    .summary = "Make the smallest set of tiles that a grid needs",
    .about = "Makes a labelled guide sheet, or meshes for cubes, and a ruleset that already\n"
             "works with it. The grids are square, isometric, staggered, staggered-columns,\n"
             "hex, hex-flat, triangle, triangle-sideways, cube, voronoi, townscaper and mesh.\n",
    .examples = "  tileknit template --grid hex --family edge --symmetry rotate -o roads.png\n"
                "  tileknit template --grid cube --symmetry upright -o rock.gltf\n"
                "  tileknit template --grid triangle --terrains 3 --symmetry mirror --list\n",
    .groups = {{"The set", set_options}, {"Output", output_options}},
    .run = run,
};
