#include "commands.h"

#include <stdio.h>
#include <string.h>

static void print_overview(FILE *to)
{
    fprintf(to, "tileknit: " TAGLINE ".\n\n"
                "Usage: tileknit COMMAND [OPTIONS]\n\nCommands:\n");
    for (size_t i = 0; i < command_count; i++) {
        fprintf(to, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    }
    fprintf(to,
            "\nExamples:\n"
            "  tileknit tile island.txt --rules grass.png --layout godot-blob-12x4 -o out.png\n"
            "  tileknit tile island.txt --rules island.knit.json -o out.tmx\n\n"
            "`tileknit COMMAND --help` tells more, and `tileknit --version` gives the version.\n"
            "Exit status: " EXIT_STATUSES ".\n");
}

static const command *find_command(const char *name)
{
    for (size_t i = 0; i < command_count; i++) {
        if (strcmp(commands[i]->name, name) == 0) {
            return commands[i];
        }
    }
    fprintf(stderr, "tileknit: unknown command \"%s\"; the commands are", name);
    for (size_t i = 0; i < command_count; i++) {
        fprintf(stderr, "%s %s", i ? "," : "", commands[i]->name);
    }
    fprintf(stderr, "\n");
    return NULL;
}

static int run(int count, const char **words)
{
    if (count < 2) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    if (strcmp(words[1], "--version") == 0) {
        printf("tileknit %s\n", tkn_version());
        return EXIT_DONE;
    }
    bool help = !strcmp(words[1], "help") || !strcmp(words[1], "--help") || !strcmp(words[1], "-h");
    if (help && count == 2) {
        print_overview(stdout);
        return EXIT_DONE;
    }
    const command *chosen = find_command(words[help ? 2 : 1]);
    arguments given = {0};
    int status = EXIT_USAGE;
    if (chosen && (help || parse_arguments(chosen, count - 1, words + 1, &given))) {
        help = help || option_text(&given, &help_option) != NULL;
        if (help) {
            print_help(chosen);
        }
        status = help ? EXIT_DONE : chosen->run(&given);
    }
    free_arguments(&given);
    return status;
}

int main(int count, char **words)
{
    guard_process();
    return end_process(run(count, (const char **)words));
}
