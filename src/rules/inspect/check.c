/* Finds what a set of rules lacks, by trying every case against the compiled tables. */
#include "base/error.h"
#include "rules/inspect/words.h"

#include <string.h>

typedef struct checking {
    const tkn_rules *rules;
    const knit_compiled_set *set;
    tkn_finding_visitor *visit;
    void *user;
} checking;

static void KNIT_PRINTF(3, 4)
    report(const checking *c, tkn_finding *finding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    knit_append_list(finding->message, sizeof finding->message, format, arguments);
    va_end(arguments);
    finding->set = c->set->id;
    c->visit(c->user, finding);
}

static tkn_finding finding_of(tkn_finding_kind kind)
{
    return (tkn_finding){.kind = kind, .wanted.mask = -1, .substitute.mask = -1};
}

static void report_missing(const checking *c, uint64_t code, size_t slot)
{
    tkn_finding finding = finding_of(TKN_FINDING_MISSING);
    finding.wanted = knit_describe_seen(c->rules, c->set, code);
    finding.substitute = knit_describe_art(c->rules, c->set, c->set->notes[slot].source, 0);
    report(c, &finding, "no art for %s; the tile for %s stands in", finding.wanted.words,
           finding.substitute.words);
}

static void check_masks(const checking *c)
{
    for (size_t slot = 0; slot < c->set->slot_count; slot++) {
        if (c->set->notes[slot].gap) {
            report_missing(c, slot, slot);
        }
    }
}

/* The situations that no rule fits, gathered by the rule that stands in for them. */
static void check_coverage(const checking *c, size_t index)
{
    const knit_match_rules *match = &c->set->match;
    size_t count = 0;
    size_t example = 0;
    for (size_t i = knit_situation_count(match); i-- > 0;) {
        if (match->verdicts[i] == match->rule_count + index) {
            count++;
            example = i;
        }
    }
    if (count > 0) {
        tkn_finding finding = finding_of(TKN_FINDING_MISSING);
        finding.wanted = knit_describe_seen(c->rules, c->set, example);
        finding.substitute = knit_describe_art(c->rules, c->set, index, 0);
        finding.rule = knit_name_rule(&match->rules[index]);
        report(c, &finding, "no rule fits %s (%zu such neighbourhood%s); %s stands in",
               finding.wanted.words, count, count == 1 ? "" : "s", finding.rule.words);
    }
}

/* For each winner, how often it takes a situation that rule `index` fits, and an example. */
typedef struct losses {
    uint16_t count[KNIT_MAX_RULES];
    uint16_t example[KNIT_MAX_RULES];
} losses;

static void count_losses(const knit_match_rules *match, size_t index, bool ties_only, losses *lost)
{
    const knit_rule *rule = &match->rules[index];
    memset(lost, 0, sizeof *lost);
    for (size_t i = knit_situation_count(match); i-- > 0;) {
        uint32_t situation = knit_situation(i);
        if (knit_accepts(rule->accepts & match->possible, situation) &&
            (!ties_only || knit_narrower_rule(match, index, situation) < 0)) {
            lost->count[match->verdicts[i]]++;
            lost->example[match->verdicts[i]] = (uint16_t)i;
        }
    }
}

static bool ever_wins(const knit_match_rules *match, size_t original)
{
    for (size_t i = 0; i < knit_situation_count(match); i++) {
        if (match->verdicts[i] < match->rule_count &&
            match->rules[match->verdicts[i]].original == original &&
            knit_accepts(match->possible, knit_situation(i))) {
            return true;
        }
    }
    return false;
}

static bool check_reachable(const checking *c, size_t index)
{
    const knit_match_rules *match = &c->set->match;
    const knit_rule *rule = &match->rules[index];
    if (ever_wins(match, index)) {
        return true;
    }
    losses lost;
    count_losses(match, index, false, &lost);
    size_t rival = 0;
    bool within_priority = false;
    for (size_t i = 0; i < match->rule_count; i++) {
        rival = lost.count[i] > lost.count[rival] ? i : rival;
        within_priority |= lost.count[i] > 0 && match->rules[i].priority == rule->priority;
    }
    /* Layouts share their lower zones, and overriding those is what a higher one is for. */
    if (rule->built_in && match->rules->priority > rule->priority) {
        return false;
    }
    tkn_finding finding = finding_of(TKN_FINDING_UNREACHABLE);
    finding.built_in = rule->built_in;
    finding.rule = knit_name_rule(rule);
    finding.wanted = knit_describe_art(c->rules, c->set, index, 0);
    if (lost.count[rival] == 0) {
        report(c, &finding, "%s can never win: it asks for a blend that this set never sees",
               finding.rule.words);
        return false;
    }
    finding.rival = knit_name_rule(&match->rules[rival]);
    report(c, &finding, "%s can never win: wherever it fits, %s wins, most often %s",
           finding.rule.words,
           !within_priority    ? "a higher zone"
           : match->list_order ? "an earlier rule"
                               : "an earlier or more specific rule",
           finding.rival.words);
    return false;
}

static void check_ties(const checking *c, size_t index)
{
    const knit_match_rules *match = &c->set->match;
    const knit_rule *rule = &match->rules[index];
    losses lost;
    count_losses(match, index, true, &lost);
    for (size_t i = 0; i < index; i++) {
        const knit_rule *winner = &match->rules[i];
        /* Drawn art beating turned art is meant, and so is one turn of a rule beating another. */
        if (lost.count[i] > 0 && winner->priority == rule->priority &&
            winner->original != rule->original && !winner->transform == !rule->transform) {
            tkn_finding finding = finding_of(TKN_FINDING_TIE);
            finding.rule = knit_name_rule(winner);
            finding.rival = knit_name_rule(rule);
            finding.wanted = knit_describe_seen(c->rules, c->set, lost.example[i]);
            report(c, &finding,
                   "%s and %s tie on %u neighbourhood%s, such as %s; the first wins by list order",
                   finding.rule.words, finding.rival.words, lost.count[i],
                   lost.count[i] == 1 ? "" : "s", finding.wanted.words);
        }
    }
}

static void check_rules(const checking *c)
{
    const knit_match_rules *match = &c->set->match;
    for (size_t i = 0; i < match->rule_count; i++) {
        check_coverage(c, i);
        bool reachable = match->rules[i].transform || check_reachable(c, i);
        if (reachable && !match->list_order) {
            check_ties(c, i);
        }
    }
}

/* Where colours are derived from cells, a corner goes with the sides beside it. */
static bool can_occur(const knit_wang *wang, uint64_t code)
{
    static const int corners[4][3] = {{TKN_TOP_LEFT, TKN_TOP, TKN_LEFT},
                                      {TKN_TOP_RIGHT, TKN_TOP, TKN_RIGHT},
                                      {TKN_BOTTOM_LEFT, TKN_BOTTOM, TKN_LEFT},
                                      {TKN_BOTTOM_RIGHT, TKN_BOTTOM, TKN_RIGHT}};
    bool possible = true;
    for (int i = 0; i < 8 && wang->derive && wang->directions == 0xFF; i++) {
        uint8_t corner = knit_color_at(code, corners[i / 2][0]);
        uint8_t side = knit_color_at(code, corners[i / 2][1 + i % 2]);
        possible &= wang->derive == TKN_DERIVE_LOWEST ? corner <= side : corner >= side;
    }
    return possible;
}

/* Goes through the codes that use every one of these colours and no other. Gives how many lack
 * art, and lists them if asked. */
static size_t check_mix(const checking *c, const size_t *colors, size_t count, bool list)
{
    const knit_wang *wang = &c->set->wang;
    size_t missing = 0;
    for (size_t number = 0;; number++) {
        uint64_t code = 0;
        size_t rest = number;
        size_t used = 0;
        for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
            if (wang->directions >> direction & 1) {
                code |= (uint64_t)colors[rest % count] << 8 * direction;
                used |= 1U << rest % count;
                rest /= count;
            }
        }
        if (rest > 0) {
            return missing;
        }
        if (used + 1 == 1U << count && can_occur(wang, code) && !*knit_wang_bucket(wang, code)) {
            missing++;
            if (list) {
                report_missing(c, code, knit_wang_slot(wang, code));
            }
        }
    }
}

static const char *color_name(const checking *c, size_t color)
{
    return knit_terrain_name(c->rules, c->set->wang.terrains[color]);
}

static void check_pair(const checking *c, const knit_color_graph *graph, size_t a, size_t b,
                       int step)
{
    const knit_wang *wang = &c->set->wang;
    tkn_finding finding = finding_of(TKN_FINDING_TRANSITION);
    if (!knit_colors_meet(graph, a, b)) {
        /* Empty is a colour only in a set that draws against it, and paths need not all cross. */
        if ((a > 0 || step >= 0) && c->set->id.family != TKN_FAMILY_WANG_EDGE) {
            report(c, &finding, "%s and %s share no tile; %s%s%s", color_name(c, a),
                   color_name(c, b),
                   step < 0 ? "nor does any chain of terrain link them" : "--fix-transitions puts ",
                   step < 0 ? "" : color_name(c, (size_t)step), step < 0 ? "" : " between them");
        }
        return;
    }
    check_mix(c, (size_t[]){a, b}, 2, true);
    for (size_t third = b + 1; third < wang->color_count; third++) {
        size_t missing = knit_colors_meet(graph, a, third) && knit_colors_meet(graph, b, third)
                             ? check_mix(c, (size_t[]){a, b, third}, 3, false)
                             : 0;
        if (missing > 0) {
            finding = finding_of(TKN_FINDING_TRANSITION);
            report(c, &finding,
                   "%s, %s and %s meet in pairs, but %zu mixes of all three have no art",
                   color_name(c, a), color_name(c, b), color_name(c, third), missing);
        }
    }
}

static void check_wang(const checking *c)
{
    const knit_wang *wang = &c->set->wang;
    knit_color_graph graph;
    knit_link_colors(wang, &graph);
    for (size_t a = 0; a < wang->color_count; a++) {
        int16_t steps[KNIT_MAX_COLORS];
        knit_first_steps(wang, &graph, a, steps);
        check_mix(c, &a, 1, true);
        for (size_t b = a + 1; b < wang->color_count; b++) {
            check_pair(c, &graph, a, b, steps[b]);
        }
    }
}

/* Whether all terrain that passes the first test passes the second. */
static bool implies(const checking *c, const knit_patterns *set, const knit_pattern_test *first,
                    const knit_pattern_test *second)
{
    const knit_pattern_class *a = &set->classes[first->class_index];
    const knit_pattern_class *b = &set->classes[second->class_index];
    if (first->site.dx != second->site.dx || first->site.dy != second->site.dy ||
        a->source != b->source || first->off_map != second->off_map) {
        return false;
    }
    bool implied = true;
    for (uint32_t id = 0; id < c->rules->info.terrain_count + 2; id++) {
        implied &= knit_byte_for(a->has, id) == first->negate ||
                   knit_byte_for(b->has, id) != second->negate;
    }
    return implied;
}

static bool always_takes(const checking *c, const knit_patterns *set, const knit_variant *earlier,
                         const knit_variant *later)
{
    const tkn_pattern *gates = &set->patterns[earlier->pattern].settings;
    bool takes = gates->chance >= 1 && gates->modulo_x == 1 && gates->modulo_y == 1 &&
                 gates->noise.size == 0 && !gates->keep_going && !gates->exclusive;
    for (size_t i = 0; takes && i < earlier->test_count; i++) {
        takes = false;
        for (size_t j = 0; !takes && j < later->test_count; j++) {
            takes = implies(c, set, &later->tests[j], &earlier->tests[i]);
        }
    }
    return takes;
}

static const knit_variant *find_taker(const checking *c, const knit_patterns *set,
                                      const knit_variant *later)
{
    for (size_t p = 0; p < later->pattern; p++) {
        for (size_t v = 0; v < set->patterns[p].variant_count; v++) {
            if (always_takes(c, set, &set->patterns[p].variants[v], later)) {
                return &set->patterns[p].variants[v];
            }
        }
    }
    return NULL;
}

static void check_patterns(const checking *c, const knit_patterns *set)
{
    for (size_t p = 0; p < set->pattern_count; p++) {
        const knit_pattern *pattern = &set->patterns[p];
        const knit_variant *taker = find_taker(c, set, pattern->variants);
        for (size_t v = 1; taker && v < pattern->variant_count; v++) {
            taker = find_taker(c, set, &pattern->variants[v]);
        }
        if (taker) {
            tkn_finding finding = finding_of(TKN_FINDING_UNREACHABLE);
            finding.rule = knit_name_pattern(pattern, pattern->variants);
            finding.rival = knit_name_pattern(&set->patterns[taker->pattern], taker);
            report(c, &finding, "%s can never win: wherever it fits, %s has taken the cell",
                   finding.rule.words, finding.rival.words);
        }
    }
}

void tkn_check(const tkn_rules *rules, tkn_finding_visitor *visit, void *user)
{
    for (size_t i = 0; rules && visit && i < rules->set_count; i++) {
        checking c = {rules, &rules->sets[i], visit, user};
        if (c.set->masks) {
            check_masks(&c);
        } else if (c.set->match.verdicts) {
            check_rules(&c);
        } else if (knit_is_wang(c.set->id.family)) {
            check_wang(&c);
        }
        for (size_t p = 0; p < rules->info.tile_layer_count; p++) {
            if (rules->passes[p].layer.sprites && rules->passes[p].members->set == c.set) {
                check_patterns(&c, &rules->passes[p].patterns);
            }
        }
    }
}
