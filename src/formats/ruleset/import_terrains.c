/* Gives imported rules the numbers of the ruleset's terrains, matching them by name. */
#include "formats/io/paths.h"
#include "formats/ruleset/reader.h"
#include "rules/packed/schema.h"

#include <string.h>

/* The tables of the packed form know every place where a terrain is. Its types nest to a fixed
 * depth. */
// NOLINTNEXTLINE(misc-no-recursion)
static void renumber(const knit_type *type, char *item, const tkn_terrain_id *ids, size_t count)
{
    if (type == &knit_terrain_id_type) {
        tkn_terrain_id *id = (tkn_terrain_id *)(void *)item;
        *id = *id <= count ? ids[*id] : *id;
    }
    for (const knit_field *field = type->fields; field && field < type->fields + type->field_count;
         field++) {
        char *items = item + field->offset;
        if (field->form != KNIT_INLINE) {
            memcpy((void *)&items, items, sizeof(void *));
        }
        for (size_t i = 0, length = items ? knit_field_length(field, item) : 0; i < length; i++) {
            renumber(field->type, items + i * field->type->size, ids, count);
        }
    }
}

/* It keeps its symbol and its colour, unless they are taken. */
static tkn_terrain_id add_terrain(tkn_description *description, tkn_terrain terrain)
{
    tkn_terrain *all = (tkn_terrain *)description->terrains;
    for (size_t i = 0; i < description->terrain_count; i++) {
        bool taken = terrain.symbol && all[i].symbol &&
                     knit_same_symbol(terrain.symbol, strlen(terrain.symbol), all[i].symbol);
        terrain.symbol = taken ? NULL : terrain.symbol;
        terrain.has_color &= !all[i].has_color || all[i].color != terrain.color;
    }
    all[description->terrain_count++] = terrain;
    return (tkn_terrain_id)description->terrain_count;
}

static bool read_renames(const knit_json *node, const tkn_description *theirs)
{
    bool ok = knit_expect_object(node, "an object such as {\"Terrain 0\": \"grass\"}");
    knit_json member;
    for (const void *cursor = NULL; ok && knit_json_next_member(node, &cursor, &member);) {
        int32_t id = knit_find_terrain(theirs, member.key);
        if (id <= 0) {
            knit_set_unknown_terrain(theirs, member.key, node->error);
            knit_json_place_error(&member);
            return false;
        }
        ok = (member.value || KNIT_JSON_EXPECTED(&member, "a terrain's name")) &&
             knit_json_string(&member, (const char **)&theirs->terrains[id - 1].name);
    }
    return ok;
}

static bool merge_terrains(const knit_reader *reader, const knit_json *node,
                           tkn_description *theirs)
{
    tkn_description *ours = &reader->ruleset->description;
    knit_json renames = knit_json_key(node, "rename");
    size_t most = ours->terrain_count + theirs->terrain_count;
    tkn_terrain *terrains = KNIT_READER_NEW(reader, tkn_terrain, most);
    tkn_terrain_id *ids = KNIT_READER_NEW(reader, tkn_terrain_id, theirs->terrain_count + 1);
    if (!terrains || !ids || !read_renames(&renames, theirs) ||
        !(most <= TKN_MAX_TERRAINS ||
          KNIT_JSON_FAIL(node, "it brings more terrains than the limit of %d", TKN_MAX_TERRAINS))) {
        return false;
    }
    for (size_t i = 0; i < ours->terrain_count; i++) {
        terrains[i] = ours->terrains[i];
    }
    ours->terrains = terrains;
    for (size_t i = 0; i < theirs->terrain_count; i++) {
        tkn_terrain terrain = theirs->terrains[i];
        int32_t id = terrain.name ? knit_find_terrain(ours, terrain.name) : -1;
        if (id < 0 &&
            !(terrain.name = terrain.name ? knit_copy_string(&reader->ruleset->arena, terrain.name)
                                          : knit_format(&reader->ruleset->arena, "terrain %zu",
                                                        ours->terrain_count + 1))) {
            return KNIT_NO_MEMORY(reader->error);
        }
        ids[i + 1] = id < 0 ? add_terrain(ours, terrain) : (tkn_terrain_id)id;
    }
    renumber(&knit_description_type, (char *)theirs, ids, theirs->terrain_count);
    for (size_t i = 0; i < theirs->terrain_count; i++) {
        if (ids[i + 1] && (theirs->terrains[i].slope || theirs->terrains[i].of)) {
            terrains[ids[i + 1] - 1].slope = theirs->terrains[i].slope;
            terrains[ids[i + 1] - 1].of = theirs->terrains[i].of;
        }
    }
    tkn_group *groups = KNIT_READER_NEW(reader, tkn_group, ours->group_count + theirs->group_count);
    for (size_t i = 0; groups && i < ours->group_count + theirs->group_count; i++) {
        groups[i] = i < ours->group_count ? ours->groups[i] : theirs->groups[i - ours->group_count];
    }
    ours->groups = groups;
    ours->group_count += theirs->group_count;
    return groups != NULL;
}

bool knit_import_terrains(const knit_reader *reader, const knit_json *root)
{
    knit_json node = knit_json_key(root, "imports");
    knit_json member;
    knit_import *import = reader->imports;
    bool ok = true;
    for (const void *cursor = NULL; ok && knit_json_next_member(&node, &cursor, &member);
         import++) {
        ok = merge_terrains(reader, &member, &import->copy);
    }
    return ok;
}
