/* Loads the rules that a ruleset imports, and takes over their sheets. */
#include "base/names.h"
#include "formats/io/outputs.h"
#include "formats/io/paths.h"
#include "formats/ruleset/reader.h"
#include "rules/packed/schema.h"

static bool copy_description(const knit_reader *reader, knit_import *import)
{
    const tkn_description *original = &import->loaded->description;
    size_t size = 0;
    void *bytes = tkn_rules_pack(original, NULL, NULL, 0, &size, reader->error) == TKN_OK
                      ? knit_reader_alloc(reader, size, 1)
                      : NULL;
    if (!bytes || tkn_rules_pack(original, NULL, bytes, size, &size, reader->error) != TKN_OK ||
        !knit_unpack_description(bytes, size, &reader->ruleset->arena, &import->copy,
                                 reader->error)) {
        return false;
    }
    const tkn_grid *grid = &tkn_rules_get_info(import->loaded->rules)->grid;
    import->copy.tile_width = grid->cell_width;
    import->copy.tile_height = grid->cell_height;
    bool ok = true;
    for (size_t i = 0; ok && i < import->loaded->inputs.count; i++) {
        ok = knit_add_input(reader->ruleset, ((const char **)import->loaded->inputs.items)[i],
                            reader->error);
    }
    return ok;
}

static bool load_import(const knit_reader *reader, const knit_json *node, knit_import *import)
{
    static const char *const keys[] = {"from", "set", "rename", NULL};
    bool short_form = knit_json_is(node, json_type_string);
    knit_json from = short_form ? *node : knit_json_key(node, "from");
    tkn_ruleset_options options = {.struct_size = sizeof options, .reporter = reader->reporter};
    const char *written = NULL;
    if (!knit_json_key_is_text(node) || !(short_form || knit_json_object(node, keys)) ||
        !knit_json_string(&from, &written) ||
        !(written || KNIT_JSON_EXPECTED(&from, "the path of an editor's file")) ||
        !knit_read_string(reader, node, "set", &options.set)) {
        return false;
    }
    const char *path = knit_path_from_file(&reader->ruleset->arena, reader->ruleset->path, written);
    if (!path) {
        return KNIT_NO_MEMORY(reader->error);
    }
    /* Neither rulesets nor what names one, so imports cannot go round in a circle. */
    json_object *root = NULL;
    bool is_json = knit_has_extension(path, ".json") || knit_has_extension(path, ".jsonc");
    if (is_json && !tkn_editor_of(path) && knit_json_read(path, &root, reader->error)) {
        json_object_put(root);
        return KNIT_JSON_FAIL(
            &from, "%s is no editor's file; to import another ruleset, pack it first", path);
    }
    import->name = node->key;
    import->loaded = knit_load_rules(path, &options, reader->error);
    if (!import->loaded || !copy_description(reader, import)) {
        knit_json_place_error(node);
        return false;
    }
    return import->copy.grid != TKN_GRID_CUBE ||
           KNIT_JSON_FAIL(node, "rules for cubes cannot be imported");
}

bool knit_load_imports(knit_reader *reader, const knit_json *root)
{
    knit_json node = knit_json_key(root, "imports");
    bool ok = knit_expect_object(&node, "an object such as {\"land\": \"land.tsx\"}") &&
              (reader->imports = KNIT_READER_NEW(reader, knit_import, knit_json_length(&node)));
    knit_json member;
    for (const void *cursor = NULL; ok && knit_json_next_member(&node, &cursor, &member);) {
        ok = load_import(reader, &member, &reader->imports[reader->import_count++]);
    }
    return ok;
}

void knit_free_imports(const knit_reader *reader)
{
    for (size_t i = 0; i < reader->import_count; i++) {
        tkn_ruleset_free(reader->imports[i].loaded);
    }
}

const tkn_description *knit_first_import(const knit_reader *reader)
{
    return reader->import_count > 0 ? &reader->imports->copy : NULL;
}

size_t knit_count_imported_sheets(const knit_reader *reader)
{
    size_t count = 0;
    for (size_t i = 0; i < reader->import_count; i++) {
        count += reader->imports[i].copy.sheet_count;
    }
    return count;
}

static bool same_sheet(const tkn_sheet *a, const tkn_sheet *b)
{
    return a->image && b->image && knit_same_file(a->image, b->image) &&
           a->tile_width == b->tile_width && a->tile_height == b->tile_height &&
           a->margin == b->margin && a->spacing == b->spacing && a->columns == b->columns &&
           a->rows == b->rows && a->subtiles == b->subtiles && a->offset_x == b->offset_x &&
           a->offset_y == b->offset_y && a->color_key == b->color_key &&
           a->extra_top == b->extra_top && a->extra_row_spacing == b->extra_row_spacing;
}

/* Two sets from one tileset share its sheet. */
static bool import_sheet(const knit_reader *reader, knit_import *import, size_t index)
{
    tkn_ruleset *ruleset = reader->ruleset;
    size_t *count = &ruleset->description.sheet_count;
    tkn_sheet sheet = import->copy.sheets[index];
    sheet.tile_width = sheet.tile_width ? sheet.tile_width : import->copy.tile_width;
    sheet.tile_height = sheet.tile_height ? sheet.tile_height : import->copy.tile_height;
    bool name_taken = !sheet.name;
    for (uint32_t i = 0; i < *count; i++) {
        if (same_sheet(&ruleset->sheets[i], &sheet)) {
            import->sheets[index] = i;
            bool ok = true;
            for (size_t j = 0; ok && j < sheet.data_count; j++) {
                ok = knit_add_cell_data(ruleset, i, sheet.data[j], reader->error);
            }
            return ok;
        }
        name_taken = name_taken || knit_same_name(ruleset->sheets[i].name, sheet.name);
    }
    knit_sheet_art *art = &import->loaded->art[index];
    if ((name_taken &&
         !(sheet.name = knit_format(&ruleset->arena, "%s-%zu", import->name, index + 1))) ||
        (art->missing && !(art->missing = knit_copy_string(&ruleset->arena, art->missing)))) {
        return KNIT_NO_MEMORY(reader->error);
    }
    import->sheets[index] = (uint32_t)*count;
    ruleset->sheets[*count] = sheet;
    ruleset->art[(*count)++] = *art;
    *art = (knit_sheet_art){0};
    return true;
}

static void renumber_tiles(const knit_import *import, const tkn_art *tiles, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t *sheet = &((tkn_art *)tiles)[i].other_sheet;
        *sheet = *sheet ? import->sheets[*sheet - 1] + 1 : 0;
    }
}

static void renumber_sheets(const knit_import *import, tkn_set *set)
{
    set->sheet = import->sheets[set->sheet];
    renumber_tiles(import, set->tiles, set->tile_count);
    renumber_tiles(import, set->variants, set->variant_count);
    for (size_t zone = 0; zone < set->zone_count; zone++) {
        for (size_t i = 0; i < set->zones[zone].rule_count; i++) {
            const tkn_rule *rule = &set->zones[zone].rules[i];
            renumber_tiles(import, rule->tiles, rule->tile_count);
        }
    }
}

bool knit_import_sheets(const knit_reader *reader, size_t own_count)
{
    reader->ruleset->description.sheet_count = own_count;
    bool ok = true;
    for (size_t i = 0; ok && i < reader->import_count; i++) {
        knit_import *import = &reader->imports[i];
        ok = (import->sheets = KNIT_READER_NEW(reader, uint32_t, import->copy.sheet_count)) != NULL;
        for (size_t sheet = 0; ok && sheet < import->copy.sheet_count; sheet++) {
            ok = import_sheet(reader, import, sheet);
        }
        for (size_t layer = 0; ok && layer < import->copy.layer_count; layer++) {
            tkn_set *sets = (tkn_set *)import->copy.layers[layer].sets;
            for (size_t set = 0; set < import->copy.layers[layer].set_count; set++) {
                renumber_sheets(import, &sets[set]);
            }
        }
    }
    return ok;
}
