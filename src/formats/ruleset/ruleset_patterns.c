/* A set's patterns: pictures of terrain, gates, and what to draw. */
#include "formats/ruleset/reader.h"
#include "rules/blank_cells.h"

#include <string.h>

enum { MAX_SIDE = 2 * TKN_PATTERN_RADIUS + 1, MAX_STAMP_SIDE = 64 };

typedef struct pattern_reader {
    const knit_set_reader *r;
    knit_arena *arena;
    tkn_error *error;
    knit_json legend;
    knit_list tests; /* tkn_pattern_test */
    bool has_stamp;
} pattern_reader;

/* The legend comes first, then the terrains' own symbols, then "*" and "?". `known` is left
 * false for any other symbol, and the test has no terrains for "?". */
static bool read_symbol(const pattern_reader *p, const char *symbol, size_t length,
                        tkn_pattern_test *test, bool *known)
{
    static const char *const keys[] = {"not", NULL};
    const knit_reader *reader = p->r->reader;
    knit_json member;
    *known = true;
    for (const void *cursor = NULL; knit_json_next_member(&p->legend, &cursor, &member);) {
        if (knit_same_symbol(symbol, length, member.key)) {
            test->negate = knit_json_is(&member, json_type_object);
            return (!test->negate || knit_json_object(&member, keys)) &&
                   knit_read_terrains(reader, test->negate ? &member : &p->legend,
                                      test->negate ? "not" : member.key, &test->terrains) &&
                   (test->terrains.count > 0 ||
                    KNIT_JSON_EXPECTED(&member, "one or more terrains"));
        }
    }
    int32_t id = knit_terrain_of_symbol(reader->ruleset, symbol, length);
    id = id < 0 && *symbol == '*' ? TKN_ANY_TERRAIN : id;
    *known = id >= 0 || *symbol == '?' || *symbol == '@';
    if (id >= 0) {
        test->terrains = (tkn_terrain_list){
            knit_copy(p->arena, &(tkn_terrain_id){(tkn_terrain_id)id}, 1, sizeof(tkn_terrain_id)),
            1};
    }
    return id < 0 || test->terrains.ids || KNIT_NO_MEMORY(p->error);
}

/* Adds a row's tests, counted from its left end, and gives its width. */
static bool read_row(pattern_reader *p, const knit_json *node, const char *text, const char *end,
                     tkn_pattern_test place, int32_t *width)
{
    bool negate = false;
    for (*width = 0; (text += strspn(text, " ")) < end; text += knit_symbol_length(text)) {
        tkn_pattern_test test = place;
        size_t length = knit_symbol_length(text);
        bool known = false;
        if (!read_symbol(p, text, length, &test, &known)) {
            return false;
        }
        if (!known && *text == '!' && !negate) {
            negate = true;
            continue;
        }
        if (!known || (negate && test.terrains.count == 0)) {
            return KNIT_JSON_FAIL(node,
                                  "\"%s%.*s\" is not a terrain's symbol, a key of \"legend\", "
                                  "\".\" (empty), \"*\" (any terrain) or \"?\" (anything)",
                                  negate ? "!" : "", (int)length, text);
        }
        test.negate ^= negate;
        test.dx = (*width)++;
        negate = false;
        tkn_pattern_test *added =
            test.terrains.count ? KNIT_ADD(p->arena, &p->tests, tkn_pattern_test) : &test;
        if (!added) {
            return KNIT_NO_MEMORY(p->error);
        }
        *added = test;
    }
    return !negate || KNIT_JSON_FAIL(node, "\"!\" needs a symbol after it");
}

/* Spaces separate cells in "a b c", and rows in "abc abc abc". */
static const char *row_breaks(const char *text)
{
    for (const char *at = text; !strchr(text, '/') && *(at += strspn(at, " !"));) {
        at += knit_symbol_length(at);
        if (*at && *at != ' ') {
            return " ";
        }
    }
    return "/";
}

/* A list of rows, or one string of them. Its middle is the cell. */
static bool read_picture(pattern_reader *p, const knit_json *node, uint32_t plane)
{
    bool is_list = knit_json_is(node, json_type_array);
    size_t first = p->tests.count;
    tkn_pattern_test place = {.other_plane = plane + 1};
    int32_t width = 0;
    bool even_rows = true;
    for (size_t i = 0; node->value && i < (is_list ? knit_json_length(node) : 1); i++) {
        knit_json item = is_list ? knit_json_item(node, i) : *node;
        const char *text = "";
        if (!knit_json_string(&item, &text)) {
            return false;
        }
        const char *breaks = is_list ? "" : row_breaks(text);
        for (bool more = true; more; place.dy++) {
            text += strspn(text, " ");
            const char *end = text + strcspn(text, breaks);
            int32_t before = width;
            if (!read_row(p, &item, text, end, place, &width)) {
                return false;
            }
            even_rows &= place.dy == 0 || width == before;
            more = *end == '/' || end[strspn(end, " ")] != '\0';
            text = end + 1;
        }
    }
    bool vertices = p->r->reader->ruleset->planes[plane].sites == TKN_SITES_VERTICES;
    if (node->value && (!even_rows || width > MAX_SIDE || place.dy > MAX_SIDE || width == 0 ||
                        width % 2 == vertices || place.dy % 2 == vertices)) {
        return KNIT_JSON_FAIL(node,
                              "the rows must be of one length, and the width and height %s, "
                              "so that the cell is in the middle; pad them with \"?\"",
                              vertices ? "even (these are vertices) and at most 8"
                                       : "odd and at most 9");
    }
    for (size_t i = first; i < p->tests.count; i++) {
        tkn_pattern_test *test = (tkn_pattern_test *)p->tests.items + i;
        test->dx -= (width - 1) / 2;
        test->dy -= (place.dy - 1) / 2;
    }
    return true;
}

static bool read_tests(pattern_reader *p, const knit_json *node, tkn_pattern *pattern)
{
    knit_json match = knit_json_key(node, "match");
    knit_json on = knit_json_key(node, "on");
    p->tests = (knit_list){0};
    bool ok = read_picture(p, &match, p->r->layer->plane) &&
              knit_expect_object(&on, "an object from planes to pictures");
    knit_json member;
    for (const void *cursor = NULL; ok && knit_json_next_member(&on, &cursor, &member);) {
        uint32_t plane = 0;
        ok = knit_find_plane(p->r->reader, &on, member.key, &plane) &&
             read_picture(p, &member, plane);
    }
    pattern->tests = p->tests.items;
    pattern->test_count = p->tests.count;
    return ok;
}

static bool read_numbers(const knit_json *object, const char *key, int32_t low, int32_t high,
                         int32_t *x, int32_t *y)
{
    knit_json node = knit_json_key(object, key);
    return knit_json_pair(&node, "two numbers, across and down", low, high, x, y);
}

static bool is_blank(const pattern_reader *p, tkn_cell cell)
{
    const tkn_set *set = p->r->set;
    const tkn_sheet *sheet = &p->r->reader->ruleset->sheets[set->sheet];
    return !set->keep_blank && set->frame_count == 0 &&
           knit_cell_is_blank(sheet, set->origin.column + cell.column, set->origin.row + cell.row);
}

/* A tile, or a rectangle of them. */
static bool add_parts(pattern_reader *p, const knit_json *node, knit_list *parts)
{
    static const char *const keys[] = {"at", "size", "anchor", "offset", "weight", "stack", NULL};
    const tkn_description *description = &p->r->reader->ruleset->description;
    bool is_object = knit_json_is(node, json_type_object);
    knit_json at = is_object ? knit_json_key(node, "at") : *node;
    tkn_part first = {{0, 0}, 0, 0};
    tkn_cell size = {1, 1};
    tkn_cell anchor = {0, 0};
    if ((is_object && !knit_json_object(node, keys)) || !knit_read_place(p->r, &at, &first.cell) ||
        !read_numbers(node, "size", 1, MAX_STAMP_SIDE, &size.column, &size.row) ||
        !read_numbers(node, "anchor", -MAX_STAMP_SIDE, MAX_STAMP_SIDE, &anchor.column,
                      &anchor.row) ||
        !read_numbers(node, "offset", -KNIT_MAX_COORDINATE, KNIT_MAX_COORDINATE, &first.dx,
                      &first.dy)) {
        return false;
    }
    int32_t count = size.column * size.row;
    p->has_stamp |= count > 1;
    for (int32_t i = 0; i < count; i++) {
        tkn_part part = {{first.cell.column + i % size.column, first.cell.row + i / size.column},
                         first.dx + (i % size.column - anchor.column) * description->tile_width,
                         first.dy + (i / size.column - anchor.row) * description->tile_height};
        tkn_part *added =
            count > 1 && is_blank(p, part.cell) ? &part : KNIT_ADD(p->arena, parts, tkn_part);
        if (!added) {
            return KNIT_NO_MEMORY(p->error);
        }
        *added = part;
    }
    return true;
}

static bool read_drawing(pattern_reader *p, const knit_json *node, tkn_drawing *drawing)
{
    static const char *const keys[] = {"stack", "weight", NULL};
    knit_json stack = knit_json_key(node, "stack");
    knit_list parts = {0};
    bool ok =
        knit_read_weight(node, &drawing->weight) &&
        (stack.value ? knit_json_object(node, keys) && knit_expect_list(&stack, "a list of tiles")
                     : !node->value || add_parts(p, node, &parts));
    for (size_t i = 0; ok && i < knit_json_length(&stack); i++) {
        knit_json item = knit_json_item(&stack, i);
        ok = knit_json_has(&item, "weight") || knit_json_has(&item, "stack")
                 ? KNIT_JSON_FAIL(
                       &item, "\"weight\" and \"stack\" are for a whole drawing, not a part of one")
                 : add_parts(p, &item, &parts);
    }
    drawing->parts = parts.items;
    drawing->part_count = parts.count;
    return ok;
}

static bool read_drawings(pattern_reader *p, const knit_json *object, tkn_pattern *pattern)
{
    knit_json node = knit_json_key(object, "draw");
    if (!knit_json_has(object, "draw")) {
        return KNIT_JSON_EXPECTED(&node,
                                  "what to draw, or null to keep later patterns off the cell");
    }
    bool is_list = knit_json_is(&node, json_type_array);
    knit_json first = is_list ? knit_json_item(&node, 0) : node;
    is_list &= !knit_json_is(&first, json_type_int) && !knit_json_is(&first, json_type_double);
    pattern->drawing_count = is_list ? knit_json_length(&node) : 1;
    tkn_drawing *drawings = KNIT_READER_NEW(p->r->reader, tkn_drawing, pattern->drawing_count);
    pattern->drawings = drawings;
    p->has_stamp = false;
    bool ok = drawings != NULL;
    for (size_t i = 0; ok && i < pattern->drawing_count; i++) {
        knit_json item = is_list ? knit_json_item(&node, i) : node;
        ok = read_drawing(p, &item, &drawings[i]);
    }
    pattern->exclusive = p->has_stamp;
    return ok;
}

static bool read_share(const knit_json *object, const char *key, double *share)
{
    knit_json node = knit_json_key(object, key);
    return knit_json_number(&node, 0, 1, share);
}

static bool read_noise(const knit_json *object, tkn_noise_gate *gate)
{
    static const char *const keys[] = {"size", "seed", "above", "below", NULL};
    knit_json node = knit_json_key(object, "noise");
    int32_t seed = 0;
    if (!node.value) {
        return true;
    }
    *gate =
        (tkn_noise_gate){.size = 8, .above = knit_json_has(&node, "below") ? 0 : 0.5, .below = 1};
    bool ok = knit_json_object(&node, keys) &&
              knit_read_integer(&node, "size", 1, KNIT_MAX_COORDINATE, &gate->size) &&
              knit_read_integer(&node, "seed", 0, INT32_MAX, &seed) &&
              read_share(&node, "above", &gate->above) && read_share(&node, "below", &gate->below);
    gate->seed = (uint32_t)seed;
    return ok && (gate->above < gate->below ||
                  KNIT_JSON_FAIL(&node, "\"above\" must be less than \"below\""));
}

static bool read_outside(const pattern_reader *p, const knit_json *object, tkn_pattern *pattern)
{
    knit_json node = knit_json_key(object, "outside");
    const char *text = NULL;
    if (!knit_json_string(&node, &text)) {
        return false;
    }
    pattern->inside_only = text && strcmp(text, "fail") == 0;
    if (text && !pattern->inside_only &&
        !knit_parse_outside_side(p->r->reader->ruleset, text, &pattern->outside, p->error)) {
        knit_json_place_error(&node);
        return false;
    }
    return true;
}

static bool read_pattern(pattern_reader *p, const knit_json *node, tkn_pattern *pattern)
{
    static const char *const keys[] = {
        "name",    "match", "on",   "flip",   "outside",    "chance",    "modulo",  "phase",
        "stagger", "noise", "draw", "jitter", "keep_going", "exclusive", "opacity", NULL};
    static const char *const flips[] = {"none", "x", "y", "xy", NULL};
    static const char *const staggers[] = {"none", "rows", "columns", NULL};
    int32_t flip = 0;
    double chance = 1;
    double opacity = 1;
    bool ok = knit_json_object(node, keys) &&
              knit_read_string(p->r->reader, node, "name", &pattern->name) &&
              read_tests(p, node, pattern) && knit_read_choice(node, "flip", flips, &flip) &&
              read_outside(p, node, pattern) && read_share(node, "chance", &chance) &&
              read_share(node, "opacity", &opacity) &&
              read_numbers(node, "modulo", 1, KNIT_MAX_COORDINATE, &pattern->modulo_x,
                           &pattern->modulo_y) &&
              read_numbers(node, "phase", -KNIT_MAX_COORDINATE, KNIT_MAX_COORDINATE,
                           &pattern->phase_x, &pattern->phase_y) &&
              knit_read_choice(node, "stagger", staggers, &pattern->stagger) &&
              read_noise(node, &pattern->noise) && read_drawings(p, node, pattern) &&
              read_numbers(node, "jitter", 0, TKN_MAX_TILE_SIZE, &pattern->jitter_x,
                           &pattern->jitter_y) &&
              knit_read_boolean(node, "keep_going", &pattern->keep_going) &&
              knit_read_boolean(node, "exclusive", &pattern->exclusive);
    if (ok && !pattern->modulo_x && (knit_json_has(node, "phase") || pattern->stagger)) {
        return KNIT_JSON_FAIL(node, "\"phase\" and \"stagger\" need a \"modulo\"");
    }
    pattern->flip_x = flip & 1;
    pattern->flip_y = flip & 2;
    pattern->chance = chance == 0 ? TKN_WEIGHT_NEVER : chance;
    pattern->opacity = opacity == 0 ? TKN_WEIGHT_NEVER : opacity;
    return ok;
}

bool knit_read_patterns(const knit_set_reader *r, const knit_json *object)
{
    knit_json node = knit_json_key(object, "patterns");
    pattern_reader p = {.r = r,
                        .arena = &r->reader->ruleset->arena,
                        .error = r->reader->error,
                        .legend = knit_json_key(object, "legend")};
    r->set->pattern_count = knit_json_length(&node);
    tkn_pattern *patterns = KNIT_READER_NEW(r->reader, tkn_pattern, r->set->pattern_count);
    r->set->patterns = patterns;
    bool ok = patterns && knit_expect_list(&node, "a list of patterns") &&
              knit_expect_object(&p.legend, "an object from symbols to terrains");
    knit_json member;
    for (const void *cursor = NULL; ok && knit_json_next_member(&p.legend, &cursor, &member);) {
        ok = knit_json_key_is_text(&member) &&
             (!member.key[knit_symbol_length(member.key)] ||
              KNIT_JSON_FAIL(&member, "a symbol is one character"));
    }
    for (size_t i = 0; ok && i < r->set->pattern_count; i++) {
        knit_json item = knit_json_item(&node, i);
        ok = read_pattern(&p, &item, &patterns[i]);
    }
    return ok;
}
