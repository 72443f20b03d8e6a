/* A Wang set's tiles: one by one under their colours, or a whole layout for a pair of colours. */
#include "formats/ruleset/reader.h"
#include "rules/blank_cells.h"
#include "rules/masks.h"

#include <string.h>

enum { PLACES = 9 };

/* Each word is a terrain's name or a run of symbols. An unknown symbol is -1, since the unused
 * places of a 3x3 picture may hold anything. Returns how many there are, or more than PLACES. */
static size_t split_colors(const tkn_ruleset *ruleset, const char *text, int32_t ids[PLACES])
{
    static const char breaks[] = " ,/";
    size_t count = 0;
    for (text += strspn(text, breaks); *text && count <= PLACES; text += strspn(text, breaks)) {
        const char *end = text + strcspn(text, breaks);
        char word[128] = "";
        knit_append(word, sizeof word, "%.*s", (int)(end - text), text);
        int32_t named =
            word[knit_symbol_length(word)] ? knit_find_terrain(&ruleset->description, word) : -1;
        for (; text < end && count <= PLACES; count++) {
            size_t length = named >= 0 ? (size_t)(end - text) : knit_symbol_length(text);
            int32_t id = named >= 0 ? named : knit_terrain_of_symbol(ruleset, text, length);
            id = id < 0 && length == strlen(word) ? knit_find_terrain(&ruleset->description, word)
                                                  : id;
            if (count < PLACES) {
                ids[count] = id;
            }
            text += length;
        }
    }
    return count;
}

static bool read_colors(const knit_set_reader *r, const knit_json *member, tkn_art *marks)
{
    const char *text = member->key;
    marks->pose = knit_read_pose(r->scheme.shape, &text) > 0;
    int directions = knit_pose_directions(r->scheme, marks->pose);
    int32_t ids[PLACES] = {0};
    size_t count = split_colors(r->reader->ruleset, text, ids);
    bool ok = (count == PLACES && r->scheme.shape != TKN_SHAPE_CUBE) ||
              count == (size_t)knit_bit_count((unsigned)directions);
    for (int direction = 0, next = 0; ok && direction < TKN_DIRECTION_COUNT; direction++) {
        if (directions >> direction & 1) {
            int32_t id = ids[count == PLACES ? direction + (direction > 3) : next++];
            marks->colors[direction] = (tkn_terrain_id)id;
            ok = id >= 0;
        }
    }
    char places[48];
    knit_describe_directions(r->scheme, directions, places, sizeof places);
    return ok || KNIT_JSON_FAIL(member,
                                "expected a known terrain's symbol or name for each of %s, "
                                "with \".\" for empty",
                                places);
}

static bool read_one_terrain(const knit_set_reader *r, const knit_json *object, const char *key,
                             tkn_terrain_id *id)
{
    knit_json node = knit_json_key(object, key);
    tkn_terrain_list list;
    if (!knit_read_terrains(r->reader, object, key, &list)) {
        return false;
    }
    if (list.count != 1 || list.ids[0] == TKN_ANY_TERRAIN) {
        return KNIT_JSON_EXPECTED(&node, "one terrain, or \"empty\"");
    }
    *id = list.ids[0];
    return true;
}

static bool add_pair_tile(const knit_set_reader *r, const tkn_layout *layout, tkn_layout_tile tile,
                          tkn_cell origin, const tkn_terrain_id pair[2], knit_list *list)
{
    const tkn_sheet *sheet = &r->reader->ruleset->sheets[r->set->sheet];
    bool corner = layout->family == TKN_FAMILY_CORNER;
    bool cut = layout->form == TKN_FORM_QUARTERS || layout->form == TKN_FORM_SUBTILES;
    tkn_cell *cells = KNIT_READER_NEW(r->reader, tkn_cell, 4);
    for (int quarter = 0; cells && quarter < 4; quarter++) {
        cells[quarter] = (tkn_cell){origin.column + tile.quarters[quarter].column,
                                    origin.row + tile.quarters[quarter].row};
    }
    if (!cells) {
        return false;
    }
    bool blank = knit_cell_is_blank(sheet, r->set->origin.column + cells->column,
                                    r->set->origin.row + cells->row);
    /* Colours say nothing of a tile's middle, so a lone cell would pass for the background. */
    if ((!cut && !r->set->keep_blank && blank) || (tile.mask == 0 && !corner)) {
        return true;
    }
    tkn_art *art = KNIT_ADD(&r->reader->ruleset->arena, list, tkn_art);
    if (!art) {
        return KNIT_NO_MEMORY(r->reader->error);
    }
    *art = (tkn_art){.cell = *cells,
                     .quarters = cut ? cells : NULL,
                     .saddle = tile.saddle,
                     .symmetry = layout->symmetry};
    int directions =
        tile.mask < 0 ? 0 : knit_directions_of_mask(knit_on_squares(layout->family), tile.mask);
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        art->colors[direction] = pair[directions >> direction & 1];
    }
    return true;
}

static bool read_pair(const knit_set_reader *r, const knit_json *node, knit_list *list)
{
    static const char *const keys[] = {"terrain", "over", "layout", "origin", NULL};
    knit_json named = knit_json_key(node, "layout");
    tkn_terrain_id pair[2] = {TKN_EMPTY, TKN_EMPTY};
    tkn_cell origin = {0, 0};
    tkn_set placed = {.sheet = r->set->sheet, .keep_blank = r->set->keep_blank};
    if (!knit_json_object(node, keys) || !read_one_terrain(r, node, "terrain", &pair[1]) ||
        (knit_json_has(node, "over") && !read_one_terrain(r, node, "over", &pair[0])) ||
        !knit_read_cell(node, "origin", 0, &origin) || !knit_json_string(&named, &placed.layout) ||
        !(placed.layout || KNIT_JSON_EXPECTED(&named, "the name of a layout"))) {
        return false;
    }
    if (!knit_has_four_sides(r->scheme.shape)) {
        return KNIT_JSON_FAIL(node, "layouts have four sides, so a %s set lists its \"tiles\"",
                              tkn_shape_name(r->scheme.shape));
    }
    placed.origin =
        (tkn_cell){r->set->origin.column + origin.column, r->set->origin.row + origin.row};
    const tkn_layout *layout = tkn_layout_find(placed.layout, r->reader->error);
    placed.columns = r->set->columns ? r->set->columns : layout ? layout->columns : 0;
    if (!layout ||
        !knit_check_set_art(r->reader->ruleset, &placed, r->reader->reporter, r->reader->error)) {
        knit_json_place_error(node);
        return false;
    }
    if (!knit_has_masks(layout->family) ||
        knit_scheme_directions(knit_on_squares(layout->family)) !=
            knit_scheme_directions(r->scheme)) {
        return KNIT_JSON_FAIL(&named, "%s is of the %s family, which cannot fill a %s set",
                              layout->name, tkn_family_name(layout->family),
                              tkn_family_name(r->scheme.family));
    }
    if ((layout->form == TKN_FORM_SUBTILES) != r->reader->ruleset->sheets[placed.sheet].subtiles) {
        return KNIT_JSON_FAIL(&named, "%s needs a sheet with \"subtiles\": %s", layout->name,
                              layout->form == TKN_FORM_SUBTILES ? "true" : "false");
    }
    tkn_layout_tile tiles[TKN_MAX_LAYOUT_TILES];
    size_t count = tkn_layout_tiles(layout, NULL, placed.columns, tiles);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = add_pair_tile(r, layout, tiles[i], origin, pair, list);
    }
    return ok;
}

bool knit_read_wang_tiles(const knit_set_reader *r, const knit_json *object)
{
    knit_json pairs = knit_json_key(object, "pairs");
    knit_json tiles = knit_json_key(object, "tiles");
    knit_list list = {0};
    bool ok =
        knit_expect_list(&pairs, "a list of layouts, each with a \"terrain\" \"over\" another") &&
        knit_expect_object(&tiles, "an object from colours to tiles, such as {\"ab/aa\": [2, 1]}");
    for (size_t i = 0; ok && i < knit_json_length(&pairs); i++) {
        knit_json item = knit_json_item(&pairs, i);
        ok = read_pair(r, &item, &list);
    }
    knit_json member;
    for (const void *cursor = NULL; ok && knit_json_next_member(&tiles, &cursor, &member);) {
        tkn_art marks = {0};
        size_t first = list.count;
        ok = read_colors(r, &member, &marks) && knit_read_art(r, &member, 0, &list);
        for (; ok && first < list.count; first++) {
            tkn_art *art = (tkn_art *)list.items + first;
            memcpy(art->colors, marks.colors, sizeof marks.colors);
            art->pose = marks.pose;
        }
    }
    r->set->tiles = list.items;
    r->set->tile_count = list.count;
    return ok;
}

bool knit_read_aliases(const knit_set_reader *r, const knit_json *object)
{
    const tkn_description *description = &r->reader->ruleset->description;
    knit_json node = knit_json_key(object, "reads");
    tkn_alias *aliases = KNIT_READER_NEW(r->reader, tkn_alias, knit_json_length(&node));
    r->set->aliases = aliases;
    bool ok = aliases && knit_expect_object(&node, "an object such as {\"road\": \"grass\"}");
    knit_json member;
    for (const void *cursor = NULL; ok && knit_json_next_member(&node, &cursor, &member);) {
        int32_t id = knit_find_terrain(description, member.key);
        if (id < 0) {
            knit_set_unknown_terrain(description, member.key, r->reader->error);
            knit_json_place_error(&node);
            return false;
        }
        tkn_alias *alias = &aliases[r->set->alias_count++];
        alias->terrain = (tkn_terrain_id)id;
        ok = read_one_terrain(r, &node, member.key, &alias->as);
    }
    return ok;
}
