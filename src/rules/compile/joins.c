/* Which terrains a set draws, which it connects to, and which it blends into. */
#include "rules/compile/compiler.h"
#include "rules/layouts/tables.h"

#include <string.h>

void knit_mark_list(const knit_compiler *compiler, tkn_terrain_list list, uint8_t *flags)
{
    for (size_t i = 0; i < list.count; i++) {
        if (list.ids[i] == TKN_ANY_TERRAIN) {
            memset(flags + 1, 1, compiler->id_count - 1);
        } else {
            flags[list.ids[i]] = 1;
        }
    }
}

static size_t count_marked(const knit_compiler *compiler, tkn_terrain_list list,
                           const uint8_t *flags)
{
    size_t count = 0;
    for (size_t i = 0; i < list.count; i++) {
        bool any = list.ids[i] == TKN_ANY_TERRAIN;
        for (size_t id = any ? 1 : list.ids[i]; id < (any ? compiler->id_count : list.ids[i] + 1U);
             id++) {
            count += flags[id] != 0;
        }
    }
    return count;
}

/* Groups that share a member count as one, so this repeats until nothing is added. */
static void mark_groups(const knit_compiler *compiler, uint8_t *flags)
{
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t i = 0; i < compiler->description.group_count; i++) {
            tkn_terrain_list members = compiler->description.groups[i].members;
            size_t before = count_marked(compiler, members, flags);
            if (before > 0) {
                knit_mark_list(compiler, members, flags);
                grew |= count_marked(compiler, members, flags) > before;
            }
        }
        for (size_t id = 1; compiler->has_forms && id + 1 < compiler->id_count; id++) {
            tkn_terrain_id of = compiler->description.terrains[id - 1].of;
            if (of && !flags[id] != !flags[of]) {
                flags[id] = flags[of] = 1;
                grew = true;
            }
        }
    }
}

static const tkn_terrain_id any_terrain = TKN_ANY_TERRAIN;

static tkn_terrain_list drawn_by(const knit_set *set)
{
    tkn_terrain_list terrains = set->described->terrains;
    return terrains.count > 0 ? terrains : (tkn_terrain_list){&any_terrain, 1};
}

void knit_mark_drawn(const knit_compiler *compiler, const knit_set *set, uint8_t *flags)
{
    knit_mark_list(compiler, drawn_by(set), flags);
}

/* What a set draws, with all that counts as the same. It lasts until the next call. */
static const uint8_t *own_terrains(const knit_compiler *compiler, const knit_set *set)
{
    uint8_t *own = memset(compiler->spare_flags[0], 0, compiler->id_count);
    knit_mark_drawn(compiler, set, own);
    mark_groups(compiler, own);
    return own;
}

void knit_mark_joined(const knit_compiler *compiler, const knit_set *set, uint8_t *flags)
{
    const uint8_t *own = own_terrains(compiler, set);
    knit_mark_drawn(compiler, set, flags);
    knit_mark_list(compiler, set->described->joins, flags);
    knit_mark_list(compiler, set->described->mutual, flags);
    for (size_t i = 0; i < compiler->set_count; i++) {
        const knit_set *other = &compiler->sets[i];
        if (other->layer->plane == set->layer->plane &&
            count_marked(compiler, other->described->mutual, own) > 0) {
            knit_mark_drawn(compiler, other, flags);
        }
    }
    mark_groups(compiler, flags);
}

void knit_mark_blends(const knit_compiler *compiler, const knit_set *set, uint8_t *flags)
{
    knit_mark_list(compiler, set->described->blends, flags);
    knit_mark_list(compiler, set->described->touches, flags);
    if (set->layout && ((const knit_layout *)set->layout)->touches_any &&
        set->described->touches.count == 0) {
        knit_mark_list(compiler, (tkn_terrain_list){&any_terrain, 1}, flags);
    }
    mark_groups(compiler, flags);
}

bool knit_is_host(const knit_compiler *compiler, const knit_set *host, const knit_set *guest)
{
    bool on_cells =
        host->family == TKN_FAMILY_RULES || (knit_has_masks(host->family) && !host->on_corners);
    if (!on_cells || guest->described->blends.count == 0 ||
        host->layer->plane != guest->layer->plane) {
        return false;
    }
    /* Terrains that count as one match each other, which comes before any blending. */
    const uint8_t *own = own_terrains(compiler, host);
    return count_marked(compiler, guest->described->blends, own) > 0 &&
           count_marked(compiler, drawn_by(guest), own) == 0;
}

/* Going from guest to guest either comes round to a set already seen, or ends at one that has
 * none, when the chain is only too long. */
static bool fail_with_cycle(const knit_compiler *compiler, const size_t *deepest_guest,
                            size_t start)
{
    for (size_t i = 0; i < compiler->set_count; i++) {
        start = deepest_guest[start];
    }
    char chain[600] = "";
    size_t at = start;
    do {
        knit_append(chain, sizeof chain, "%s is the host of ",
                    compiler->sets[at].compiled->id.name);
        at = deepest_guest[at];
        knit_append(chain, sizeof chain, "%s%s", compiler->sets[at].compiled->id.name,
                    at == start ? "" : ", ");
    } while (at != start);
    const tkn_set_id *id = &compiler->sets[start].compiled->id;
    if (deepest_guest[start] == start) {
        return KNIT_BAD_INPUT(compiler->error, "a chain of \"blends\" can have at most %d links",
                              KNIT_MAX_CHAIN_DEPTH);
    }
    return KNIT_BAD_INPUT(compiler->error,
                          "layers[%u].sets[%u]: \"blends\" goes round in a cycle: %s; one of them "
                          "must not blend",
                          id->layer, id->set, chain);
}

static void mark_shadows(const knit_compiler *compiler, const knit_set *guest)
{
    if (guest->described->blends.count == 0) {
        return;
    }
    uint8_t *drawn = memset(compiler->spare_flags[0], 0, compiler->id_count);
    knit_mark_drawn(compiler, guest, drawn);
    for (knit_set *set = compiler->sets; set < compiler->sets + compiler->set_count; set++) {
        set->shadows_guest |= set->described->blends.count == 0 &&
                              set->layer->plane == guest->layer->plane &&
                              count_marked(compiler, drawn_by(set), drawn) > 0;
    }
}

bool knit_measure_chains(knit_compiler *compiler)
{
    size_t count = compiler->set_count;
    size_t *deepest_guest = KNIT_BORROW(compiler, size_t, count);
    if (!deepest_guest) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        deepest_guest[i] = i;
        mark_shadows(compiler, &compiler->sets[i]);
    }
    for (bool deepened = true; deepened;) {
        deepened = false;
        for (size_t guest = 0; guest < count; guest++) {
            const knit_set *from = &compiler->sets[guest];
            for (size_t host = 0; from->described->blends.count > 0 && host < count; host++) {
                knit_set *to = &compiler->sets[host];
                if (to->depth > from->depth || !knit_is_host(compiler, to, from)) {
                    continue;
                }
                to->depth = from->depth + 1;
                deepest_guest[host] = guest;
                deepened = true;
                if (to->depth > KNIT_MAX_CHAIN_DEPTH) {
                    return fail_with_cycle(compiler, deepest_guest, host);
                }
            }
        }
    }
    return true;
}
