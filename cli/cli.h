/* What the commands share. They use only the two libraries' public headers. */
#ifndef TILEKNIT_CLI_H
#define TILEKNIT_CLI_H

#include "tileknit/tools.h"

enum { EXIT_DONE = 0, EXIT_BAD_INPUT = 1, EXIT_USAGE = 2 };

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Every option of every command. A command lists the ones that it takes. */
typedef enum option {
    OPTION_END,
    OPTION_RULES,
    OPTION_OUTPUT,
    OPTION_LAYOUT,
    OPTION_TILE_SIZE,
    OPTION_MARGIN,
    OPTION_SPACING,
    OPTION_ORIGIN,
    OPTION_COLUMNS,
    OPTION_BITS,
    OPTION_COLOR_KEY,
    OPTION_EMPTY,
    OPTION_SADDLES,
    OPTION_SYMMETRY,
    OPTION_INVERT,
    OPTION_KEEP_BLANK,
    OPTION_GRID,
    OPTION_COORDINATES,
    OPTION_MESH,
    OPTION_FAMILY,
    OPTION_TERRAINS,
    OPTION_SHAPE,
    OPTION_LIST,
    OPTION_FORCE,
    OPTION_SITES,
    OPTION_OUTSIDE,
    OPTION_QUARTER_TILES,
    OPTION_PLANE,
    OPTION_FIX_TRANSITIONS,
    OPTION_AT,
    OPTION_ALL,
    OPTION_SEED,
    OPTION_REGION,
    OPTION_SCALE,
    OPTION_TIME,
    OPTION_JSON,
    OPTION_STRICT,
    OPTION_QUIET,
    OPTION_HELP,
    OPTION_COUNT
} option;

typedef struct word_list {
    char **words;
    size_t count;
} word_list;

typedef struct arguments {
    const struct command *command;
    word_list plain;               /* the words that are not options */
    word_list given[OPTION_COUNT]; /* each value in order; "" for a switch */
} arguments;

typedef struct option_group {
    const char *title;
    const option *options; /* ends with OPTION_END */
} option_group;

typedef struct command {
    const char *name;
    const char *usage;
    const char *summary;
    const char *about;
    const char *examples;
    option_group groups[4];
    int (*run)(const arguments *given);
} command;

extern const command tile_command, check_command, explain_command, layouts_command,
    template_command;

/* arguments.c. A function that returns false has already said why. */
bool parse_arguments(const command *chosen, int count, const char **words, arguments *parsed);
void free_arguments(arguments *parsed);
void print_help(const command *chosen);
bool usage_error(const arguments *given, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* The last value given, or NULL. */
const char *option_text(const arguments *given, option which);
/* These leave the result alone when the option was not given. */
bool option_numbers(const arguments *given, option which, size_t count, int32_t low, int32_t high,
                    int32_t *numbers);
bool option_size(const arguments *given, option which, int32_t *width, int32_t *height);
bool option_big_number(const arguments *given, option which, uint64_t *number);
bool option_choice(const arguments *given, option which, const char *const *words, int32_t *choice);
/* The same, for the words that a function gives from 0 up until NULL. */
bool option_named(const arguments *given, option which, const char *(*name_of)(int32_t),
                  int32_t *choice);

/* console.c: messages, progress and Ctrl-C. */
typedef struct console {
    tkn_reporter reporter;
    bool quiet, strict, on_terminal, showing_progress;
    size_t warnings;
    double next_progress;
} console;

void open_console(console *opened, const arguments *given);
/* From here on Ctrl-C cancels the work, so that it can tidy up, instead of ending it at once. */
void catch_interrupts(void);
/* False, having said why, if --strict was given and there has been a warning. */
bool passes_strict(console *opened);
/* Prints the error, if there is one, and gives the exit status. */
int close_console(console *opened, const tkn_error *error);

/* rules_options.c: the options that say how to read RULES. */
extern const option sheet_options[];
extern const char *const site_names[], *const coordinate_names[];

typedef struct rules_options {
    tkn_ruleset_options options;
    tkn_bare_sheet sheet;
    tkn_cell empty;
    tkn_sites sites;
    tkn_coordinates coordinates;
} rules_options;

bool parse_rules_options(const arguments *given, const tkn_reporter *reporter,
                         rules_options *parsed);

/* inputs.c: RULES, MAP and any further planes. */
typedef struct inputs {
    tkn_ruleset *ruleset;
    tkn_terrain_map **maps; /* one for each plane */
    size_t map_count;
} inputs;

bool check_input_arguments(const arguments *given);
/* False with the error set. Free the inputs either way. */
bool load_inputs(const arguments *given, const rules_options *rules, inputs *loaded,
                 tkn_error *error);
void free_inputs(inputs *loaded);

/* printing.c: what check and explain both show. */
typedef struct json_object json_object;

/* Pictures side by side under their titles; the second may be NULL. */
void print_pictures(const char *first_title, const char *first, const char *second_title,
                    const char *second);
void print_set(const tkn_description *description, const tkn_set_id *set);
json_object *json_of_set(const tkn_description *description, const tkn_set_id *set);
/* These two give NULL, which is JSON's null, for none. */
json_object *json_of_neighbourhood(const tkn_neighbourhood *neighbourhood);
json_object *json_of_rule(const tkn_rule_id *rule);
void add_json_text(json_object *object, const char *key, const char *text);
/* Also frees it. */
void print_json(json_object *root);

#endif
