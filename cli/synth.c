#include "cli.h"

#include "tileknit/synth.h"

#include <string.h>
#include <strings.h>

static const option guide_option = {"guide", 0, "MASK",
                                    "white on the terrain (default: the opaque part)"};
static const option turning_option = {"symmetry", 0, "HOW",
                                      "also use it turned: rotate, mirror, flip-x, ..."};
static const option fill_option = {"fill", 0, "PNG", "the terrain's texture"};
static const option background_option = {"background", 0, "PNG",
                                         "the texture around it (default: clear)"};
static const option edge_option = {"edge", 0, "PNG",
                                   "a strip of top edge, to run along the outline"};
static const option outline_option = {"outline", 0, "COLOR", "draw a line just inside the terrain"};
static const option outline_width_option = {"outline-width", 0, "N", "in pixels (default 1)"};
static const option inset_option = {"inset", 0, "N", "pixels from a tile's side to the outline"};
static const option radius_option = {"radius", 0, "N", "of its corners (default: half a tile)"};
static const option roughness_option = {"roughness", 0, "N", "pixels by which it may wander"};
static const option variants_option = {"variants", 0, "N", "how many of each tile (default 1)"};
static const option synth_seed_option = {"seed", 0, "N", "another gives other tiles (default 0)"};

/* The sheet is the output that ends in .png, and the ruleset is the other. */
static bool parse_outputs(const arguments *given, const char **sheet, const char **ruleset)
{
    const word_list *outputs = option_words(given, &output_option);
    for (size_t i = 0; i < outputs->count; i++) {
        const char *extension = strrchr(outputs->words[i], '.');
        const char **path = extension && strcasecmp(extension, ".png") == 0 ? sheet : ruleset;
        if (*path) {
            return usage_error(given, "synth writes one sheet and at most one ruleset");
        }
        *path = outputs->words[i];
    }
    return true;
}

static int run(const arguments *given)
{
    console screen;
    open_console(&screen, given);
    int32_t radius = 0;
    int32_t roughness = 0;
    int32_t threads = 0;
    const char *sheet = NULL;
    const char *ruleset = NULL;
    tkn_synth_options options = {
        .struct_size = sizeof options,
        .layout = option_text(given, &layout_option),
        .sample = given->plain.count ? given->plain.words[0] : NULL,
        .guide = option_text(given, &guide_option),
        .fill = option_text(given, &fill_option),
        .background = option_text(given, &background_option),
        .edge = option_text(given, &edge_option),
        .outline = option_text(given, &outline_option),
        .radius = option_text(given, &radius_option) ? &radius : NULL,
        .roughness = option_text(given, &roughness_option) ? &roughness : NULL,
        .reporter = &screen.reporter,
    };
    bool ok = (given->plain.count <= 1 ||
               usage_error(given, "synth takes one sample; is \"%s\" its --guide?",
                           given->plain.words[1])) &&
              parse_outputs(given, &sheet, &ruleset) &&
              option_size(given, &tile_size_option, &options.tile_width, &options.tile_height) &&
              option_named(given, &turning_option, tkn_symmetry_name, &options.symmetry) &&
              option_numbers(given, &outline_width_option, 1, 1, 64, &options.outline_width) &&
              option_numbers(given, &inset_option, 1, 1, 127, &options.inset) &&
              option_numbers(given, &radius_option, 1, 0, 256, &radius) &&
              option_numbers(given, &roughness_option, 1, 0, 64, &roughness) &&
              option_numbers(given, &variants_option, 1, 1, 64, &options.variants) &&
              option_big_number(given, &synth_seed_option, &options.seed) &&
              parse_threads(given, &threads, &options.jobs);
    if (!ok) {
        return EXIT_USAGE;
    }
    tkn_error error = {0};
    tkn_synth_write(&options, sheet, ruleset, &error);
    return close_console(&screen, &error);
}

static const option *const sample_options[] = {&guide_option, &turning_option, NULL};
static const option *const texture_options[] = {
    &fill_option, &background_option, &edge_option, &outline_option, &outline_width_option, NULL};
static const option *const set_options[] = {
    &layout_option, &tile_size_option, &variants_option,  &synth_seed_option,
    &inset_option,  &radius_option,    &roughness_option, NULL};
static const option *const output_options[] = {&output_option, &threads_option, &strict_option,
                                               &quiet_option,  &help_option,    NULL};

const command synth_command = {
    .name = "synth",
    .usage = "(SAMPLE.png | --fill A.png) --layout NAME [OPTIONS] -o OUT.png",
    .summary = "Make a whole set from a painted sample, or two textures",
    .about = "Grows a set from one picture of a terrain meeting its background, copying its\n"
             "pixels, or composes one from two textures. Tiles that can meet share their\n"
             "borders, so they join. A further -o NAME.knit.json writes a ruleset for it.\n",
    .examples = "  tileknit synth shore.png --guide mask.png --layout godot --tile-size 32 \\\n"
                "      --variants 4 -o tiles.png -o tiles.knit.json\n"
                "  tileknit synth --fill grass.png --background dirt.png --outline 2c6644 \\\n"
                "      --layout dual-grid -o tiles.png\n",
    .groups = {{"From a sample", sample_options},
               {"From textures", texture_options},
               {"The set", set_options},
               {"Output", output_options}},
    .run = run,
};
