/* Holes, dead rules and ties among match and blend rules. */
#include "rules/inspect/checking.h"

#include <string.h>

/* The situations that no rule fits, gathered by the rule that stands in for them. */
static void check_coverage(const knit_checking *c, size_t index)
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
        tkn_finding finding = knit_finding_of(TKN_FINDING_MISSING);
        finding.wanted = knit_describe_seen(c->rules, c->set, example);
        finding.substitute = knit_describe_art(c->rules, c->set, index, 0);
        finding.rule = knit_name_rule(&match->rules[index]);
        knit_report(c, &finding, "no rule fits %s (%zu such neighbourhood%s); %s stands in",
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

static bool check_reachable(const knit_checking *c, size_t index)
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
    tkn_finding finding = knit_finding_of(TKN_FINDING_UNREACHABLE);
    finding.built_in = rule->built_in;
    finding.rule = knit_name_rule(rule);
    finding.wanted = knit_describe_art(c->rules, c->set, index, 0);
    if (lost.count[rival] == 0) {
        knit_report(c, &finding, "%s can never win: it asks for a blend that this set never sees",
                    finding.rule.words);
        return false;
    }
    finding.rival = knit_name_rule(&match->rules[rival]);
    knit_report(c, &finding, "%s can never win: wherever it fits, %s wins, most often %s",
                finding.rule.words,
                !within_priority    ? "a higher zone"
                : match->list_order ? "an earlier rule"
                                    : "an earlier or more specific rule",
                finding.rival.words);
    return false;
}

static void check_ties(const knit_checking *c, size_t index)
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
            tkn_finding finding = knit_finding_of(TKN_FINDING_TIE);
            finding.rule = knit_name_rule(winner);
            finding.rival = knit_name_rule(rule);
            finding.wanted = knit_describe_seen(c->rules, c->set, lost.example[i]);
            knit_report(
                c, &finding,
                "%s and %s tie on %u neighbourhood%s, such as %s; the first wins by list order",
                finding.rule.words, finding.rival.words, lost.count[i],
                lost.count[i] == 1 ? "" : "s", finding.wanted.words);
        }
    }
}

void knit_check_rules(const knit_checking *c)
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
