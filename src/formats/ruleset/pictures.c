#include "formats/ruleset/pictures.h"

#include <string.h>

enum { MAX_SIDE = 2 * TKN_PATTERN_RADIUS + 1 };

bool knit_check_legend(const knit_json *legend)
{
    bool ok = knit_expect_object(legend, "an object from symbols to terrains");
    knit_json member;
    for (const void *cursor = NULL; ok && knit_json_next_member(legend, &cursor, &member);) {
        ok = knit_json_key_is_text(&member) &&
             (!member.key[knit_symbol_length(member.key)] ||
              KNIT_JSON_FAIL(&member, "a symbol is one character"));
    }
    return ok;
}

/* The legend comes first, then the terrains' own symbols, then "*" and "?". `known` is left
 * false for any other symbol, and the test has no terrains for "?". */
static bool read_symbol(const knit_picture_reader *p, const char *symbol, size_t length,
                        tkn_pattern_test *test, bool *known)
{
    static const char *const keys[] = {"not", NULL};
    const knit_reader *reader = p->reader;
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
        test->terrains = (tkn_terrain_list){knit_copy(&p->reader->ruleset->arena,
                                                      &(tkn_terrain_id){(tkn_terrain_id)id}, 1,
                                                      sizeof(tkn_terrain_id)),
                                            1};
    }
    return id < 0 || test->terrains.ids || KNIT_NO_MEMORY(p->reader->error);
}

/* Adds a row's tests, counted from its left end, and gives its width. */
static bool read_row(knit_picture_reader *p, const knit_json *node, const char *text,
                     const char *end, tkn_pattern_test place, int32_t *width)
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
            test.terrains.count ? KNIT_ADD(&p->reader->ruleset->arena, &p->tests, tkn_pattern_test)
                                : &test;
        if (!added) {
            return KNIT_NO_MEMORY(p->reader->error);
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

bool knit_read_picture(knit_picture_reader *p, const knit_json *node, uint32_t plane)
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
    bool vertices = p->reader->ruleset->planes[plane].sites == TKN_SITES_VERTICES;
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

bool knit_read_flip(const knit_json *object, bool *flip_x, bool *flip_y)
{
    static const char *const flips[] = {"none", "x", "y", "xy", NULL};
    int32_t flip = 0;
    bool ok = knit_read_choice(object, "flip", flips, &flip);
    *flip_x = flip & 1;
    *flip_y = flip & 2;
    return ok;
}
