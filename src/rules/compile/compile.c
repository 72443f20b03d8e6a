#include "rules/compile/compiler.h"

#include <string.h>

void *knit_keep(knit_compiler *compiler, size_t count, size_t size)
{
    void *memory = knit_alloc(&compiler->rules->arena, count, size);
    return memory || KNIT_NO_MEMORY(compiler->error) ? memory : NULL;
}

void *knit_borrow(knit_compiler *compiler, size_t count, size_t size)
{
    void *memory = knit_alloc(&compiler->scratch, count, size);
    return memory || KNIT_NO_MEMORY(compiler->error) ? memory : NULL;
}

bool knit_keep_string(knit_compiler *compiler, const char **text)
{
    if (!*text) {
        return true;
    }
    *text = knit_copy_string(&compiler->rules->arena, *text);
    return *text || KNIT_NO_MEMORY(compiler->error);
}

bool knit_keep_table(knit_compiler *compiler, const uint8_t *bytes, knit_terrain_table *table)
{
    size_t count = compiler->id_count;
    while (count > 1 && bytes[count - 2] == bytes[count - 1]) {
        count--;
    }
    uint8_t *kept = KNIT_KEEP(compiler, uint8_t, count + KNIT_TABLE_PADDING);
    if (kept) {
        *table = (knit_terrain_table){memcpy(kept, bytes, count), (uint32_t)count};
    }
    return kept != NULL;
}

static bool keep_tile_names(knit_compiler *compiler, tkn_sheet *sheet)
{
    if (!sheet->tile_names) {
        return true;
    }
    size_t count = (size_t)sheet->columns * (size_t)sheet->rows;
    const char **names = KNIT_KEEP(compiler, const char *, count);
    bool ok = names != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        names[i] = sheet->tile_names[i];
        ok = knit_keep_string(compiler, &names[i]);
    }
    sheet->tile_names = names;
    return ok;
}

/* Copies what a game asks about later, since the description may be gone by then. */
static bool begin_rules(knit_compiler *compiler)
{
    const tkn_description *d = &compiler->description;
    tkn_rules *rules = compiler->rules;
    rules->info = (tkn_rules_info){
        .grid = rules->info.grid,
        .tiles_per_cell = d->quarter_tiles ? 2 : 1,
        .terrain_count = d->terrain_count,
        .plane_count = d->plane_count,
        .sheet_count = d->sheet_count,
    };
    for (int axis = 0; axis < 3; axis++) {
        rules->info.cube_size[axis] = d->cube_size[axis] != 0 ? d->cube_size[axis] : 1;
    }
    rules->terrains = knit_copy(&rules->arena, d->terrains, d->terrain_count, sizeof *d->terrains);
    rules->planes = knit_copy(&rules->arena, d->planes, d->plane_count, sizeof *d->planes);
    /* Each sheet may gain an assembled one. */
    rules->sheets = KNIT_KEEP(compiler, knit_sheet, (d->sheet_count * 2));
    compiler->id_count = d->terrain_count + 2;
    compiler->spare_flags[0] = KNIT_BORROW(compiler, uint8_t, compiler->id_count);
    compiler->spare_flags[1] = KNIT_BORROW(compiler, uint8_t, compiler->id_count);
    compiler->catalog = KNIT_BORROW(compiler, knit_catalog, 1);
    bool ok = (rules->terrains && rules->planes && rules->sheets && compiler->spare_flags[0] &&
               compiler->spare_flags[1] && compiler->catalog) ||
              KNIT_NO_MEMORY(compiler->error);
    for (size_t i = 0; ok && i < d->plane_count; i++) {
        ok = knit_keep_string(compiler, &rules->planes[i].name);
    }
    for (size_t i = 0; ok && i < d->terrain_count; i++) {
        compiler->has_forms |= rules->terrains[i].slope || rules->terrains[i].of;
        ok = knit_keep_string(compiler, &rules->terrains[i].name) &&
             knit_keep_string(compiler, &rules->terrains[i].symbol);
    }
    for (size_t i = 0; ok && i < d->sheet_count; i++) {
        tkn_sheet *drawn = &rules->sheets[i].drawn;
        *drawn = d->sheets[i];
        drawn->blank = NULL;
        drawn->data = drawn->traced = NULL;
        drawn->data_count = drawn->traced_count = 0;
        ok = knit_keep_string(compiler, &drawn->name) &&
             knit_keep_string(compiler, &drawn->image) && keep_tile_names(compiler, drawn);
    }
    return ok;
}

/* Passes `ok` on, having put the set's place in front of the error if it is false. */
static bool in_set(const knit_compiler *compiler, const knit_set *set, bool ok)
{
    if (!ok) {
        knit_error_prefix(compiler->error, "layers[%u].sets[%u]", set->compiled->id.layer,
                          set->compiled->id.set);
    }
    return ok;
}

static bool list_layer(knit_compiler *compiler, uint32_t index)
{
    const tkn_layer *layer = &compiler->description.layers[index];
    knit_set *sets = compiler->sets + compiler->set_count;
    bool on_vertices = compiler->description.planes[layer->plane].sites == TKN_SITES_VERTICES;
    size_t corner_end = on_vertices ? layer->set_count : 0;
    for (uint32_t i = 0; i < layer->set_count; i++) {
        const tkn_set *described = &layer->sets[i];
        knit_compiled_set *compiled = &compiler->rules->sets[compiler->set_count++];
        *compiled = (knit_compiled_set){
            .id = {.layer = index, .set = i}, .bits = described->bits, .invert = described->invert};
        sets[i] = (knit_set){.described = described, .layer = layer, .compiled = compiled};
        if (!in_set(compiler, &sets[i], knit_settle_family(compiler, &sets[i]))) {
            return false;
        }
        corner_end = sets[i].family == TKN_FAMILY_CORNER && i >= corner_end ? i + 1 : corner_end;
    }
    for (size_t i = 0; i < layer->set_count; i++) {
        /* A fill beneath corner sets has to show through their rounded edges. */
        sets[i].on_corners = sets[i].family == TKN_FAMILY_CORNER ||
                             (sets[i].family == TKN_FAMILY_FILL && i < corner_end);
        if (!in_set(compiler, &sets[i], knit_settle_shape(compiler, &sets[i]))) {
            return false;
        }
    }
    return true;
}

static bool gather(knit_compiler *compiler, knit_set *set)
{
    if (knit_has_masks(set->family)) {
        return knit_gather_masks(compiler, set);
    }
    if (knit_is_wang(set->family)) {
        return knit_gather_wang(compiler, set);
    }
    return set->family != TKN_FAMILY_RULES || knit_gather_rules(compiler, set);
}

static bool build_alone(knit_compiler *compiler, knit_set *set)
{
    if (set->on_corners) {
        return knit_build_on_corners(compiler, set);
    }
    if (knit_is_wang(set->family)) {
        return knit_build_wang(compiler, set);
    }
    return set->family == TKN_FAMILY_COMPOUND ? knit_build_compound(compiler, set)
                                              : knit_build_patterns(compiler, set);
}

static bool compile_sets(knit_compiler *compiler)
{
    const tkn_description *d = &compiler->description;
    tkn_rules *rules = compiler->rules;
    for (size_t i = 0; i < d->layer_count; i++) {
        rules->set_count += d->layers[i].set_count;
    }
    rules->sets = KNIT_KEEP(compiler, knit_compiled_set, rules->set_count);
    compiler->sets = KNIT_BORROW(compiler, knit_set, rules->set_count);
    bool ok = rules->sets && compiler->sets;
    for (uint32_t i = 0; ok && i < d->layer_count; i++) {
        ok = list_layer(compiler, i);
    }
    ok = ok && knit_measure_chains(compiler);
    for (size_t i = 0; ok && i < compiler->set_count; i++) {
        ok = in_set(compiler, &compiler->sets[i], gather(compiler, &compiler->sets[i]));
    }
    for (size_t i = 0; ok && i < compiler->set_count;) {
        knit_set *set = &compiler->sets[i];
        size_t sharing =
            knit_count_sharing(compiler, set, set->layer->set_count - set->compiled->id.set);
        ok = in_set(compiler, set,
                    sharing > 0 ? knit_build_on_cells(compiler, set, sharing)
                                : build_alone(compiler, set));
        i += sharing > 0 ? sharing : 1;
    }
    return ok;
}

/* How many earlier passes have this name, or with `as_stem` one that starts with it. */
static unsigned count_named(const knit_compiler *compiler, size_t pass, const char *name,
                            bool as_stem)
{
    size_t length = strlen(name) + !as_stem;
    unsigned count = 0;
    for (size_t i = 0; i < pass; i++) {
        count += strncmp(compiler->rules->passes[i].layer.name, name, length) == 0;
    }
    return count;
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
    for (unsigned repeat = count_named(compiler, index, name, true) + 1;
         count_named(compiler, index, name, false) > 0; repeat++) {
        name[length] = '\0';
        knit_append(name, size, "-%u", repeat);
    }
    rules->passes[index].set_name = layer->name;
    rules->passes[index].layer_name = described;
    layer->name = name;
    return knit_keep_string(compiler, &rules->passes[index].layer_name);
}

/* Sorted tiles are placed as plain images, as sprites are. */
static bool check_y_sort(const knit_compiler *compiler)
{
    const tkn_description *d = &compiler->description;
    bool plain =
        d->grid == TKN_GRID_SQUARE ||
        (d->grid <= TKN_GRID_HEX_FLAT && !(compiler->rules->info.transform_bits & ~KNIT_FLIPS));
    for (size_t i = 0; i < compiler->rules->info.tile_layer_count; i++) {
        const tkn_tile_layer *layer = &compiler->rules->passes[i].layer;
        if (layer->y_sort && (!plain || knit_shapes[layer->shape].pose_bit)) {
            return KNIT_BAD_INPUT(
                compiler->error,
                "layers[%u]: \"y_sort\" is for squares, or for diamonds and hexes "
                "in rules that turn no tiles",
                layer->layer);
        }
    }
    return true;
}

static bool compile(knit_compiler *compiler)
{
    tkn_rules *rules = compiler->rules;
    if (!knit_validate(compiler) || !begin_rules(compiler) || !compile_sets(compiler)) {
        return false;
    }
    rules->info.tile_layer_count = compiler->passes.count;
    rules->passes =
        knit_copy(&rules->arena, compiler->passes.items, compiler->passes.count, sizeof(knit_pass));
    bool ok = rules->passes || KNIT_NO_MEMORY(compiler->error);
    for (size_t i = 0; ok && i < rules->info.tile_layer_count; i++) {
        ok = name_tile_layer(compiler, i);
    }
    ok = ok && knit_compile_derivations(compiler) && check_y_sort(compiler) &&
         knit_check_cube_size(compiler) && knit_number_tiles(compiler);
    for (size_t i = 0; ok && i < rules->info.tile_layer_count; i++) {
        ok = knit_fold_tables(compiler, &rules->passes[i]);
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
    knit_arena arena = {0};
    if (!knit_read_allocator(allocator, &arena.allocator, error)) {
        return NULL;
    }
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
    int32_t width = given.tile_width ? given.tile_width : 16;
    int32_t height = given.tile_height ? given.tile_height : width;
    /* Out of range either way, so the compiler will say so; this only avoids overflow. */
    int32_t scale = found->overlapping && width <= TKN_MAX_TILE_SIZE &&
                            height <= TKN_MAX_TILE_SIZE && width > 0 && height > 0
                        ? 2
                        : 1;
    tkn_sheet sheet = {
        .tile_width = width * scale,
        .tile_height = height * scale,
        .margin = given.margin,
        .spacing = tkn_layout_spacing(found, width, given.spacing),
        .columns = given.sheet_columns,
        .rows = given.sheet_rows,
        .subtiles = found->form == TKN_FORM_SUBTILES,
    };
    tkn_description description = {
        .tile_width = given.tile_width,
        .tile_height = given.tile_height,
        .grid = given.grid,
        .coordinates = given.coordinates,
        .quarter_tiles = given.quarter_tiles,
        .planes = &(tkn_plane_description){.sites = given.sites},
        .plane_count = 1,
        .sheets = &sheet,
        .sheet_count = 1,
        .layers = &(tkn_layer){.sets = &(tkn_set){.layout = layout,
                                                  .origin = given.origin,
                                                  .data.collision = given.collision},
                               .set_count = 1},
        .layer_count = 1,
    };
    return tkn_rules_compile(&description, &given.allocator, error);
}
