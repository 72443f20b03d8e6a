/* Explanations come from running the real matcher on one cell, so they cannot disagree with it. */
#include "base/error.h"
#include "base/rect.h"
#include "rules/inspect/words.h"
#include "solve/matcher.h"
#include "solve/pattern_matcher.h"

#include <string.h>

typedef struct explaining {
    knit_job job;
    tkn_explanation *out;
    tkn_verdict_visitor *visit;
    void *user;
} explaining;

static void KNIT_PRINTF(4, 5)
    judge(const explaining *e, tkn_rule_id rule, tkn_outcome outcome, const char *format, ...)
{
    tkn_verdict verdict = {.rule = rule, .outcome = outcome};
    va_list arguments;
    va_start(arguments, format);
    knit_append_list(verdict.reason, sizeof verdict.reason, format, arguments);
    va_end(arguments);
    e->visit(e->user, &verdict);
}

static void judge_misfit(const explaining *e, const knit_rule *rule, uint32_t situation, bool won)
{
    static const char *const classes[] = {
        "what its zone never reads", "neither", "a match", "no blend", "a blend", "no match",
        "a match or a blend"};
    int misfits = knit_misfits(rule, situation);
    tkn_verdict verdict = {.rule = knit_name_rule(rule),
                           .outcome = won ? TKN_OUTCOME_WON : TKN_OUTCOME_MISFIT,
                           .misfit_count = (uint32_t)knit_bit_count(situation & ~rule->accepts)};
    char *text = verdict.reason;
    knit_append(text, sizeof verdict.reason, "%sit wants",
                won ? "no rule fits and this is the nearest, though " : "");
    const char *separator = "";
    for (unsigned wanted = 0; wanted < KNIT_COUNT(classes); wanted++) {
        int places = 0;
        for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
            places |=
                knit_classes_at(rule->accepts, direction) == wanted ? misfits & 1 << direction : 0;
        }
        char names[32];
        knit_describe_directions(knit_on_squares(TKN_FAMILY_FULL), places, names, sizeof names);
        if (places) {
            knit_append(text, sizeof verdict.reason, "%s %s at %s", separator, classes[wanted],
                        names);
            separator = ", and";
        }
    }
    if ((situation & ~rule->accepts) >> KNIT_COLUMN_SHIFT) {
        knit_append(text, sizeof verdict.reason, "%s another part of a column", separator);
    }
    e->visit(e->user, &verdict);
}

static void judge_rules(const explaining *e, const knit_compiled_set *set, size_t slot,
                        uint32_t situation)
{
    const knit_match_rules *match = &set->match;
    const knit_rule *winner = &match->rules[set->notes[slot].source];
    tkn_rule_id winner_id = knit_name_rule(winner);
    for (size_t i = 0; i < match->rule_count; i++) {
        const knit_rule *rule = &match->rules[i];
        tkn_rule_id id = knit_name_rule(rule);
        char text[32] = "";
        bool fits = knit_accepts(rule->accepts, situation);
        int narrower = fits ? knit_narrower_rule(match, i, situation) : -1;
        if (!fits) {
            judge_misfit(e, rule, situation, rule == winner);
        } else if (rule == winner) {
            knit_describe_directions(knit_on_squares(TKN_FAMILY_FULL), rule->open, text,
                                     sizeof text);
            judge(e, id, TKN_OUTCOME_WON, "it fits; sides open to a host: %s", text);
        } else if (rule->priority < winner->priority) {
            judge(e, id, TKN_OUTCOME_LOST, "it fits, but %s has a higher priority",
                  winner_id.words);
        } else if (narrower >= 0) {
            judge(e, id, TKN_OUTCOME_LOST, "it fits, but %s is more specific",
                  knit_name_rule(&match->rules[narrower]).words);
        } else {
            judge(e, id, TKN_OUTCOME_LOST, "it fits, but %s %s", winner_id.words,
                  rule->transform && !winner->transform && !match->list_order
                      ? "is drawn, not turned"
                      : "comes first in the list");
        }
    }
}

static void describe_variant(const explaining *e, const knit_run *run, size_t entry)
{
    const knit_pass *pass = e->job.pass;
    tkn_explanation *out = e->out;
    out->variant = out->variant_count = 1;
    out->share = 1;
    if (pass->choices) {
        const knit_choice *list = &pass->choices[pass->table.entries[entry]];
        const knit_choice *chosen = knit_choose(list, knit_cell_hash(&e->job, run->at));
        out->variant = (uint32_t)(chosen - list) + 1;
        out->variant_count = (uint32_t)(knit_choose(list, UINT32_MAX) - list) + 1;
        out->share = ((double)chosen->last - (chosen > list ? chosen[-1].last : -1)) / 2147483648.0;
    }
    knit_choose_tiles(&e->job, run, out->tiles);
    if (e->job.rules->quarters) {
        memcpy(out->tiles, e->job.rules->quarters + (size_t)out->tiles[0] * 4, sizeof out->tiles);
    }
}

/* Says why a mix of colours has no art, if the reason is more than a tile left undrawn. */
static void advise_on_colors(const explaining *e, const knit_compiled_set *set, uint64_t code)
{
    const knit_wang *wang = &set->wang;
    char *note = e->out->note;
    int directions = knit_code_directions(wang->scheme, code);
    knit_color_graph graph;
    knit_link_colors(wang, &graph);
    for (int pair = 0; !note[0] && pair < TKN_DIRECTION_COUNT * TKN_DIRECTION_COUNT; pair++) {
        uint8_t a = knit_color_at(code, pair / TKN_DIRECTION_COUNT);
        uint8_t b = knit_color_at(code, pair % TKN_DIRECTION_COUNT);
        if (!(directions >> pair / TKN_DIRECTION_COUNT & directions >> pair % TKN_DIRECTION_COUNT &
              1) ||
            a >= b || knit_colors_meet(&graph, a, b)) {
            continue;
        }
        int16_t steps[KNIT_MAX_COLORS];
        knit_first_steps(wang, &graph, a, steps);
        if (steps[b] >= 0 && set->id.family != TKN_FAMILY_WANG_EDGE) {
            knit_append(note, sizeof e->out->note,
                        "--fix-transitions puts %s between them, except over terrain in \"reads\"",
                        knit_terrain_name(e->job.rules, wang->terrains[steps[b]]));
        } else if (a == 0) {
            knit_append(
                note, sizeof e->out->note,
                "terrain that is not one of its colours is empty to it, unless \"reads\" names it");
        }
    }
}

static void explain_run(void *user, const knit_run *run)
{
    const explaining *e = user;
    const knit_pass *pass = e->job.pass;
    tkn_explanation *out = e->out;
    size_t entry = knit_run_entry(run, 0);
    const knit_compiled_set *set = knit_set_of_entry(pass, entry);
    uint16_t slot = pass->slots[entry];
    if (!set || slot == KNIT_NO_SLOT) {
        return;
    }
    uint64_t code = knit_run_code(pass, run, 0);
    uint64_t bare = run->codes ? code & knit_empty_code(set->wang.scheme, true)
                               : code & knit_shapes[set->shape].pose_bit;
    describe_variant(e, run, entry);
    out->has_set = out->tiles[0] || out->tiles[1] || out->tiles[2] || out->tiles[3] ||
                   code != bare || set->match.verdicts;
    out->set = set->id;
    out->substituted = set->notes[slot].gap;
    out->seen = knit_describe_seen(e->job.rules, set, code);
    out->drawn = knit_describe_art(e->job.rules, set, set->notes[slot].source,
                                   tkn_tile_transform(out->tiles[0]));
    int closed = run->matches ? run->hoped[0] ^ run->matches[0] : 0;
    if (closed) {
        char sides[24];
        knit_describe_directions(knit_on_squares(TKN_FAMILY_FULL), closed, sides, sizeof sides);
        knit_append(out->note, sizeof out->note,
                    "the guest at %s does not count as a match, since its own rule is not open on "
                    "this side",
                    sides);
    }
    if (set->runs) {
        knit_append(out->note, sizeof out->note,
                    "a wall joins sideways only a column that starts and ends with its own%s",
                    set->runs_touch ? ", or one that it touches and that goes further both ways"
                                    : "");
    }
    if (run->codes && out->substituted) {
        advise_on_colors(e, set, code);
    }
    if (set->match.verdicts && e->visit) {
        judge_rules(e, set, slot, knit_situation((size_t)code));
    }
}

/* Gives whether the variant fits, having said why if it does not. */
static bool judge_fit(const explaining *e, const knit_pattern_block *block,
                      const knit_variant *variant, tkn_rule_id id)
{
    int64_t middle = block->job->pass->border.left;
    tkn_verdict verdict = {.rule = id, .outcome = TKN_OUTCOME_MISFIT};
    for (size_t i = 0; i < variant->test_count; i++) {
        const knit_pattern_test *test = &variant->tests[i];
        if (!(knit_test_bits(block, test, middle) >> middle & 1) && verdict.misfit_count++ == 0) {
            const char *words = block->set->classes[test->class_index].words;
            bool wants_empty = test->negate && strcmp(words, "any") == 0;
            const knit_source *map = e->job.sources;
            int64_t x = (int64_t)e->job.cells.x + test->site.dx;
            int64_t y = (int64_t)e->job.cells.y + test->site.dy;
            bool is_off =
                x < map->x.start || x >= map->x.end || y < map->y.start || y >= map->y.end;
            knit_append(verdict.reason, sizeof verdict.reason, "it wants %s%s at %+d,%+d%s",
                        test->negate && !wants_empty ? "anything but " : "",
                        wants_empty ? "empty" : words, test->site.dx, test->site.dy,
                        is_off && test->off_map == KNIT_FAIL_OFF_MAP ? ", on the map" : "");
        }
    }
    if (verdict.misfit_count > 0) {
        e->visit(e->user, &verdict);
    }
    return verdict.misfit_count == 0;
}

/* `closer` is what has taken the cell, if anything has. */
static void judge_pattern(const explaining *e, const knit_pattern_block *block,
                          const knit_pattern *pattern, tkn_rule_id *closer)
{
    static const char *const gates[] = {
        [KNIT_NO_WITNESS] = "only by terrain beyond the map, and the map has none of that nearby",
        [KNIT_OFF_MODULO] = "the cell is not on its modulo",
        [KNIT_OFF_NOISE] = "the noise here is outside its range",
        [KNIT_OFF_THE_MAP] = "its stamp would leave the map",
        [KNIT_OUTRANKED] = "a stamp that would overlap it has a higher hash",
        [KNIT_UNLUCKY] = "it lost its chance roll",
    };
    const tkn_pattern *settings = &pattern->settings;
    tkn_box at = e->job.cells;
    tkn_rule_id for_the_rest = *closer;
    bool stood = false;
    for (size_t v = 0; v < pattern->variant_count; v++) {
        const knit_variant *variant = &pattern->variants[v];
        tkn_rule_id id = knit_name_pattern(pattern, variant);
        if (!judge_fit(e, block, variant, id)) {
            continue;
        }
        knit_gate gate = knit_try_gates(block, variant, at.x, at.y);
        if (gate == KNIT_SWITCHED_OFF) {
            judge(e, id, TKN_OUTCOME_LOST, "it fits, but the switch \"%s\" is off",
                  block->set->switches[settings->switch_number - 1].name);
        } else if (closer->number) {
            judge(e, id, TKN_OUTCOME_LOST, "it fits, but %s took the cell", closer->words);
        } else if (stood || gate != KNIT_PASSED) {
            judge(e, id, TKN_OUTCOME_LOST, "it fits, but %s",
                  stood ? "another of its mirrors fits first" : gates[gate]);
        } else {
            bool hides = settings->keep_going && pattern->drawing_count > 0 &&
                         knit_pick_drawing(block->job, variant, at.x, at.y)->closes;
            judge(e, id, TKN_OUTCOME_WON, "it fits and passes its gates%s",
                  hides ? "; what it draws is opaque, and closes the cell" : "");
            *closer = settings->keep_going ? *closer : id;
            for_the_rest = hides || !settings->keep_going ? id : for_the_rest;
            stood = settings->one_mirror;
        }
        stood |= settings->exclusive;
    }
    *closer = for_the_rest;
}

static void explain_patterns(const explaining *e)
{
    const knit_pass *pass = e->job.pass;
    knit_pattern_block block;
    knit_load_pattern_block(&block, &e->job, e->job.cells);
    e->out->has_set = true;
    e->out->set = pass->members->set->id;
    e->out->seen = (tkn_neighborhood){.mask = -1};
    e->out->drawn = e->out->seen;
    if (knit_masked_bits(&block, pass->border.left) >> pass->border.left & 1) {
        knit_append(e->out->note, sizeof e->out->note,
                    "the level masks this cell out, so no pattern is tried");
        return;
    }
    tkn_rule_id closer = {0};
    for (size_t p = 0; e->visit && p < pass->patterns.pattern_count; p++) {
        judge_pattern(e, &block, &pass->patterns.patterns[p], &closer);
    }
}

tkn_status knit_explain_job(const knit_job *job, tkn_explanation *explanation,
                            tkn_verdict_visitor *visit, void *user, tkn_error *error)
{
    explaining e = {.job = *job, .out = explanation, .visit = visit, .user = user};
    if (!(explanation || KNIT_BAD_ARGUMENT(error, "the explanation is NULL")) ||
        !knit_check_size(explanation, sizeof *explanation, "tkn_explanation", error)) {
        return TKN_ERROR_ARGUMENT;
    }
    *explanation = (tkn_explanation){.struct_size = explanation->struct_size};
    if (e.job.pass->layer.sprites && !knit_box_is_empty(e.job.cells)) {
        explain_patterns(&e);
    } else {
        knit_match(&e.job, e.job.cells, explain_run, &e);
    }
    return TKN_OK;
}

tkn_status tkn_explain(const tkn_rules *rules, const tkn_request *request, tkn_point at,
                       tkn_explanation *explanation, tkn_verdict_visitor *visit, void *user,
                       tkn_error *error)
{
    tkn_box tile = knit_point_box(at);
    knit_job job;
    return knit_prepare_job(&job, rules, request, &tile, error)
               ? knit_explain_job(&job, explanation, visit, user, error)
               : TKN_ERROR_ARGUMENT;
}
