/* A ruleset's terrains and groups, and the places that name them. */
#include "base/names.h"
#include "formats/ruleset/reader.h"

#include <string.h>

static bool add_id(const knit_reader *reader, knit_list *ids, tkn_terrain_id id)
{
    tkn_terrain_id *added = KNIT_ADD(&reader->ruleset->arena, ids, tkn_terrain_id);
    if (!added) {
        return KNIT_NO_MEMORY(reader->error);
    }
    *added = id;
    return true;
}

static bool add_named(const knit_reader *reader, const knit_json *node, knit_list *ids)
{
    const tkn_description *description = &reader->ruleset->description;
    const char *name = NULL;
    if (!knit_json_is(node, json_type_string)) {
        return KNIT_JSON_EXPECTED(node, "the name of a terrain or a group");
    }
    if (!knit_json_string(node, &name)) {
        return false;
    }
    for (size_t i = 0; i < description->group_count; i++) {
        if (knit_same_name(description->groups[i].name, name)) {
            tkn_terrain_list members = description->groups[i].members;
            bool ok = true;
            for (size_t j = 0; ok && j < members.count; j++) {
                ok = add_id(reader, ids, members.ids[j]);
            }
            return ok;
        }
    }
    int32_t id = knit_find_terrain(description, name);
    if (id < 0 && !knit_same_name(name, "any")) {
        knit_set_unknown_terrain(description, name, reader->error);
        knit_json_place_error(node);
        return false;
    }
    return add_id(reader, ids, id < 0 ? TKN_ANY_TERRAIN : (tkn_terrain_id)id);
}

bool knit_read_terrains(const knit_reader *reader, const knit_json *object, const char *key,
                        tkn_terrain_list *result)
{
    knit_json node = knit_json_key(object, key);
    knit_list ids = {0};
    bool is_list = knit_json_is(&node, json_type_array);
    bool ok = is_list || !node.value || add_named(reader, &node, &ids);
    for (size_t i = 0; ok && is_list && i < knit_json_length(&node); i++) {
        knit_json item = knit_json_item(&node, i);
        ok = add_named(reader, &item, &ids);
    }
    *result = (tkn_terrain_list){ids.items, ids.count};
    return ok;
}

static bool read_terrain(const knit_reader *reader, const knit_json *node, tkn_terrain *terrain)
{
    static const char *const keys[] = {"name", "symbol", "color", "slope", "of", NULL};
    knit_json name = knit_json_key(node, "name");
    knit_json symbol = knit_json_key(node, "symbol");
    knit_json color = knit_json_key(node, "color");
    const char *color_text = NULL;
    if (!knit_json_object(node, keys) || !knit_read_string(reader, node, "name", &terrain->name) ||
        !knit_read_string(reader, node, "symbol", &terrain->symbol) ||
        !knit_read_named(node, "slope", tkn_slope_name, &terrain->slope) ||
        !knit_json_string(&color, &color_text)) {
        return false;
    }
    if (!terrain->name) {
        return KNIT_JSON_EXPECTED(&name, "the terrain's name");
    }
    if (terrain->symbol && terrain->symbol[knit_symbol_length(terrain->symbol)]) {
        return KNIT_JSON_EXPECTED(&symbol, "one character");
    }
    terrain->has_color = color_text != NULL;
    if (color_text && !knit_parse_color(color_text, &terrain->color, reader->error)) {
        knit_json_place_error(&color);
        return false;
    }
    return true;
}

static bool check_distinct(const knit_json *node, const tkn_terrain *terrains, size_t index)
{
    const tkn_terrain *terrain = &terrains[index];
    for (size_t i = 0; i < index && (terrain->symbol || terrain->has_color); i++) {
        if (terrain->symbol && terrains[i].symbol &&
            knit_same_symbol(terrain->symbol, strlen(terrain->symbol), terrains[i].symbol)) {
            return KNIT_JSON_FAIL(node, "the symbol \"%s\" already belongs to %s", terrain->symbol,
                                  terrains[i].name);
        }
        if (terrain->has_color && terrains[i].has_color && terrain->color == terrains[i].color) {
            return KNIT_JSON_FAIL(node, "the colour #%06x already belongs to %s", terrain->color,
                                  terrains[i].name);
        }
    }
    return true;
}

static bool read_groups(const knit_reader *reader, const knit_json *root)
{
    tkn_description *description = &reader->ruleset->description;
    knit_json node = knit_json_key(root, "groups");
    if (!knit_expect_object(&node, "an object such as {\"rock\": [\"stone\", \"ore\"]}")) {
        return false;
    }
    tkn_group *groups =
        KNIT_READER_NEW(reader, tkn_group, description->group_count + knit_json_length(&node));
    if (!groups) {
        return false;
    }
    for (size_t i = 0; i < description->group_count; i++) {
        groups[i] = description->groups[i];
    }
    description->groups = groups;
    knit_json member;
    for (const void *cursor = NULL; knit_json_next_member(&node, &cursor, &member);) {
        tkn_group *group = &groups[description->group_count];
        if (!knit_json_key_is_text(&member) ||
            !knit_read_terrains(reader, &node, member.key, &group->members)) {
            return false;
        }
        if (knit_find_terrain(description, member.key) >= 0) {
            return KNIT_JSON_FAIL(&member, "a terrain has this name; give the group another");
        }
        if (group->members.count == 0) {
            return KNIT_JSON_EXPECTED(&member, "a list of terrains");
        }
        group->name = knit_copy_string(&reader->ruleset->arena, member.key);
        if (!group->name) {
            return KNIT_NO_MEMORY(reader->error);
        }
        description->group_count++;
    }
    return true;
}

/* Once all are known, since it may name a later one. */
static bool read_of(const knit_reader *reader, const knit_json *node, size_t index)
{
    knit_json of = knit_json_key(node, "of");
    tkn_terrain_list list = {0};
    if (!of.value || !knit_read_terrains(reader, node, "of", &list)) {
        return !of.value;
    }
    if (list.count != 1 || list.ids[0] == TKN_EMPTY || list.ids[0] == TKN_ANY_TERRAIN) {
        return KNIT_JSON_EXPECTED(&of, "the one terrain that it counts as");
    }
    ((tkn_terrain *)reader->ruleset->description.terrains)[index].of = list.ids[0];
    return true;
}

bool knit_read_terrains_and_groups(const knit_reader *reader, const knit_json *root)
{
    knit_json node = knit_json_key(root, "terrains");
    size_t count = knit_json_length(&node);
    if ((node.value || reader->import_count == 0) &&
        (!knit_json_is(&node, json_type_array) || count == 0)) {
        return KNIT_JSON_EXPECTED(&node,
                                  "a list such as [{\"name\": \"dirt\", \"symbol\": \"#\"}]");
    }
    if (count > TKN_MAX_TERRAINS) {
        return KNIT_JSON_FAIL(&node, "there are %zu; the limit is %d", count, TKN_MAX_TERRAINS);
    }
    tkn_terrain *terrains = KNIT_READER_NEW(reader, tkn_terrain, count);
    bool ok = terrains != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        knit_json item = knit_json_item(&node, i);
        ok = read_terrain(reader, &item, &terrains[i]) && check_distinct(&item, terrains, i);
    }
    reader->ruleset->description.terrains = terrains;
    reader->ruleset->description.terrain_count = count;
    ok = ok && knit_import_terrains(reader, root);
    for (size_t i = 0; ok && i < count; i++) {
        knit_json item = knit_json_item(&node, i);
        ok = read_of(reader, &item, i);
    }
    return ok && read_groups(reader, root);
}
