#include "cli.h"

#include <stdio.h>

static const option check_option = {"check", 0, NULL, "write nothing, and fail if a cell is stale"};
static const option reroll_option = {"reroll", 0, NULL,
                                     "also pick anew the variants that are right"};

enum { MOST_LISTED = 50 };

typedef struct listing {
    const console *screen;
    const char *path;
    size_t count;
} listing;

static void list_stale(void *user, const char *place, tkn_point at)
{
    listing *list = user;
    char line[1024];
    if (list->count++ < MOST_LISTED) {
        snprintf(line, sizeof line, "%s: %s: the tile at %d,%d is stale", list->path, place, at.x,
                 at.y);
        list->screen->reporter.note(list->screen->reporter.user, line);
    }
}

static bool check_arguments(const arguments *given, bool checking)
{
    size_t outputs = option_words(given, &output_option)->count;
    return (given->plain.count == 1 || usage_error(given, "retile takes one file")) &&
           (outputs == !checking ||
            usage_error(given,
                        "retile needs either --check or one output, which may be the file itself"));
}

static int run(const arguments *given)
{
    console screen;
    open_console(&screen, given);
    bool checking = option_text(given, &check_option) != NULL;
    rules_options rules;
    listing list = {.screen = &screen};
    tkn_retile_options options = {.struct_size = sizeof options,
                                  .output = option_text(given, &output_option),
                                  .rules = option_text(given, &rules_option),
                                  .reading = &rules.options,
                                  .level = option_text(given, &level_option),
                                  .layer = option_text(given, &layer_option),
                                  .reroll = option_text(given, &reroll_option) != NULL,
                                  .visit = checking ? list_stale : NULL,
                                  .user = &list,
                                  .reporter = &screen.reporter};
    if (!check_arguments(given, checking) ||
        !parse_rules_options(given, &screen.reporter, &rules) ||
        !option_big_number(given, &seed_option, &options.seed)) {
        return EXIT_USAGE;
    }
    list.path = given->plain.words[0];
    tkn_error error = {0};
    size_t stale = 0;
    if (tkn_retile(list.path, &options, &stale, &error) == TKN_OK) {
        char line[sizeof error.message];
        snprintf(line, sizeof line, "%s: %zu cell%s %s", list.path, stale, stale == 1 ? "" : "s",
                 !checking    ? "mended"
                 : stale == 1 ? "is stale"
                              : "are stale");
        if (checking && stale > 0) {
            error.status = TKN_ERROR_INPUT;
            snprintf(error.message, sizeof error.message, "%s", line);
        } else {
            screen.reporter.note(screen.reporter.user, line);
        }
    }
    return close_console(&screen, &error);
}

static const option *const main_options[] = {
    &output_option,  &check_option,  &rules_option, &reroll_option, &seed_option,
    &outside_option, &strict_option, &quiet_option, &help_option,   NULL};

const command retile_command = {
    .name = "retile",
    .usage = "FILE (-o OUT | --check) [OPTIONS]",
    .summary = "Choose anew the autotiles in an editor's own file",
    .about = "Recomputes the autotiles in a map of Tiled, LDtk, Godot or RPG Maker, and keeps\n"
             "all else. OUT may be FILE itself, which is then replaced in one step.\n",
    .examples = "  tileknit retile world.ldtk -o world.ldtk\n"
                "  tileknit retile island.tmx --check\n",
    .groups = {{"Options", main_options}, {"Which part", editor_options}},
    .run = run,
};
