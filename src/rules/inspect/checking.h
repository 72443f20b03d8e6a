/* What the checks of each family share. */
#ifndef KNIT_RULES_INSPECT_CHECKING_H
#define KNIT_RULES_INSPECT_CHECKING_H

#include "base/error.h"
#include "rules/inspect/words.h"

typedef struct knit_checking {
    const tkn_rules *rules;
    const knit_compiled_set *set;
    tkn_finding_visitor *visit;
    void *user;
} knit_checking;

tkn_finding knit_finding_of(tkn_finding_kind kind);
void knit_report(const knit_checking *c, tkn_finding *finding, const char *format, ...)
    KNIT_PRINTF(3, 4);
void knit_report_missing(const knit_checking *c, tkn_finding_kind kind, uint64_t code, size_t slot);

void knit_check_rules(const knit_checking *c);
void knit_check_wang(const knit_checking *c);
void knit_check_patterns(const knit_checking *c, const knit_patterns *set);
/* This one has no `set`. */
void knit_check_derivations(const knit_checking *c);

#endif
