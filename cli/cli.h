/* What the commands share. They use only the two libraries' public headers. */
#ifndef TILEKNIT_CLI_H
#define TILEKNIT_CLI_H

#include "tileknit/tools.h"

enum { EXIT_DONE = 0, EXIT_BAD_INPUT = 1, EXIT_USAGE = 2 };

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Known by its address. One that a single command takes is defined beside that command. */
typedef struct option {
    const char *name;
    char letter;
    const char *value; /* NULL for a switch */
    const char *help;
} option;

/* options.c */
extern const option output_option, layout_option, tile_size_option, margin_option, spacing_option,
    origin_option, color_key_option, symmetry_option, plane_option, fix_transitions_option,
    grid_option, coordinates_option, mesh_option, force_option, sites_option, outside_option,
    quarter_tiles_option, seed_option, scale_option, json_option, strict_option, quiet_option,
    help_option, rules_option, set_option, level_option, layer_option, format_option, into_option,
    threads_option;

enum { MAX_OPTIONS = 64 }; /* of one command */

typedef struct word_list {
    char **words;
    size_t count;
} word_list;

typedef struct arguments {
    const struct command *command;
    word_list plain;              /* the words that are not options */
    word_list given[MAX_OPTIONS]; /* in the order of the command's options */
} arguments;

typedef struct option_group {
    const char *title;
    const option *const *options; /* ends with NULL */
} option_group;

typedef struct command {
    const char *name;
    const char *usage;
    const char *summary;
    const char *about;
    const char *examples;
    option_group groups[6];
    int (*run)(const arguments *given);
} command;

extern const command tile_command;
extern const command retile_command;
extern const command convert_command;
extern const command check_command;
extern const command explain_command;
extern const command layouts_command;
extern const command template_command;
extern const command pack_command;
extern const command synth_command;
extern const command world_command;
extern const command edit_command;

/* tile.c: for the commands that write a map. */
extern const option region_option, time_option, encoding_option;
bool parse_region(const arguments *given, tkn_rect *region);
bool check_outputs(const arguments *given);

/* arguments.c. A function that returns false has already said why. */
bool parse_arguments(const command *chosen, int count, const char **words, arguments *parsed);
void free_arguments(arguments *parsed);
void print_help(const command *chosen);
bool usage_error(const arguments *given, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* A command's options in the order of its help, and NULL past the last. `group` may be NULL. */
const option *option_at(const command *chosen, size_t index, const option_group **group);
/* Each value in order; "" for a switch. */
const word_list *option_words(const arguments *given, const option *which);
/* The last value given, or NULL. */
const char *option_text(const arguments *given, const option *which);
/* These leave the result alone when the option was not given. */
bool option_numbers(const arguments *given, const option *which, size_t count, int32_t low,
                    int32_t high, int32_t *numbers);
bool option_size(const arguments *given, const option *which, int32_t *width, int32_t *height);
bool option_big_number(const arguments *given, const option *which, uint64_t *number);
bool option_choice(const arguments *given, const option *which, const char *const *words,
                   int32_t *choice);
/* The same, for the words that a function gives from 0 up until NULL. */
bool option_named(const arguments *given, const option *which, const char *(*name_of)(int32_t),
                  int32_t *choice);

/* console.c: messages, progress and Ctrl-C. */
typedef struct console {
    tkn_reporter reporter;
    bool quiet, strict, on_terminal, showing_progress;
    size_t warnings;
    double next_progress;
} console;

void open_console(console *opened, const arguments *given);
/* Prints the error, if there is one, and gives the exit status. */
int close_console(console *opened, const tkn_error *error);

/* Ctrl-C ends the command at once until a file is begun. After that it cancels the work, so that
 * this can tidy up. */
void guard_process(void);
void begin_writing(void);
bool was_interrupted(void);
/* Writes out what has been printed, and remembers why if it cannot. */
void flush_output(void);
/* Gives the exit status, or dies by the signal that was put off. */
int end_process(int status);

/* pool.c: reads --threads, for jobs that start threads as they need them. */
bool parse_threads(const arguments *given, int32_t *count, tkn_jobs *jobs);

/* rules_options.c: the options that say how to read RULES. */
extern const option *const sheet_options[], *const editor_options[];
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

/* For a command that reads its one word as RULES and writes them to each -o. */
int write_rules(const arguments *given);

/* printing.c: what check and explain both show. */
typedef struct json_object json_object;

/* Pictures side by side under their titles; the second may be NULL. */
void print_pictures(const char *first_title, const char *first, const char *second_title,
                    const char *second);
void print_set(const tkn_description *description, const tkn_set_id *set);
json_object *json_of_set(const tkn_description *description, const tkn_set_id *set);
/* These two give NULL, which is JSON's null, for none. */
json_object *json_of_neighbourhood(const tkn_neighborhood *neighbourhood);
json_object *json_of_rule(const tkn_rule_id *rule);
void add_json_text(json_object *object, const char *key, const char *text);
/* Also frees it. */
void print_json(json_object *root);

#endif
