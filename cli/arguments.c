/* popt splits the words; values are read here, since it would take 010 as octal. */
#include "cli.h"

#include <errno.h>
#include <popt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const struct {
    const char *name;
    char letter;
    const char *value; /* NULL for a switch */
    const char *help;
} options[OPTION_COUNT] = {
    [OPTION_RULES] = {"rules", 'r', "RULES", "a ruleset, or a PNG sheet with --layout"},
    [OPTION_OUTPUT] = {"output", 'o', "OUT", "a file to write; may be repeated"},
    [OPTION_LAYOUT] = {"layout", 0, "NAME", "how the tiles are arranged: see `tileknit layouts`"},
    [OPTION_TILE_SIZE] = {"tile-size", 0, "N|WxH", "one cell of the map, in pixels"},
    [OPTION_MARGIN] = {"margin", 0, "N", "pixels before the first tile"},
    [OPTION_SPACING] = {"spacing", 0, "N", "pixels between tiles"},
    [OPTION_ORIGIN] = {"origin", 0, "COL,ROW", "where the set starts in a larger atlas"},
    [OPTION_COLUMNS] = {"columns", 0, "N", "the width of a layout in mask order"},
    [OPTION_BITS] = {"bits", 0, "ORDER", "its bits from the lowest: T,R,B,L or clockwise"},
    [OPTION_COLOR_KEY] = {"color-key", 0, "COLOR",
                          "draw ff00ff, say, or the palette's first, clear"},
    [OPTION_EMPTY] = {"empty", 0, "COL,ROW", "the tile for empty cells, from the origin"},
    [OPTION_SADDLES] = {"saddles", 0, "LOOK", "diagonal corners: drawn, joined or apart"},
    [OPTION_SYMMETRY] = {"symmetry", 0, "HOW", "reuse tiles: rotate, mirror, upright, flip-x, ..."},
    [OPTION_PLANE] = {"plane", 0, "NAME=FILE", "the map of a further plane; may be repeated"},
    [OPTION_FIX_TRANSITIONS] = {"fix-transitions", 0, NULL,
                                "put in-between terrain where Wang colours need it"},
    [OPTION_AT] = {"at", 0, "X,Y", "the cell, from 0,0; X,Y,Z for cubes; N on a mesh"},
    [OPTION_ALL] = {"all", 0, NULL, "list every rule, not only the near misses"},
    [OPTION_INVERT] = {"invert", 0, NULL, "paint a corner sheet's other material"},
    [OPTION_KEEP_BLANK] = {"keep-blank", 0, NULL, "transparent tiles are meant, not missing"},
    [OPTION_GRID] = {"grid", 0, "GRID", "square, isometric, staggered, townscaper, ..."},
    [OPTION_COORDINATES] = {"coordinates", 0, "HOW", "the odd or even lines are moved, or axial"},
    [OPTION_MESH] = {"mesh", 0, "FILE", "a flat OBJ mesh to lay the map over"},
    [OPTION_FAMILY] = {"family", 0, "NAME", "corner (default), edge or blob"},
    [OPTION_TERRAINS] = {"terrains", 0, "N", "how many, counting empty (default 2)"},
    [OPTION_SHAPE] = {"shape", 0, "NAME", "on a mesh: square, triangle or hex"},
    [OPTION_LIST] = {"list", 0, NULL, "print a line for each tile"},
    [OPTION_FORCE] = {"force", 0, NULL, "replace files that are already there"},
    [OPTION_SITES] = {"sites", 0, "WHERE", "the map's values are cells or vertices"},
    [OPTION_OUTSIDE] = {"outside", 0, "WHAT", "extend, empty, wrap, TERRAIN, or top=empty,..."},
    [OPTION_QUARTER_TILES] = {"quarter-tiles", 0, NULL, "give four half-size tiles for each cell"},
    [OPTION_SEED] = {"seed", 0, "N", "chooses among variants (default 0)"},
    [OPTION_REGION] = {"region", 0, "X,Y,W,H", "write only this window of the output"},
    [OPTION_SCALE] = {"scale", 0, "N", "enlarge pictures N times"},
    [OPTION_TIME] = {"time", 0, "MS", "show animations at this moment in pictures"},
    [OPTION_JSON] = {"json", 0, NULL, "print JSON"},
    [OPTION_STRICT] = {"strict", 0, NULL, "fail on a warning"},
    [OPTION_QUIET] = {"quiet", 'q', NULL, "print only warnings and errors"},
    [OPTION_HELP] = {"help", 'h', NULL, "show this help"},
};

bool usage_error(const arguments *given, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    fprintf(stderr, "tileknit: ");
    vfprintf(stderr, format, values);
    fprintf(stderr, " (see `tileknit %s --help`)\n", given->command->name);
    va_end(values);
    return false;
}

/* Takes over `word`. */
static bool add_word(word_list *list, char *word)
{
    char **words = word ? realloc(list->words, (list->count + 1) * sizeof *words) : NULL;
    if (!words) {
        free(word);
        fprintf(stderr, "tileknit: out of memory\n");
        return false;
    }
    words[list->count++] = word;
    list->words = words;
    return true;
}

bool parse_arguments(const command *chosen, int count, const char **words, arguments *parsed)
{
    struct poptOption table[OPTION_COUNT + 1] = {{0}};
    size_t used = 0;
    for (size_t group = 0; group < COUNT(chosen->groups) && chosen->groups[group].title; group++) {
        for (const option *at = chosen->groups[group].options; *at; at++) {
            table[used++] = (struct poptOption){
                .longName = options[*at].name,
                .shortName = options[*at].letter,
                .argInfo = options[*at].value ? POPT_ARG_STRING : POPT_ARG_NONE,
                .val = (int)*at,
            };
        }
    }
    *parsed = (arguments){.command = chosen};
    poptContext context = poptGetContext("tileknit", count, words, table, 0);
    bool ok = context != NULL;
    int found = 0;
    while (ok && (found = poptGetNextOpt(context)) > 0) {
        ok = add_word(&parsed->given[found],
                      options[found].value ? poptGetOptArg(context) : strdup(""));
    }
    if (ok && found < -1) {
        ok = usage_error(parsed, "%s: %s", poptBadOption(context, 0), poptStrerror(found));
    }
    for (const char *word = NULL; ok && (word = poptGetArg(context));) {
        ok = add_word(&parsed->plain, strdup(word));
    }
    poptFreeContext(context);
    return ok;
}

static void free_words(word_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->words[i]);
    }
    free(list->words);
}

void free_arguments(arguments *parsed)
{
    free_words(&parsed->plain);
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        free_words(&parsed->given[i]);
    }
}

void print_help(const command *chosen)
{
    printf("Usage: tileknit %s %s\n\n%s", chosen->name, chosen->usage, chosen->about);
    for (size_t group = 0; group < COUNT(chosen->groups) && chosen->groups[group].title; group++) {
        printf("\n%s:\n", chosen->groups[group].title);
        for (const option *at = chosen->groups[group].options; *at; at++) {
            int width =
                options[*at].letter ? printf("  -%c, ", options[*at].letter) : printf("      ");
            width +=
                printf("--%s %s", options[*at].name, options[*at].value ? options[*at].value : "");
            printf("%*s%s\n", 26 - width, "", options[*at].help);
        }
    }
    printf("\nExamples:\n%s", chosen->examples);
}

const char *option_text(const arguments *given, option which)
{
    const word_list *list = &given->given[which];
    return list->count > 0 ? list->words[list->count - 1] : NULL;
}

/* Returns how many numbers the text holds, or 0 if it is not up to `most` of them in range. */
static size_t split_numbers(const char *text, size_t most, int32_t low, int32_t high,
                            int32_t *numbers)
{
    for (size_t count = 0; count < most; count++) {
        char *end = NULL;
        long long number = strtoll(text, &end, 10);
        if (end == text || number < low || number > high) {
            return 0;
        }
        numbers[count] = (int32_t)number;
        if (*end == '\0') {
            return count + 1;
        }
        if (!strchr(",xX", *end)) {
            return 0;
        }
        text = end + 1;
    }
    return 0;
}

static bool wrong_numbers(const arguments *given, option which, int32_t low, int32_t high)
{
    return usage_error(given, "--%s takes %s, in whole numbers from %d to %d, not \"%s\"",
                       options[which].name, options[which].value, low, high,
                       option_text(given, which));
}

bool option_numbers(const arguments *given, option which, size_t count, int32_t low, int32_t high,
                    int32_t *numbers)
{
    const char *text = option_text(given, which);
    return !text || split_numbers(text, count, low, high, numbers) == count ||
           wrong_numbers(given, which, low, high);
}

bool option_size(const arguments *given, option which, int32_t *width, int32_t *height)
{
    const char *text = option_text(given, which);
    int32_t numbers[2];
    size_t count = text ? split_numbers(text, 2, 1, TKN_MAX_TILE_SIZE, numbers) : 0;
    if (count == 0) {
        return !text || wrong_numbers(given, which, 1, TKN_MAX_TILE_SIZE);
    }
    *width = numbers[0];
    *height = numbers[count - 1];
    return true;
}

bool option_big_number(const arguments *given, option which, uint64_t *number)
{
    const char *text = option_text(given, which);
    if (!text) {
        return true;
    }
    errno = 0;
    *number = strtoull(text, NULL, 10);
    if (!text[0] || text[strspn(text, "0123456789")] || errno != 0) {
        return usage_error(given, "--%s takes a whole number from 0 to %llu, not \"%s\"",
                           options[which].name, (unsigned long long)UINT64_MAX, text);
    }
    return true;
}

bool option_choice(const arguments *given, option which, const char *const *words, int32_t *choice)
{
    const char *text = option_text(given, which);
    char known[160] = "";
    for (int32_t i = 0; text && words[i]; i++) {
        if (words[i][0] && strcasecmp(text, words[i]) == 0) {
            *choice = i;
            return true;
        }
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", known[0] && words[i][0] ? " or " : "",
                 words[i]);
    }
    return !text ||
           usage_error(given, "--%s takes %s, not \"%s\"", options[which].name, known, text);
}

bool option_named(const arguments *given, option which, const char *(*name_of)(int32_t),
                  int32_t *choice)
{
    const char *words[16] = {0};
    for (int32_t i = 0; i + 1 < (int32_t)COUNT(words); i++) {
        words[i] = name_of(i);
    }
    return option_choice(given, which, words, choice);
}
