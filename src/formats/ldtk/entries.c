/* Lists of terrain as the entries of LDtk's patterns: a value, a group of values, or anything. */
#include "formats/ldtk/plan.h"

#include <string.h>

enum { FIRST_DRAFT = 1 << 20 };

/* An entry names what is unlike empty: with a plus if that passes, and a minus if it fails. */
static bool is_named(const uint8_t *accepts, const knit_ldtk_meaning *meaning)
{
    return accepts[meaning->flag] != accepts[TKN_EMPTY];
}

/* Moves the new values that a list names out of each group that it does not name whole. With
 * `spare_only` it takes them only if they are all in no group. */
static void split_groups(const knit_ldtk_builder *b, const uint8_t *accepts, bool spare_only,
                         int32_t *last)
{
    knit_ldtk_meaning *end = b->meanings + b->meaning_count;
    size_t named = 0;
    bool allowed = true;
    for (const knit_ldtk_meaning *each = b->meanings; each < end; each++) {
        named += is_named(accepts, each);
        allowed &= !spare_only || !is_named(accepts, each) || each->group == 0;
    }
    int32_t known = *last;
    for (knit_ldtk_meaning *each = b->meanings;
         allowed && named > 1 && named < b->meaning_count && each < end; each++) {
        int32_t group = each->group;
        bool is_split = false;
        for (const knit_ldtk_meaning *other = b->meanings; is_named(accepts, each) && other < end;
             other++) {
            is_split |= group == 0 || (other->group == group && !is_named(accepts, other));
        }
        if (!is_split || !each->is_new || group > known) {
            continue;
        }
        ++*last;
        for (knit_ldtk_meaning *other = each; other < end; other++) {
            other->group = other->is_new && other->group == group && is_named(accepts, other)
                               ? *last
                               : other->group;
        }
    }
}

/* A list that a rule asks for at several sites multiplies it, so such lists have the first say. */
static void split_for_group(const knit_ldtk_builder *b, const knit_ldtk_group *group, bool repeated,
                            int32_t *last)
{
    for (size_t i = 0; i < group->rules.count; i++) {
        const knit_ldtk_rule *rule = (knit_ldtk_rule *)group->rules.items + i;
        for (int site = 0; site < KNIT_LDTK_SITES; site++) {
            const uint8_t *accepts = rule->accepts[site];
            bool recurs = false;
            for (int later = site + 1; accepts && later < KNIT_LDTK_SITES; later++) {
                recurs |= rule->accepts[later] &&
                          memcmp(rule->accepts[later], accepts, b->plan->flag_count) == 0;
            }
            if (accepts && accepts != rule->loose && recurs == repeated) {
                split_groups(b, accepts, !repeated, last);
            }
        }
    }
}

int32_t knit_ldtk_group_values(const knit_ldtk_builder *b, uint32_t plane, int32_t last_group)
{
    const knit_list *sketches = &b->plan->sketches;
    /* Until the end, groups have numbers that no project uses. */
    int32_t last = FIRST_DRAFT;
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < sketches->count; i++) {
            const knit_ldtk_sketch *sketch = (knit_ldtk_sketch *)sketches->items + i;
            for (size_t g = 0; sketch->tiles->plane == plane && g < sketch->groups.count; g++) {
                split_for_group(b, (knit_ldtk_group *)sketch->groups.items + g, round == 0, &last);
            }
        }
    }
    for (size_t i = 0; i < b->meaning_count; i++) {
        int32_t draft = b->meanings[i].group;
        size_t members = 0;
        for (size_t j = i; draft > FIRST_DRAFT && j < b->meaning_count; j++) {
            members += b->meanings[j].group == draft;
        }
        last_group += members > 1;
        for (size_t j = i; members > 0 && j < b->meaning_count; j++) {
            b->meanings[j].group = b->meanings[j].group != draft ? b->meanings[j].group
                                   : members > 1                 ? last_group
                                                                 : 0;
        }
    }
    return last_group;
}

/* Adds the whole groups and single values whose flag is `wanted`. Gives how many values that is. */
static size_t cover(const knit_ldtk_builder *b, const uint8_t *accepts, bool wanted,
                    knit_ldtk_entries *list)
{
    size_t covered = 0;
    for (size_t i = 0; i < b->meaning_count; i++) {
        const knit_ldtk_meaning *own = &b->meanings[i];
        size_t members = 0;
        bool whole =
            own->group > 0 && own->group < KNIT_LDTK_GROUP - 1 && accepts[own->flag] == wanted;
        bool first = true;
        for (size_t j = 0; whole && j < b->meaning_count; j++) {
            bool is_member = b->meanings[j].group == own->group;
            members += is_member;
            whole = !is_member || accepts[b->meanings[j].flag] == wanted;
            first &= !is_member || j >= i;
        }
        whole &= members > 1;
        covered += accepts[own->flag] == wanted;
        if (accepts[own->flag] == wanted && (!whole || first)) {
            list->entries[list->count++] = whole ? (own->group + 1) * KNIT_LDTK_GROUP : own->value;
        }
    }
    return covered;
}

static void express(const knit_ldtk_builder *b, const uint8_t *accepts, knit_ldtk_entries *list)
{
    bool takes_empty = accepts[TKN_EMPTY];
    bool takes_others = accepts[b->plan->flag_count - 1];
    list->count = 0;
    list->entries[0] = 0;
    size_t named = cover(b, accepts, !takes_empty, list);
    if (named == b->meaning_count && (takes_others != takes_empty || list->count != 1)) {
        list->entries[0] = takes_empty ? -KNIT_LDTK_ANYTHING : KNIT_LDTK_ANYTHING;
        list->count = 1;
    } else if (takes_empty) {
        bool is_one = list->count <= 1;
        list->entries[0] = is_one ? -list->entries[0] : -KNIT_LDTK_ANYTHING;
        list->count = 1;
        if (!is_one) {
            cover(b, accepts, true, list);
        }
    }
}

bool knit_ldtk_list_entries(const knit_ldtk_builder *b, const knit_ldtk_rule *rule, int site,
                            knit_ldtk_entries *list)
{
    const uint8_t *accepts = rule->accepts[site];
    *list = (knit_ldtk_entries){
        KNIT_NEW(b->plan->arena, int32_t, accepts ? b->meaning_count + 1 : 1), 1};
    if (list->entries && accepts) {
        express(b, accepts, list);
        if (list->count > 1 && accepts == rule->loose) {
            express(b, rule->instead, list);
        }
    }
    return list->entries || KNIT_NO_MEMORY(b->plan->error);
}
