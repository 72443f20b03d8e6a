#include "cli.h"

#include <stdio.h>
#include <string.h>

static void print_line(void *user, const char *line)
{
    (void)user;
    printf("%s\n", line);
}

static bool parse_options(const arguments *given, tkn_template_options *options, tkn_sites *sites)
{
    static const char *const families[] = {"", "", "corner", "edge", "", "blob", NULL};
    const char *size = option_text(given, OPTION_TILE_SIZE);
    bool listing = option_text(given, OPTION_LIST) != NULL;
    options->grid = option_text(given, OPTION_GRID);
    options->sites = option_text(given, OPTION_SITES) ? sites : NULL;
    options->replace = option_text(given, OPTION_FORCE) != NULL;
    bool ok =
        (given->plain.count == 0 ||
         usage_error(given, "template takes only options, not \"%s\"", given->plain.words[0])) &&
        (given->given[OPTION_OUTPUT].count == 1 ||
         (listing && !option_text(given, OPTION_OUTPUT)) ||
         usage_error(given, "template needs --list, or one output such as -o tiles.png")) &&
        option_choice(given, OPTION_FAMILY, families, &options->family) &&
        option_choice(given, OPTION_COORDINATES, coordinate_names, &options->coordinates) &&
        option_choice(given, OPTION_SITES, site_names, sites) &&
        option_named(given, OPTION_SHAPE, tkn_shape_name, &options->shape) &&
        option_named(given, OPTION_SYMMETRY, tkn_symmetry_name, &options->symmetry) &&
        option_numbers(given, OPTION_TERRAINS, 1, 2, 10, &options->terrain_count) &&
        option_size(given, OPTION_TILE_SIZE, &options->tile_width, &options->tile_height);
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
    const char *path = option_text(given, OPTION_OUTPUT);
    bool listing = option_text(given, OPTION_LIST) != NULL;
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

static const option set_options[] = {OPTION_GRID,     OPTION_FAMILY, OPTION_TERRAINS,
                                     OPTION_SYMMETRY, OPTION_SITES,  OPTION_COORDINATES,
                                     OPTION_SHAPE,    OPTION_END};
static const option output_options[] = {OPTION_OUTPUT, OPTION_LIST, OPTION_TILE_SIZE, OPTION_FORCE,
                                        OPTION_QUIET,  OPTION_HELP, OPTION_END};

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
