/* Puts imported layers among a ruleset's own, on its planes. */
#include "base/names.h"
#include "formats/ruleset/reader.h"

/* A plane goes by its name; where either side has only one, that is it. */
static bool find_plane(const knit_reader *reader, const knit_json *node, const knit_import *import,
                       uint32_t *plane)
{
    const tkn_description *ours = &reader->ruleset->description;
    const char *name = import->copy.planes[*plane].name;
    for (*plane = 0; name && *plane < ours->plane_count; ++*plane) {
        if (ours->planes[*plane].name && knit_same_name(ours->planes[*plane].name, name)) {
            return true;
        }
    }
    *plane = 0;
    return ours->plane_count == 1 || import->copy.plane_count == 1 ||
           KNIT_JSON_FAIL(
               node,
               "\"%s\" reads a plane \"%s\"; add that to \"planes\", or give the layer a \"plane\"",
               import->name, name ? name : "");
}

/* A layer may be imported more than once, so this changes copies. */
static bool move_patterns(const knit_reader *reader, const knit_json *node,
                          const knit_import *import, tkn_set *set)
{
    knit_arena *arena = &reader->ruleset->arena;
    tkn_pattern *patterns = knit_copy(arena, set->patterns, set->pattern_count, sizeof *patterns);
    set->patterns = patterns;
    bool ok = patterns || KNIT_NO_MEMORY(reader->error);
    for (size_t i = 0; ok && i < set->pattern_count; i++) {
        tkn_pattern_test *tests =
            knit_copy(arena, patterns[i].tests, patterns[i].test_count, sizeof *tests);
        patterns[i].tests = tests;
        ok = tests || KNIT_NO_MEMORY(reader->error);
        for (size_t j = 0; ok && j < patterns[i].test_count; j++) {
            uint32_t plane = tests[j].other_plane - 1;
            ok = !tests[j].other_plane || find_plane(reader, node, import, &plane);
            tests[j].other_plane = plane + 1;
        }
    }
    return ok;
}

static bool add_layer(const knit_reader *reader, const knit_json *node, const knit_import *import,
                      tkn_layer layer, const uint32_t *plane, knit_list *layers)
{
    tkn_set *sets = knit_copy(&reader->ruleset->arena, layer.sets, layer.set_count, sizeof *sets);
    tkn_layer *added = KNIT_ADD(&reader->ruleset->arena, layers, tkn_layer);
    bool ok = ((sets && added) || KNIT_NO_MEMORY(reader->error)) &&
              (plane || find_plane(reader, node, import, &layer.plane));
    for (size_t i = 0; ok && i < layer.set_count; i++) {
        ok = sets[i].pattern_count == 0 || move_patterns(reader, node, import, &sets[i]);
    }
    if (ok) {
        *added = layer;
        added->sets = sets;
        added->plane = plane ? *plane : layer.plane;
        added->name =
            layer.name ? layer.name : knit_copy_string(&reader->ruleset->arena, import->name);
    }
    return ok;
}

bool knit_import_layers(const knit_reader *reader, const knit_json *node, const uint32_t *plane,
                        knit_list *layers)
{
    knit_json from = knit_json_key(node, "import");
    knit_json which = knit_json_key(node, "layer");
    knit_suggestion import_name = {0};
    knit_suggestion layer_name = {0};
    bool ok =
        knit_json_string(&from, &import_name.typed) && knit_json_string(&which, &layer_name.typed);
    size_t before = layers->count;
    bool found = false;
    for (const knit_import *import = reader->imports;
         ok && import < reader->imports + reader->import_count; import++) {
        if (import_name.typed && !knit_same_name(import->name, import_name.typed)) {
            knit_suggest(&import_name, import->name);
            continue;
        }
        found = true;
        for (size_t i = 0; ok && i < import->copy.layer_count; i++) {
            const char *name = import->copy.layers[i].name ? import->copy.layers[i].name : "tiles";
            if (layer_name.typed && !knit_same_name(name, layer_name.typed)) {
                knit_suggest(&layer_name, name);
                layer_name.best = layer_name.best ? layer_name.best : name;
            } else {
                ok = add_layer(reader, node, import, import->copy.layers[i], plane, layers);
            }
        }
    }
    if (ok && !found) {
        return KNIT_JSON_FAIL(
            &from, "\"imports\" has no \"%s\"%s%s%s", import_name.typed ? import_name.typed : "",
            import_name.best ? "; did you mean \"" : "", import_name.best ? import_name.best : "",
            import_name.best ? "\"?" : "");
    }
    return ok && (layers->count > before ||
                  KNIT_JSON_FAIL(&which, "it has no layer \"%s\"; did you mean \"%s\"?",
                                 layer_name.typed, layer_name.best));
}

bool knit_import_derivations(const knit_reader *reader, const knit_json *root, knit_list *list)
{
    knit_json node = knit_json_key(root, "imports");
    bool ok = true;
    for (const knit_import *import = reader->imports;
         ok && import < reader->imports + reader->import_count; import++) {
        for (size_t i = 0; ok && i < import->copy.derivation_count; i++) {
            tkn_derivation derivation = import->copy.derivations[i];
            derivation.same_step &= i > 0;
            ok = (import->copy.plane_count == 0 ||
                  find_plane(reader, &node, import, &derivation.plane)) &&
                 knit_add_derivation(reader, list, derivation);
        }
    }
    return ok;
}
