#include "cli.h"

static bool parse_region(const arguments *given, tkn_rect *region)
{
    int32_t numbers[4] = {0};
    if (!option_numbers(given, OPTION_REGION, 4, 0, INT32_MAX, numbers)) {
        return false;
    }
    *region = (tkn_rect){numbers[0], numbers[1], numbers[2], numbers[3]};
    return !option_text(given, OPTION_REGION) || (region->width > 0 && region->height > 0) ||
           usage_error(given, "--region needs a width and a height of 1 or more");
}

static bool check_outputs(const arguments *given)
{
    const word_list *outputs = &given->given[OPTION_OUTPUT];
    tkn_error error;
    for (size_t i = 0; i < outputs->count; i++) {
        if (tkn_check_output_path(outputs->words[i], &error) != TKN_OK) {
            return usage_error(given, "%s", error.message);
        }
    }
    return outputs->count > 0 || usage_error(given, "tile needs an output, such as -o out.png");
}

static int run(const arguments *given)
{
    console screen;
    open_console(&screen, given);
    rules_options rules;
    tkn_tile_map_options solving = {.struct_size = sizeof solving, .reporter = &screen.reporter};
    tkn_write_options writing = {
        .struct_size = sizeof writing,
        .paths = (const char *const *)given->given[OPTION_OUTPUT].words,
        .path_count = given->given[OPTION_OUTPUT].count,
        .reporter = &screen.reporter,
    };
    if (!check_input_arguments(given) || !check_outputs(given) ||
        !parse_rules_options(given, &screen.reporter, &rules) ||
        !option_big_number(given, OPTION_SEED, &solving.seed) ||
        !parse_region(given, &solving.region) ||
        !option_numbers(given, OPTION_SCALE, 1, 1, 64, &writing.scale) ||
        !option_big_number(given, OPTION_TIME, &writing.milliseconds)) {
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
    if (map && passes_strict(&screen)) {
        catch_interrupts();
        tkn_tile_map_write(map, &writing, &error);
    }
    tkn_tile_map_free(map);
    free_inputs(&loaded);
    return close_console(&screen, &error);
}

static const option main_options[] = {
    OPTION_RULES, OPTION_OUTPUT,  OPTION_PLANE, OPTION_FIX_TRANSITIONS,
    OPTION_SEED,  OPTION_OUTSIDE, OPTION_SITES, OPTION_COORDINATES,
    OPTION_MESH,  OPTION_STRICT,  OPTION_QUIET, OPTION_HELP,
    OPTION_END};
static const option output_options[] = {OPTION_REGION, OPTION_QUARTER_TILES, OPTION_SCALE,
                                        OPTION_TIME, OPTION_END};

const command tile_command = {
    .name = "tile",
    .usage = "MAP --rules RULES -o OUT [-o OUT ...] [OPTIONS]",
    .summary = "Choose the tiles for a terrain map",
    .about = "Chooses the tile for every cell of a terrain map.\n\n"
             "  MAP    .txt (a symbol a cell), .csv (numbers or names), .png (colours) or .vox\n"
             "  RULES  a .knit.json ruleset, or a PNG sheet of one terrain\n"
             "  OUT    .png, .csv, .json, .tmx or .tmj for Tiled, or .gltf or .glb for cubes\n",
    .examples = "  tileknit tile cave.txt --rules rock.png --layout godot-blob-12x4 -o cave.png\n"
                "  tileknit tile cave.txt --rules atlas.png --layout box-5x3 --tile-size 16 \\\n"
                "      --origin 5,0 --spacing 1 -o cave.tmx\n"
                "  tileknit tile island.png --rules island.knit.json --seed 7 -o island.json \\\n"
                "      -o preview.png --scale 2\n",
    .groups = {{"Options", main_options},
               {"For a bare PNG sheet", sheet_options},
               {"Output", output_options}},
    .run = run,
};
