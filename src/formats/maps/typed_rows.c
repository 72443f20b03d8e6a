/* Makes a rectangle of typed rows. A map shows empty cells in one of two ways, and that decides
 * what its blanks mean: where it draws with blanks they are all cells, and where it spells its
 * empty cells out (or has none) they are only padding around the data. */
#include "formats/maps/maps.h"

#include <stdlib.h>

typedef struct row {
    size_t start, length;
    size_t first, end; /* of the cells that are not blank; both 0 if there are none */
    size_t line;
} row;

bool knit_type_cell(knit_typed_rows *typed, uint16_t cell, tkn_error *error)
{
    if (typed->count == typed->capacity) {
        if (typed->count >= KNIT_MAX_MAP_CELLS) {
            return KNIT_BAD_INPUT(error, "the map has more than %d cells", KNIT_MAX_MAP_CELLS);
        }
        size_t capacity = typed->capacity ? typed->capacity * 2 : 4096;
        uint16_t *cells = realloc(typed->cells, capacity * sizeof *cells);
        if (!cells) {
            return KNIT_NO_MEMORY(error);
        }
        typed->cells = cells;
        typed->capacity = capacity;
    }
    typed->cells[typed->count++] = cell;
    return true;
}

bool knit_end_typed_row(knit_typed_rows *typed, size_t line, tkn_error *error)
{
    enum { MAX_ROWS = 1 << 22 };
    if (typed->rows.count == MAX_ROWS) {
        return KNIT_BAD_INPUT(error, "the map has more than %d rows", MAX_ROWS);
    }
    row *added = KNIT_ADD(&typed->arena, &typed->rows, row);
    if (!added) {
        return KNIT_NO_MEMORY(error);
    }
    size_t length = typed->count - typed->row_start;
    *added = (row){.start = typed->row_start, .length = length, .end = length, .line = line};
    while (added->end > 0 && typed->cells[added->start + added->end - 1] == KNIT_BLANK) {
        added->end--;
    }
    while (added->first < added->end && typed->cells[added->start + added->first] == KNIT_BLANK) {
        added->first++;
    }
    typed->row_start = typed->count;
    return true;
}

void knit_typed_rows_free(knit_typed_rows *typed)
{
    free(typed->cells);
    knit_arena_free(&typed->arena);
}

typedef struct shape {
    bool spells_empty; /* some cell is "." or 0 */
    bool has_gaps;     /* some blank lies between the data's left edge and a cell */
    size_t indent;     /* blanks before every row */
    size_t end, length;
    bool ragged; /* rows of data end in different columns */
} shape;

static shape measure(const knit_typed_rows *typed)
{
    const row *rows = typed->rows.items;
    shape s = {.indent = SIZE_MAX};
    for (size_t i = 0; i < typed->rows.count; i++) {
        if (rows[i].end > 0) {
            s.ragged |= s.end > 0 && rows[i].end != s.end;
            s.indent = rows[i].first < s.indent ? rows[i].first : s.indent;
            s.end = rows[i].end > s.end ? rows[i].end : s.end;
        }
        s.length = rows[i].length > s.length ? rows[i].length : s.length;
    }
    for (size_t i = 0; i < typed->rows.count; i++) {
        for (size_t x = s.indent; x < rows[i].end; x++) {
            s.has_gaps |= typed->cells[rows[i].start + x] == KNIT_BLANK;
            s.spells_empty |= typed->cells[rows[i].start + x] == TKN_EMPTY;
        }
    }
    return s;
}

/* These say what was done about the first line that does not fit the others. */
static void warn_of_blank_lines(const knit_map_reader *reader, const row *rows, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (rows[i].end == 0) {
            knit_warn(reader->reporter,
                      "%s:%zu: a blank line inside the map was skipped; spell out its empty cells "
                      "if it is a row",
                      reader->path, rows[i].line);
            break;
        }
    }
}

static void warn_of_short_rows(const knit_map_reader *reader, const row *rows, size_t count,
                               shape s)
{
    for (size_t i = 0; i < count && s.spells_empty; i++) {
        if (rows[i].end > 0 && rows[i].end < s.end) {
            knit_warn(reader->reporter,
                      "%s:%zu: this row has %zu cells and the longest has %zu; short rows were "
                      "padded with empty cells",
                      reader->path, rows[i].line, rows[i].end - s.indent, s.end - s.indent);
            break;
        }
    }
}

static void copy_row(knit_map_reader *reader, const knit_typed_rows *typed, const row *from,
                     size_t left, size_t to)
{
    for (size_t x = left; x < from->end; x++) {
        uint16_t cell = typed->cells[from->start + x];
        knit_set_value(reader, to * (size_t)reader->plane.width + x - left,
                       cell == KNIT_BLANK ? TKN_EMPTY : cell);
    }
}

/* Blank lines divide the rows into slices, lowest first. Returns the rows of the next one. */
static size_t next_slice(const row **at, const row *end)
{
    while (*at < end && (*at)->end == 0) {
        ++*at;
    }
    size_t count = 0;
    while (*at + count < end && (*at)[count].end > 0) {
        count++;
    }
    return count;
}

static bool stack_slices(knit_map_reader *reader, const knit_typed_rows *typed, shape s,
                         size_t left)
{
    const row *first = typed->rows.items;
    const row *end = first + typed->rows.count;
    size_t height = 0;
    size_t depth = 0;
    size_t count = 0;
    for (const row *at = first; (count = next_slice(&at, end)) > 0; at += count, depth++) {
        if (depth > 0 && count != height) {
            return KNIT_BAD_INPUT(
                reader->error,
                "%s:%zu: this slice has %zu row%s and the first has %zu; a blank line "
                "starts a new slice, so spell out empty rows with dots",
                reader->path, at->line, count, count == 1 ? "" : "s", height);
        }
        height = count;
    }
    if (!knit_begin_plane(reader, s.end - left, height, depth)) {
        return false;
    }
    if (height == 1 && depth > 2) {
        knit_warn(reader->reporter,
                  "%s:%zu: there is a blank line after every row, so each was read as a slice",
                  reader->path, first->line);
    }
    warn_of_short_rows(reader, first, typed->rows.count, s);
    for (size_t y = 0; first < end; first++) {
        copy_row(reader, typed, first, left, y);
        y += first->end > 0;
    }
    return true;
}

bool knit_plane_of_typed_rows(knit_map_reader *reader, const knit_typed_rows *typed)
{
    shape s = measure(typed);
    bool blanks_are_cells =
        s.has_gaps || s.end == 0 || (!s.spells_empty && (s.ragged || s.indent > 0));
    if (reader->ruleset->grid.kind == TKN_GRID_CUBE && s.end > 0) {
        return stack_slices(reader, typed, s, blanks_are_cells ? 0 : s.indent);
    }
    const row *rows = typed->rows.items;
    size_t count = typed->rows.count;
    /* Lines with nothing on them at all are never rows at the top or bottom. */
    while (count > 0 && (blanks_are_cells ? rows[count - 1].length : rows[count - 1].end) == 0) {
        count--;
    }
    for (; count > 0 && (blanks_are_cells ? rows->length : rows->end) == 0; count--) {
        rows++;
    }
    size_t left = blanks_are_cells ? 0 : s.indent;
    size_t width = blanks_are_cells ? s.length : s.end - left;
    size_t height = 0;
    for (size_t i = 0; i < count; i++) {
        height += blanks_are_cells || rows[i].end > 0;
    }
    if (!knit_begin_plane(reader, width, height, 1)) {
        return false;
    }
    if (!blanks_are_cells) {
        warn_of_blank_lines(reader, rows, count);
        warn_of_short_rows(reader, rows, count, s);
    }
    for (size_t i = 0, y = 0; i < count; i++) {
        copy_row(reader, typed, &rows[i], left, y);
        y += blanks_are_cells || rows[i].end > 0;
    }
    return true;
}
