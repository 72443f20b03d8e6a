/* Planned rules as LDtk's JSON. */
#include "base/rect.h"
#include "formats/ldtk/plan.h"
#include "rules/compile/compiler.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_REPEATS = 20 };

/* How a rule places its tiles. */
typedef struct placing {
    bool is_stamp;
    double pivots[2];
    int32_t offsets[2];
} placing;

typedef struct rule_writer {
    knit_ldtk_builder *b;
    const knit_ldtk_sketch *sketch;
    int32_t grid_size;
    /* Of the group in hand. */
    json_object *old_rules, *rules;
    const char *warned_name;
    unsigned warned;
} rule_writer;

typedef enum {
    LOST_TERRAINS,
    LOST_UNUSED_MIXES,
    LOST_DRAWINGS,
    LOST_WEIGHTS,
    LOST_NOISE,
    LOST_STAGGER,
    LOST_EXCLUSIVE,
    LOST_MIRRORS
} loss;

static void lose(rule_writer *w, const tkn_pattern *pattern, loss what)
{
    static const char *const words[] = {
        "some of the terrains that it joins or asks for, which would take too many rules",
        "mixes of terrain that this map does not have, which would take too many rules",
        "the drawings that are empty, or that no one stamp and pivot can place",
        "its exact weights, since LDtk picks evenly from a list",
        "its noise, for LDtk's own, which covers about half the map",
        "its stagger, since LDtk's checker shifts by one cell and has no phase along it",
        "its exclusiveness: in LDtk its stamps can overlap and leave the level",
        "the older editor's way with mirrors: now each one that fits draws"};
    w->warned = pattern->name == w->warned_name ? w->warned : 0;
    w->warned_name = pattern->name;
    if (!(w->warned >> what & 1)) {
        knit_ldtk_lose(w->b->plan, w->sketch, pattern->name, words[what]);
    }
    w->warned |= 1U << what;
}

static int32_t value_of(const knit_ldtk_builder *b, size_t terrain)
{
    for (size_t i = 0; i < b->meaning_count; i++) {
        if (b->meanings[i].flag == terrain) {
            return b->meanings[i].value;
        }
    }
    return 0;
}

/* Where `how` would put a part, before its offsets. */
static int32_t place_along(const rule_writer *w, const placing *how, const tkn_drawing *drawing,
                           size_t part, int axis)
{
    int64_t first = INT32_MAX;
    int64_t last = 0;
    for (size_t i = 0; i < drawing->part_count; i++) {
        first = knit_min(first, axis ? drawing->parts[i].cell.row : drawing->parts[i].cell.column);
        last = knit_max(last, axis ? drawing->parts[i].cell.row : drawing->parts[i].cell.column);
    }
    int32_t at = axis ? drawing->parts[part].cell.row : drawing->parts[part].cell.column;
    return how->is_stamp ? knit_ldtk_stamp_offset((int32_t)(at - first), (int32_t)(last - first),
                                                  how->pivots[axis], 0, w->grid_size)
                         : 0;
}

static bool can_place(const rule_writer *w, const placing *how, const tkn_drawing *drawing)
{
    bool fits = drawing->part_count > 0 && knit_real_weight(drawing->weight) > 0;
    for (size_t i = 0; fits && i < drawing->part_count; i++) {
        fits = drawing->parts[i].dx == how->offsets[0] + place_along(w, how, drawing, i, 0) &&
               drawing->parts[i].dy == how->offsets[1] + place_along(w, how, drawing, i, 1);
    }
    return fits;
}

/* Of single tiles and stamps about nine pivots, that which places most drawings with fewest
 * offsets. */
static placing choose_placing(const rule_writer *w, const tkn_pattern *pattern,
                              const tkn_drawing *first)
{
    placing best = {0};
    size_t best_score = 0;
    for (int i = -1; i < 9; i++) {
        int pivots[2] = {i < 0 ? 0 : i % 3, i < 0 ? 0 : i / 3};
        placing how = {i >= 0, {pivots[0] / 2.0, pivots[1] / 2.0}, {0, 0}};
        how.offsets[0] = first->parts->dx - place_along(w, &how, first, 0, 0);
        how.offsets[1] = first->parts->dy - place_along(w, &how, first, 0, 1);
        size_t score = (size_t)!how.offsets[0] + !how.offsets[1];
        for (size_t d = 0; d < pattern->drawing_count; d++) {
            score += can_place(w, &how, &pattern->drawings[d]) ? 3 : 0;
        }
        best = score > best_score ? how : best;
        best_score = score > best_score ? score : best_score;
    }
    return best;
}

/* What to multiply weights by so that each is a whole number of places in the list. */
static double repeats_per_weight(rule_writer *w, const tkn_pattern *pattern, const placing *how)
{
    double greatest = 0;
    for (size_t i = 0; i < pattern->drawing_count; i++) {
        greatest = fmax(greatest, knit_real_weight(pattern->drawings[i].weight));
    }
    for (int repeats = 1; repeats <= MOST_REPEATS; repeats++) {
        bool whole = true;
        for (size_t i = 0; i < pattern->drawing_count; i++) {
            double places = knit_real_weight(pattern->drawings[i].weight) / greatest * repeats;
            whole &= !can_place(w, how, &pattern->drawings[i]) ||
                     (fabs(places - round(places)) < 1e-3 && places > 0.5);
        }
        if (whole) {
            return repeats / greatest;
        }
    }
    lose(w, pattern, LOST_WEIGHTS);
    return MOST_REPEATS / greatest;
}

static void write_drawings(rule_writer *w, const tkn_pattern *pattern, json_object *rule)
{
    knit_ldtk_builder *b = w->b;
    const tkn_sheet_info *sheet = &w->sketch->sheet;
    int32_t columns = knit_ldtk_tiles_across(sheet->image_width, sheet->tile_width, sheet->margin,
                                             sheet->spacing);
    const tkn_drawing *first = NULL;
    for (size_t i = pattern->drawing_count; i-- > 0;) {
        first = pattern->drawings[i].part_count && knit_real_weight(pattern->drawings[i].weight) > 0
                    ? &pattern->drawings[i]
                    : first;
    }
    if (!first) {
        /* A rule without tiles never fires, so one that only closes the cell has an unseen tile. */
        knit_ldtk_set(b, rule, "tileRectsIds",
                      knit_ldtk_parse(b, pattern->keep_going ? "[]" : "[[0]]"));
        knit_ldtk_set_number(b, rule, "alpha", 0);
        return;
    }
    placing how = choose_placing(w, pattern, first);
    double repeats = repeats_per_weight(w, pattern, &how);
    json_object *choices = knit_ldtk_list_in(b, rule, "tileRectsIds");
    for (const tkn_drawing *each = pattern->drawings;
         each < pattern->drawings + pattern->drawing_count; each++) {
        if (!can_place(w, &how, each)) {
            if (knit_real_weight(each->weight) > 0) {
                lose(w, pattern, LOST_DRAWINGS);
            }
            continue;
        }
        json_object *ids = knit_ldtk_insert(b, choices, SIZE_MAX, knit_ldtk_parse(b, "[]"));
        for (size_t i = 0; i < each->part_count; i++) {
            knit_ldtk_insert(b, ids, SIZE_MAX,
                             json_object_new_int(each->parts[i].cell.row * columns +
                                                 each->parts[i].cell.column));
        }
        for (long extra = lround(knit_real_weight(each->weight) * repeats); extra > 1; extra--) {
            knit_ldtk_insert(b, choices, SIZE_MAX, json_object_get(ids));
        }
    }
    knit_ldtk_set_text(b, rule, "tileMode", how.is_stamp ? "Stamp" : "Single");
    knit_ldtk_set_number(b, rule, "pivotX", how.pivots[0]);
    knit_ldtk_set_number(b, rule, "pivotY", how.pivots[1]);
    knit_ldtk_set_number(b, rule, "tileXOffset", how.offsets[0]);
    knit_ldtk_set_number(b, rule, "tileYOffset", how.offsets[1]);
}

static const char *checker_of(rule_writer *w, const tkn_pattern *pattern)
{
    bool in_rows = pattern->stagger == TKN_STAGGER_ROWS;
    int32_t period = (int32_t)knit_max(1, in_rows ? pattern->modulo_x : pattern->modulo_y);
    int32_t shift = (pattern->stagger_by ? pattern->stagger_by : period / 2) % period;
    if (pattern->stagger == TKN_STAGGER_NONE || shift == 0) {
        return "None";
    }
    int32_t between = in_rows ? pattern->phase_y : pattern->phase_x;
    if (shift != 1 || (in_rows ? pattern->phase_x : pattern->phase_y) % period != 0 ||
        between < 0 || between >= knit_max(1, in_rows ? pattern->modulo_y : pattern->modulo_x)) {
        lose(w, pattern, LOST_STAGGER);
    }
    return in_rows ? "Horizontal" : "Vertical";
}

static json_object *new_rule(rule_writer *w, const tkn_pattern *pattern)
{
    knit_ldtk_builder *b = w->b;
    static const char *const flags[] = {"false", "true"};
    const tkn_noise_gate *noise = &pattern->noise;
    int64_t across = knit_max(1, pattern->modulo_x);
    int64_t down = knit_max(1, pattern->modulo_y);
    json_object *rule = knit_ldtk_parse(
        b,
        "{'uid':0, 'active':true, 'size':1, 'tileRectsIds':[], 'alpha':1, 'chance':1, "
        "'breakOnMatch':%s, 'pattern':[], "
        "'flipX':%s, 'flipY':%s, 'xModulo':%d, 'yModulo':%d, 'xOffset':%d, 'yOffset':%d, "
        "'tileXOffset':0, 'tileYOffset':0, "
        "'tileRandomXMin':%d, 'tileRandomXMax':%d, 'tileRandomYMin':%d, 'tileRandomYMax':%d, "
        "'checker':'%s', 'tileMode':'Single', "
        "'pivotX':0, 'pivotY':0, 'outOfBoundsValue':null, 'invalidated':false, 'perlinActive':%s, "
        "'perlinSeed':%d, 'perlinScale':0.2, 'perlinOctaves':%d}",
        flags[!pattern->keep_going], flags[pattern->flip_x], flags[pattern->flip_y], (int)across,
        (int)down, (int)((pattern->phase_x % across + across) % across),
        (int)((pattern->phase_y % down + down) % down), -pattern->jitter_x,
        pattern->jitter_x + pattern->scatter_x, -pattern->jitter_y,
        pattern->jitter_y + pattern->scatter_y, checker_of(w, pattern),
        flags[noise->octaves || noise->size], (int32_t)noise->seed,
        noise->octaves ? noise->octaves : 2);
    knit_ldtk_set_number(b, rule, "alpha", knit_real_weight(pattern->opacity));
    knit_ldtk_set_number(b, rule, "chance", knit_real_weight(pattern->chance));
    knit_ldtk_set_number(b, rule, "perlinScale",
                         noise->octaves ? noise->scale
                         : noise->size  ? 1.0 / noise->size
                                        : 0.2);
    if (!pattern->inside_only && pattern->outside.mode == TKN_OUTSIDE_TERRAIN) {
        knit_ldtk_set_number(b, rule, "outOfBoundsValue", value_of(b, pattern->outside.terrain));
    }
    write_drawings(w, pattern, rule);
    if (noise->size && !noise->octaves) {
        lose(w, pattern, LOST_NOISE);
    }
    if (pattern->exclusive) {
        lose(w, pattern, LOST_EXCLUSIVE);
    }
    if (pattern->one_mirror && pattern->keep_going && (pattern->flip_x || pattern->flip_y)) {
        lose(w, pattern, LOST_MIRRORS);
    }
    return rule;
}

/* A rule that replaces one keeps its uid, and so the rolls that go by it. */
static void write_form(rule_writer *w, const knit_ldtk_forms *forms, size_t which)
{
    const tkn_pattern *pattern = &forms->rule->pattern;
    const knit_ldtk_entries *lists = forms->sites;
    uint64_t form = ((const uint64_t *)forms->chosen.items)[which];
    knit_ldtk_builder *b = w->b;
    int32_t entries[KNIT_LDTK_SITES];
    int radius = 0;
    size_t index = knit_ldtk_length(w->rules);
    json_object *old =
        index < knit_ldtk_length(w->old_rules)
            ? json_object_object_get(json_object_array_get_idx(w->old_rules, index), "uid")
            : NULL;
    json_object *rule = knit_ldtk_insert(b, w->rules, SIZE_MAX, new_rule(w, pattern));
    knit_ldtk_set_number(b, rule, "uid",
                         old                          ? json_object_get_int(old)
                         : b->keeps_ids && which == 0 ? (int32_t)pattern->id
                                                      : b->next_uid++);
    for (int site = 0; site < KNIT_LDTK_SITES; site++) {
        entries[site] = lists[site].entries[form % lists[site].count];
        form /= lists[site].count;
        int64_t far = knit_max(abs(site % KNIT_LDTK_SIDE - TKN_PATTERN_RADIUS),
                               abs(site / KNIT_LDTK_SIDE - TKN_PATTERN_RADIUS));
        radius = entries[site] ? (int)knit_max(radius, far) : radius;
    }
    int size = 2 * radius + 1;
    knit_ldtk_set_number(b, rule, "size", size);
    for (int i = 0; i < size * size; i++) {
        knit_ldtk_insert(
            b, knit_ldtk_list_in(b, rule, "pattern"), SIZE_MAX,
            json_object_new_int(entries[knit_ldtk_site(i % size - radius, i / size - radius)]));
    }
}

json_object *knit_ldtk_written_group(json_object *layer, const knit_ldtk_group *group)
{
    json_object *groups = json_object_object_get(layer, "autoRuleGroups");
    for (size_t i = 0; i < knit_ldtk_length(groups); i++) {
        const char *name = knit_ldtk_text(json_object_array_get_idx(groups, i), "name");
        if (name && strcmp(name, group->name) == 0) {
            return json_object_array_get_idx(groups, i);
        }
    }
    return NULL;
}

/* `forms` has those of each of its rules. */
static void write_group(rule_writer *w, const knit_ldtk_group *group, const knit_ldtk_forms *forms,
                        json_object *layer)
{
    knit_ldtk_builder *b = w->b;
    json_object *json = knit_ldtk_written_group(layer, group);
    if (!json) {
        json = knit_ldtk_insert(
            b, knit_ldtk_list_in(b, layer, "autoRuleGroups"), SIZE_MAX,
            knit_ldtk_parse(
                b,
                "{'uid':%d, 'name':null, 'color':null, 'icon':null, 'active':true, "
                "'isOptional':%s, 'rules':[], "
                "'usesWizard':false, 'requiredBiomeValues':[], 'biomeRequirementMode':0}",
                b->next_uid++, group->switched ? "true" : "false"));
        knit_ldtk_set_text(b, json, "name", group->name);
    }
    w->old_rules = json_object_object_get(json, "rules");
    w->rules = knit_ldtk_parse(b, "[]");
    for (const knit_ldtk_forms *end = forms + group->rules.count; forms < end; forms++) {
        if (forms->lacks_some || forms->lacks_unused) {
            lose(w, &forms->rule->pattern, forms->lacks_some ? LOST_TERRAINS : LOST_UNUSED_MIXES);
        }
        for (size_t i = 0; i < forms->chosen.count; i++) {
            write_form(w, forms, i);
        }
    }
    knit_ldtk_set(b, json, "rules", w->rules);
}

bool knit_ldtk_write_groups(knit_ldtk_builder *b, const knit_ldtk_sketch *sketch, int32_t grid_size,
                            json_object *layer)
{
    const knit_ldtk_group *groups = sketch->groups.items;
    const knit_ldtk_forms *forms = knit_ldtk_choose_forms(b, sketch);
    rule_writer w = {.b = b, .sketch = sketch, .grid_size = grid_size};
    for (size_t g = 0; forms && g < sketch->groups.count; forms += groups[g++].rules.count) {
        write_group(&w, &groups[g], forms, layer);
    }
    return forms != NULL;
}
