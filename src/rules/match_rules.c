#include "rules/match_rules.h"

#include "base/error.h"

#include <limits.h>
#include <string.h>

uint32_t knit_situation(size_t index)
{
    uint32_t situation = 0;
    for (unsigned direction = 0; direction < TKN_DIRECTION_COUNT; direction++, index /= 3) {
        situation |= 1U << (index % 3 * 8 + direction);
    }
    return situation | 1U << (KNIT_COLUMN_SHIFT + index);
}

int knit_misfits(const knit_rule *rule, uint32_t situation)
{
    uint32_t refused = situation & ~rule->accepts;
    return (int)((refused | refused >> KNIT_MATCH_SHIFT | refused >> KNIT_BLEND_SHIFT) & 0xFF);
}

static bool beats(const knit_match_rules *match, size_t narrow, size_t wide, uint32_t situation)
{
    uint32_t inner = match->rules[narrow].accepts & match->possible;
    uint32_t outer = match->rules[wide].accepts & match->possible;
    return !match->list_order && knit_accepts(inner, situation) && knit_accepts(outer, inner) &&
           inner != outer && match->rules[narrow].priority == match->rules[wide].priority;
}

int knit_narrower_rule(const knit_match_rules *match, size_t index, uint32_t situation)
{
    for (size_t i = 0; i < match->rule_count && !match->list_order; i++) {
        if (beats(match, i, index, situation)) {
            return (int)i;
        }
    }
    return -1;
}

/* The fewest wrong sides, then the fewest wrong corners; the wrong part of a column is worst. */
static size_t nearest_rule(const knit_match_rules *match, uint32_t situation)
{
    size_t nearest = 0;
    int least = INT_MAX;
    for (size_t i = 0; i < match->rule_count; i++) {
        unsigned misfits = (unsigned)knit_misfits(&match->rules[i], situation);
        bool wrong_part = (situation & ~match->rules[i].accepts) >> KNIT_COLUMN_SHIFT;
        int distance =
            wrong_part << 8 | knit_bit_count(misfits & match->sides) << 4 | knit_bit_count(misfits);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

uint16_t knit_decide(const knit_match_rules *match, uint32_t situation)
{
    /* The rule that beat the last one tends to beat the next, which saves a search for each. */
    int narrower = 0;
    for (size_t i = 0; i < match->rule_count; i++) {
        if (!knit_accepts(match->rules[i].accepts, situation) ||
            beats(match, (size_t)narrower, i, situation)) {
            continue;
        }
        narrower = knit_narrower_rule(match, i, situation);
        if (narrower < 0) {
            return (uint16_t)i;
        }
    }
    return (uint16_t)(match->rule_count + nearest_rule(match, situation));
}

bool knit_parse_picture(const char *text, uint32_t *accepts, tkn_error *error)
{
    static const char marks[] = KNIT_RULE_MARKS;
    enum { CENTRE = 4, PLACES = 9 };
    *accepts = 0;
    int place = 0;
    for (const char *at = text + strspn(text, " /"); *at; at += 1 + strspn(at + 1, " /"), place++) {
        const char *mark = strchr(marks, *at);
        if (place == CENTRE ? *at != '@' && *at != '#' : !mark) {
            return KNIT_BAD_INPUT(
                error,
                "mark %d of \"%s\" is wrong: the middle of the nine is @, and the "
                "others are # (matches), ~ (blends), . (neither), + (either), "
                "! (does not match), = (does not blend) or ? (anything)",
                place + 1, text);
        }
        for (unsigned kind = 0; place != CENTRE && place < PLACES && kind < 3; kind++) {
            unsigned direction = (unsigned)(place - (place > CENTRE));
            *accepts |= ((uint32_t)(mark - marks) >> kind & 1) << (kind * 8 + direction);
        }
    }
    return place == PLACES ||
           KNIT_BAD_INPUT(error, "\"%s\" has %d marks; a rule is three rows of three", text, place);
}
