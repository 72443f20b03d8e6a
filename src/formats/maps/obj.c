/* Flat meshes from Wavefront OBJ files. Only `v` and `f` statements matter. */
#include "tileknit/tools.h"

#include "base/error.h"
#include "formats/io/decimals.h"
#include "formats/io/files.h"
#include "grid/mesh/build.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* How far a vertex may be off the plane, as a share of the mesh's size. */
#define FLATNESS 1e-4

enum { X, Y, Z, AXES, MAX_QUOTED = 40 };

typedef struct obj_vertex {
    double at[AXES];
    size_t line;
    bool used;
} obj_vertex;

typedef struct obj_reader {
    const char *cursor, *end;
    size_t line;
    size_t failed_line; /* 0 if the fault is in no one line */
    tkn_error *error;
    knit_arena arena;
    knit_list vertices;               /* of obj_vertex */
    knit_list corner_counts, corners; /* of int32_t */
    knit_list face_lines;             /* of size_t */
} obj_reader;

typedef struct word {
    const char *start, *end;
} word;

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

/* The length of a backslash and the end of its line, or 0 if there are none here. */
static size_t continuation_length(const char *text)
{
    if (*text != '\\') {
        return 0;
    }
    size_t length = 1 + strspn(text + 1, " \t");
    return text[length] == '\n' ? length + 1 : 0;
}

static bool at_statement_end(const obj_reader *reader)
{
    return reader->cursor == reader->end || *reader->cursor == '\n' || *reader->cursor == '#';
}

/* False at the end of the statement. */
static bool next_word(obj_reader *reader, word *found)
{
    for (;;) {
        reader->cursor += strspn(reader->cursor, " \t");
        size_t continuation = continuation_length(reader->cursor);
        if (continuation == 0) {
            break;
        }
        reader->cursor += continuation;
        reader->line++;
    }
    found->start = reader->cursor;
    while (!at_statement_end(reader) && !is_blank(*reader->cursor) &&
           continuation_length(reader->cursor) == 0) {
        reader->cursor++;
    }
    found->end = reader->cursor;
    return found->end > found->start;
}

static void next_statement(obj_reader *reader)
{
    word ignored;
    while (next_word(reader, &ignored)) {
    }
    const char *line_end = memchr(reader->cursor, '\n', (size_t)(reader->end - reader->cursor));
    reader->cursor = line_end ? line_end + 1 : reader->end;
    reader->line++;
}

static int quoted_length(word text)
{
    size_t length = (size_t)(text.end - text.start);
    return (int)knit_utf8_prefix(text.start, length < MAX_QUOTED ? length : MAX_QUOTED);
}

/* A weight or a colour may follow the coordinates. */
static bool read_vertex(obj_reader *reader)
{
    obj_vertex *vertex = KNIT_ADD(&reader->arena, &reader->vertices, obj_vertex);
    if (!vertex) {
        return KNIT_NO_MEMORY(reader->error);
    }
    vertex->line = reader->line;
    for (int axis = 0; axis < AXES; axis++) {
        word number;
        if (!next_word(reader, &number)) {
            return KNIT_BAD_INPUT(reader->error, "vertex %zu needs three numbers: x, y and z",
                                  reader->vertices.count);
        }
        char *end = NULL;
        vertex->at[axis] = knit_parse_decimal(number.start, &end);
        if (end != number.end || !isfinite(vertex->at[axis])) {
            return KNIT_BAD_INPUT(reader->error,
                                  "vertex %zu has \"%.*s\", which is not a finite number",
                                  reader->vertices.count, quoted_length(number), number.start);
        }
    }
    return true;
}

/* What follows a slash is a texture coordinate or a normal. */
static bool read_corner(obj_reader *reader, word text)
{
    size_t face = reader->face_lines.count;
    char *end = NULL;
    long long number = strtoll(text.start, &end, 10);
    if (end == text.start || (end != text.end && *end != '/') || number == 0 ||
        number > INT32_MAX) {
        return KNIT_BAD_INPUT(reader->error,
                              "face %zu has \"%.*s\", which is not the number of a vertex; they "
                              "count from 1, or back from -1",
                              face, quoted_length(text), text.start);
    }
    long long index = number > 0 ? number - 1 : number + (long long)reader->vertices.count;
    if (index < 0) {
        return KNIT_BAD_INPUT(reader->error,
                              "face %zu uses vertex %lld, which counts back past the first", face,
                              number);
    }
    int32_t *corner = KNIT_ADD(&reader->arena, &reader->corners, int32_t);
    if (!corner) {
        return KNIT_NO_MEMORY(reader->error);
    }
    *corner = (int32_t)index;
    return true;
}

static bool read_face(obj_reader *reader)
{
    size_t *line = KNIT_ADD(&reader->arena, &reader->face_lines, size_t);
    int32_t *count = KNIT_ADD(&reader->arena, &reader->corner_counts, int32_t);
    if (!line || !count) {
        return KNIT_NO_MEMORY(reader->error);
    }
    *line = reader->line;
    for (word corner; *count < INT32_MAX && next_word(reader, &corner); ++*count) {
        if (!read_corner(reader, corner)) {
            return false;
        }
    }
    return true;
}

static bool read_statements(obj_reader *reader)
{
    for (; reader->cursor < reader->end; next_statement(reader)) {
        word keyword;
        if (!next_word(reader, &keyword) || keyword.end - keyword.start != 1) {
            continue;
        }
        if ((*keyword.start == 'v' && !read_vertex(reader)) ||
            (*keyword.start == 'f' && !read_face(reader))) {
            reader->failed_line = reader->line;
            return false;
        }
    }
    if (reader->corners.count == 0) {
        return KNIT_BAD_INPUT(reader->error, "the mesh has no faces; an OBJ file lists their "
                                             "corners on lines that begin with \"f\"");
    }
    return true;
}

/* Gives their number. A corner that is out of range is left for the mesh to refuse. */
static size_t mark_used_vertices(obj_reader *reader)
{
    obj_vertex *vertices = reader->vertices.items;
    const int32_t *corners = reader->corners.items;
    size_t count = 0;
    for (size_t i = 0; i < reader->corners.count; i++) {
        if ((size_t)corners[i] < reader->vertices.count && !vertices[corners[i]].used) {
            vertices[corners[i]].used = true;
            count++;
        }
    }
    return count;
}

/* How the used vertices lie along one axis, measured from their mean. */
typedef struct spread {
    double total, greatest;
    size_t furthest;
} spread;

static spread spread_along(const obj_reader *reader, int axis, size_t used)
{
    const obj_vertex *vertices = reader->vertices.items;
    double mean = 0;
    for (size_t i = 0; i < reader->vertices.count; i++) {
        mean += vertices[i].used ? vertices[i].at[axis] / (double)used : 0;
    }
    spread result = {0};
    for (size_t i = 0; i < reader->vertices.count; i++) {
        double distance = vertices[i].used ? knit_magnitude(vertices[i].at[axis] - mean) : 0;
        result.total += distance;
        if (distance > result.greatest) {
            result.greatest = distance;
            result.furthest = i;
        }
    }
    return result;
}

/* Finds the axis that the mesh faces along. */
static bool find_normal(obj_reader *reader, size_t used, int *normal)
{
    spread spreads[AXES];
    double size = 0;
    *normal = Z;
    for (int axis = Z; axis >= X; axis--) {
        spreads[axis] = spread_along(reader, axis, used);
        *normal = spreads[axis].total < spreads[*normal].total ? axis : *normal;
        size = 2 * spreads[axis].greatest > size ? 2 * spreads[axis].greatest : size;
    }
    spread off = spreads[*normal];
    if (off.greatest > FLATNESS * size) {
        const obj_vertex *vertex = (const obj_vertex *)reader->vertices.items + off.furthest;
        reader->failed_line = vertex->line;
        return KNIT_BAD_INPUT(reader->error,
                              "vertex %zu is out of the plane, at %c = %g; the mesh must be flat, "
                              "with the same x, y or z at every vertex",
                              off.furthest + 1, 'x' + *normal, vertex->at[*normal]);
    }
    return true;
}

/* As seen from the positive end of the normal. Subtracting from 0 makes no negative zeros. */
static void flatten(const double *at, int normal, double *point)
{
    point[0] = normal == X ? 0 - at[Z] : at[X];
    point[1] = normal == Y ? at[Z] : 0 - at[Y];
}

static int compare_positions(const double *a, const double *b)
{
    int axis = a[0] == b[0];
    return (a[axis] > b[axis]) - (a[axis] < b[axis]);
}

/* Pointers into one array of points: by position, and then in the file's order. */
static int compare_points(const void *first, const void *second)
{
    const double *a = *(const double *const *)first;
    const double *b = *(const double *const *)second;
    int order = compare_positions(a, b);
    return order != 0 ? order : (a > b) - (a < b);
}

/* Makes every corner use the first of the used vertices at its position. */
static bool weld(obj_reader *reader, const double *points, size_t used)
{
    const obj_vertex *vertices = reader->vertices.items;
    const double **sorted = KNIT_NEW(&reader->arena, const double *, used);
    int32_t *welded = KNIT_NEW(&reader->arena, int32_t, reader->vertices.count);
    if (!sorted || !welded) {
        return KNIT_NO_MEMORY(reader->error);
    }
    for (size_t i = 0, count = 0; i < reader->vertices.count; i++) {
        if (vertices[i].used) {
            sorted[count++] = points + 2 * i;
        }
    }
    qsort(sorted, used, sizeof *sorted, compare_points);
    for (size_t i = 0, first = 0; i < used; i++) {
        first = compare_positions(sorted[first], sorted[i]) == 0 ? first : i;
        welded[(sorted[i] - points) / 2] = (int32_t)((sorted[first] - points) / 2);
    }
    int32_t *corners = reader->corners.items;
    for (size_t i = 0; i < reader->corners.count; i++) {
        corners[i] = (size_t)corners[i] < reader->vertices.count ? welded[corners[i]] : corners[i];
    }
    return true;
}

static tkn_mesh *make_mesh(obj_reader *reader)
{
    size_t used = mark_used_vertices(reader);
    int normal = Z;
    double *points = KNIT_NEW(&reader->arena, double, 2 * reader->vertices.count);
    if (!(points || KNIT_NO_MEMORY(reader->error)) || !find_normal(reader, used, &normal)) {
        return NULL;
    }
    const obj_vertex *vertices = reader->vertices.items;
    for (size_t i = 0; i < reader->vertices.count; i++) {
        flatten(vertices[i].at, normal, points + 2 * i);
    }
    if (!weld(reader, points, used)) {
        return NULL;
    }
    tkn_mesh_arrays arrays = {.points = points,
                              .vertex_count = reader->vertices.count,
                              .corner_counts = reader->corner_counts.items,
                              .face_count = reader->corner_counts.count,
                              .corners = reader->corners.items,
                              .first_number = 1};
    int32_t failed_face = KNIT_OFF_MESH;
    tkn_mesh *mesh = knit_mesh_build(&arrays, &failed_face, reader->error);
    if (failed_face != KNIT_OFF_MESH) {
        reader->failed_line = ((const size_t *)reader->face_lines.items)[failed_face];
    }
    return mesh;
}

tkn_mesh *tkn_mesh_load(const char *path, tkn_error *error)
{
    knit_bytes text = {0};
    if (!(path || KNIT_BAD_ARGUMENT(error, "tkn_mesh_load needs a path")) ||
        !knit_read_text(path, KNIT_ANY_FILE, &text, error)) {
        return NULL;
    }
    obj_reader reader = {
        .cursor = text.data, .end = text.data + text.size, .line = 1, .error = error};
    tkn_mesh *mesh = read_statements(&reader) ? make_mesh(&reader) : NULL;
    if (!mesh && reader.failed_line > 0) {
        knit_error_prefix(error, "%s:%zu", path, reader.failed_line);
    } else if (!mesh) {
        knit_error_prefix(error, "%s", path);
    }
    knit_arena_free(&reader.arena);
    free(text.data);
    return mesh;
}
