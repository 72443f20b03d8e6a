#include "cli.h"

#include <string.h>
#include <strings.h>

static int run(const arguments *given)
{
    const word_list *outputs = option_words(given, &output_option);
    for (size_t i = 0; i < outputs->count; i++) {
        const char *extension = strrchr(outputs->words[i], '.');
        if (!extension ||
            (strcasecmp(extension, ".knit") != 0 && strcasecmp(extension, ".h") != 0 &&
             strcasecmp(extension, ".knittheme") != 0)) {
            usage_error(given, "%s: pack writes .knit, .h for a C array, or .knittheme",
                        outputs->words[i]);
            return EXIT_USAGE;
        }
    }
    return write_rules(given);
}

static const option *const main_options[] = {
    &output_option,        &set_option,    &outside_option, &sites_option, &coordinates_option,
    &quarter_tiles_option, &strict_option, &quiet_option,   &help_option,  NULL};

const command pack_command = {
    .name = "pack",
    .usage = "RULES -o OUT [OPTIONS]",
    .summary = "Compile rules into a file that a game loads",
    .about = "Writes rules as bytes for tkn_rules_unpack, which needs no parser and no image\n"
             "library. OUT is .knit, or .h for the same bytes as a C array. With a\n"
             ".theme.json as RULES, a .knittheme holds the theme that goes with those rules.\n",
    .examples = "  tileknit pack cavern.knit.json -o cavern.knit\n"
                "  tileknit pack rock.png --layout godot-blob-12x4 -o rock.h\n",
    .groups = {{"Options", main_options}, {"For a bare PNG sheet", sheet_options}},
    .run = run,
};
