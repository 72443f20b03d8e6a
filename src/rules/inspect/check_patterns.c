/* Patterns that an earlier one always keeps from their cells. */
#include "rules/inspect/checking.h"

/* Whether all terrain that passes the first test passes the second. */
static bool implies(const knit_checking *c, const knit_patterns *set,
                    const knit_pattern_test *first, const knit_pattern_test *second)
{
    const knit_pattern_class *a = &set->classes[first->class_index];
    const knit_pattern_class *b = &set->classes[second->class_index];
    if (first->site.dx != second->site.dx || first->site.dy != second->site.dy ||
        a->source != b->source || first->off_map != second->off_map || second->needs_witness) {
        return false;
    }
    bool implied = true;
    for (uint32_t id = 0; id < c->rules->info.terrain_count + 2; id++) {
        implied &= knit_byte_for(a->has, id) == first->negate ||
                   knit_byte_for(b->has, id) != second->negate;
    }
    return implied;
}

static bool always_takes(const knit_checking *c, const knit_patterns *set,
                         const knit_variant *earlier, const knit_variant *later)
{
    const tkn_pattern *gates = &set->patterns[earlier->pattern].settings;
    bool takes = gates->chance >= 1 && gates->modulo_x == 1 && gates->modulo_y == 1 &&
                 gates->noise.size == 0 && gates->noise.octaves == 0 && !gates->keep_going &&
                 !gates->exclusive &&
                 (!gates->switch_number ||
                  gates->switch_number == set->patterns[later->pattern].settings.switch_number);
    for (size_t i = 0; takes && i < earlier->test_count; i++) {
        takes = false;
        for (size_t j = 0; !takes && j < later->test_count; j++) {
            takes = implies(c, set, &later->tests[j], &earlier->tests[i]);
        }
    }
    return takes;
}

static const knit_variant *find_taker(const knit_checking *c, const knit_patterns *set,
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

void knit_check_patterns(const knit_checking *c, const knit_patterns *set)
{
    for (size_t p = 0; p < set->pattern_count; p++) {
        const knit_pattern *pattern = &set->patterns[p];
        const knit_variant *taker = find_taker(c, set, pattern->variants);
        for (size_t v = 1; taker && v < pattern->variant_count; v++) {
            taker = find_taker(c, set, &pattern->variants[v]);
        }
        if (taker) {
            tkn_finding finding = knit_finding_of(TKN_FINDING_UNREACHABLE);
            finding.rule = knit_name_pattern(pattern, pattern->variants);
            finding.rival = knit_name_pattern(&set->patterns[taker->pattern], taker);
            knit_report(c, &finding, "%s can never win: wherever it fits, %s has taken the cell",
                        finding.rule.words, finding.rival.words);
        }
    }
}
