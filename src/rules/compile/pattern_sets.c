/* Compiles patterns: mirrors are spelled out, and each list of terrains becomes a class. */
#include "base/hash.h"
#include "base/rect.h"
#include "rules/compile/pass_builder.h"

#include <stdlib.h>
#include <string.h>

typedef struct building {
    knit_compiler *compiler;
    knit_set *set;
    knit_builder b;
    knit_patterns *patterns;
    knit_pattern_class *classes;
} building;

static bool find_source(building *p, uint32_t plane, uint32_t *source)
{
    knit_patterns *patterns = p->patterns;
    for (*source = 0; *source < patterns->plane_count; ++*source) {
        if (patterns->planes[*source] == plane) {
            return true;
        }
    }
    const tkn_plane_description *planes = p->compiler->description.planes;
    if (planes[plane].cell_size != planes[patterns->planes[0]].cell_size) {
        return KNIT_BAD_INPUT(p->compiler->error, "a set's patterns read planes of one cell size");
    }
    if (*source == KNIT_MAX_PATTERN_PLANES || planes[plane].sites == TKN_SITES_EDGES) {
        return KNIT_BAD_INPUT(p->compiler->error,
                              "a set's patterns can read up to %d planes, of cells or vertices",
                              KNIT_MAX_PATTERN_PLANES);
    }
    patterns->planes[patterns->plane_count++] = plane;
    return true;
}

static bool has_exactly(const knit_compiler *compiler, const knit_pattern_class *known,
                        const uint8_t *flags)
{
    bool same = true;
    for (uint32_t id = 0; same && id < compiler->id_count; id++) {
        same = knit_byte_for(known->has, id) == flags[id];
    }
    return same;
}

bool knit_find_class(knit_compiler *compiler, tkn_terrain_list terrains, uint32_t source,
                     knit_pattern_class *classes, size_t *count, uint8_t *index)
{
    uint8_t *flags = memset(compiler->spare_flags[0], 0, compiler->id_count);
    knit_mark_list(compiler, terrains, flags);
    for (*index = 0; *index < *count; ++*index) {
        if (classes[*index].source == source && has_exactly(compiler, &classes[*index], flags)) {
            return true;
        }
    }
    if (*index == KNIT_MAX_PATTERN_CLASSES) {
        return KNIT_BAD_INPUT(compiler->error,
                              "a set's patterns, or a step's derivations, can ask about at most %d "
                              "different lists of terrain",
                              KNIT_MAX_PATTERN_CLASSES);
    }
    char words[120] = "";
    for (size_t i = 0; i < terrains.count; i++) {
        knit_append(words, sizeof words, "%s%s", i ? " or " : "",
                    knit_terrain_name(compiler->rules, terrains.ids[i]));
    }
    knit_pattern_class *added = &classes[(*count)++];
    *added = (knit_pattern_class){.source = source, .words = words};
    return knit_keep_string(compiler, &added->words) &&
           knit_keep_table(compiler, flags, &added->has);
}

knit_site knit_site_from_odd_cell(const tkn_grid *grid, knit_site site)
{
    knit_lattice cells = knit_lattice_of(grid, TKN_SITES_CELLS);
    bool odd_columns = knit_runs_in_columns(grid->kind);
    tkn_point odd = {odd_columns, !odd_columns, 0};
    knit_spot from = knit_spot_of(&cells, odd);
    knit_spot spot = knit_spot_of(&cells, (tkn_point){site.dx, site.dy, 0});
    spot.x += from.x - cells.phases[0].x;
    spot.y += from.y - cells.phases[0].y;
    tkn_point to = {0};
    knit_point_at(&cells, spot, &to);
    return (knit_site){(int8_t)(to.x - odd.x), (int8_t)(to.y - odd.y), 0};
}

static bool compile_test(building *p, const tkn_pattern *written, const tkn_pattern_test *test,
                         knit_transform transform, knit_pattern_test *compiled)
{
    uint32_t source = 0;
    if (!find_source(p, test->other_plane ? test->other_plane - 1 : p->set->layer->plane,
                     &source) ||
        !knit_find_class(p->compiler, test->terrains, source, p->classes, &p->patterns->class_count,
                         &compiled->class_index)) {
        return false;
    }
    const knit_pattern_class *asked = &p->classes[compiled->class_index];
    /* A cell's two vertices change places in a mirror. */
    int vertices = p->compiler->description.planes[p->patterns->planes[asked->source]].sites ==
                   TKN_SITES_VERTICES;
    if (vertices && p->compiler->description.grid > TKN_GRID_ISOMETRIC) {
        return KNIT_BAD_INPUT(p->compiler->error,
                              "on this grid, patterns read only planes of cells");
    }
    compiled->site =
        (knit_site){(int8_t)(transform & KNIT_FLIP_X ? vertices - test->dx : test->dx),
                    (int8_t)(transform & KNIT_FLIP_Y ? vertices - test->dy : test->dy), 0};
    compiled->odd_site = knit_site_from_odd_cell(&p->compiler->rules->info.grid, compiled->site);
    compiled->negate = test->negate;
    if (written->inside_only || written->outside.mode == TKN_OUTSIDE_TERRAIN) {
        bool passes = knit_byte_for(asked->has, written->outside.terrain) != test->negate;
        compiled->off_map = passes && !written->inside_only ? KNIT_PASS_OFF_MAP : KNIT_FAIL_OFF_MAP;
        compiled->needs_witness = test->needs_witness && compiled->off_map == KNIT_PASS_OFF_MAP;
    }
    int64_t across = knit_max(abs(compiled->site.dx), abs(compiled->odd_site.dx));
    int64_t down = knit_max(abs(compiled->site.dy), abs(compiled->odd_site.dy));
    p->patterns->radius = (int32_t)knit_max(p->patterns->radius, knit_max(across, down));
    return true;
}

/* The cells that any of a pattern's drawings can touch, however it is jittered. */
static tkn_rect footprint_of(const building *p, const tkn_pattern *written)
{
    int32_t width = p->b.pass.layer.cell_width;
    int32_t height = p->b.pass.layer.cell_height;
    int64_t left = INT32_MAX;
    int64_t top = INT32_MAX;
    int64_t right = INT32_MIN;
    int64_t bottom = INT32_MIN;
    for (size_t i = 0; i < written->drawing_count; i++) {
        for (size_t j = 0; j < written->drawings[i].part_count; j++) {
            const tkn_part *part = &written->drawings[i].parts[j];
            left = knit_min(left, part->dx - written->jitter_x);
            right = knit_max(right, part->dx + written->jitter_x + written->scatter_x + width +
                                        p->patterns->overhang_x);
            top = knit_min(top, part->dy - written->jitter_y - p->patterns->overhang_y);
            bottom = knit_max(bottom, part->dy + written->jitter_y + written->scatter_y + height);
        }
    }
    if (left > right) {
        return (tkn_rect){0, 0, 1, 1};
    }
    left = knit_floor_divide(left, width);
    top = knit_floor_divide(top, height);
    return (tkn_rect){(int32_t)left, (int32_t)top,
                      (int32_t)(knit_floor_divide(right - 1, width) - left + 1),
                      (int32_t)(knit_floor_divide(bottom - 1, height) - top + 1)};
}

static bool place_variant(building *p, const tkn_pattern *written, knit_variant *variant)
{
    tkn_rect cells = footprint_of(p, written);
    cells.x = variant->transform & KNIT_FLIP_X ? 1 - cells.x - cells.width : cells.x;
    cells.y = variant->transform & KNIT_FLIP_Y ? 1 - cells.y - cells.height : cells.y;
    variant->footprint = cells;
    int64_t spill = knit_max(knit_max(-cells.x, cells.x + cells.width - 1),
                             knit_max(-cells.y, cells.y + cells.height - 1));
    p->b.pass.layer.spill = (int32_t)knit_max(p->b.pass.layer.spill, spill);
    if (!written->exclusive) {
        return true;
    }
    if (spill > TKN_STAMP_RADIUS || p->patterns->exclusive_count == KNIT_MAX_EXCLUSIVE) {
        return KNIT_BAD_INPUT(p->compiler->error,
                              "a set can have %d exclusive patterns, counting mirrors, each drawn "
                              "within %d cells of its own",
                              KNIT_MAX_EXCLUSIVE, TKN_STAMP_RADIUS);
    }
    p->patterns->exclusive[p->patterns->exclusive_count++] = variant;
    p->patterns->rival_radius = (int32_t)knit_max(p->patterns->rival_radius, 2 * spill);
    return true;
}

static bool compile_variants(building *p, uint32_t index, knit_pattern *pattern)
{
    static const knit_transform mirrors[] = {0, KNIT_FLIP_X, KNIT_FLIP_Y,
                                             KNIT_FLIP_X | KNIT_FLIP_Y};
    const tkn_pattern *written = &p->set->described->patterns[index];
    knit_variant *variants = KNIT_KEEP(p->compiler, knit_variant, KNIT_COUNT(mirrors));
    int allowed = (written->flip_x ? KNIT_FLIP_X : 0) | (written->flip_y ? KNIT_FLIP_Y : 0);
    if ((allowed || written->exclusive) && p->compiler->description.grid != TKN_GRID_SQUARE) {
        return KNIT_BAD_INPUT(p->compiler->error,
                              "\"flip\", stamps and \"exclusive\" are for the square grid");
    }
    p->compiler->rules->info.transform_bits |= allowed;
    pattern->variants = variants;
    pattern->first_exclusive = p->patterns->exclusive_count;
    bool ok = variants != NULL;
    for (size_t m = 0; ok && m < KNIT_COUNT(mirrors); m++) {
        if (mirrors[m] & ~allowed) {
            continue;
        }
        knit_pattern_test *tests = KNIT_KEEP(p->compiler, knit_pattern_test, written->test_count);
        knit_variant *variant = &variants[pattern->variant_count++];
        *variant = (knit_variant){index, mirrors[m], tests, written->test_count, {0}};
        ok = tests && place_variant(p, written, variant);
        for (size_t i = 0; ok && i < written->test_count; i++) {
            ok = compile_test(p, written, &written->tests[i], mirrors[m], &tests[i]);
        }
    }
    return ok;
}

static bool compile_drawing(building *p, const tkn_drawing *written, knit_drawing *drawing)
{
    drawing->parts = KNIT_KEEP(p->compiler, knit_part, written->part_count);
    drawing->part_count = written->part_count;
    drawing->closes = written->closes;
    for (size_t i = 0; drawing->parts && i < written->part_count; i++) {
        const tkn_part *part = &written->parts[i];
        knit_candidate candidate =
            knit_candidate_of(p->set, &(tkn_art){.cell = part->cell}, knit_copy_of(p->set, 0), 0);
        if (!knit_catalog_add(p->compiler, &candidate) ||
            !knit_catalog_use(p->compiler, p->set, &candidate)) {
            return false;
        }
        drawing->parts[i] = (knit_part){candidate.handle, part->dx, part->dy};
    }
    return drawing->parts != NULL;
}

static bool compile_drawings(building *p, const tkn_pattern *written, knit_pattern *pattern)
{
    knit_choice *choices = KNIT_KEEP(p->compiler, knit_choice, written->drawing_count);
    pattern->choices = choices;
    pattern->drawings = KNIT_KEEP(p->compiler, knit_drawing, written->drawing_count);
    double total = 0;
    for (size_t i = 0; i < written->drawing_count; i++) {
        total += knit_real_weight(written->drawings[i].weight);
    }
    double sum = 0;
    bool ok = choices && pattern->drawings;
    for (size_t i = 0; ok && total > 0 && i < written->drawing_count; i++) {
        sum += knit_real_weight(written->drawings[i].weight);
        choices[i].last = i + 1 == written->drawing_count ? INT32_MAX : knit_last_roll(sum, total);
        ok =
            compile_drawing(p, &written->drawings[i], &pattern->drawings[pattern->drawing_count++]);
        pattern->draws_one_tile = (i == 0 || pattern->draws_one_tile) &&
                                  written->drawings[i].part_count == 1 &&
                                  written->drawings[i].closes == written->drawings->closes;
    }
    return ok;
}

/* Not its place in the list, so that adding a pattern leaves the others' rolls alone. */
static uint32_t salt_of(const tkn_rules *rules, const tkn_pattern *written)
{
    if (written->name) {
        return knit_hash_bytes(written->name, strlen(written->name));
    }
    uint32_t salt = 1;
    for (size_t i = 0; i < written->test_count; i++) {
        const tkn_pattern_test *test = &written->tests[i];
        salt = knit_hash(salt, (uint32_t)(test->dy * 64 + test->dx * 2 + test->negate));
        for (size_t j = 0; j < test->terrains.count; j++) {
            const char *name = knit_terrain_name(rules, test->terrains.ids[j]);
            salt = knit_hash(salt, knit_hash_bytes(name, strlen(name)));
        }
    }
    if (written->drawing_count > 0 && written->drawings->part_count > 0) {
        tkn_cell first = written->drawings->parts->cell;
        salt = knit_hash(knit_hash(salt, (uint32_t)first.row), (uint32_t)first.column);
    }
    return salt;
}

static int32_t witness_radius_of(const tkn_pattern *written)
{
    int64_t radius = 0;
    bool needed = false;
    for (size_t i = 0; i < written->test_count; i++) {
        const tkn_pattern_test *test = &written->tests[i];
        radius = knit_max(radius, knit_max(abs(test->dx), abs(test->dy)));
        needed |= test->needs_witness;
    }
    return needed ? (int32_t)radius : 0;
}

static bool keep_switches(building *p)
{
    const tkn_set *described = p->set->described;
    tkn_switch *switches = KNIT_KEEP(p->compiler, tkn_switch, described->switch_count);
    bool ok = switches != NULL;
    for (size_t i = 0; ok && i < described->switch_count; i++) {
        switches[i] = described->switches[i];
        ok = knit_keep_string(p->compiler, &switches[i].name);
    }
    p->patterns->switches = switches;
    p->patterns->switch_count = described->switch_count;
    return ok;
}

/* How far from a cell its tests, their witnesses and its rivals' tests can lie. */
static int32_t reach_of(const knit_patterns *patterns)
{
    int64_t reach = patterns->radius + patterns->rival_radius;
    for (size_t i = 0; i < patterns->pattern_count; i++) {
        int32_t radius = patterns->patterns[i].witness_radius;
        reach = knit_max(reach, radius ? radius + TKN_WITNESS_BLOCK - 1 : 0);
    }
    return (int32_t)reach;
}

static bool compile_pattern(building *p, uint32_t index)
{
    const tkn_pattern *written = &p->set->described->patterns[index];
    knit_pattern *pattern = &p->patterns->patterns[index];
    tkn_pattern *settings = &pattern->settings;
    *settings = *written;
    settings->tests = NULL;
    settings->drawings = NULL;
    settings->chance = knit_real_weight(written->chance);
    settings->modulo_x = written->modulo_x ? written->modulo_x : 1;
    settings->modulo_y = written->modulo_y ? written->modulo_y : 1;
    settings->noise.below = written->noise.below > 0 ? written->noise.below : 1;
    settings->opacity =
        knit_real_weight(written->opacity) * knit_real_weight(p->set->described->opacity);
    pattern->witness_radius = witness_radius_of(written);
    pattern->salt = salt_of(p->compiler->rules, written);
    return knit_keep_string(p->compiler, &settings->name) && compile_variants(p, index, pattern) &&
           compile_drawings(p, written, pattern);
}

bool knit_build_patterns(knit_compiler *compiler, knit_set *set)
{
    const tkn_description *description = &compiler->description;
    const tkn_sheet *sheet = &description->sheets[set->described->sheet];
    building p = {.compiler = compiler, .set = set};
    if (!knit_begin_pass(&p.b, compiler, set, knit_reading_of(compiler, set, knit_scheme_of(set)),
                         0, 1)) {
        return false;
    }
    knit_pass *pass = &p.b.pass;
    p.classes = KNIT_KEEP(compiler, knit_pattern_class, KNIT_MAX_PATTERN_CLASSES);
    p.patterns = &pass->patterns;
    pass->patterns = (knit_patterns){
        .planes = {set->layer->plane},
        .plane_count = 1,
        .classes = p.classes,
        .patterns = KNIT_KEEP(compiler, knit_pattern, set->described->pattern_count),
        .pattern_count = set->described->pattern_count,
        .exclusive = KNIT_KEEP(compiler, const knit_variant *, KNIT_MAX_EXCLUSIVE),
        .odd_columns = knit_runs_in_columns(description->grid),
        .dice = set->described->dice,
        .overhang_x = sheet->tile_width - pass->layer.cell_width,
        .overhang_y = sheet->tile_height - pass->layer.cell_height,
    };
    if (!p.classes || !pass->patterns.patterns || !pass->patterns.exclusive || !keep_switches(&p)) {
        return false;
    }
    for (uint32_t i = 0; i < pass->patterns.pattern_count; i++) {
        if (!compile_pattern(&p, i)) {
            knit_error_prefix(compiler->error, "patterns[%u]", i);
            return false;
        }
    }
    int32_t reach = reach_of(&pass->patterns);
    pass->matcher = KNIT_BY_PATTERNS;
    pass->members[0].set = set->compiled;
    pass->layer.sprites = true;
    pass->layer.reach = reach;
    pass->border = (knit_border){reach, reach, reach, reach, 0, 0};
    return knit_finish_pass(&p.b);
}
