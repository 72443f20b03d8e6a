/* Compiles zones of match and blend rules into a verdict for every situation. */
#include "rules/compile/compiler.h"

#include <stdlib.h>

/* A rule on its way into the list, with what decides its place there. */
typedef struct entry {
    knit_rule rule;
    const tkn_rule *written; /* or NULL, for a mask beneath the rules */
    knit_slot mask_art;
    size_t sequence, original_sequence;
    bool late; /* a turned rule, where list order alone does not decide */
} entry;

typedef struct gathering {
    knit_compiler *compiler;
    knit_set *set;
    knit_match_rules *match;
    knit_list entries;
} gathering;

static uint32_t class_bits(uint32_t accepts, int shift)
{
    return accepts >> shift & 0xFF;
}

static bool read_rule(gathering *g, const tkn_zone *zone, const tkn_rule *written, knit_rule *rule)
{
    tkn_error *error = g->compiler->error;
    if (!knit_parse_picture(written->when ? written->when : "", &rule->accepts, error)) {
        return false;
    }
    if (zone->blends_as != TKN_BLENDS_AS_BLEND) {
        int like = zone->blends_as == TKN_BLENDS_AS_MATCH ? KNIT_MATCH_SHIFT : KNIT_NEITHER_SHIFT;
        rule->accepts = (rule->accepts & 0xFFFF) | class_bits(rule->accepts, like)
                                                       << KNIT_BLEND_SHIFT;
    }
    rule->accepts |= (written->column ? 1U << (written->column - 1) : 7U) << KNIT_COLUMN_SHIFT;
    g->match->has_columns |= written->column != TKN_COLUMN_ANY;
    if (written->column && g->compiler->description.grid != TKN_GRID_SQUARE) {
        return KNIT_BAD_INPUT(error, "\"column\" is for the square grid");
    }
    /* A hex has no neighbour in two places of the picture, so those may hold anything. */
    rule->accepts |= (0xFFU & ~(uint32_t)knit_scheme_directions(knit_scheme_of(g->set))) * 0x10101;
    int open = (int)(class_bits(rule->accepts, KNIT_BLEND_SHIFT) &
                     ~class_bits(rule->accepts, KNIT_NEITHER_SHIFT) & g->match->sides);
    knit_scheme sides = {TKN_FAMILY_EDGE, g->set->shape};
    if (written->open && !knit_parse_mask(written->open, sides, &open, error)) {
        return false;
    }
    rule->open = (uint8_t)open;
    rule->name = written->name;
    return knit_keep_string(g->compiler, &rule->name);
}

static knit_rule turned(knit_rule rule, tkn_shape shape, tkn_transform transform)
{
    uint32_t parts = rule.accepts >> KNIT_COLUMN_SHIFT;
    if (transform & KNIT_FLIP_X) {
        parts = (parts & 1) | (parts & 2) << 1 | (parts & 4) >> 1;
    }
    uint32_t accepts = parts << KNIT_COLUMN_SHIFT;
    for (int shift = 0; shift < KNIT_COLUMN_SHIFT; shift += 8) {
        accepts |= (uint32_t)knit_move_directions(shape, KNIT_NEIGHBOURS, transform,
                                                  (int)class_bits(rule.accepts, shift))
                   << shift;
    }
    rule.accepts = accepts;
    rule.open = (uint8_t)knit_move_directions(shape, KNIT_NEIGHBOURS, transform, rule.open);
    rule.shape = shape;
    rule.transform = (knit_transform)transform;
    return rule;
}

static bool add_entry(gathering *g, entry item)
{
    if (g->entries.count == KNIT_MAX_RULES) {
        return KNIT_BAD_INPUT(g->compiler->error,
                              "a set can have at most %d rules, counting turned ones",
                              KNIT_MAX_RULES);
    }
    entry *added = KNIT_ADD(&g->compiler->scratch, &g->entries, entry);
    if (!added) {
        return KNIT_NO_MEMORY(g->compiler->error);
    }
    *added = item;
    added->sequence = g->entries.count - 1;
    return true;
}

static bool add_zones(gathering *g, const tkn_zone *zones, size_t count, bool built_in)
{
    for (size_t z = 0; z < count; z++) {
        const char *name = zones[z].name;
        if (!knit_keep_string(g->compiler, &name)) {
            return false;
        }
        for (uint32_t i = 0; i < zones[z].rule_count; i++) {
            entry item = {.rule = {.priority = zones[z].priority,
                                   .built_in = built_in,
                                   .number = i + 1,
                                   .zone = name},
                          .written = &zones[z].rules[i],
                          .original_sequence = g->entries.count};
            if (!read_rule(g, &zones[z], item.written, &item.rule) || !add_entry(g, item)) {
                knit_error_prefix(g->compiler->error, "zones[%zu].rules[%u]", z, i);
                return false;
            }
        }
    }
    return true;
}

/* What a mask asks of each neighbour, with a blend read as neither. */
static uint32_t accepts_of_mask(knit_scheme scheme, int mask)
{
    uint32_t matches = 0;
    uint32_t others = 0;
    for (int neighbours = 0; neighbours < KNIT_MASK_COUNT; neighbours++) {
        if (knit_reduce_mask(scheme, neighbours) == mask) {
            matches |= (uint32_t)neighbours;
            others |= (uint32_t)neighbours ^ 0xFF;
        }
    }
    return others << KNIT_NEITHER_SHIFT | matches << KNIT_MATCH_SHIFT | others << KNIT_BLEND_SHIFT |
           7U << KNIT_COLUMN_SHIFT;
}

/* A set's masks become a zone below all its rules, so a junction needs only its own rule. */
static bool add_masks(gathering *g)
{
    knit_compiled_set compiled = *g->set->compiled;
    knit_set masks = *g->set;
    masks.family = masks.beneath;
    masks.compiled = &compiled;
    knit_catalog *catalog = g->compiler->catalog;
    size_t animated = catalog->animations.count;
    size_t used = catalog->uses.count;
    if (!knit_gather_masks(g->compiler, &masks)) {
        return false;
    }
    /* They are entered again with the rules, under the set that lasts. */
    catalog->animations.count = animated;
    catalog->uses.count = used;
    if (masks.slots[KNIT_EMPTY_SLOT].count > 0) {
        return KNIT_BAD_INPUT(g->compiler->error,
                              "a set with rules has no empty tile; draw it with "
                              "a fill for the terrain \"empty\"");
    }
    uint32_t number = 0;
    for (int mask = 0; mask < KNIT_MASK_COUNT; mask++) {
        if (masks.slots[mask].count == 0 || compiled.notes[mask].gap) {
            continue;
        }
        char name[24] = "";
        knit_append(name, sizeof name, "mask %d",
                    knit_number_of_mask(knit_scheme_of(&masks), &compiled.bits, mask));
        entry item = {.rule = {.accepts = accepts_of_mask(knit_scheme_of(&masks), mask),
                               .priority = INT32_MIN,
                               .built_in = true,
                               .number = ++number,
                               .zone = tkn_family_name(masks.family),
                               .name = name},
                      .mask_art = masks.slots[mask],
                      .original_sequence = g->entries.count};
        if (!knit_keep_string(g->compiler, &item.rule.name) || !add_entry(g, item)) {
            return false;
        }
    }
    return true;
}

/* A turned rule is left out where a drawn one of its priority, or another turn of itself, says the
 * same. */
static bool add_turned_rules(gathering *g)
{
    size_t drawn = g->entries.count;
    for (size_t i = 0; i < drawn; i++) {
        entry item = ((entry *)g->entries.items)[i];
        const knit_rule original = item.rule;
        tkn_transform transforms[TKN_MAX_TRANSFORMS];
        /* A layout's symmetry is about its own tiles, and says nothing of a rule's. */
        tkn_symmetry own = item.written->symmetry;
        if (!knit_check_symmetry(g->compiler, g->set, own)) {
            return false;
        }
        size_t count = tkn_shape_transforms(g->set->shape, own ? own : g->set->described->symmetry,
                                            transforms);
        item.late = !g->match->list_order;
        for (size_t t = 1; t < count; t++) {
            item.rule = turned(original, g->set->shape, transforms[t]);
            const entry *all = g->entries.items;
            bool repeats = false;
            for (size_t j = 0; j < g->entries.count; j++) {
                repeats |= (j < drawn || all[j].original_sequence == i) &&
                           all[j].rule.accepts == item.rule.accepts &&
                           all[j].rule.priority >= item.rule.priority;
            }
            if (!repeats && !add_entry(g, item)) {
                return false;
            }
        }
    }
    return true;
}

static int compare_entries(const void *first, const void *second)
{
    const entry *a = first;
    const entry *b = second;
    if (a->rule.priority != b->rule.priority) {
        return a->rule.priority > b->rule.priority ? -1 : 1;
    }
    if (a->late != b->late) {
        return a->late ? 1 : -1;
    }
    if (a->original_sequence != b->original_sequence) {
        return a->original_sequence < b->original_sequence ? -1 : 1;
    }
    return (a->sequence > b->sequence) - (a->sequence < b->sequence);
}

static bool add_candidates(gathering *g, const entry *item, int slot)
{
    const tkn_rule *written = item->written;
    size_t count =
        written ? (g->set->described->copy_count + 1) * written->tile_count : item->mask_art.count;
    for (size_t n = 0; n < count; n++) {
        knit_candidate candidate =
            written ? knit_candidate_of(g->set, &written->tiles[n % written->tile_count],
                                        knit_copy_of(g->set, n / written->tile_count), slot)
                    : item->mask_art.candidates[n];
        candidate.slot = slot;
        if (written) {
            candidate.transform = (knit_transform)tkn_transform_compose(
                g->set->shape, candidate.transform, item->rule.transform);
        }
        if (!knit_add_candidate(g->compiler, g->set, &candidate)) {
            return false;
        }
    }
    return true;
}

static bool keep_rules(gathering *g)
{
    size_t count = g->entries.count;
    entry *all = g->entries.items;
    knit_rule *rules = KNIT_KEEP(g->compiler, knit_rule, count);
    uint16_t *place_of = KNIT_BORROW(g->compiler, uint16_t, count);
    if (!rules || !place_of) {
        return false;
    }
    qsort(all, count, sizeof *all, compare_entries);
    for (size_t i = 0; i < count; i++) {
        place_of[all[i].sequence] = (uint16_t)i;
        rules[i] = all[i].rule;
        rules[i].original = place_of[all[i].original_sequence];
        if (!add_candidates(g, &all[i], (int)i)) {
            return false;
        }
    }
    g->match->rules = rules;
    g->match->rule_count = count;
    return true;
}

static bool decide_alike(const knit_match_rules *a, const knit_match_rules *b)
{
    bool same = a->rule_count == b->rule_count && a->list_order == b->list_order &&
                a->possible == b->possible && a->sides == b->sides;
    for (size_t i = 0; same && i < a->rule_count; i++) {
        same = a->rules[i].accepts == b->rules[i].accepts &&
               a->rules[i].priority == b->rules[i].priority;
    }
    return same;
}

/* Sets in the same layout share one table. */
static bool settle_verdicts(gathering *g)
{
    knit_match_rules *match = g->match;
    for (const knit_set *other = g->compiler->sets; other < g->set; other++) {
        if (decide_alike(&other->compiled->match, match)) {
            match->verdicts = other->compiled->match.verdicts;
            return true;
        }
    }
    uint16_t *verdicts = KNIT_KEEP(g->compiler, uint16_t, knit_situation_count(match));
    for (size_t i = 0; verdicts && i < knit_situation_count(match); i++) {
        uint32_t situation = knit_situation(i);
        verdicts[i] = knit_accepts(match->possible, situation) ? knit_decide(match, situation) : 0;
    }
    match->verdicts = verdicts;
    return verdicts != NULL;
}

bool knit_gather_rules(knit_compiler *compiler, knit_set *set)
{
    const tkn_set *described = set->described;
    const tkn_layout *layout = set->beneath ? NULL : set->layout;
    gathering g = {compiler, set, &set->compiled->match, {0}};
    g.match->sides = knit_shapes[set->shape].sides[0];
    g.match->list_order = described->list_order || layout;
    if (!add_zones(&g, described->zones, described->zone_count, false) ||
        (layout && !add_zones(&g, layout->zones, layout->zone_count, true)) ||
        !add_turned_rules(&g) || (set->beneath && !add_masks(&g))) {
        return false;
    }
    if (g.entries.count == 0) {
        return KNIT_BAD_INPUT(compiler->error, "the set has no rules");
    }
    /* A layout is judged whole, whether or not this set gives it anything to blend with. */
    bool blends = layout || described->blends.count > 0 || described->touches.count > 0;
    uint32_t around = (uint32_t)knit_scheme_directions(knit_scheme_of(set));
    g.match->possible = 0xFFU | around << KNIT_MATCH_SHIFT |
                        (blends ? around : 0) << KNIT_BLEND_SHIFT |
                        (g.match->has_columns ? 7U : 1U) << KNIT_COLUMN_SHIFT;
    if (!keep_rules(&g) || !knit_fill_slots(compiler, set, g.entries.count * 2)) {
        return false;
    }
    if (!settle_verdicts(&g)) {
        return false;
    }
    for (size_t i = 0; i < knit_situation_count(g.match); i++) {
        size_t slot = g.match->verdicts[i];
        if (slot >= g.entries.count) {
            knit_substitute(set, slot, slot - g.entries.count);
        }
    }
    return true;
}
