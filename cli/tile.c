#include "cli.h"

const option region_option = {"region", 0, "X,Y,W,H", "write only this window of the output"};
const option time_option = {"time", 0, "MS", "show animations at this moment in pictures"};
const option encoding_option = {"encoding", 0, "NAME",
                                "of Tiled layers: csv, base64, zlib, gzip or zstd"};

static const option merge_option = {"merge", 0, "HOW",
                                    "merge collision into outlines or rectangles"};

bool parse_region(const arguments *given, tkn_rect *region)
{
    int32_t numbers[4] = {0};
    if (!option_numbers(given, &region_option, 4, 0, INT32_MAX, numbers)) {
        return false;
    }
    *region = (tkn_rect){numbers[0], numbers[1], numbers[2], numbers[3]};
    return !option_text(given, &region_option) || (region->width > 0 && region->height > 0) ||
           usage_error(given, "--region needs a width and a height of 1 or more");
}

bool check_outputs(const arguments *given)
{
    const word_list *outputs = option_words(given, &output_option);
    tkn_error error;
    for (size_t i = 0; i < outputs->count; i++) {
        if (tkn_check_output_path(outputs->words[i], option_text(given, &format_option), &error) !=
            TKN_OK) {
            return usage_error(given, "%s", error.message);
        }
    }
    return outputs->count > 0 ||
           usage_error(given, "%s needs an output, such as -o out.png", given->command->name);
}

static int run(const arguments *given)
{
    static const char *const shapes[] = {"none", "outlines", "rectangles", NULL};
    console screen;
    open_console(&screen, given);
    rules_options rules;
    tkn_tile_map_options solving = {.struct_size = sizeof solving, .reporter = &screen.reporter};
    tkn_write_options writing = {
        .struct_size = sizeof writing,
        .paths = (const char *const *)option_words(given, &output_option)->words,
        .path_count = option_words(given, &output_option)->count,
        .format = option_text(given, &format_option),
        .into = option_text(given, &into_option),
        .reporter = &screen.reporter,
    };
    int32_t threads = 0;
    if (!check_input_arguments(given) || !check_outputs(given) ||
        !parse_rules_options(given, &screen.reporter, &rules) ||
        !option_big_number(given, &seed_option, &solving.seed) ||
        !parse_region(given, &solving.region) || !parse_threads(given, &threads, &solving.jobs) ||
        !option_named(given, &encoding_option, tkn_encoding_name, &writing.encoding) ||
        !option_choice(given, &merge_option, shapes, &writing.merge) ||
        !option_numbers(given, &scale_option, 1, 1, 64, &writing.scale) ||
        !option_big_number(given, &time_option, &writing.milliseconds)) {
        return EXIT_USAGE;
    }

    tkn_error error = {0};
    inputs loaded;
    tkn_tile_map *map = NULL;
    if (load_inputs(given, &rules, &loaded, &error)) {
        solving.planes = (const tkn_terrain_map *const *)loaded.maps;
        solving.plane_count = loaded.map_count;
        map = tkn_tile_map_solve(loaded.ruleset, &solving, &error);
    }
    if (map) {
        tkn_tile_map_write(map, &writing, &error);
    }
    tkn_tile_map_free(map);
    free_inputs(&loaded);
    return close_console(&screen, &error);
}

static const option *const main_options[] = {&rules_option,  &output_option,
                                             &plane_option,  &fix_transitions_option,
                                             &seed_option,   &outside_option,
                                             &sites_option,  &coordinates_option,
                                             &mesh_option,   &threads_option,
                                             &strict_option, &quiet_option,
                                             &help_option,   NULL};
static const option *const output_options[] = {
    &format_option, &into_option,          &encoding_option,
    &region_option, &quarter_tiles_option, &scale_option,
    &time_option,   &merge_option,         NULL};

const command tile_command = {
    .name = "tile",
    .usage = "MAP --rules RULES -o OUT [-o OUT ...] [OPTIONS]",
    .summary = "Choose the tiles for a terrain map",
    .about = "Chooses the tile for every cell of a terrain map.\n\n"
             "  MAP    .txt (a symbol a cell), .csv (numbers or names), .png (colours), .vox,\n"
             "         or an editor's map, which brings its own rules\n"
             "  RULES  a .knit.json ruleset, a PNG sheet of one terrain, packed rules, or a\n"
             "         tileset or project of Tiled, LDtk, Godot or RPG Maker\n"
             "  OUT    .png, .csv, .json; .tmx, .tmj, .ldtk, .tscn or MapNNN.json for an\n"
             "         editor; .gltf or .glb for cubes\n",
    .examples = "  tileknit tile cave.txt --rules rock.png --layout godot-blob-12x4 -o cave.png\n"
                "  tileknit tile cave.txt --rules atlas.png --layout box-5x3 --tile-size 16 \\\n"
                "      --origin 5,0 --spacing 1 -o cave.tmx\n"
                "  tileknit tile island.png --rules island.knit.json --seed 7 -o island.json \\\n"
                "      -o preview.png --scale 2\n",
    .groups = {{"Options", main_options},
               {"For a bare PNG sheet", sheet_options},
               {"For an editor's files", editor_options},
               {"Output", output_options}},
    .run = run,
};
