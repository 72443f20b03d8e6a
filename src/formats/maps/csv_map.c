/* A map with a terrain's number, name or symbol in each field. */
#include "formats/io/decimals.h"
#include "formats/io/files.h"
#include "formats/maps/maps.h"

#include <csv.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct parsing {
    const knit_map_reader *reader;
    knit_typed_rows typed;
    size_t line, field;
    bool ok;
} parsing;

/* A whole number as a spreadsheet or NumPy may write it: "3", "+3", "3,00" or "1.2e+01". */
static bool parse_number(const char *text, long *number)
{
    char *end = NULL;
    *number = strtol(text, &end, 10);
    if (end > text && (*end == '.' || *end == ',')) {
        end += 1 + strspn(end + 1, "0");
    }
    if (end == text || *end == '\0' || text[strspn(text, "0123456789+-.eE")]) {
        return end > text && *end == '\0';
    }
    double real = knit_parse_decimal(text, &end);
    *number = real > -1e9 && real < 1e9 ? (long)real : 0;
    return *end == '\0' && real == (double)*number;
}

static bool parse_field(const parsing *p, char *text, int32_t *cell)
{
    const tkn_ruleset *ruleset = p->reader->ruleset;
    const tkn_description *description = &ruleset->description;
    tkn_error *error = p->reader->error;
    text += strspn(text, " ");
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == ' ') {
        text[--length] = '\0';
    }
    long number = 0;
    if (length == 0) {
        *cell = KNIT_BLANK;
    } else if (parse_number(text, &number)) {
        /* Editors that count tiles from 0 write -1 for none. */
        if (number < -1 || (number > (long)description->terrain_count && !ruleset->bare)) {
            return KNIT_BAD_INPUT(error,
                                  "there is no terrain %s; 0 is empty, and the last in %s is %zu",
                                  text, ruleset->path, description->terrain_count);
        }
        *cell = ruleset->bare || number < 0 ? number > 0 : (int32_t)number;
    } else {
        *cell = knit_find_terrain(description, text);
        /* With a bare sheet, other letters are more likely to be a spreadsheet's headings. */
        bool is_symbol = ruleset->bare
                             ? length == 1 && (ispunct((unsigned char)*text) || strchr("xX", *text))
                             : knit_symbol_length(text) == length;
        if (*cell < 0 && is_symbol) {
            *cell = knit_terrain_of_symbol(ruleset, text, length);
        }
    }
    if (*cell >= 0) {
        return true;
    }
    if (ruleset->bare) {
        knit_set_error(error, TKN_ERROR_INPUT,
                       "\"%.80s\" is not a number; a bare sheet takes 0 for empty and any other "
                       "number for terrain, and names need a ruleset",
                       text);
    } else {
        knit_set_unknown_terrain(description, text, error);
    }
    if (error && (p->line <= 2 || p->field == 1)) {
        knit_append(error->message, sizeof error->message,
                    " (the file should hold only the map: no title, headings or notes)");
    }
    return false;
}

static void end_field(void *text, size_t length, void *user)
{
    parsing *p = user;
    char nothing[1] = "";
    int32_t cell = 0;
    if (p->ok) {
        p->field++;
        p->ok = parse_field(p, length > 0 ? text : nothing, &cell) &&
                knit_type_cell(&p->typed, (uint16_t)cell, p->reader->error);
    }
}

static void end_row(int terminator, void *user)
{
    (void)terminator;
    parsing *p = user;
    p->ok = p->ok && knit_end_typed_row(&p->typed, p->line, p->reader->error);
    if (p->ok) {
        p->line++;
        p->field = 0;
    }
}

/* Spreadsheets save with semicolons where the comma is the decimal point, and copy with tabs.
 * The separator is the one that the most lines have. */
static char find_separator(const char *text)
{
    static const char separators[] = ";\t,|";
    /* A space may be part of a name, so it separates only bare numbers. */
    char otherwise = text[strspn(text, "0123456789- \n")] ? ',' : ' ';
    size_t lines[sizeof separators] = {0};
    for (int line = 0; line < 64 && *text; line++) {
        size_t length = strcspn(text, "\n");
        size_t trimmed = length;
        while (trimmed > 0 && (text[trimmed - 1] == ' ' || text[trimmed - 1] == '\t')) {
            trimmed--;
        }
        for (size_t i = 0; separators[i]; i++) {
            lines[i] += memchr(text, separators[i], trimmed) != NULL;
        }
        text += length + (text[length] == '\n');
    }
    size_t best = 0;
    for (size_t i = 1; i < 3; i++) {
        best = lines[i] > lines[best] ? i : best;
    }
    /* A bar may be a symbol, so it counts only when there is nothing else. */
    best = lines[best] > 0 ? best : 3;
    return (char)(lines[best] > 0 ? separators[best] : otherwise);
}

static bool read_rows(parsing *p, const char *text, size_t size)
{
    char separator = find_separator(text);
    if (size > 5 && strncmp(text, "sep=", 4) == 0 && text[5] == '\n') {
        separator = text[4];
        text += 6;
        size -= 6;
        p->line++;
    }
    struct csv_parser parser;
    if (csv_init(&parser, CSV_APPEND_NULL | CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI) != 0) {
        return KNIT_NO_MEMORY(p->reader->error);
    }
    csv_set_delim(&parser, (unsigned char)separator);
    bool parsed = csv_parse(&parser, text, size, end_field, end_row, p) == size &&
                  csv_fini(&parser, end_field, end_row, p) == 0;
    if (p->ok && !parsed) {
        p->field++;
        p->ok = csv_error(&parser) == CSV_EPARSE
                    ? KNIT_BAD_INPUT(p->reader->error, "a quote is out of place or never closed")
                    : KNIT_NO_MEMORY(p->reader->error);
    }
    csv_free(&parser);
    if (!p->ok) {
        knit_error_prefix(p->reader->error, "%s:%zu: column %zu", p->reader->path, p->line,
                          p->field);
    }
    return p->ok;
}

static void warn_of_other_tables(const knit_map_reader *reader, const char *text)
{
    if (strncmp(text, ",0,1", 4) == 0 && strchr(text, '\n') &&
        strncmp(strchr(text, '\n'), "\n0,", 3) == 0 && strstr(text, "\n1,") &&
        (text[4] == '\n' || strncmp(text + 4, ",2", 2) == 0)) {
        knit_warn(reader->reporter,
                  "%s:1: the first row and column look like numbered headings but were read as "
                  "cells; save it without them",
                  reader->path);
    } else if (reader->ruleset->bare && reader->plane.width == 1 && strspn(text, "01") > 2) {
        knit_warn(reader->reporter,
                  "%s:1: each line was read as one cell; name the file .txt if each digit is one",
                  reader->path);
    }
}

bool knit_read_csv_map(knit_map_reader *reader)
{
    knit_bytes text;
    if (!knit_read_text(reader->path, KNIT_FILE_OR_PIPE, &text, reader->error)) {
        return false;
    }
    parsing p = {.reader = reader, .line = 1, .ok = true};
    bool ok = read_rows(&p, text.data, text.size) && knit_plane_of_typed_rows(reader, &p.typed);
    if (ok) {
        warn_of_other_tables(reader, text.data);
    }
    knit_typed_rows_free(&p.typed);
    free(text.data);
    return ok;
}
