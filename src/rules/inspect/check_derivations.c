/* Derivations that can never apply, come too early, or make what nothing uses. */
#include "rules/inspect/checking.h"

static bool passes(const knit_step *step, const knit_pattern_test *test, uint32_t id)
{
    return knit_byte_for(step->classes[test->class_index].has, id) != test->negate;
}

/* Whether some terrain at a test's place would suit all that a case asks there, yet fail it. */
static bool can_fail(const knit_checking *c, const knit_step *step, const knit_case *each,
                     const knit_pattern_test *test)
{
    bool found = false;
    for (uint32_t id = 0; !found && id < c->rules->info.terrain_count + 2; id++) {
        found = !passes(step, test, id);
        for (const knit_pattern_test *own = each->tests;
             found && own < each->tests + each->test_count; own++) {
            found = own->site.dx != test->site.dx || own->site.dy != test->site.dy ||
                    passes(step, own, id);
        }
    }
    return found;
}

static const knit_case *find_taker(const knit_checking *c, const knit_step *step,
                                   const knit_case *later)
{
    for (const knit_case *earlier = step->cases; earlier->number < later->number; earlier++) {
        bool takes = earlier->nearby_count == 0;
        for (size_t i = 0; takes && i < earlier->test_count; i++) {
            takes = !can_fail(c, step, later, &earlier->tests[i]);
        }
        if (takes) {
            return earlier;
        }
    }
    return NULL;
}

static void check_case(const knit_checking *c, const knit_step *step, const knit_case *each)
{
    const knit_case *taker = find_taker(c, step, each);
    for (const knit_case *mirror = each + 1;
         taker && mirror < step->cases + step->case_count && mirror->transform; mirror++) {
        taker = find_taker(c, step, mirror);
    }
    tkn_finding finding = knit_finding_of(taker ? TKN_FINDING_UNREACHABLE : TKN_FINDING_DERIVATION);
    finding.rule = knit_name_case(each);
    if (taker) {
        finding.rival = knit_name_case(taker);
        knit_report(c, &finding, "%s can never apply: wherever it fits, %s has taken the cell",
                    finding.rule.words, finding.rival.words);
    } else if (each->comes_later) {
        knit_report(c, &finding, "%s needs %s, which no step before it makes; put it later",
                    finding.rule.words, knit_terrain_name(c->rules, each->comes_later));
    } else if (each->unused) {
        knit_report(c, &finding, "%s makes %s, which no set draws and nothing asks for",
                    finding.rule.words, knit_terrain_name(c->rules, each->becomes));
    }
}

void knit_check_derivations(const knit_checking *c)
{
    for (size_t s = 0; s < c->rules->step_count; s++) {
        const knit_step *step = &c->rules->steps[s];
        for (size_t i = 0; i < step->case_count; i++) {
            if (!step->cases[i].transform) {
                check_case(c, step, &step->cases[i]);
            }
        }
    }
}
