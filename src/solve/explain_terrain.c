/* Follows one cell through the steps that derive its terrain. */
#include "base/error.h"
#include "rules/inspect/words.h"
#include "solve/derive.h"

typedef struct following {
    knit_job job;
    knit_patch patch;
    tkn_point at;
    tkn_verdict_visitor *visit;
    void *user;
} following;

static tkn_terrain_id terrain_near(const following *f, knit_site site)
{
    return knit_value_at(
        f->patch.values, f->job.sources->value_size,
        knit_patch_index(&f->patch, (int64_t)f->at.x + site.dx, (int64_t)f->at.y + site.dy));
}

static knit_site site_of(const following *f, const knit_pattern_test *test)
{
    bool odd = (knit_runs_in_columns(f->job.rules->info.grid.kind) ? f->at.x : f->at.y) & 1;
    return odd ? test->odd_site : test->site;
}

static void find_misfits(const following *f, const knit_step *step, const knit_case *each,
                         tkn_verdict *verdict)
{
    bool nearby = each->nearby_count == 0;
    for (size_t i = 0; i < each->test_count + each->nearby_count; i++) {
        const knit_pattern_test *test = &each->tests[i];
        const knit_pattern_class *asked = &step->classes[test->class_index];
        knit_site site = site_of(f, test);
        bool passes = knit_byte_for(asked->has, terrain_near(f, site)) != test->negate;
        if (i >= each->test_count) {
            nearby |= passes;
        } else if (!passes && verdict->misfit_count++ == 0) {
            knit_append(verdict->reason, sizeof verdict->reason, "it wants %s%s at %+d,%+d",
                        test->negate ? "anything but " : "", asked->words, site.dx, site.dy);
        }
    }
    if (!nearby && verdict->misfit_count++ == 0) {
        knit_append(verdict->reason, sizeof verdict->reason, "nothing in its \"nearby\" is there");
    }
}

static void judge_step(const following *f, const knit_step *step)
{
    const tkn_rules *rules = f->job.rules;
    const knit_case *winner = NULL;
    for (const knit_case *each = step->cases; each < step->cases + step->case_count; each++) {
        tkn_verdict verdict = {.rule = knit_name_case(each), .outcome = TKN_OUTCOME_MISFIT};
        find_misfits(f, step, each, &verdict);
        if (verdict.misfit_count == 0 && winner) {
            verdict.outcome = TKN_OUTCOME_LOST;
            knit_append(verdict.reason, sizeof verdict.reason, "it fits, but %s took the cell",
                        knit_name_case(winner).words);
        } else if (verdict.misfit_count == 0) {
            winner = each;
            verdict.outcome = TKN_OUTCOME_WON;
            knit_append(verdict.reason, sizeof verdict.reason, "%s becomes %s",
                        knit_terrain_name(rules, terrain_near(f, (knit_site){0, 0, 0})),
                        knit_terrain_name(rules, each->becomes));
        }
        f->visit(f->user, &verdict);
    }
}

tkn_status tkn_explain_terrain(const tkn_rules *rules, const tkn_request *request, tkn_point at,
                               tkn_verdict_visitor *visit, void *user, tkn_error *error)
{
    following f = {.at = at, .visit = visit, .user = user};
    if (!knit_begin_job(&f.job, rules, request, error)) {
        return TKN_ERROR_ARGUMENT;
    }
    const knit_derivation *derivation = f.job.pass->derivations;
    knit_area cell = knit_area_of(knit_point_box(at));
    if (derivation->step_count == 0 || !visit || !knit_box_holds(f.job.request.bounds, at)) {
        return TKN_OK;
    }
    if (!knit_source_covers(f.job.sources, knit_area_with(cell, derivation->margin), error)) {
        return TKN_ERROR_ARGUMENT;
    }
    knit_fetch_patch(&f.job, 0, cell, &f.patch);
    for (size_t i = 0; i < derivation->step_count; i++) {
        judge_step(&f, derivation->steps[i]);
        knit_run_step(&f.job, 0, derivation->steps[i], &f.patch);
    }
    return TKN_OK;
}
