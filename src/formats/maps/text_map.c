/* A map with one symbol for each cell. */
#include "formats/io/files.h"
#include "formats/maps/maps.h"

#include <stdlib.h>
#include <string.h>

enum { ASCII_COUNT = 128, ROOM_FOR_SYMBOLS = 200 };

/* Outside ASCII a symbol may be unseen, or look like another: an accent can be a mark of its own.
 */
static void spell_code_points(const char *symbol, size_t length, char *text, size_t size)
{
    const unsigned char *bytes = (const unsigned char *)symbol;
    for (size_t i = 0; length > 1 && i < length;) {
        const char *before = i ? " " : " (";
        uint32_t point = bytes[i] & (bytes[i] >= 0xF0   ? 0x07
                                     : bytes[i] >= 0xE0 ? 0x0F
                                     : bytes[i] >= 0xC0 ? 0x1F
                                                        : 0x7F);
        while ((bytes[++i] & 0xC0) == 0x80) {
            point = point << 6 | (bytes[i] & 0x3F);
        }
        knit_append(text, size, "%sU+%04X%s", before, point, i < length ? "" : ")");
    }
}

static bool fail_unknown(const knit_map_reader *reader, const char *symbol, size_t length)
{
    const tkn_description *description = &reader->ruleset->description;
    if (symbol[0] == '\t') {
        return KNIT_BAD_INPUT(reader->error, "a tab has no fixed width; use spaces or dots, or "
                                             "name the file .csv if tabs separate its cells");
    }
    if ((unsigned char)symbol[0] < ' ') {
        return KNIT_BAD_INPUT(reader->error, "control character %d is not a symbol", symbol[0]);
    }
    char known[400] = "";
    if (knit_terrain_of_symbol(reader->ruleset, ".", 1) == TKN_EMPTY) {
        knit_append(known, sizeof known, "\".\" for empty");
    }
    size_t unlisted = 0;
    for (size_t i = 0; i < description->terrain_count; i++) {
        const tkn_terrain *terrain = &description->terrains[i];
        char digit[2] = {(char)('1' + i % 9), '\0'};
        const char *own = terrain->symbol ? terrain->symbol : i < 9 ? digit : NULL;
        if (own && strlen(known) > ROOM_FOR_SYMBOLS) {
            unlisted++;
        } else if (own) {
            knit_append(known, sizeof known, "%s\"%s\" for %s", *known ? ", " : "", own,
                        terrain->name);
        }
    }
    char points[64] = "";
    spell_code_points(symbol, length, points, sizeof points);
    if (unlisted > 0) {
        knit_append(known, sizeof known, " and %zu more", unlisted);
    }
    return KNIT_BAD_INPUT(reader->error,
                          "no terrain has the symbol \"%.*s\"%s; %s has %s. The file should hold "
                          "only the map",
                          (int)length, symbol, points, reader->ruleset->path, known);
}

static int32_t cell_of_symbol(const tkn_ruleset *ruleset, const char *symbol, size_t length)
{
    if ((unsigned char)symbol[0] < ' ') {
        return -1;
    }
    /* Web pages and word processors turn spaces into U+00A0. */
    if ((length == 1 && symbol[0] == ' ') || (length == 2 && memcmp(symbol, "\xC2\xA0", 2) == 0)) {
        int32_t claimed = ruleset->bare ? -1 : knit_terrain_of_symbol(ruleset, " ", 1);
        return claimed > 0 ? claimed : KNIT_BLANK;
    }
    return knit_terrain_of_symbol(ruleset, symbol, length);
}

/* The character that follows every cell but the last on every line, or 0. */
static char separator_of(const char *text)
{
    char separator = 0;
    for (const char *line = text + strspn(text, "\n"); *line; line += strspn(line, "\n")) {
        size_t length = strcspn(line, "\n");
        for (size_t i = 0; i < length; i++) {
            separator = (char)(i == 1 && !separator ? line[i] : separator);
            if (length < 3 || (i % 2 == 1) != (line[i] == separator)) {
                return 0;
            }
        }
        line += length;
    }
    return separator;
}

static bool looks_like_title(const char *line)
{
    size_t length = strcspn(line, "\n");
    bool seen[ASCII_COUNT] = {false};
    size_t strange_letters = 0;
    for (size_t i = 0; i < length; i++) {
        int letter = line[i] | 0x20;
        if (letter >= 'a' && letter <= 'z' && !seen[letter]) {
            seen[letter] = true;
            strange_letters += !strchr(line + length, line[i]);
        }
    }
    return strange_letters >= 3 && line[length + strspn(line + length, " \n")];
}

static bool has_two_symbols(const char *text)
{
    size_t length = knit_symbol_length(text);
    const char *at = text;
    while (*at && (*at == '\n' || strncmp(at, text, length) == 0)) {
        at += *at == '\n' ? 1 : length;
    }
    return *at != '\0';
}

/* Spaces are always allowed, and a bare sheet takes any symbol, so no error would catch these. */
static void warn_of_other_text(const knit_map_reader *reader, const char *text)
{
    const char *line = text + strspn(text, " \n");
    size_t number = knit_place_of(text, (size_t)(line - text)).line;
    char separator = separator_of(text);
    bool bare = reader->ruleset->bare;
    const char *doubt = NULL;
    if (separator == ' ' ? strpbrk(text, ".0") != NULL
                         : bare && (separator == ',' || separator == ';')) {
        doubt = "every other character was read as a cell too; name the file .csv if those "
                "separate the cells";
    } else if (bare && line[0] == '[' && strchr(line, ',')) {
        doubt = "its brackets and commas were read as terrain; save the map as .csv";
    } else if (bare && looks_like_title(line)) {
        doubt =
            "this line looks like a title but was read as a row of the map; remove it if it is one";
    } else if (bare && !strpbrk(text, ".0 ") && !strstr(text, "\xC2\xA0") &&
               has_two_symbols(line)) {
        doubt =
            "every cell is terrain, since a bare sheet takes only \".\", \"0\" and space as empty";
    }
    if (doubt) {
        knit_warn(reader->reporter, "%s:%zu: %s", reader->path, number, doubt);
    }
}

static bool read_rows(const knit_map_reader *reader, const char *text, knit_typed_rows *typed)
{
    int32_t ascii[ASCII_COUNT];
    for (int i = 0; i < ASCII_COUNT; i++) {
        ascii[i] = cell_of_symbol(reader->ruleset, &(char){(char)i}, 1);
    }
    const char *at = text;
    bool ok = true;
    for (size_t line = 1; ok && *at; line++) {
        while (ok && *at && *at != '\n') {
            size_t length = (at[0] | at[1]) & 0x80 ? knit_symbol_length(at) : 1;
            int32_t cell =
                length == 1 ? ascii[*at & 0x7F] : cell_of_symbol(reader->ruleset, at, length);
            size_t padding = *at == '\t' ? strspn(at, " \t") : 0;
            if (padding > 0 && (at[padding] == '\n' || !at[padding])) {
                at += padding;
                break;
            }
            ok = cell >= 0 ? knit_type_cell(typed, (uint16_t)cell, reader->error)
                           : fail_unknown(reader, at, length);
            at += ok ? length : 0;
        }
        ok = ok && knit_end_typed_row(typed, line, reader->error);
        at += ok && *at == '\n';
    }
    if (!ok) {
        knit_place place = knit_place_of(text, (size_t)(at - text));
        knit_error_prefix(reader->error, "%s:%zu:%zu", reader->path, place.line, place.column);
    }
    return ok;
}

bool knit_read_text_map(knit_map_reader *reader)
{
    knit_bytes text;
    if (!knit_read_text(reader->path, KNIT_FILE_OR_PIPE, &text, reader->error)) {
        return false;
    }
    knit_typed_rows typed = {0};
    bool ok = read_rows(reader, text.data, &typed);
    if (ok) {
        warn_of_other_text(reader, text.data);
    }
    ok = ok && knit_plane_of_typed_rows(reader, &typed);
    knit_typed_rows_free(&typed);
    free(text.data);
    return ok;
}
