/* A project's tilesets, and the names of their blocks. */
#include "base/names.h"
#include "formats/io/paths.h"
#include "formats/rpgmaker/rpgmaker.h"

#include <stdlib.h>
#include <string.h>

bool knit_rpg_is_tilesets(json_object *root)
{
    knit_json list = {.value = root};
    for (size_t i = 0; knit_json_is(&list, json_type_array) && i < knit_json_length(&list); i++) {
        knit_json item = knit_json_item(&list, i);
        if (item.value) {
            return knit_json_has(&item, "tilesetNames");
        }
    }
    return false;
}

/* The editor's own sheets come with a line for each block, such as "Meadow|Prairie". */
static bool read_names(knit_arena *arena, knit_rpg_tileset *tileset, int slot)
{
    const char *image = tileset->images[slot];
    const char *path = knit_format(arena, "%.*s.txt", (int)(knit_extension(image) - image), image);
    knit_bytes text = {0};
    tkn_error absent;
    bool ok = path != NULL;
    const char *line = ok && knit_read_text(path, KNIT_ANY_FILE, &text, &absent) ? text.data : "";
    for (int32_t id = knit_rpg_slots[slot].first_id; ok && id < knit_rpg_slots[slot].end_id;
         id += KNIT_RPG_SHAPES) {
        line += strspn(line, " \t");
        int length = 0;
        for (int i = 0; (unsigned char)line[i] >= ' ' && line[i] != '|'; i++) {
            length = line[i] == ' ' ? length : i + 1;
        }
        if (length > 0) {
            ok = (tileset->names[knit_rpg_kind_of(id)] = knit_format(arena, "%.*s", length, line));
        }
        line += strcspn(line, "\n");
        line += *line != '\0';
    }
    free(text.data);
    return ok;
}

static bool is_taken(const knit_rpg_tileset *tileset, int kind, const char *name)
{
    bool taken = false;
    for (int earlier = 0; earlier < kind; earlier++) {
        taken |= knit_same_name(tileset->names[earlier], name);
    }
    return taken;
}

bool knit_rpg_name_kinds(knit_arena *arena, knit_rpg_tileset *tileset, tkn_error *error)
{
    bool ok = true;
    for (int slot = 0; ok && slot < KNIT_RPG_A5; slot++) {
        ok = !tileset->images[slot] || read_names(arena, tileset, slot);
    }
    knit_rpg_block block;
    for (int kind = 0; ok && knit_rpg_block_of(knit_rpg_id_of_kind(kind), &block); kind++) {
        const char *name = tileset->names[kind];
        name = name ? name : knit_copy_string(arena, block.name);
        while (name && is_taken(tileset, kind, name)) {
            name = knit_format(arena, "%s (%s)", name, block.name);
        }
        ok = (tileset->names[kind] = name);
    }
    return ok || KNIT_NO_MEMORY(error);
}

/* "" for what is not text. */
static const char *text_of(knit_json node)
{
    return knit_json_is(&node, json_type_string) ? json_object_get_string(node.value) : "";
}

static bool has_sheets(const knit_json *item)
{
    knit_json names = knit_json_key(item, "tilesetNames");
    bool any = false;
    for (size_t i = 0; knit_json_is(&names, json_type_array) && i < knit_json_length(&names); i++) {
        any |= *text_of(knit_json_item(&names, i)) != '\0';
    }
    return any;
}

/* By name or number; without either, the only one that has any sheets. */
static bool choose_tileset(const knit_json *list, const char *wanted, size_t *chosen)
{
    char known[600] = "";
    size_t count = 0;
    for (size_t i = 0; i < knit_json_length(list); i++) {
        knit_json item = knit_json_item(list, i);
        const char *name = text_of(knit_json_key(&item, "name"));
        char number[24] = "";
        knit_append(number, sizeof number, "%zu", i);
        if (!has_sheets(&item)) {
            continue;
        }
        if (wanted && strcmp(wanted + strspn(wanted, "0"), number) == 0) {
            *chosen = i;
            return true;
        }
        if (!wanted || knit_same_name(wanted, name)) {
            *chosen = i;
            count++;
        }
        knit_append(known, sizeof known, "%s%zu \"%s\"", *known ? ", " : "", i, name);
    }
    if (count == 0) {
        return KNIT_BAD_INPUT(list->error, "it has no tileset %s%swith any sheets%s%s",
                              wanted ? wanted : "", wanted ? " " : "", *known ? "; it has " : "",
                              known);
    }
    return count == 1 ||
           KNIT_BAD_INPUT(list->error, "pick a tileset with --set, by its name or number: %s",
                          known);
}

static bool read_tileset(knit_arena *arena, const char *path, const char *wanted,
                         knit_rpg_tileset *tileset, tkn_error *error)
{
    knit_json list = {.error = error};
    size_t index = 0;
    if (!knit_json_read(path, &list.value, error)) {
        return false;
    }
    bool ok = knit_rpg_is_tilesets(list.value)
                  ? choose_tileset(&list, wanted, &index)
                  : KNIT_BAD_INPUT(error, "this is not a list of RPG Maker's tilesets");
    if (ok) {
        knit_json item = knit_json_item(&list, index);
        knit_json names = knit_json_key(&item, "tilesetNames");
        tileset->id = (int32_t)index;
        for (size_t i = 0; ok && i < KNIT_RPG_SLOTS && i < knit_json_length(&names); i++) {
            const char *name = text_of(knit_json_item(&names, i));
            const char *written = knit_format(arena, "../img/tilesets/%s.png", name);
            ok = !*name ||
                 (written && (tileset->images[i] = knit_path_from_file(arena, path, written))) ||
                 KNIT_NO_MEMORY(error);
        }
    }
    if (!ok) {
        knit_error_prefix(error, "%s", path);
    }
    json_object_put(list.value);
    return ok;
}

static const char *tilesets_beside(knit_arena *arena, const char *map)
{
    return knit_path_from_file(arena, map, "Tilesets.json");
}

bool knit_rpg_find_tileset(knit_arena *arena, const knit_rpg_map *map, knit_rpg_tileset *tileset,
                           tkn_error *error)
{
    const char *path = tilesets_beside(arena, map->path);
    const char *number = knit_format(arena, "%d", map->tileset);
    tkn_error why = {.status = TKN_ERROR_MEMORY};
    *tileset = (knit_rpg_tileset){.id = map->tileset};
    if (!path || !number || !read_tileset(arena, path, number, tileset, &why)) {
        tileset->unknown =
            knit_format(arena, "%s: its sheets are unknown, so name them with --rules: %s",
                        map->path, why.message);
        if (why.status == TKN_ERROR_MEMORY || !tileset->unknown) {
            return KNIT_NO_MEMORY(error);
        }
    }
    return knit_rpg_name_kinds(arena, tileset, error);
}

bool knit_rpg_read_rules(tkn_ruleset *ruleset, const tkn_ruleset_options *options, tkn_error *error)
{
    knit_arena *arena = &ruleset->arena;
    knit_rpg_plan *plan = KNIT_NEW(arena, knit_rpg_plan, 1);
    json_object *root = NULL;
    if (!(plan || KNIT_NO_MEMORY(error)) || !knit_rpg_begin_plan(ruleset, options, plan, error) ||
        !knit_json_read(ruleset->path, &root, error)) {
        return false;
    }
    bool is_map = knit_rpg_is_map(root);
    json_object_put(root);
    const char *path = is_map ? tilesets_beside(arena, ruleset->path) : ruleset->path;
    char number[24] = "";
    if (plan->map) {
        knit_append(number, sizeof number, "%d", plan->map->tileset);
    }
    const char *wanted = options->set ? options->set : plan->map ? number : NULL;
    knit_rpg_map own;
    ruleset->editor_notes = &plan->tileset;
    return (path || KNIT_NO_MEMORY(error)) && knit_add_input(ruleset, path, error) &&
           (is_map && !options->set ? knit_rpg_load_map(arena, ruleset->path, &own, error) &&
                                          knit_rpg_find_tileset(arena, &own, &plan->tileset, error)
                                    : read_tileset(arena, path, wanted, &plan->tileset, error) &&
                                          knit_rpg_name_kinds(arena, &plan->tileset, error)) &&
           knit_rpg_describe(ruleset, plan, error);
}
