/* Tiles as a ruleset names them: by place, by mask, as variants and with frames. */
#include "base/names.h"
#include "formats/gltf/gltf.h"
#include "formats/ruleset/reader.h"

#include <stdlib.h>
#include <string.h>

bool knit_read_symmetry(const knit_json *object, tkn_symmetry *symmetry)
{
    return knit_read_named(object, "symmetry", tkn_symmetry_name, symmetry);
}

bool knit_read_saddle(const knit_json *object, const char *key, tkn_saddle *saddle)
{
    static const char *const words[] = {"drawn", "joined", "apart", NULL};
    return knit_read_choice(object, key, words, saddle);
}

bool knit_read_frames(const knit_set_reader *r, const knit_json *object, const tkn_frame **result,
                      size_t *count)
{
    static const char *const keys[] = {"offset", "ms", NULL};
    knit_json node = knit_json_key(object, "frames");
    int32_t usual = r->frame_time;
    if (!knit_expect_list(&node, "a list of offsets, such as [[0, 0], [4, 0], [8, 0]]")) {
        return false;
    }
    *count = knit_json_length(&node);
    tkn_frame *frames = KNIT_READER_NEW(r->reader, tkn_frame, *count);
    *result = frames;
    bool ok = frames && knit_read_integer(object, "frame_ms", 1, KNIT_MAX_FRAME_TIME, &usual);
    for (size_t i = 0; ok && i < *count; i++) {
        knit_json item = knit_json_item(&node, i);
        bool is_object = knit_json_is(&item, json_type_object);
        knit_json offset = is_object ? knit_json_key(&item, "offset") : item;
        int32_t time = usual;
        ok = (!is_object || knit_json_object(&item, keys)) &&
             (offset.value || KNIT_JSON_EXPECTED(&offset, "[columns, rows]")) &&
             knit_json_pair(&offset, "[columns, rows]", -KNIT_MAX_COORDINATE, KNIT_MAX_COORDINATE,
                            &frames[i].offset.column, &frames[i].offset.row) &&
             knit_read_integer(&item, "ms", 1, KNIT_MAX_FRAME_TIME, &time);
        frames[i].milliseconds = (uint32_t)time;
    }
    return ok;
}

static bool read_module(const knit_set_reader *r, const knit_json *node,
                        const knit_modules *modules, tkn_cell *cell)
{
    knit_suggestion nearest = {0};
    if (!knit_json_is(node, json_type_string) || !knit_json_string(node, &nearest.typed)) {
        return KNIT_JSON_EXPECTED(node, "the name of a module");
    }
    for (size_t i = 0; i < knit_module_count(modules); i++) {
        if (strcmp(knit_module_name(modules, i), nearest.typed) == 0) {
            *cell = (tkn_cell){(int32_t)i - r->set->origin.column, -r->set->origin.row};
            return true;
        }
    }
    for (size_t i = 0; i < knit_module_count(modules); i++) {
        knit_suggest(&nearest, knit_module_name(modules, i));
    }
    return KNIT_JSON_FAIL(
        node, "%s has no node named \"%s\"; %s \"%s\"%s", knit_modules_file(modules, 0),
        nearest.typed, nearest.best ? "did you mean" : "its first is",
        nearest.best ? nearest.best : knit_module_name(modules, 0), nearest.best ? "?" : "");
}

bool knit_read_place(const knit_set_reader *r, const knit_json *node, tkn_cell *cell)
{
    static const char what[] = "a tile, as [column, row] or a number";
    const knit_modules *modules = r->reader->ruleset->modules[r->set->sheet];
    if (modules) {
        return read_module(r, node, modules, cell);
    }
    if (knit_json_is(node, json_type_array)) {
        return knit_json_pair(node, what, -KNIT_MAX_COORDINATE, KNIT_MAX_COORDINATE, &cell->column,
                              &cell->row);
    }
    if (!knit_json_is(node, json_type_int) && !knit_json_is(node, json_type_double)) {
        return KNIT_JSON_EXPECTED(node, what);
    }
    int32_t number = 0;
    if (!knit_json_integer(node, 0, (int32_t)TKN_TILE_NUMBER_BITS, &number)) {
        return false;
    }
    *cell = (tkn_cell){number % r->columns, number / r->columns};
    return true;
}

static bool read_four_places(const knit_set_reader *r, const knit_json *node, tkn_cell *cells)
{
    if (!knit_json_is(node, json_type_array) || knit_json_length(node) != 4) {
        return KNIT_JSON_EXPECTED(node, "four tiles, for the quarters TL, TR, BL and BR");
    }
    bool ok = true;
    for (size_t i = 0; ok && i < 4; i++) {
        knit_json item = knit_json_item(node, i);
        ok = knit_read_place(r, &item, &cells[i]);
    }
    return ok;
}

/* Adds one tile, given as a place or as an object with at most these keys. */
static bool add_art(const knit_set_reader *r, const knit_json *node, const char *const *keys,
                    int32_t mask, knit_list *list)
{
    tkn_art *art = KNIT_ADD(&r->reader->ruleset->arena, list, tkn_art);
    if (!art) {
        return KNIT_NO_MEMORY(r->reader->error);
    }
    art->mask = mask;
    if (!node->value) {
        art->weight = TKN_NONE;
        return true;
    }
    if (!knit_json_is(node, json_type_object)) {
        return knit_read_place(r, node, &art->cell);
    }
    knit_json at = knit_json_key(node, "at");
    knit_json quarters = knit_json_key(node, "quarters");
    if (!knit_json_object(node, keys) || !knit_read_weight(node, &art->weight) ||
        !knit_read_saddle(node, "saddle", &art->saddle) ||
        !knit_read_symmetry(node, &art->symmetry) ||
        !knit_read_frames(r, node, &art->frames, &art->frame_count)) {
        return false;
    }
    if (!quarters.value) {
        tkn_cell origin = r->set->origin;
        return knit_read_place(r, &at, &art->cell) &&
               knit_read_cell_data(
                   r->reader, node, r->set->sheet,
                   &(tkn_rect){origin.column + art->cell.column, origin.row + art->cell.row, 1, 1});
    }
    if (at.value) {
        return KNIT_JSON_FAIL(node, "a tile has \"at\" or \"quarters\", not both");
    }
    tkn_cell *cells = KNIT_READER_NEW(r->reader, tkn_cell, 4);
    art->quarters = cells;
    return cells && read_four_places(r, &quarters, cells) &&
           knit_read_cell_data(r->reader, node, r->set->sheet, NULL);
}

/* Two bare numbers are one tile's column and row. */
bool knit_read_art(const knit_set_reader *r, const knit_json *node, int32_t mask, knit_list *list)
{
    static const char *const keys[] = {"at",       "quarters", "weight",       "saddle", "frames",
                                       "frame_ms", "symmetry", KNIT_DATA_KEYS, NULL};
    if (!knit_json_is(node, json_type_array)) {
        return add_art(r, node, keys, mask, list);
    }
    knit_json first = knit_json_item(node, 0);
    if (!knit_json_is(&first, json_type_string) && !knit_json_is(&first, json_type_array) &&
        !knit_json_is(&first, json_type_object)) {
        return add_art(r, knit_json_length(node) == 0 ? &first : node, keys, mask, list);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < knit_json_length(node); i++) {
        knit_json item = knit_json_item(node, i);
        ok = add_art(r, &item, keys, mask, list);
    }
    return ok;
}

/* A mask is a number, or its directions. */
static bool parse_mask(const knit_set_reader *r, const knit_json *node, const char *text,
                       int32_t *number)
{
    tkn_error *error = r->reader->error;
    size_t digits = strspn(text, "0123456789");
    bool numeric = digits > 0 && digits < 9 && !text[digits];
    int mask = 0;
    bool ok = numeric ? knit_mask_of_number(r->scheme, &r->set->bits,
                                            (int32_t)strtol(text, NULL, 10), &mask, error)
                      : knit_parse_mask(text, r->scheme, &mask, error);
    *number = knit_number_of_mask(r->scheme, &r->set->bits, mask);
    if (!ok || !knit_mask_of_number(r->scheme, &r->set->bits, *number, &mask, error)) {
        knit_json_place_error(node);
        return false;
    }
    return true;
}

bool knit_read_mask_tiles(const knit_set_reader *r, const knit_json *object)
{
    knit_json node = knit_json_key(object, "tiles");
    knit_json empty = knit_json_key(object, "empty");
    bool by_index = knit_json_is(&node, json_type_array);
    if (!by_index &&
        !knit_expect_object(&node, "an object from masks to tiles, such as {\"15\": [2, 1]}")) {
        return false;
    }
    knit_list list = {0};
    bool ok = !knit_json_has(object, "empty") || knit_read_art(r, &empty, TKN_MASK_EMPTY, &list);
    int32_t mask = 0;
    for (size_t i = 0; ok && by_index && i < knit_json_length(&node); i++) {
        knit_json item = knit_json_item(&node, i);
        char index[24] = "";
        knit_append(index, sizeof index, "%zu", i);
        ok = !item.value ||
             (parse_mask(r, &item, index, &mask) && knit_read_art(r, &item, mask, &list));
    }
    knit_json member;
    for (const void *cursor = NULL; ok && knit_json_next_member(&node, &cursor, &member);) {
        ok = parse_mask(r, &member, member.key, &mask) && knit_read_art(r, &member, mask, &list);
    }
    r->set->tiles = list.items;
    r->set->tile_count = list.count;
    return ok;
}

static bool add_copy(const knit_set_reader *r, const knit_json *node, knit_list *copies)
{
    static const char *const keys[] = {"origin", "weight", NULL};
    tkn_copy *copy = KNIT_ADD(&r->reader->ruleset->arena, copies, tkn_copy);
    return (copy || KNIT_NO_MEMORY(r->reader->error)) && knit_json_object(node, keys) &&
           knit_read_cell(node, "origin", 0, &copy->origin) &&
           knit_read_weight(node, &copy->weight);
}

static bool add_variant(const knit_set_reader *r, const knit_json *node, knit_list *variants)
{
    static const char *const keys[] = {"origin",   "mask",         "at",     "quarters",
                                       "weight",   "saddle",       "frames", "frame_ms",
                                       "symmetry", KNIT_DATA_KEYS, NULL};
    knit_json named = knit_json_key(node, "mask");
    /* The tile that is repeated most, and so most wants variants, is the one deep inside. */
    int inside = r->set->invert ? 0 : knit_opposite_mask(r->scheme, 0);
    int32_t mask = knit_number_of_mask(r->scheme, &r->set->bits, inside);
    const char *text = json_object_get_string(named.value);
    return (node->value || KNIT_JSON_EXPECTED(node, "a tile")) &&
           (!text || parse_mask(r, &named, text, &mask)) && add_art(r, node, keys, mask, variants);
}

bool knit_read_variants(const knit_set_reader *r, const knit_json *object)
{
    knit_json node = knit_json_key(object, "variants");
    if (!knit_expect_list(&node, "a list such as [{\"at\": [4, 0], \"weight\": 0.2}]")) {
        return false;
    }
    knit_list copies = {0};
    knit_list variants = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < knit_json_length(&node); i++) {
        knit_json item = knit_json_item(&node, i);
        ok = knit_json_has(&item, "origin") ? add_copy(r, &item, &copies)
                                            : add_variant(r, &item, &variants);
    }
    r->set->copies = copies.items;
    r->set->copy_count = copies.count;
    r->set->variants = variants.items;
    r->set->variant_count = variants.count;
    return ok;
}

bool knit_read_quarter_table(const knit_set_reader *r, const knit_json *object)
{
    static const char *const keys[] = {"outer", "horizontal", "vertical", "inner", "full", NULL};
    knit_json node = knit_json_key(object, "quarters");
    if (!node.value) {
        return true;
    }
    tkn_quarter_table *table = KNIT_READER_NEW(r->reader, tkn_quarter_table, 1);
    r->set->quarters = table;
    bool ok = table && knit_json_object(&node, keys);
    for (size_t state = 0; ok && keys[state]; state++) {
        knit_json cells = knit_json_key(&node, keys[state]);
        ok = read_four_places(r, &cells, table->cells[state]);
    }
    return ok;
}
