/* One IntGrid layer of one level, as a plane for any rules. */
#include "formats/ldtk/project.h"
#include "solve/job.h"

#include <stdlib.h>
#include <string.h>

/* That of the plane's name, or the one that the user named, or the only one. */
static const knit_ldtk_layer *choose_source(const knit_ldtk_project *project,
                                            const knit_map_reader *reader)
{
    const tkn_description *description = &reader->ruleset->description;
    const char *plane = description->planes[reader->plane_index].name;
    const knit_ldtk_layer *found = plane ? knit_ldtk_layer_named(project, plane) : NULL;
    found = found && found->is_int_grid ? found : NULL;
    if (reader->layer && (!found || description->plane_count == 1)) {
        found = knit_ldtk_find_layer(project, reader->layer);
        return found ? found->source : NULL;
    }
    char known[512] = "";
    size_t count = 0;
    const knit_ldtk_layer *last = NULL;
    for (size_t i = 0; i < project->layer_count; i++) {
        if (project->layers[i].is_int_grid) {
            last = &project->layers[i];
            knit_append(known, sizeof known, "%s%s", count++ ? ", " : "", last->name);
        }
    }
    if (found || (count == 1 && reader->plane_index == 0)) {
        return found ? found : last;
    }
    if (count == 0) {
        knit_set_error(reader->error, TKN_ERROR_INPUT,
                       "%s: it has no IntGrid layer to take terrain from", reader->path);
    } else if (description->plane_count > 1) {
        knit_set_error(reader->error, TKN_ERROR_INPUT,
                       "%s: none of its IntGrid layers (%s) has the name of the plane \"%s\"",
                       reader->path, known, plane ? plane : "");
    } else {
        knit_set_error(reader->error, TKN_ERROR_INPUT,
                       "%s: pick one of its IntGrid layers with --layer: %s", reader->path, known);
    }
    return NULL;
}

/* Rules from LDtk keep its numbers, and where names clash call a value "wall/water" or "wall 2". */
static int32_t terrain_named(const tkn_description *description, const knit_ldtk_value *value)
{
    const char *own = (size_t)value->value <= description->terrain_count
                          ? description->terrains[value->value - 1].name
                          : NULL;
    size_t length = strlen(value->name);
    for (const char *part = own; part; part = strchr(part, '/') ? strchr(part, '/') + 1 : NULL) {
        if (strncmp(part, value->name, length) == 0 &&
            (!part[length] || part[length] == '/' ||
             (part[length] == ' ' && strtol(part + length, NULL, 10) == value->value))) {
            return value->value;
        }
    }
    return knit_find_terrain(description, value->name);
}

/* By name, or else by number unless another value has that terrain's name; -1 for none. */
static int32_t terrain_of(const knit_map_reader *reader, const knit_ldtk_layer *source,
                          int32_t value)
{
    const tkn_description *description = &reader->ruleset->description;
    bool is_free = (size_t)value <= description->terrain_count;
    for (size_t i = 0; !reader->ruleset->bare && i < source->value_count; i++) {
        int32_t named =
            source->values[i].name ? terrain_named(description, &source->values[i]) : -1;
        if (source->values[i].value == value && named >= 0) {
            return named;
        }
        is_free &= named != value;
    }
    return reader->ruleset->bare ? 1 : is_free ? value : -1;
}

static bool take_values(knit_map_reader *reader, knit_ldtk_project *project,
                        const knit_ldtk_instance *instance)
{
    const knit_ldtk_layer *source = instance->layer;
    tkn_plane read;
    int32_t *known =
        KNIT_NEW(&project->arena, int32_t, TKN_MAX_TERRAINS + 1); /* each terrain plus one */
    if (!(known || KNIT_NO_MEMORY(reader->error)) ||
        !knit_ldtk_read_values(project, instance, &project->arena, &read) ||
        !knit_begin_plane(reader, (size_t)read.width, (size_t)read.height, 1)) {
        return false;
    }
    known[0] = 1;
    for (size_t i = 0; i < (size_t)read.width * (size_t)read.height; i++) {
        uint16_t value = read.wide_values[i];
        int32_t terrain = known[value] ? known[value] - 1 : terrain_of(reader, source, value);
        if (terrain < 0) {
            knit_warn(reader->reporter,
                      "%s: level \"%s\", layer \"%s\": value %d matches no terrain of %s by name "
                      "or by number, so it counts as empty",
                      reader->path, instance->level->name, source->name, value,
                      reader->ruleset->path);
            terrain = TKN_EMPTY;
        }
        known[value] = terrain + 1;
        knit_set_value(reader, i, (tkn_terrain_id)terrain);
    }
    return true;
}

/* Packed rules may be older than the project, so switches that they lack are passed over. */
static bool take_context(knit_map_reader *reader, const knit_ldtk_project *project,
                         const knit_ldtk_level *level, const tkn_layer *described)
{
    const knit_ldtk_layer *layer =
        described->name ? knit_ldtk_layer_named(project, described->name) : NULL;
    if (!layer || strcmp(layer->name, described->name) != 0 ||
        described->sets->dice == TKN_DICE_OWN) {
        return true;
    }
    knit_ldtk_instance instance;
    tkn_context *context = KNIT_ADD(&reader->arena, &reader->contexts, tkn_context);
    if (!(context || KNIT_NO_MEMORY(reader->error)) ||
        !knit_ldtk_read_instance(project, level, layer, &instance) ||
        !knit_ldtk_read_context(project, &instance, &reader->arena, context)) {
        return false;
    }
    tkn_switch *switches = (tkn_switch *)context->switches;
    size_t kept = 0;
    for (size_t i = 0; i < context->switch_count; i++) {
        switches[kept] = switches[i];
        kept += knit_has_switch(reader->ruleset->rules, context->layer, switches[i].name);
    }
    context->switch_count = kept;
    return true;
}

static bool read_level(knit_map_reader *reader, knit_ldtk_project *project)
{
    const tkn_description *description = &reader->ruleset->description;
    const knit_ldtk_layer *source = choose_source(project, reader);
    const knit_ldtk_level *level = source ? knit_ldtk_find_level(project, reader->level) : NULL;
    knit_ldtk_instance instance;
    if (!level || !knit_ldtk_read_instance(project, level, source, &instance)) {
        return false;
    }
    if (!reader->level && project->level_count > 1 && reader->plane_index == 0) {
        knit_note(reader->reporter,
                  "%s: took \"%s\", the first of its %zu levels; --level picks another",
                  reader->path, level->name, project->level_count);
    }
    bool ok = instance.node.value
                  ? take_values(reader, project, &instance)
                  : KNIT_BAD_INPUT(reader->error, "%s: level \"%s\" has no layer \"%s\"",
                                   reader->path, level->name, source->name);
    for (size_t i = 0; ok && i < description->layer_count; i++) {
        ok = description->layers[i].plane != reader->plane_index ||
             take_context(reader, project, level, &description->layers[i]);
    }
    return ok;
}

bool knit_ldtk_read_map(knit_map_reader *reader)
{
    knit_ldtk_project project;
    bool ok = knit_ldtk_open(&project, reader->path, false, reader->error) &&
              read_level(reader, &project);
    knit_ldtk_close(&project);
    return ok;
}
