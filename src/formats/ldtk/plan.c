/* Shares sets out among LDtk's layers, finds each a tileset, and takes over patterns. */
#include "formats/ldtk/plan.h"

#include "base/rect.h"
#include "formats/io/paths.h"
#include "formats/io/png.h"

#include <string.h>

enum { OWN_IMAGE_COLUMNS = 16 };

void knit_ldtk_lose(const knit_ldtk_plan *plan, const knit_ldtk_sketch *sketch, const char *name,
                    const char *what)
{
    knit_warn(plan->writer->options->reporter, "%s: \"%s\" in layer \"%s\" loses %s", plan->path,
              name, sketch->tiles->name, what);
}

knit_ldtk_group *knit_ldtk_add_group(const knit_ldtk_plan *plan, knit_ldtk_sketch *sketch,
                                     const char *name)
{
    const knit_ldtk_group *groups = sketch->groups.items;
    const char *own = knit_format(plan->arena, "%s (tileknit)", name);
    for (size_t i = 0; own && i < sketch->groups.count; i++) {
        own = strcmp(groups[i].name, own)
                  ? own
                  : knit_format(plan->arena, "%s %zu (tileknit)", name, sketch->groups.count + 1);
    }
    knit_ldtk_group *added = own ? KNIT_ADD(plan->arena, &sketch->groups, knit_ldtk_group) : NULL;
    if (added) {
        added->name = own;
    }
    return added || KNIT_NO_MEMORY(plan->error) ? added : NULL;
}

bool knit_ldtk_add_rule(const knit_ldtk_plan *plan, knit_ldtk_group *group,
                        const knit_ldtk_rule *rule)
{
    knit_ldtk_rule *rules =
        KNIT_ADD(plan->arena, &group->rules, knit_ldtk_rule) ? group->rules.items : NULL;
    if (!rules) {
        return KNIT_NO_MEMORY(plan->error);
    }
    size_t at = group->rules.count - 1;
    for (; at > 0 && rules[at - 1].rank > rule->rank; at--) {
        rules[at] = rules[at - 1];
    }
    rules[at] = *rule;
    return true;
}

bool knit_ldtk_place_tile(const knit_ldtk_plan *plan, knit_ldtk_sketch *sketch, tkn_tile tile,
                          tkn_cell *cell)
{
    if (!sketch->has_own_image) {
        tkn_tile_info info = {0};
        tkn_tile_get_info(plan->writer->rules, tile, &info);
        *cell = info.cell;
        return true;
    }
    size_t index = 0;
    while (index < sketch->own_tiles.count &&
           ((tkn_tile *)sketch->own_tiles.items)[index] != tile) {
        index++;
    }
    if (index == sketch->own_tiles.count && !KNIT_ADD(plan->arena, &sketch->own_tiles, tkn_tile)) {
        return KNIT_NO_MEMORY(plan->error);
    }
    ((tkn_tile *)sketch->own_tiles.items)[index] = tile;
    *cell =
        (tkn_cell){(int32_t)index % sketch->sheet.columns, (int32_t)index / sketch->sheet.columns};
    return true;
}

bool knit_ldtk_outside_of(const tkn_plane_description *plane, int32_t *terrain)
{
    const tkn_outside *outside = &plane->outside;
    const tkn_outside_side sides[] = {outside->top, outside->left, outside->right, outside->bottom};
    *terrain = sides->mode == TKN_OUTSIDE_TERRAIN ? sides->terrain : KNIT_LDTK_NONE;
    bool alike = true;
    for (size_t i = 0; i < KNIT_COUNT(sides); i++) {
        alike &=
            sides[i].mode != TKN_OUTSIDE_WRAP &&
            *terrain == (sides[i].mode == TKN_OUTSIDE_TERRAIN ? sides[i].terrain : KNIT_LDTK_NONE);
    }
    return alike;
}

/* Two tests of one site must both pass. */
static bool take_test(const knit_ldtk_plan *plan, const tkn_pattern_test *test,
                      knit_ldtk_rule *rule)
{
    uint8_t *flags = knit_alloc(plan->arena, plan->flag_count, 1);
    const uint8_t **site = &rule->accepts[knit_ldtk_site(test->dx, test->dy)];
    for (size_t id = 0; flags && id < plan->flag_count; id++) {
        bool listed = false;
        for (size_t i = 0; i < test->terrains.count; i++) {
            listed |=
                test->terrains.ids[i] == id || (id > 0 && test->terrains.ids[i] == TKN_ANY_TERRAIN);
        }
        flags[id] = listed != test->negate && (!*site || (*site)[id]);
    }
    *site = flags;
    return flags || KNIT_NO_MEMORY(plan->error);
}

static bool take_drawings(const knit_ldtk_plan *plan, const knit_ldtk_sketch *sketch,
                          tkn_pattern *pattern)
{
    tkn_drawing *drawings =
        knit_copy(plan->arena, pattern->drawings, pattern->drawing_count, sizeof *drawings);
    pattern->drawings = drawings;
    bool ok = drawings != NULL;
    for (size_t i = 0; ok && i < pattern->drawing_count; i++) {
        tkn_part *parts =
            knit_copy(plan->arena, drawings[i].parts, drawings[i].part_count, sizeof *parts);
        drawings[i].parts = parts;
        ok = parts != NULL;
        for (size_t j = 0; ok && j < drawings[i].part_count; j++) {
            parts[j].cell.column += sketch->first_set->origin.column;
            parts[j].cell.row += sketch->first_set->origin.row;
            parts[j].dy -= sketch->sheet.tile_width - sketch->tiles->cell_height;
        }
    }
    return ok || KNIT_NO_MEMORY(plan->error);
}

/* LDtk has one value beyond the level for each rule. For terrain that extends, the nearest to that
 * is what the rule asks of the cell itself. Gives whether it is exact. */
static bool settle_outside(const knit_ldtk_plan *plan, const knit_ldtk_sketch *sketch,
                           knit_ldtk_rule *rule)
{
    tkn_pattern *pattern = &rule->pattern;
    bool looks_around = false;
    for (int site = 0; site < KNIT_LDTK_SITES; site++) {
        looks_around |= site != KNIT_LDTK_MIDDLE && rule->accepts[site];
    }
    if (pattern->inside_only || pattern->outside.mode == TKN_OUTSIDE_TERRAIN || !looks_around) {
        return true;
    }
    int32_t terrain = 0;
    bool alike =
        knit_ldtk_outside_of(&plan->writer->ruleset->planes[sketch->tiles->plane], &terrain);
    bool fixed = terrain != KNIT_LDTK_NONE;
    const uint8_t *middle = rule->accepts[KNIT_LDTK_MIDDLE];
    const uint8_t *first = middle ? memchr(middle, 1, plan->flag_count - 1) : NULL;
    pattern->inside_only = !fixed && !first;
    pattern->outside =
        (tkn_outside_side){TKN_OUTSIDE_TERRAIN, (tkn_terrain_id)(fixed   ? terrain
                                                                 : first ? first - middle
                                                                         : 0)};
    return alike && fixed;
}

/* Rules that came from LDtk are named "group #uid". */
static const char *group_name_of(const knit_ldtk_plan *plan, const knit_ldtk_sketch *sketch,
                                 const tkn_pattern *pattern)
{
    const char *mark = pattern->name && sketch->first_set->dice != TKN_DICE_OWN
                           ? strrchr(pattern->name, '#')
                           : NULL;
    if (!mark || mark == pattern->name) {
        return pattern->switch_number ? sketch->first_set->switches[pattern->switch_number - 1].name
                                      : sketch->tiles->name;
    }
    return knit_format(plan->arena, "%.*s", (int)(mark - 1 - pattern->name), pattern->name);
}

static bool plan_patterns(const knit_ldtk_plan *plan, knit_ldtk_sketch *sketch)
{
    const tkn_set *set = sketch->first_set;
    knit_ldtk_group *group = NULL;
    const char *last_name = "";
    bool ok = true;
    for (size_t p = 0; ok && p < set->pattern_count; p++) {
        knit_ldtk_rule rule = {.pattern = set->patterns[p]};
        tkn_pattern *pattern = &rule.pattern;
        const char *name = group_name_of(plan, sketch, pattern);
        pattern->name =
            pattern->name ? pattern->name : knit_format(plan->arena, "pattern %zu", p + 1);
        ok = (name && pattern->name) || KNIT_NO_MEMORY(plan->error);
        bool reads_another = false;
        for (size_t i = 0; ok && i < pattern->test_count; i++) {
            uint32_t other = pattern->tests[i].other_plane;
            reads_another |= other && other - 1 != sketch->tiles->plane;
            ok = take_test(plan, &pattern->tests[i], &rule);
        }
        if (ok && reads_another) {
            knit_ldtk_lose(plan, sketch, pattern->name,
                           "all its tiles, since an LDtk rule reads one IntGrid layer");
        }
        if (!ok || reads_another) {
            continue;
        }
        const tkn_switch *switched =
            pattern->switch_number ? &set->switches[pattern->switch_number - 1] : NULL;
        if (!group || group->switched != switched || strcmp(name, last_name) != 0) {
            group = knit_ldtk_add_group(plan, sketch, last_name = name);
        }
        if (!group) {
            return false;
        }
        group->switched = switched;
        sketch->differs_at_edges |= !settle_outside(plan, sketch, &rule);
        ok = take_drawings(plan, sketch, pattern) && knit_ldtk_add_rule(plan, group, &rule);
    }
    return ok;
}

/* LDtk's tiles are square, have no colour key, and are only mirrored together with a rule. */
static knit_ldtk_sketch *sketch_for(knit_ldtk_plan *plan, const knit_flat_set *set)
{
    const tkn_rules *rules = plan->writer->rules;
    knit_ldtk_sketch *sketch = NULL;
    bool is_first = true;
    for (size_t i = 0; i < plan->sketches.count; i++) {
        knit_ldtk_sketch *known = (knit_ldtk_sketch *)plan->sketches.items + i;
        is_first &= known->tiles != set->layer;
        sketch = known->tiles == set->layer && known->first_set->sheet == set->described->sheet
                     ? known
                     : sketch;
    }
    if (sketch) {
        return sketch;
    }
    tkn_tile_info first = {.sheet = set->described->sheet};
    tkn_tile_get_info(rules, set->tile_count ? set->tiles->tile : TKN_NO_TILE, &first);
    tkn_sheet_info sheet = *tkn_rules_sheet(rules, first.sheet);
    sheet.name = tkn_rules_sheet(rules, sheet.source)->name;
    const char *name = is_first ? set->layer->name
                                : knit_format(plan->arena, "%s_%s", set->layer->name, sheet.name);
    sketch = name ? KNIT_ADD(plan->arena, &plan->sketches, knit_ldtk_sketch) : NULL;
    if (!sketch) {
        (void)KNIT_NO_MEMORY(plan->error);
        return NULL;
    }
    *sketch = (knit_ldtk_sketch){
        .tiles = set->layer,
        .described = &plan->writer->ruleset->description.layers[set->layer->layer],
        .first_set = set->described,
        .name = name,
        .sheet = sheet,
        .has_own_image = sheet.has_color_key || sheet.tile_width != sheet.tile_height};
    sketch->sheet.tile_width = sketch->sheet.tile_height =
        (int32_t)knit_max(sheet.tile_width, sheet.tile_height);
    return sketch;
}

static void look_at_tiles(const knit_ldtk_plan *plan, knit_ldtk_sketch *sketch,
                          const knit_flat_set *set)
{
    for (size_t i = 0; i < set->tile_count; i++) {
        tkn_tile_info info = {0};
        tkn_tile_get_info(plan->writer->rules, set->tiles[i].tile, &info);
        sketch->has_own_image |=
            info.sheet != sketch->sheet.source || tkn_tile_transform(set->tiles[i].tile);
    }
    if (sketch->has_own_image && set->family != TKN_FAMILY_PATTERNS) {
        sketch->sheet.columns = OWN_IMAGE_COLUMNS;
    }
}

/* Stamps need their tiles to stay side by side, so patterns get the whole sheet again. */
static bool draw_own_image(const knit_ldtk_plan *plan, knit_ldtk_sketch *sketch, knit_image *image)
{
    tkn_sheet_info *sheet = &sketch->sheet;
    const tkn_tile *listed = sketch->own_tiles.items;
    int32_t count = listed ? (int32_t)sketch->own_tiles.count : sheet->tile_count;
    int32_t size = sheet->tile_width;
    knit_renderer renderer;
    bool ok = knit_renderer_open(&renderer, plan->writer->rules, plan->writer->ruleset->art, 0,
                                 plan->error) &&
              knit_image_new(image, (int64_t)sheet->columns * size,
                             (int64_t)((count + sheet->columns - 1) / sheet->columns) * size,
                             plan->error);
    for (int32_t i = 0; ok && i < count; i++) {
        tkn_tile tile = listed ? listed[i] : (tkn_tile)(sheet->first_tile + i + 1);
        knit_tile_art art;
        if (knit_find_art(&renderer, tile, &art)) {
            knit_draw_piece(
                image, (int64_t)(i % sheet->columns) * size,
                (int64_t)(i / sheet->columns + 1) * size - art.area.height, art.image,
                &(tkn_piece){.from = art.area, .transform = tile & ~TKN_TILE_NUMBER_BITS});
        }
    }
    knit_renderer_close(&renderer);
    sheet->name = sketch->name;
    sheet->margin = sheet->spacing = 0;
    sheet->image_width = image->width;
    sheet->image_height = image->height;
    sheet->image = knit_path_beside(plan->arena, plan->path, sketch->name, "-tileset.png");
    return ok && (sheet->image || KNIT_NO_MEMORY(plan->error)) &&
           knit_png_write(&plan->writer->outputs, sheet->image, KNIT_COMPANION, image, plan->error);
}

/* The editor closes a cell beneath an opaque tile, and counts one that overhangs as opaque. */
static bool find_opaque_tiles(const knit_ldtk_plan *plan, knit_ldtk_sketch *sketch,
                              const knit_image *image)
{
    const tkn_sheet_info *sheet = &sketch->sheet;
    int32_t size = sheet->tile_width;
    int32_t columns =
        knit_ldtk_tiles_across(sheet->image_width, size, sheet->margin, sheet->spacing);
    int32_t count =
        columns * knit_ldtk_tiles_across(sheet->image_height, size, sheet->margin, sheet->spacing);
    char *flags = knit_alloc(plan->arena, (size_t)count + 1, 1);
    for (int32_t i = 0; flags && i < count; i++) {
        int32_t left = sheet->margin + i % columns * (size + sheet->spacing);
        int32_t top = sheet->margin + i / columns * (size + sheet->spacing);
        bool overhangs = left + size > sheet->image_width || top + size > sheet->image_height;
        bool opaque = true;
        for (int32_t pixel = 0; !overhangs && opaque && pixel < size * size; pixel++) {
            opaque =
                knit_pixel_at(image, left + pixel % size, top + pixel / size)->alpha == UINT8_MAX;
        }
        flags[i] = opaque ? '1' : '0';
    }
    sketch->opaque_tiles = flags;
    return flags || KNIT_NO_MEMORY(plan->error);
}

/* For a sheet that has pixels but no file. */
static bool save_sheet(const knit_ldtk_plan *plan, tkn_sheet_info *sheet)
{
    knit_sheet_file file;
    if (!knit_list_sheet_file(plan->writer, plan->path,
                              tkn_rules_sheet(plan->writer->rules, sheet->source), &file)) {
        return false;
    }
    sheet->image = knit_path_from_file(plan->arena, plan->path, file.image);
    return sheet->image || KNIT_NO_MEMORY(plan->error);
}

static bool finish_tileset(const knit_ldtk_plan *plan, knit_ldtk_sketch *sketch)
{
    knit_image own = {0};
    const knit_image *image =
        sketch->has_own_image ? &own : &plan->writer->ruleset->art[sketch->sheet.source].image;
    bool unsaved = !sketch->has_own_image && !sketch->sheet.image && image->pixels;
    bool ok = (!sketch->has_own_image || draw_own_image(plan, sketch, &own)) &&
              (!unsaved || save_sheet(plan, &sketch->sheet)) &&
              (!image->pixels || find_opaque_tiles(plan, sketch, image));
    knit_image_free(&own);
    return ok;
}

static bool check_rules(const knit_ldtk_plan *plan)
{
    const tkn_rules_info *info = tkn_rules_get_info(plan->writer->rules);
    if (info->grid.cell_width != info->grid.cell_height || info->tiles_per_cell != 1) {
        return KNIT_BAD_INPUT(
            plan->error,
            "%s: LDtk needs square cells, each with whole tiles, and these are %dx%d%s", plan->path,
            info->grid.cell_width, info->grid.cell_height,
            info->tiles_per_cell != 1 ? " with quarter tiles" : "");
    }
    if (tkn_rules_animation(plan->writer->rules, 0)) {
        knit_warn(plan->writer->options->reporter,
                  "%s: LDtk has no animations, so tiles keep still", plan->path);
    }
    return true;
}

bool knit_ldtk_make_plan(knit_ldtk_plan *plan, knit_writer *writer, const char *path)
{
    *plan = (knit_ldtk_plan){
        writer,
        path,
        &writer->outputs.arena,
        writer->error,
        (size_t)knit_max(1, (int64_t)writer->ruleset->description.terrain_count) + 2,
        {0}};
    knit_flat_set *sets = NULL;
    size_t count = 0;
    bool ok = check_rules(plan) &&
              knit_flatten(writer, path, KNIT_KEEPS_JOINS | KNIT_KEEPS_PATTERNS | KNIT_KEEPS_TABLES,
                           &sets, &count);
    /* Whether a layer needs an image of its own must be known before any of its tiles is placed. */
    for (size_t i = 0; ok && i < 2 * count; i++) {
        const knit_flat_set *set = &sets[i % count];
        if (set->layer->terrain_sites == TKN_SITES_EDGES) {
            return KNIT_BAD_INPUT(
                plan->error,
                "%s: layer \"%s\" has its terrain on edges, and an IntGrid layer cannot", path,
                set->layer->name);
        }
        if (set->tile_count == 0 && set->family != TKN_FAMILY_PATTERNS) {
            continue;
        }
        knit_ldtk_sketch *sketch = sketch_for(plan, set);
        ok = sketch != NULL;
        if (ok && i < count) {
            look_at_tiles(plan, sketch, set);
        } else if (ok) {
            ok = set->family == TKN_FAMILY_PATTERNS ? plan_patterns(plan, sketch)
                                                    : knit_ldtk_plan_tiles(plan, sketch, set);
        }
    }
    for (size_t i = 0; ok && i < plan->sketches.count; i++) {
        knit_ldtk_sketch *sketch = (knit_ldtk_sketch *)plan->sketches.items + i;
        if (sketch->differs_at_edges) {
            knit_warn(writer->options->reporter,
                      "%s: layer \"%s\" loses the terrain beyond the map's edge, where an LDtk "
                      "rule has one value",
                      path, sketch->name);
        }
        ok = finish_tileset(plan, sketch);
    }
    return ok;
}
