/* An LDtk pattern asks for one value or one group at each site, so a rule that accepts some other
 * list there becomes several. Where that would be too many, a map shows which are needed. */
#include "base/rect.h"
#include "formats/ldtk/plan.h"

#include <stdlib.h>

/* In a layer: the most that the engine runs, and the most that a crowded one keeps unused. */
enum { MOST_RULES = 4096, MOST_SPARE_RULES = 512 };

static const int64_t most_countable = (int64_t)1 << 48;

typedef struct choosing {
    const knit_ldtk_builder *b;
    const tkn_plane *level;
    uint8_t *closed; /* for each of its cells: an earlier rule is sure to take it */
    size_t room;     /* for more forms */
} choosing;

static int64_t count_forms(const knit_ldtk_forms *forms, int64_t most)
{
    int64_t count = 1;
    for (int site = 0; site < KNIT_LDTK_SITES; site++) {
        count = knit_min(count * (int64_t)forms->sites[site].count, most);
    }
    return count;
}

static bool choose(choosing *c, knit_ldtk_forms *forms, uint64_t form)
{
    uint64_t *added = KNIT_ADD(c->b->plan->arena, &forms->chosen, uint64_t);
    if (added) {
        *added = form;
    }
    return added || KNIT_NO_MEMORY(c->b->plan->error);
}

static void shorten(knit_ldtk_forms *forms, int64_t most)
{
    while (count_forms(forms, most + 1) > most) {
        knit_ldtk_entries *longest = forms->sites;
        for (int site = 0; site < KNIT_LDTK_SITES; site++) {
            longest = forms->sites[site].count > longest->count ? &forms->sites[site] : longest;
        }
        longest->count--;
        forms->lacks_some = true;
    }
}

/* In a new project a terrain's number is its value. */
static bool passes(const knit_ldtk_builder *b, int32_t entry, int32_t value)
{
    int32_t named = abs(entry);
    int32_t group =
        value > 0 && (size_t)value <= b->meaning_count ? b->meanings[value - 1].group : -1;
    bool holds = named == KNIT_LDTK_ANYTHING ? value != 0
                 : named < KNIT_LDTK_GROUP   ? value == named
                                             : group == named / KNIT_LDTK_GROUP - 1;
    return value != KNIT_LDTK_NONE && holds == (entry > 0);
}

/* `tested` lists the sites that have an entry, and ends with KNIT_LDTK_SITES. */
static bool find_form(const choosing *c, const knit_ldtk_forms *forms, const int *tested,
                      int64_t cell, int mirror, uint64_t *form)
{
    const tkn_pattern *pattern = &forms->rule->pattern;
    const tkn_plane *level = c->level;
    uint64_t place = 1;
    for (*form = 0; *tested < KNIT_LDTK_SITES; tested++) {
        const knit_ldtk_entries *site = &forms->sites[*tested];
        int64_t dx = *tested % KNIT_LDTK_SIDE - TKN_PATTERN_RADIUS;
        int64_t dy = *tested / KNIT_LDTK_SIDE - TKN_PATTERN_RADIUS;
        int64_t x = cell % level->width + (mirror & 1 ? -dx : dx);
        int64_t y = cell / level->width + (mirror & 2 ? -dy : dy);
        int32_t value = x >= 0 && y >= 0 && x < level->width && y < level->height
                            ? level->wide_values[y * level->width + x]
                        : pattern->inside_only ? KNIT_LDTK_NONE
                                               : pattern->outside.terrain;
        size_t digit = 0;
        while (digit < site->count && !passes(c->b, site->entries[digit], value)) {
            digit++;
        }
        if (digit == site->count) {
            return false;
        }
        *form += digit * place;
        place *= site->count;
    }
    return true;
}

/* Closes the cells that the rule takes, and if it `lacks_unused` chooses the forms that fit. */
static bool try_on_level(choosing *c, knit_ldtk_forms *forms)
{
    const tkn_pattern *pattern = &forms->rule->pattern;
    int tested[KNIT_LDTK_SITES + 1];
    int count = 0;
    for (int site = 0; site < KNIT_LDTK_SITES; site++) {
        tested[count] = site;
        count += forms->sites[site].count != 1 || forms->sites[site].entries[0] != 0;
    }
    tested[count] = KNIT_LDTK_SITES;
    bool is_sure = !pattern->keep_going && (pattern->chance == 0 || pattern->chance == 1) &&
                   pattern->modulo_x <= 1 && pattern->modulo_y <= 1 && !pattern->noise.size &&
                   !pattern->noise.octaves && !pattern->switch_number;
    int mirrors = pattern->flip_x + 2 * pattern->flip_y;
    bool ok = true;
    for (int64_t cell = 0; ok && cell < (int64_t)c->level->width * c->level->height; cell++) {
        for (int mirror = 0; ok && !c->closed[cell] && mirror <= mirrors; mirror++) {
            uint64_t form = 0;
            if (mirror & ~mirrors || !find_form(c, forms, tested, cell, mirror, &form)) {
                continue;
            }
            c->closed[cell] = is_sure;
            bool is_new = forms->lacks_unused;
            for (size_t i = 0; is_new && i < forms->chosen.count; i++) {
                is_new = ((uint64_t *)forms->chosen.items)[i] != form;
            }
            forms->lacks_some |= is_new && c->room == 0;
            is_new &= c->room > 0;
            c->room -= is_new;
            ok = !is_new || choose(c, forms, form);
        }
    }
    return ok;
}

/* The most forms that each rule may have for all to fit in `room`, which it then takes them from.
 */
static int64_t share_out(const knit_ldtk_forms *all, size_t count, int64_t *room)
{
    for (int64_t most = MOST_RULES;; most /= 2) {
        int64_t total = 0;
        for (size_t i = 0; i < count; i++) {
            total += count_forms(&all[i], most);
        }
        if (total <= *room || most == 1) {
            *room -= total;
            return most;
        }
    }
}

static bool choose_all(choosing *c, knit_ldtk_forms *all, size_t count)
{
    int64_t left = MOST_RULES / 2;
    bool is_crowded = c->level && share_out(all, count, &left) < MOST_RULES;
    int64_t budget = left = is_crowded ? MOST_SPARE_RULES : MOST_RULES;
    int64_t most = share_out(all, count, &left);
    c->room = (size_t)knit_max(0, MOST_RULES - (budget - left));
    bool ok = true;
    for (knit_ldtk_forms *forms = all; ok && forms < all + count; forms++) {
        shorten(forms, is_crowded ? most_countable : most);
        int64_t total = count_forms(forms, most + 1);
        forms->lacks_unused = total > most;
        for (int64_t form = 0; ok && total <= most && form < total; form++) {
            ok = choose(c, forms, (uint64_t)form);
        }
        ok = ok && (!is_crowded || try_on_level(c, forms));
    }
    return ok;
}

knit_ldtk_forms *knit_ldtk_choose_forms(const knit_ldtk_builder *b, const knit_ldtk_sketch *sketch)
{
    const knit_ldtk_group *groups = sketch->groups.items;
    choosing c = {.b = b, .level = b->level ? &b->level[sketch->tiles->plane] : NULL};
    size_t count = 0;
    for (size_t g = 0; g < sketch->groups.count; g++) {
        count += groups[g].rules.count;
    }
    knit_ldtk_forms *all = KNIT_NEW(b->plan->arena, knit_ldtk_forms, count);
    c.closed = knit_alloc(b->plan->arena, c.level ? (size_t)c.level->width : 1,
                          c.level ? (size_t)c.level->height : 1);
    bool ok = (all && c.closed) || KNIT_NO_MEMORY(b->plan->error);
    knit_ldtk_forms *next = all;
    for (size_t g = 0; ok && g < sketch->groups.count; g++) {
        for (size_t i = 0; ok && i < groups[g].rules.count; i++, next++) {
            next->rule = (knit_ldtk_rule *)groups[g].rules.items + i;
            for (int site = 0; ok && site < KNIT_LDTK_SITES; site++) {
                ok = knit_ldtk_list_entries(b, next->rule, site, &next->sites[site]);
            }
        }
    }
    return ok && choose_all(&c, all, count) ? all : NULL;
}
