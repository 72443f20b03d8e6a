/* Finds what a set of rules lacks, by trying every case against the compiled tables. */
#include "rules/inspect/checking.h"

void knit_report(const knit_checking *c, tkn_finding *finding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    knit_append_list(finding->message, sizeof finding->message, format, arguments);
    va_end(arguments);
    finding->set =
        c->set ? c->set->id : (tkn_set_id){.name = "derived", .family = TKN_FAMILY_PATTERNS};
    finding->derived = !c->set;
    c->visit(c->user, finding);
}

tkn_finding knit_finding_of(tkn_finding_kind kind)
{
    return (tkn_finding){.kind = kind, .wanted.mask = -1, .substitute.mask = -1};
}

void knit_report_missing(const knit_checking *c, tkn_finding_kind kind, uint64_t code, size_t slot)
{
    tkn_finding finding = knit_finding_of(kind);
    finding.wanted = knit_describe_seen(c->rules, c->set, code);
    finding.substitute = knit_describe_art(c->rules, c->set, c->set->notes[slot].source, 0);
    knit_report(c, &finding, "no art for %s; the tile for %s stands in", finding.wanted.words,
                finding.substitute.words);
}

static void check_masks(const knit_checking *c)
{
    for (size_t slot = 0; slot < c->set->slot_count; slot++) {
        if (c->set->notes[slot].gap) {
            knit_report_missing(c, TKN_FINDING_MISSING, slot, slot);
        }
    }
}

void tkn_check_rules(const tkn_rules *rules, tkn_finding_visitor *visit, void *user)
{
    if (rules && visit) {
        knit_check_derivations(&(knit_checking){rules, NULL, visit, user});
    }
    for (size_t i = 0; rules && visit && i < rules->set_count; i++) {
        knit_checking c = {rules, &rules->sets[i], visit, user};
        if (c.set->masks) {
            check_masks(&c);
        } else if (c.set->match.verdicts) {
            knit_check_rules(&c);
        } else if (knit_is_wang(c.set->id.family)) {
            knit_check_wang(&c);
        }
        for (size_t p = 0; p < rules->info.tile_layer_count; p++) {
            if (rules->passes[p].layer.sprites && rules->passes[p].members->set == c.set) {
                knit_check_patterns(&c, &rules->passes[p].patterns);
            }
        }
    }
}
