#include "rules/compiler.h"

#include <string.h>

static bool keep_string(knit_compiler *compiler, const char **text)
{
    if (!*text) {
        return true;
    }
    *text = knit_copy_string(&compiler->rules->arena, *text);
    return *text || KNIT_NO_MEMORY(compiler->error);
}

/* Copies what a game asks about later, since the description may be gone by then. */
static bool begin_rules(knit_compiler *compiler)
{
    const tkn_description *d = &compiler->description;
    tkn_rules *rules = compiler->rules;
    rules->info = (tkn_rules_info){
        .cell_width = d->tile_width,
        .cell_height = d->tile_height,
        .tiles_per_cell = d->quarter_tiles ? 2 : 1,
        .terrain_count = d->terrain_count,
        .plane_count = d->plane_count,
        .sheet_count = d->sheet_count,
    };
    rules->terrain_names = KNIT_NEW(&rules->arena, const char *, d->terrain_count);
    rules->outsides = KNIT_NEW(&rules->arena, tkn_outside, d->plane_count);
    /* Each sheet may gain an assembled one. */
    rules->sheets = KNIT_NEW(&rules->arena, knit_sheet, (d->sheet_count * 2));
    compiler->id_count = d->terrain_count + 2;
    compiler->spare_flags = knit_alloc(&compiler->scratch, compiler->id_count, 1);
    compiler->catalog = KNIT_NEW(&compiler->scratch, knit_catalog, 1);
    if (!rules->terrain_names || !rules->outsides || !rules->sheets || !compiler->spare_flags ||
        !compiler->catalog) {
        return KNIT_NO_MEMORY(compiler->error);
    }
    for (size_t i = 0; i < d->plane_count; i++) {
        rules->outsides[i] = d->planes[i].outside;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < d->terrain_count; i++) {
        rules->terrain_names[i] = d->terrains[i].name;
        ok = keep_string(compiler, &rules->terrain_names[i]);
    }
    for (size_t i = 0; ok && i < d->sheet_count; i++) {
        tkn_sheet *drawn = &rules->sheets[i].drawn;
        *drawn = d->sheets[i];
        drawn->blank = NULL;
        ok = keep_string(compiler, &drawn->name) && keep_string(compiler, &drawn->image);
    }
    return ok;
}

static const char *set_name(const knit_compiler *compiler, const tkn_set *set)
{
    tkn_terrain_id id = set->terrains.count > 0 ? set->terrains.ids[0] : TKN_ANY_TERRAIN;
    if (id == TKN_EMPTY) {
        return "empty";
    }
    const char *name = id == TKN_ANY_TERRAIN ? NULL : compiler->rules->terrain_names[id - 1];
    return name ? name : "terrain";
}

static bool find_family(const knit_compiler *compiler, knit_set *set)
{
    const tkn_set *described = set->described;
    tkn_error *error = compiler->error;
    set->family = described->family;
    if (described->layout) {
        set->layout = tkn_layout_find(described->layout, error);
        if (!set->layout) {
            return false;
        }
        if (set->family && set->family != set->layout->family) {
            return KNIT_BAD_INPUT(error, "%s is a %s layout, not %s; leave \"family\" out",
                                  set->layout->name, tkn_family_name(set->layout->family),
                                  tkn_family_name(set->family));
        }
        set->family = set->layout->family;
    }
    if (!set->family) {
        return KNIT_BAD_INPUT(error, "a set needs a \"layout\", or a \"family\" and its \"tiles\"");
    }
    return knit_check_bits(set->family, &described->bits, error);
}

static bool check_options(const knit_compiler *compiler, const knit_set *set, tkn_sites sites)
{
    const tkn_set *described = set->described;
    const tkn_sheet *sheet = &compiler->description.sheets[described->sheet];
    tkn_error *error = compiler->error;
    const char *family = tkn_family_name(set->family);
    bool is_corner = set->family == TKN_FAMILY_CORNER;
    if (!is_corner && (described->invert || described->saddles)) {
        return KNIT_BAD_INPUT(error, "\"%s\" is for corner sets, and this is a %s set",
                              described->invert ? "invert" : "saddles", family);
    }
    if (!is_corner && set->family != TKN_FAMILY_FILL && sites == TKN_SITES_VERTICES) {
        return KNIT_BAD_INPUT(error,
                              "a %s set needs terrain on cells; only corner sets and fills can "
                              "read vertices",
                              family);
    }
    if (described->quarters && (is_corner || set->layout)) {
        return KNIT_BAD_INPUT(error, "\"quarters\" takes the place of a layout, in a set on cells");
    }
    if (set->layout && (set->layout->form == TKN_FORM_SUBTILES) != sheet->subtiles) {
        return KNIT_BAD_INPUT(error,
                              "%s needs a sheet of %s, and \"%s\" is not one; an image that holds "
                              "both can be listed as two sheets",
                              set->layout->name, sheet->subtiles ? "whole tiles" : "subtiles",
                              sheet->name);
    }
    return true;
}

static bool compile_layer(knit_compiler *compiler, uint32_t index)
{
    const tkn_layer *layer = &compiler->description.layers[index];
    tkn_sites sites = compiler->description.planes[layer->plane].sites;
    knit_set *sets = KNIT_NEW(&compiler->scratch, knit_set, layer->set_count);
    if (!sets) {
        return KNIT_NO_MEMORY(compiler->error);
    }
    size_t corner_end = sites == TKN_SITES_VERTICES ? layer->set_count : 0;
    for (uint32_t i = 0; i < layer->set_count; i++) {
        sets[i].described = &layer->sets[i];
        sets[i].layer = index;
        sets[i].index = i;
        sets[i].name = set_name(compiler, &layer->sets[i]);
        if (!find_family(compiler, &sets[i]) || !check_options(compiler, &sets[i], sites)) {
            knit_error_prefix(compiler->error, "layers[%u].sets[%u]", index, i);
            return false;
        }
        if (sets[i].family == TKN_FAMILY_CORNER && i >= corner_end) {
            corner_end = i + 1;
        }
    }
    for (uint32_t i = 0; i < layer->set_count; i++) {
        /* A fill beneath corner sets has to show through their rounded edges. */
        sets[i].on_corners = sets[i].family == TKN_FAMILY_CORNER ||
                             (sets[i].family == TKN_FAMILY_FILL && i < corner_end);
        if (!knit_gather_art(compiler, &sets[i])) {
            knit_error_prefix(compiler->error, "layers[%u].sets[%u]", index, i);
            return false;
        }
    }
    return knit_build_passes(compiler, sets, layer->set_count);
}

static bool name_is_taken(const knit_compiler *compiler, size_t pass, const char *name)
{
    const knit_pass *passes = compiler->rules->passes;
    bool taken = false;
    for (size_t i = 0; i < pass; i++) {
        taken |= strcmp(passes[i].layer.name, name) == 0;
    }
    return taken;
}

/* A layer with one pass gives it its name; several are told apart by their first terrain. */
static bool name_tile_layer(knit_compiler *compiler, size_t index)
{
    tkn_rules *rules = compiler->rules;
    tkn_tile_layer *layer = &rules->passes[index].layer;
    const char *described = compiler->description.layers[layer->layer].name;
    bool several = (index > 0 && rules->passes[index - 1].layer.layer == layer->layer) ||
                   (index + 1 < rules->info.tile_layer_count &&
                    rules->passes[index + 1].layer.layer == layer->layer);
    size_t size = strlen(described) + strlen(layer->name) + sizeof ".-4294967295";
    char *name = knit_alloc(&rules->arena, size, 1);
    if (!name) {
        return KNIT_NO_MEMORY(compiler->error);
    }
    knit_append(name, size, "%s%s%s", described, several ? "." : "", several ? layer->name : "");
    size_t length = strlen(name);
    for (unsigned repeat = 2; name_is_taken(compiler, index, name); repeat++) {
        name[length] = '\0';
        knit_append(name, size, "-%u", repeat);
    }
    layer->name = name;
    return true;
}

static bool compile(knit_compiler *compiler)
{
    tkn_rules *rules = compiler->rules;
    bool ok = knit_validate(compiler) && begin_rules(compiler);
    for (uint32_t i = 0; ok && i < compiler->description.layer_count; i++) {
        ok = compile_layer(compiler, i);
    }
    if (!ok) {
        return false;
    }
    rules->info.tile_layer_count = compiler->passes.count;
    rules->info.gap_count = compiler->gaps.count;
    rules->passes =
        knit_copy(&rules->arena, compiler->passes.items, compiler->passes.count, sizeof(knit_pass));
    rules->gaps =
        knit_copy(&rules->arena, compiler->gaps.items, compiler->gaps.count, sizeof(tkn_gap));
    if (!rules->passes || !rules->gaps) {
        return KNIT_NO_MEMORY(compiler->error);
    }
    for (size_t i = 0; ok && i < rules->info.tile_layer_count; i++) {
        ok = name_tile_layer(compiler, i);
    }
    ok = ok && knit_number_tiles(compiler);
    for (size_t i = 0; ok && i < rules->info.tile_layer_count; i++) {
        ok = knit_fold_table(compiler, &rules->passes[i].table, rules->passes[i].row_count);
    }
    return ok;
}

tkn_rules *tkn_rules_compile(const tkn_description *description, const tkn_allocator *allocator,
                             tkn_error *error)
{
    knit_compiler compiler = {.error = error};
    if (!knit_read_options(&compiler.description, sizeof compiler.description, description,
                           "tkn_description", error)) {
        return NULL;
    }
    if (allocator && !allocator->allocate != !allocator->release) {
        knit_set_error(error, TKN_ERROR_ARGUMENT, "an allocator needs both its functions");
        return NULL;
    }
    knit_arena arena = {.allocator = allocator ? *allocator : (tkn_allocator){0}};
    compiler.scratch = arena;
    compiler.rules = KNIT_NEW(&arena, tkn_rules, 1);
    if (!compiler.rules) {
        (void)KNIT_NO_MEMORY(error);
        return NULL;
    }
    compiler.rules->arena = arena;
    bool ok = compile(&compiler);
    knit_arena_free(&compiler.scratch);
    if (!ok) {
        tkn_rules_free(compiler.rules);
        return NULL;
    }
    return compiler.rules;
}

tkn_rules *tkn_rules_from_layout(const char *layout, const tkn_layout_options *options,
                                 tkn_error *error)
{
    tkn_layout_options given;
    const tkn_layout *found = tkn_layout_find(layout, error);
    if (!found || !knit_read_options(&given, sizeof given, options, "tkn_layout_options", error)) {
        return NULL;
    }
    tkn_sheet sheet = {
        .margin = given.margin,
        .spacing = given.spacing,
        .columns = given.sheet_columns,
        .rows = given.sheet_rows,
        .subtiles = found->form == TKN_FORM_SUBTILES,
    };
    tkn_description description = {
        .tile_width = given.tile_width,
        .tile_height = given.tile_height,
        .quarter_tiles = given.quarter_tiles,
        .planes = &(tkn_plane_description){.sites = given.sites},
        .plane_count = 1,
        .sheets = &sheet,
        .sheet_count = 1,
        .layers = &(tkn_layer){.sets = &(tkn_set){.layout = layout, .origin = given.origin},
                               .set_count = 1},
        .layer_count = 1,
    };
    return tkn_rules_compile(&description, &given.allocator, error);
}
