#include "cli.h"
#include "tileknit/themes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const option world_seed_option = {"seed", 0, "N", "which world (default 0)"};
static const option size_option = {"size", 0, "N|WxH", "in cells (default 64x48)"};
static const option shape_option = {"shape", 0, "NAME", "island, continent or archipelago"};
static const option land_option = {"land", 0, "PERCENT", "how much of the map is land"};
static const option heightmap_option = {"heightmap", 0, "FILE", "take heights from a grey PNG"};
static const option sea_level_option = {"sea-level", 0, "PERCENT",
                                        "darker than this is water there (default 50)"};
static const option clouds_option = {"clouds", 0, "CELLS",
                                     "cover regions this far from the first place"};
static const option discovered_option = {"discovered", 0, "N,...", "cover all regions but these"};
static const option diagram_option = {"diagram", 0, "FILE",
                                      "draw heights, regions and links to a PNG"};
static const option copy_option = {"copy-theme", 0, "FOLDER",
                                   "write the built-in theme there, to edit"};

typedef struct wishes {
    tkn_world_options world;
    tkn_tile_map_options solving;
    tkn_write_options writing;
    int32_t shape, land, sea_level, sight, threads;
} wishes;

/* Steps through the numbers of --discovered. At the end, `text` is empty unless it was wrong. */
static bool next_region(const char **text, uint32_t *region)
{
    size_t digits = strspn(*text, "0123456789");
    if (digits == 0 || digits > 9) {
        return false;
    }
    *region = (uint32_t)strtoul(*text, NULL, 10);
    *text += digits + strspn(*text + digits, ", ");
    return true;
}

static bool check_combinations(const arguments *given)
{
    const char *list = option_text(given, &discovered_option);
    uint32_t region = 0;
    while (list && next_region(&list, &region)) {
    }
    return (given->plain.count <= 1 ||
            usage_error(given, "world takes one theme, not also \"%s\"", given->plain.words[1])) &&
           (!list || !*list ||
            usage_error(given, "--discovered takes numbers of regions, not \"%s\"", list)) &&
           (!option_text(given, &heightmap_option) ||
            !(option_text(given, &shape_option) || option_text(given, &land_option)) ||
            usage_error(given, "--heightmap takes the place of --shape and --land")) &&
           ((option_text(given, &diagram_option) && !option_text(given, &output_option)) ||
            check_outputs(given));
}

static bool parse_wishes(const arguments *given, wishes *w)
{
    w->writing.paths = (const char *const *)option_words(given, &output_option)->words;
    w->writing.path_count = option_words(given, &output_option)->count;
    w->writing.format = option_text(given, &format_option);
    return check_combinations(given) &&
           option_big_number(given, &world_seed_option, &w->world.seed) &&
           option_size(given, &size_option, &w->world.width, &w->world.height) &&
           option_named(given, &shape_option, tkn_land_shape_name, &w->shape) &&
           option_numbers(given, &land_option, 1, 1, 100, &w->land) &&
           option_numbers(given, &sea_level_option, 1, 1, 100, &w->sea_level) &&
           option_numbers(given, &clouds_option, 1, 0, TKN_MAX_WORLD_SIZE, &w->sight) &&
           parse_region(given, &w->solving.region) &&
           option_named(given, &encoding_option, tkn_encoding_name, &w->writing.encoding) &&
           parse_threads(given, &w->threads, &w->solving.jobs) &&
           option_numbers(given, &scale_option, 1, 1, 64, &w->writing.scale) &&
           option_big_number(given, &time_option, &w->writing.milliseconds);
}

static void change_land(const wishes *w, tkn_world_theme *theme)
{
    tkn_theme_changes changes = {
        .shape = w->shape, .has_shape = w->shape != TKN_NONE, .share = w->land * (TKN_WHOLE / 100)};
    (void)tkn_world_theme_change(theme, &changes, NULL);
    if (w->sea_level) {
        theme->land.heightmap.sea_level = w->sea_level * (TKN_WHOLE / 100);
    }
}

static bool is_in_sight(const tkn_world_info *info, uint32_t region, int64_t sight)
{
    if (sight == TKN_NONE || info->place_count == 0) {
        return false;
    }
    tkn_point home = info->regions[info->places->region].center;
    int64_t dx = info->regions[region].center.x - home.x;
    int64_t dy = info->regions[region].center.y - home.y;
    return dx * dx + dy * dy <= sight * sight;
}

static bool add_clouds(tkn_world *world, const char *list, int32_t sight, tkn_error *error)
{
    const tkn_world_info *info = tkn_world_get_info(world);
    if (!list && sight == TKN_NONE) {
        return true;
    }
    uint32_t *discovered =
        calloc(info->region_count + (list ? strlen(list) : 0), sizeof *discovered);
    if (!discovered) {
        *error = (tkn_error){TKN_ERROR_MEMORY, "out of memory"};
        return false;
    }
    size_t count = 0;
    while (list && next_region(&list, &discovered[count])) {
        count++;
    }
    for (uint32_t region = 0; region < info->region_count; region++) {
        if (is_in_sight(info, region, sight)) {
            discovered[count++] = region;
        }
    }
    bool ok = tkn_world_set_clouds(world, discovered, count, error) == TKN_OK;
    free(discovered);
    return ok;
}

static void make_world(const arguments *given, const wishes *w, tkn_theme *theme, tkn_error *error)
{
    change_land(w, &theme->world);
    if (w->sea_level && !theme->world.land.heightmap.values) {
        *error = (tkn_error){TKN_ERROR_ARGUMENT, "--sea-level is for a heightmap; try --land"};
        return;
    }
    tkn_world *world = tkn_world_generate(theme->rules, &theme->world, &w->world, error);
    tkn_tile_map *map =
        world && add_clouds(world, option_text(given, &discovered_option), w->sight, error)
            ? tkn_world_solve(world, theme, &w->solving, error)
            : NULL;
    if (map) {
        tkn_world_write(map, &w->writing, option_text(given, &diagram_option), error);
    }
    tkn_tile_map_free(map);
    tkn_world_free(world);
}

static int run(const arguments *given)
{
    console screen;
    open_console(&screen, given);
    tkn_error error = {0};
    const char *folder = option_text(given, &copy_option);
    if (folder && (given->plain.count > 0 || option_text(given, &output_option))) {
        usage_error(given, "--copy-theme takes no theme and no output");
        return EXIT_USAGE;
    }
    if (folder) {
        tkn_theme_copy_built_in(folder, &screen.reporter, &error);
        return close_console(&screen, &error);
    }
    wishes w = {.world = {.struct_size = sizeof w.world},
                .solving = {.struct_size = sizeof w.solving, .reporter = &screen.reporter},
                .writing = {.struct_size = sizeof w.writing, .reporter = &screen.reporter},
                .shape = TKN_NONE,
                .sight = TKN_NONE};
    if (!parse_wishes(given, &w)) {
        return EXIT_USAGE;
    }
    tkn_theme_options reading = {.struct_size = sizeof reading,
                                 .heightmap = option_text(given, &heightmap_option),
                                 .reporter = &screen.reporter};
    tkn_theme *theme =
        tkn_theme_load(given->plain.count ? given->plain.words[0] : NULL, &reading, &error);
    if (theme) {
        make_world(given, &w, theme, &error);
    }
    tkn_theme_free(theme);
    return close_console(&screen, &error);
}

static const option *const main_options[] = {&output_option, &world_seed_option, &size_option,
                                             &copy_option,   &threads_option,    &strict_option,
                                             &quiet_option,  &help_option,       NULL};
static const option *const world_options[] = {
    &shape_option,      &land_option, &heightmap_option, &sea_level_option, &clouds_option,
    &discovered_option, NULL};
static const option *const output_options[] = {&diagram_option,
                                               &format_option,
                                               &encoding_option,
                                               &region_option,
                                               &scale_option,
                                               &time_option,
                                               NULL};

const command world_command = {
    .name = "world",
    .usage = "[THEME] --seed N --size WxH -o OUT [-o OUT ...] [OPTIONS]",
    .summary = "Make an overworld from a seed",
    .about = "Makes an overworld with rivers, regions, places, roads and doodads, and tiles it.\n\n"
             "  THEME  a .theme.json file; without one, the built-in theme\n"
             "  OUT    any format of `tileknit tile`; .json also has the data behind the map\n",
    .examples = "  tileknit world --seed 7 -o world.png\n"
                "  tileknit world --seed 7 --size 96x64 --shape archipelago -o world.tmx \\\n"
                "      -o world.json --diagram regions.png\n"
                "  tileknit world --copy-theme mine\n"
                "  tileknit world mine/overworld.theme.json --clouds 20 -o world.png\n",
    .groups = {{"Options", main_options}, {"The world", world_options}, {"Output", output_options}},
    .run = run,
};
