/* Neighbourhoods and rules as people read them. */
#ifndef KNIT_RULES_INSPECT_WORDS_H
#define KNIT_RULES_INSPECT_WORDS_H

#include "rules/compiled.h"

/* `code` is a Wang code, a situation's index, or else a slot. */
tkn_neighborhood knit_describe_seen(const tkn_rules *rules, const knit_compiled_set *set,
                                    uint64_t code);
/* What a slot's art was drawn for, if it is shown under that transform. */
tkn_neighborhood knit_describe_art(const tkn_rules *rules, const knit_compiled_set *set,
                                   size_t slot, tkn_transform transform);

tkn_rule_id knit_name_rule(const knit_rule *rule);
tkn_rule_id knit_name_pattern(const knit_pattern *pattern, const knit_variant *variant);
tkn_rule_id knit_name_case(const knit_case *each);

#endif
