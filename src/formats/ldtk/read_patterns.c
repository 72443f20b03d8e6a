/* An auto-layer's rules as ordinary patterns. */
#include "base/rect.h"
#include "formats/io/paths.h"
#include "formats/ldtk/project.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SIZE = 2 * TKN_PATTERN_RADIUS + 1, MAX_TILE_ROW = 32766, MAX_MODULO = 32767 };

typedef struct rule_reader {
    const knit_ldtk_project *project;
    const knit_ldtk_layer *layer;
    const knit_ldtk_tileset *tileset;
    size_t opaque_count; /* the tiles that the tileset has flags for */
    knit_arena *arena;
    tkn_error *error;
    /* Of the rule in hand. */
    bool is_stamp, may_close;
    int32_t shifts[2];
    double pivots[2];
} rule_reader;

static double opacity_of(double alpha)
{
    return alpha > 0 ? alpha : TKN_NONE;
}

static bool list_terrains(const rule_reader *r, int32_t magnitude, tkn_terrain_list *list)
{
    const knit_ldtk_layer *source = r->layer->source;
    bool is_group = magnitude >= KNIT_LDTK_GROUP && magnitude != KNIT_LDTK_ANYTHING;
    tkn_terrain_id *ids = KNIT_NEW(r->arena, tkn_terrain_id, is_group ? source->value_count : 1);
    *list = (tkn_terrain_list){ids, 0};
    if (ids && !is_group) {
        ids[list->count++] =
            magnitude == KNIT_LDTK_ANYTHING ? TKN_ANY_TERRAIN : (tkn_terrain_id)magnitude;
    }
    for (size_t i = 0; ids && is_group && i < source->value_count; i++) {
        if (source->values[i].group == magnitude / KNIT_LDTK_GROUP - 1) {
            ids[list->count++] = (tkn_terrain_id)source->values[i].value;
        }
    }
    return ids || KNIT_NO_MEMORY(r->error);
}

/* From 1.5 on, LDtk skips a rule where a value that it asks for is not nearby, even if the value
 * beyond the level would do. That cannot happen to the value asked of the cell itself. */
static bool needs_witness(const rule_reader *r, const tkn_pattern *pattern,
                          const tkn_pattern_test *test, int32_t entry, int32_t middle)
{
    bool lies_outside = false;
    for (size_t i = 0; i < test->terrains.count; i++) {
        lies_outside |= !pattern->inside_only && test->terrains.ids[i] == pattern->outside.terrain;
    }
    return lies_outside && entry > 0 && entry != middle &&
           r->project->version >= KNIT_LDTK_VERSION(1, 5, 0);
}

static bool read_tests(const rule_reader *r, const knit_json *rule, tkn_pattern *pattern)
{
    int32_t size = 0;
    int32_t outside = KNIT_LDTK_NONE;
    knit_json list;
    if (!knit_ldtk_required(rule, "size", 1, MAX_SIZE, &size) ||
        !knit_ldtk_list(rule, "pattern", &list) ||
        !knit_read_integer(rule, "outOfBoundsValue", 0, TKN_MAX_TERRAINS, &outside)) {
        return false;
    }
    size_t count = (size_t)size * (size_t)size;
    if (size % 2 == 0 || knit_json_length(&list) != count) {
        return KNIT_JSON_FAIL(
            rule, "\"size\" must be odd and \"pattern\" its square in length, not %d and %zu", size,
            knit_json_length(&list));
    }
    pattern->inside_only = outside == KNIT_LDTK_NONE;
    if (!pattern->inside_only) {
        pattern->outside = (tkn_outside_side){TKN_OUTSIDE_TERRAIN, (tkn_terrain_id)outside};
    }
    tkn_pattern_test *tests = KNIT_NEW(r->arena, tkn_pattern_test, count);
    pattern->tests = tests;
    int32_t middle = json_object_get_int(knit_json_item(&list, count / 2).value);
    bool ok = tests || KNIT_NO_MEMORY(r->error);
    for (int32_t i = 0; ok && i < size * size; i++) {
        knit_json item = knit_json_item(&list, (size_t)i);
        int32_t entry = 0;
        ok = knit_json_integer(&item, -INT32_MAX, INT32_MAX, &entry);
        if (ok && entry != 0) {
            tkn_pattern_test *test = &tests[pattern->test_count++];
            *test = (tkn_pattern_test){
                .dx = i % size - size / 2, .dy = i / size - size / 2, .negate = entry < 0};
            ok = list_terrains(r, abs(entry), &test->terrains);
            test->needs_witness = ok && needs_witness(r, pattern, test, entry, middle);
        }
    }
    return ok;
}

static bool read_modulo(const knit_json *rule, tkn_pattern *pattern)
{
    static const char *const checkers[] = {[TKN_STAGGER_NONE] = "None",
                                           [TKN_STAGGER_ROWS] = "Horizontal",
                                           [TKN_STAGGER_COLUMNS] = "Vertical",
                                           NULL};
    knit_json checker = knit_json_key(rule, "checker");
    pattern->modulo_x = pattern->modulo_y = 1;
    if (!knit_read_integer(rule, "xModulo", 1, MAX_MODULO, &pattern->modulo_x) ||
        !knit_read_integer(rule, "yModulo", 1, MAX_MODULO, &pattern->modulo_y) ||
        !knit_read_integer(rule, "xOffset", -MAX_MODULO, MAX_MODULO, &pattern->phase_x) ||
        !knit_read_integer(rule, "yOffset", -MAX_MODULO, MAX_MODULO, &pattern->phase_y) ||
        !knit_json_choice(&checker, checkers, &pattern->stagger)) {
        return false;
    }
    /* A checker counts its rows from the level's edge, and has no offset along them. */
    int32_t across = pattern->modulo_x;
    int32_t down = pattern->modulo_y;
    pattern->phase_x =
        pattern->stagger == TKN_STAGGER_ROWS ? 0 : (pattern->phase_x % across + across) % across;
    pattern->phase_y =
        pattern->stagger == TKN_STAGGER_COLUMNS ? 0 : (pattern->phase_y % down + down) % down;
    pattern->stagger_by = pattern->stagger != TKN_STAGGER_NONE;
    return true;
}

static bool read_noise(const knit_json *rule, tkn_noise_gate *gate)
{
    bool active = false;
    int32_t seed = 0;
    tkn_noise_gate read = {.octaves = 2, .scale = 0.2};
    bool ok = knit_read_boolean(rule, "perlinActive", &active) &&
              (!active || (knit_read_integer(rule, "perlinSeed", INT32_MIN, INT32_MAX, &seed) &&
                           knit_read_integer(rule, "perlinOctaves", 1, 16, &read.octaves) &&
                           knit_read_number(rule, "perlinScale", 0, 1000, &read.scale)));
    read.seed = (uint32_t)seed;
    *gate = active ? read : *gate;
    return ok;
}

static bool read_placement(rule_reader *r, const knit_json *rule, tkn_pattern *pattern)
{
    static const char *const modes[] = {"Single", "Stamp", NULL};
    static const char *const keys[2][4] = {
        {"tileXOffset", "tileRandomXMin", "tileRandomXMax", "pivotX"},
        {"tileYOffset", "tileRandomYMin", "tileRandomYMax", "pivotY"}};
    knit_json mode_node = knit_json_key(rule, "tileMode");
    int32_t mode = 0;
    double alpha = 1;
    bool ok =
        knit_json_choice(&mode_node, modes, &mode) && knit_read_number(rule, "alpha", 0, 1, &alpha);
    pattern->opacity = opacity_of(alpha);
    r->is_stamp = mode == 1;
    r->may_close = alpha >= 1;
    for (int axis = 0; ok && axis < 2; axis++) {
        int32_t pixels[3] = {0};
        for (int i = 0; ok && i < 3; i++) {
            ok = knit_read_integer(rule, keys[axis][i], -KNIT_LDTK_MAX_PIXELS, KNIT_LDTK_MAX_PIXELS,
                                   &pixels[i]);
            r->may_close &= pixels[i] == 0;
        }
        r->pivots[axis] = 0;
        ok = ok && knit_read_number(rule, keys[axis][3], 0, 1, &r->pivots[axis]);
        r->shifts[axis] = pixels[0] + pixels[1];
        /* The editor takes a remainder, which ignores the sign of a range that is back to front. */
        *(axis ? &pattern->scatter_y : &pattern->scatter_x) =
            (int32_t)knit_max(abs(pixels[2] - pixels[1] + 1) - 1, 0);
    }
    return ok;
}

/* LDtk puts a tile's top left on its cell's, where the engine puts their bottom lefts together. */
static void place_parts(const rule_reader *r, tkn_part *parts, size_t count)
{
    const knit_ldtk_layer *layer = r->layer;
    tkn_cell first = {INT32_MAX, INT32_MAX};
    tkn_cell last = {0, 0};
    for (size_t i = 0; i < count; i++) {
        tkn_cell cell = parts[i].cell;
        first = (tkn_cell){(int32_t)knit_min(first.column, cell.column),
                           (int32_t)knit_min(first.row, cell.row)};
        last = (tkn_cell){(int32_t)knit_max(last.column, cell.column),
                          (int32_t)knit_max(last.row, cell.row)};
    }
    for (tkn_part *part = parts; part < parts + count; part++) {
        part->dx = r->shifts[0];
        part->dy = r->shifts[1] + r->tileset->tile_size - layer->grid_size;
        if (r->is_stamp) {
            part->dx +=
                knit_ldtk_stamp_offset(part->cell.column - first.column, last.column - first.column,
                                       r->pivots[0], layer->pivot_x, layer->grid_size);
            part->dy += knit_ldtk_stamp_offset(part->cell.row - first.row, last.row - first.row,
                                               r->pivots[1], layer->pivot_y, layer->grid_size);
        }
    }
}

/* `ids` is a list of tiles, or a single one. */
static bool read_drawing(const rule_reader *r, const knit_json *ids, tkn_drawing *drawing)
{
    bool is_list = knit_json_is(ids, json_type_array);
    int32_t columns = r->tileset->columns;
    drawing->part_count = is_list ? knit_json_length(ids) : 1;
    tkn_part *parts = KNIT_NEW(r->arena, tkn_part, drawing->part_count);
    drawing->parts = parts;
    bool ok = parts || KNIT_NO_MEMORY(r->error);
    for (size_t i = 0; ok && i < drawing->part_count; i++) {
        knit_json item = is_list ? knit_json_item(ids, i) : *ids;
        int32_t id = 0;
        ok = item.value ? knit_json_integer(&item, 0, columns * MAX_TILE_ROW, &id)
                        : KNIT_JSON_EXPECTED(&item, "a tile's number");
        parts[i].cell = (tkn_cell){id % columns, id / columns};
        drawing->closes |=
            r->may_close && (size_t)id < r->opaque_count && r->tileset->opaque_tiles[id] == '1';
    }
    if (ok) {
        place_parts(r, parts, drawing->part_count);
    }
    return ok;
}

static bool read_drawings(const rule_reader *r, const knit_json *rule, tkn_pattern *pattern)
{
    bool is_old = knit_json_key(rule, "tileIds").value != NULL;
    knit_json list;
    if (!knit_ldtk_list(rule, is_old ? "tileIds" : "tileRectsIds", &list)) {
        return false;
    }
    bool is_one = is_old && r->is_stamp && knit_json_length(&list) > 0;
    pattern->drawing_count = is_one ? 1 : knit_json_length(&list);
    tkn_drawing *drawings = KNIT_NEW(r->arena, tkn_drawing, pattern->drawing_count);
    pattern->drawings = drawings;
    bool ok = drawings || KNIT_NO_MEMORY(r->error);
    for (size_t i = 0; ok && i < pattern->drawing_count; i++) {
        knit_json item = is_one ? list : knit_json_item(&list, i);
        ok = read_drawing(r, &item, &drawings[i]);
    }
    return ok;
}

/* A rule that is not active gets no drawings. */
static bool read_rule(rule_reader *r, const knit_json *rule, tkn_pattern *pattern)
{
    bool active = true;
    bool breaks = false;
    int32_t uid = 0;
    double chance = 1;
    bool ok = knit_read_boolean(rule, "active", &active) &&
              (!active || (knit_ldtk_required(rule, "uid", 0, INT32_MAX, &uid) &&
                           knit_read_boolean(rule, "breakOnMatch", &breaks) &&
                           knit_read_boolean(rule, "flipX", &pattern->flip_x) &&
                           knit_read_boolean(rule, "flipY", &pattern->flip_y) &&
                           knit_read_number(rule, "chance", -100, 100, &chance) &&
                           read_tests(r, rule, pattern) && read_modulo(rule, pattern) &&
                           read_noise(rule, &pattern->noise) && read_placement(r, rule, pattern) &&
                           read_drawings(r, rule, pattern)));
    pattern->id = (uint32_t)uid;
    pattern->chance = chance <= 0 ? TKN_NONE : chance < 1 ? chance : 1;
    pattern->keep_going = !breaks;
    pattern->one_mirror = r->project->version < KNIT_LDTK_VERSION(1, 3, 0);
    return ok;
}

static bool read_group(rule_reader *r, const knit_json *group, uint32_t switch_number,
                       knit_list *patterns)
{
    const char *name = knit_ldtk_text(group->value, "name");
    knit_json rules;
    bool ok = knit_ldtk_list(group, "rules", &rules);
    for (size_t i = 0; ok && i < knit_json_length(&rules); i++) {
        knit_json rule = knit_json_item(&rules, i);
        tkn_pattern pattern = {.switch_number = switch_number};
        ok = read_rule(r, &rule, &pattern);
        if (ok && pattern.drawing_count > 0) {
            pattern.name = knit_format(r->arena, "%s #%u", name ? name : "rule", pattern.id);
            tkn_pattern *added = pattern.name ? KNIT_ADD(r->arena, patterns, tkn_pattern) : NULL;
            if (!added) {
                return KNIT_NO_MEMORY(r->error);
            }
            *added = pattern;
        }
    }
    return ok;
}

bool knit_ldtk_read_set(const knit_ldtk_project *project, const knit_ldtk_instance *instance,
                        knit_arena *arena, tkn_set *set)
{
    const char *opaque = instance->tileset->opaque_tiles;
    rule_reader r = {.project = project,
                     .layer = instance->layer,
                     .tileset = instance->tileset,
                     .opaque_count = opaque ? strlen(opaque) : 0,
                     .arena = arena,
                     .error = project->error};
    tkn_context usual;
    if (!knit_ldtk_read_context(project, instance, arena, &usual)) {
        return false;
    }
    knit_json groups;
    knit_list patterns = {0};
    uint32_t switches = 0;
    bool ok = knit_ldtk_list(&r.layer->node, "autoRuleGroups", &groups);
    for (size_t i = 0; ok && i < knit_json_length(&groups); i++) {
        knit_json group = knit_json_item(&groups, i);
        ok = read_group(&r, &group, knit_ldtk_has_switch(group.value) ? ++switches : 0, &patterns);
    }
    *set = (tkn_set){.family = TKN_FAMILY_PATTERNS,
                     .patterns = patterns.items,
                     .pattern_count = patterns.count,
                     .opacity = opacity_of(r.layer->opacity),
                     .dice = project->version < KNIT_LDTK_VERSION(0, 6, 0)   ? TKN_DICE_LDTK_0_5
                             : project->version < KNIT_LDTK_VERSION(1, 3, 4) ? TKN_DICE_LDTK_1_3
                                                                             : TKN_DICE_LDTK,
                     .switches = usual.switches,
                     .switch_count = usual.switch_count};
    return knit_ldtk_in_layer(project, r.layer, ok);
}
