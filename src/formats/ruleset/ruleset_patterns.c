/* A set's patterns: pictures of terrain, gates, and what to draw. */
#include "formats/ruleset/pictures.h"
#include "rules/blank_cells.h"

#include <string.h>

enum { MAX_STAMP_SIDE = 64 };

typedef struct pattern_reader {
    const knit_set_reader *r;
    knit_arena *arena;
    tkn_error *error;
    knit_picture_reader pictures;
    bool has_stamp;
} pattern_reader;

static bool read_tests(pattern_reader *p, const knit_json *node, tkn_pattern *pattern)
{
    knit_json match = knit_json_key(node, "match");
    knit_json on = knit_json_key(node, "on");
    p->pictures.tests = (knit_list){0};
    bool ok = knit_read_picture(&p->pictures, &match, p->r->layer->plane) &&
              knit_expect_object(&on, "an object from planes to pictures");
    knit_json member;
    for (const void *cursor = NULL; ok && knit_json_next_member(&on, &cursor, &member);) {
        uint32_t plane = 0;
        ok = knit_find_plane(p->r->reader, &on, member.key, &plane) &&
             knit_read_picture(&p->pictures, &member, plane);
    }
    pattern->tests = p->pictures.tests.items;
    pattern->test_count = p->pictures.tests.count;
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
    return knit_read_number(object, key, 0, 1, share);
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
    static const char *const staggers[] = {"none", "rows", "columns", NULL};
    double chance = 1;
    double opacity = 1;
    bool ok = knit_json_object(node, keys) &&
              knit_read_string(p->r->reader, node, "name", &pattern->name) &&
              read_tests(p, node, pattern) &&
              knit_read_flip(node, &pattern->flip_x, &pattern->flip_y) &&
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
    pattern->chance = chance == 0 ? TKN_NONE : chance;
    pattern->opacity = opacity == 0 ? TKN_NONE : opacity;
    return ok;
}

bool knit_read_patterns(const knit_set_reader *r, const knit_json *object)
{
    knit_json node = knit_json_key(object, "patterns");
    pattern_reader p = {
        .r = r,
        .arena = &r->reader->ruleset->arena,
        .error = r->reader->error,
        .pictures = {.reader = r->reader, .legend = knit_json_key(object, "legend")}};
    r->set->pattern_count = knit_json_length(&node);
    tkn_pattern *patterns = KNIT_READER_NEW(r->reader, tkn_pattern, r->set->pattern_count);
    r->set->patterns = patterns;
    bool ok = patterns && knit_expect_list(&node, "a list of patterns") &&
              knit_check_legend(&p.pictures.legend);
    for (size_t i = 0; ok && i < r->set->pattern_count; i++) {
        knit_json item = knit_json_item(&node, i);
        ok = read_pattern(&p, &item, &patterns[i]);
    }
    return ok;
}
