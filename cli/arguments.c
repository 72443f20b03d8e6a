/* popt splits the words; values are read here, since it would take 010 as octal. */
#include "cli.h"

#include <errno.h>
#include <popt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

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

const option *option_at(const command *chosen, size_t index, const option_group **group)
{
    for (size_t i = 0; i < COUNT(chosen->groups) && chosen->groups[i].title; i++) {
        for (const option *const *at = chosen->groups[i].options; *at; at++) {
            if (index-- > 0) {
                continue;
            }
            if (group) {
                *group = &chosen->groups[i];
            }
            return *at;
        }
    }
    return NULL;
}

bool parse_arguments(const command *chosen, int count, const char **words, arguments *parsed)
{
    struct poptOption table[MAX_OPTIONS + 1] = {{0}};
    const option *each = NULL;
    for (size_t i = 0; i < MAX_OPTIONS && (each = option_at(chosen, i, NULL)); i++) {
        table[i] = (struct poptOption){.longName = each->name,
                                       .shortName = each->letter,
                                       .argInfo = each->value ? POPT_ARG_STRING : POPT_ARG_NONE,
                                       .val = (int)i + 1};
    }
    *parsed = (arguments){.command = chosen};
    poptContext context = poptGetContext("tileknit", count, words, table, 0);
    bool ok = context != NULL;
    int found = 0;
    while (ok && (found = poptGetNextOpt(context)) > 0) {
        bool is_switch = table[found - 1].argInfo == POPT_ARG_NONE;
        ok = add_word(&parsed->given[found - 1], is_switch ? strdup("") : poptGetOptArg(context));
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
    for (size_t i = 0; i < MAX_OPTIONS; i++) {
        free_words(&parsed->given[i]);
    }
}

void print_help(const command *chosen)
{
    printf("Usage: tileknit %s %s\n\n%s", chosen->name, chosen->usage, chosen->about);
    for (size_t group = 0; group < COUNT(chosen->groups) && chosen->groups[group].title; group++) {
        printf("\n%s:\n", chosen->groups[group].title);
        for (const option *const *at = chosen->groups[group].options; *at; at++) {
            int width = (*at)->letter ? printf("  -%c, ", (*at)->letter) : printf("      ");
            width += printf("--%s %s", (*at)->name, (*at)->value ? (*at)->value : "");
            printf("%*s%s\n", width < 26 ? 26 - width : 1, "", (*at)->help);
        }
    }
    printf("\nExamples:\n%s", chosen->examples);
}

const word_list *option_words(const arguments *given, const option *which)
{
    static const word_list none;
    const option *each = NULL;
    for (size_t i = 0; i < MAX_OPTIONS && (each = option_at(given->command, i, NULL)); i++) {
        if (each == which) {
            return &given->given[i];
        }
    }
    return &none;
}

const char *option_text(const arguments *given, const option *which)
{
    const word_list *list = option_words(given, which);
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

static bool wrong_numbers(const arguments *given, const option *which, int32_t low, int32_t high)
{
    return usage_error(given, "--%s takes %s, in whole numbers from %d to %d, not \"%s\"",
                       which->name, which->value, low, high, option_text(given, which));
}

bool option_numbers(const arguments *given, const option *which, size_t count, int32_t low,
                    int32_t high, int32_t *numbers)
{
    const char *text = option_text(given, which);
    return !text || split_numbers(text, count, low, high, numbers) == count ||
           wrong_numbers(given, which, low, high);
}

bool option_size(const arguments *given, const option *which, int32_t *width, int32_t *height)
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

bool option_big_number(const arguments *given, const option *which, uint64_t *number)
{
    const char *text = option_text(given, which);
    if (!text) {
        return true;
    }
    errno = 0;
    *number = strtoull(text, NULL, 10);
    if (!text[0] || text[strspn(text, "0123456789")] || errno != 0) {
        return usage_error(given, "--%s takes a whole number from 0 to %llu, not \"%s\"",
                           which->name, (unsigned long long)UINT64_MAX, text);
    }
    return true;
}

bool option_choice(const arguments *given, const option *which, const char *const *words,
                   int32_t *choice)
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
    return !text || usage_error(given, "--%s takes %s, not \"%s\"", which->name, known, text);
}

bool option_named(const arguments *given, const option *which, const char *(*name_of)(int32_t),
                  int32_t *choice)
{
    const char *words[16] = {0};
    for (int32_t i = 0; i + 1 < (int32_t)COUNT(words); i++) {
        words[i] = name_of(i);
    }
    return option_choice(given, which, words, choice);
}
