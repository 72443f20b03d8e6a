#include "base/hash.h"
#include "formats/io/paths.h"
#include "formats/ldtk/ldtk.h"
#include "formats/ldtk/project.h"

enum { SEED_RANGE = 9999999 }; /* as the editor rolls them */

static bool owns(const char *path, json_object *root)
{
    return knit_has_extension(path, ".ldtk") || knit_has_extension(path, ".ldtkl") ||
           (json_object_object_get(root, "defs") && json_object_object_get(root, "jsonVersion"));
}

/* Tiles follow from the seeds in the file, so to pick them anew is to replace those. */
static bool reseed(knit_ldtk_project *project, const knit_ldtk_layer *layer,
                   const knit_ldtk_level *chosen, uint64_t seed)
{
    uint32_t hash =
        knit_hash(knit_hash((uint32_t)layer->uid, (uint32_t)seed), (uint32_t)(seed >> 32));
    bool ok = true;
    for (size_t i = 0; ok && i < project->level_count; i++) {
        knit_ldtk_level *level = &project->levels[i];
        knit_ldtk_instance instance = {0};
        ok = (chosen && level != chosen) ||
             (knit_ldtk_load_level(project, level) &&
              knit_ldtk_read_instance(project, level, layer, &instance));
        if (ok && instance.node.value) {
            json_object *rolled =
                json_object_new_int((int32_t)(knit_hash(hash, (uint32_t)i) % SEED_RANGE));
            ok = (rolled && json_object_object_add(instance.node.value, "seed", rolled) == 0) ||
                 KNIT_NO_MEMORY(project->error);
        }
    }
    return ok;
}

static bool retile_project(knit_ldtk_project *project, knit_retiling *retiling)
{
    const tkn_retile_options *options = retiling->options;
    const char *name = options->reading->set ? options->reading->set : options->layer;
    const knit_ldtk_layer *named = name ? knit_ldtk_find_layer(project, name) : NULL;
    const knit_ldtk_level *level =
        options->level && (named || !name) ? knit_ldtk_find_level(project, options->level) : NULL;
    bool ok = (named || !name) && (level || !options->level);
    for (size_t i = 0; ok && i < project->layer_count; i++) {
        const knit_ldtk_layer *layer = &project->layers[i];
        bool chosen =
            !named || layer == named || (layer->source == named && !options->reading->set);
        if (chosen && (layer->is_int_grid || layer->is_auto_layer)) {
            ok = (!options->reroll || !layer->tileset ||
                  reseed(project, layer, level, options->seed)) &&
                 knit_ldtk_bake(project, layer, level, retiling);
        }
    }
    return ok &&
           (!options->output || (knit_ldtk_move(project, options->output) &&
                                 knit_ldtk_save(project, options->output, &retiling->outputs)));
}

static bool retile(knit_retiling *retiling)
{
    const tkn_retile_options *options = retiling->options;
    if ((options->rules && !knit_same_file(options->rules, retiling->path)) ||
        options->reading->outside) {
        return KNIT_BAD_ARGUMENT(
            retiling->error,
            "%s: LDtk's tiles come from the project's own rules, so --rules and --outside do not "
            "apply; `tileknit convert RULES --into` adds rules to a project",
            retiling->path);
    }
    if (options->seed && !options->reroll) {
        knit_note(options->reporter, "%s: its layers keep their own seeds; --reroll replaces them",
                  retiling->path);
    }
    knit_ldtk_project project;
    bool ok = knit_ldtk_open(&project, retiling->path, options->output != NULL, retiling->error) &&
              retile_project(&project, retiling);
    knit_ldtk_close(&project);
    return ok;
}

static const knit_output_format formats[] = {
    {".ldtk", "ldtk", knit_write_ldtk, .grids = 1U << TKN_GRID_SQUARE},
    {".ldtk", "ldtk", knit_write_ldtk, .grids = 1U << TKN_GRID_SQUARE, .of_rules = true,
     .takes_into = true},
    {0},
};

const knit_editor knit_ldtk_editor = {.name = "LDtk",
                                      .owns = owns,
                                      .read_rules = knit_ldtk_read_rules,
                                      .read_map = knit_ldtk_read_map,
                                      .retile = retile,
                                      .formats = formats};
