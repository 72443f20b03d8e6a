/* Match and blend rules. A situation is one bit for each neighbour's class, and one for the part
 * of a column; a rule is the bits that it accepts, so fitting and including are both subset tests.
 */
#ifndef KNIT_RULES_MATCH_RULES_H
#define KNIT_RULES_MATCH_RULES_H

#include "rules/masks.h"

enum {
    KNIT_NEIGHBOURHOOD_COUNT = 6561,
    KNIT_COLUMN_PARTS = 3,
    KNIT_MAX_RULES = 2048, /* counting turned and mirrored ones */
    /* Each class has a byte of directions. */
    KNIT_NEITHER_SHIFT = 0,
    KNIT_MATCH_SHIFT = 8,
    KNIT_BLEND_SHIFT = 16,
    KNIT_COLUMN_SHIFT = 24
};

typedef struct knit_rule {
    uint32_t accepts;
    int32_t priority;
    uint8_t open; /* a bit for each direction */
    knit_transform transform;
    tkn_shape shape; /* that the transform is of */
    bool built_in;
    uint16_t original; /* the index of the rule as it was written */
    uint32_t number;
    const char *zone, *name;
} knit_rule;

/* Rule r has slot r, and slot rule_count + r where it is only the nearest. */
typedef struct knit_match_rules {
    const knit_rule *rules; /* in the order that they are tried */
    size_t rule_count;
    uint8_t sides; /* a bit for each direction that is one */
    bool list_order;
    bool has_columns;
    uint32_t possible;        /* the bits that a situation can have */
    const uint16_t *verdicts; /* the slot for each situation's index; NULL if there are no rules */
} knit_match_rules;

/* An index is a number in base 3 with a digit for each direction: 0 neither, 1 match, 2 blend.
 * The column part is one more digit above them. */
uint32_t knit_situation(size_t index);

/* Each four bits, read as digits of that base. */
#define KNIT_BASE_THREE                                           \
    {                                                             \
        0, 1, 3, 4, 9, 10, 12, 13, 27, 28, 30, 31, 36, 37, 39, 40 \
    }

static inline size_t knit_situation_index(uint8_t matches, uint8_t blends, uint8_t part)
{
    static const uint8_t base_three[16] = KNIT_BASE_THREE;
    size_t low = base_three[matches & 15] + 2U * base_three[blends & 15];
    size_t high = base_three[matches >> 4] + 2U * base_three[blends >> 4];
    return low + 81 * high + (size_t)part * KNIT_NEIGHBOURHOOD_COUNT;
}

static inline size_t knit_situation_count(const knit_match_rules *match)
{
    return match->has_columns ? KNIT_NEIGHBOURHOOD_COUNT * KNIT_COLUMN_PARTS
                              : KNIT_NEIGHBOURHOOD_COUNT;
}

static inline bool knit_accepts(uint32_t accepts, uint32_t wanted)
{
    return (wanted & ~accepts) == 0;
}

/* A bit for each direction in which a rule refuses a situation. */
int knit_misfits(const knit_rule *rule, uint32_t situation);

/* A rule of the same priority that fits and is strictly narrower than rule `index`, or -1. */
int knit_narrower_rule(const knit_match_rules *match, size_t index, uint32_t situation);

uint16_t knit_decide(const knit_match_rules *match, uint32_t situation);

/* The classes that a direction has in a rule or a situation: 1 neither, 2 match, 4 blend. */
static inline unsigned knit_classes_at(uint32_t bits, int direction)
{
    return (bits >> (KNIT_NEITHER_SHIFT + direction) & 1) |
           (bits >> (KNIT_MATCH_SHIFT + direction) & 1) << 1 |
           (bits >> (KNIT_BLEND_SHIFT + direction) & 1) << 2;
}

/* Indexed by those classes. */
#define KNIT_RULE_MARKS " .#=~!+?"

bool knit_parse_picture(const char *text, uint32_t *accepts, tkn_error *error);

#endif
