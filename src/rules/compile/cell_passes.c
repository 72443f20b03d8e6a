/* Sets on cells share a pass for as long as they draw different terrains. */
#include "rules/compile/pass_builder.h"

#include "base/rect.h"
#include "rules/slopes.h"

#include <string.h>

typedef struct cell_pass {
    knit_builder b;
    /* The sets that draw, then their guests from other passes, which only decide. */
    knit_set sets[KNIT_MAX_TABLE_ROWS];
    size_t count;
    uint8_t *member_of, *flags, *joined, *seeks, *is[KNIT_KEY_KINDS];
    knit_list relations;
} cell_pass;

static bool is_overlapping(const knit_set *set)
{
    return set->layout && set->layout->overlapping;
}

size_t knit_count_sharing(knit_compiler *compiler, const knit_set *sets, size_t count)
{
    uint8_t *taken = memset(compiler->spare_flags[0], 0, compiler->id_count);
    size_t rows = 1;
    bool has_runs = false;
    bool has_rules = false;
    for (size_t i = 0; i < count; i++) {
        const knit_set *set = &sets[i];
        if (set->on_corners || !(knit_has_masks(set->family) || set->family == TKN_FAMILY_RULES)) {
            return i;
        }
        rows += knit_rows_for(set);
        has_runs |= set->compiled->runs;
        has_rules |= set->family == TKN_FAMILY_RULES || set->depth > 0;
        /* Columns reach far, which the sets around them should not pay for; and a host's pass
         * needs its guests' terrains for the guests themselves. */
        bool apart = set->compiled->match.has_columns || sets->compiled->match.has_columns ||
                     is_overlapping(set) != is_overlapping(sets) || set->shape != sets->shape ||
                     set->shadows_guest != sets->shadows_guest || (has_runs && has_rules);
        if (rows > KNIT_MAX_TABLE_ROWS || (i > 0 && apart)) {
            return i;
        }
        uint8_t *drawn = memset(compiler->spare_flags[1], 0, compiler->id_count);
        knit_mark_drawn(compiler, set, drawn);
        for (size_t id = 0; id < compiler->id_count; id++) {
            if (drawn[id] && taken[id]) {
                return i;
            }
            taken[id] |= drawn[id];
        }
    }
    return count;
}

static uint8_t *cleared(const cell_pass *p, uint8_t *flags)
{
    return memset(flags, 0, p->b.compiler->id_count);
}

/* Makes a set the next member, unless another already has one of its terrains. */
static bool enrol(cell_pass *p, const knit_set *set)
{
    size_t id_count = p->b.compiler->id_count;
    knit_mark_drawn(p->b.compiler, set, cleared(p, p->flags));
    for (size_t id = 0; id < id_count; id++) {
        if (p->flags[id] && p->member_of[id]) {
            return false;
        }
    }
    p->sets[p->count++] = *set;
    for (size_t id = 0; id < id_count; id++) {
        p->member_of[id] = p->flags[id] ? (uint8_t)p->count : p->member_of[id];
    }
    return true;
}

static bool enrol_guests(cell_pass *p, size_t *rows)
{
    knit_compiler *compiler = p->b.compiler;
    for (size_t host = 0; host < p->count; host++) {
        for (size_t i = 0; p->sets[host].depth > 0 && i < compiler->set_count; i++) {
            const knit_set *guest = &compiler->sets[i];
            if (!knit_is_host(compiler, &p->sets[host], guest) || !enrol(p, guest)) {
                continue;
            }
            p->sets[p->count - 1].slots = NULL;
            *rows += knit_rows_for(guest);
            if (*rows > KNIT_MAX_TABLE_ROWS) {
                return KNIT_BAD_INPUT(compiler->error,
                                      "with the sets that blend into them, these sets number more "
                                      "than %d; split the layer",
                                      KNIT_MAX_TABLE_ROWS - 1);
            }
        }
    }
    return true;
}

static void add_class(const cell_pass *p, uint8_t *classes, const uint8_t *flags, size_t bit)
{
    for (size_t id = 0; id < p->b.compiler->id_count; id++) {
        classes[id] |= (uint8_t)(flags[id] << bit);
    }
}

/* What a set joins outright is never a guest or a blend to it. */
static void classify_for(cell_pass *p, const knit_set *set, size_t bit)
{
    const knit_compiler *compiler = p->b.compiler;
    knit_mark_drawn(compiler, set, cleared(p, p->flags));
    add_class(p, p->seeks, p->flags, bit);
    knit_mark_joined(compiler, set, cleared(p, p->joined));
    cleared(p, p->flags);
    for (size_t i = 0; set->depth > 0 && i < p->count; i++) {
        if (knit_is_host(compiler, set, &p->sets[i])) {
            knit_mark_drawn(compiler, &p->sets[i], p->flags);
        }
    }
    /* A guest's slopes have no rules to be open or closed by. */
    for (size_t id = 1; compiler->has_forms && id + 1 < compiler->id_count; id++) {
        tkn_terrain_id of = compiler->description.terrains[id - 1].of;
        p->joined[id] |= of && p->flags[of] && !p->flags[id];
    }
    for (size_t id = 0; id < compiler->id_count; id++) {
        p->flags[id] &= !p->joined[id];
        p->joined[id] |= p->flags[id];
    }
    add_class(p, p->is[KNIT_GUESTS], p->flags, bit);
    add_class(p, p->is[KNIT_MATCHES], p->joined, bit);
    knit_mark_blends(compiler, set, cleared(p, p->flags));
    for (size_t id = 0; id < compiler->id_count; id++) {
        p->flags[id] &= !p->joined[id];
    }
    add_class(p, p->is[KNIT_BLENDS], p->flags, bit);
}

static void clear_classes(cell_pass *p)
{
    cleared(p, p->seeks);
    for (int kind = 0; kind < KNIT_KEY_KINDS; kind++) {
        cleared(p, p->is[kind]);
    }
}

static tkn_slope slope_of(const cell_pass *p, size_t id)
{
    const tkn_terrain *terrain = tkn_rules_terrain(p->b.compiler->rules, id);
    return terrain ? terrain->slope : TKN_SLOPE_NONE;
}

static bool keep_relation(cell_pass *p, bool sided)
{
    knit_compiler *compiler = p->b.compiler;
    knit_relation *relation = KNIT_ADD(&compiler->rules->arena, &p->relations, knit_relation);
    bool ok = (relation || KNIT_NO_MEMORY(compiler->error)) &&
              knit_keep_table(compiler, p->seeks, &relation->seeks);
    for (int kind = 0; ok && kind < KNIT_KEY_KINDS; kind++) {
        relation->sided = sided;
        relation->all_seek = p->count == 1 && !compiler->has_forms;
        ok = knit_keep_table(compiler, p->is[kind], &relation->is[kind]);
    }
    return ok;
}

static bool has_same_classes(const cell_pass *p, const knit_relation *relation)
{
    bool same = relation->sided;
    for (int kind = 0; kind < KNIT_KEY_KINDS; kind++) {
        for (uint32_t id = 0; same && id < p->b.compiler->id_count; id++) {
            same = knit_byte_for(relation->is[kind], id) == p->is[kind][id];
        }
    }
    return same;
}

/* How a set's cells of one shape meet others, where either is a slope. */
static bool relate_by_sides(cell_pass *p, const knit_set *set, tkn_slope own)
{
    bool drawn = false;
    bool meets = false;
    clear_classes(p);
    classify_for(p, set, 0);
    for (size_t id = 0; id < p->b.compiler->id_count; id++) {
        tkn_slope other = slope_of(p, id);
        p->seeks[id] = p->seeks[id] && other == own ? UINT8_MAX : 0;
        drawn |= p->seeks[id] != 0;
        for (int kind = 0; kind < KNIT_KEY_KINDS; kind++) {
            p->is[kind][id] =
                p->is[kind][id] && (own || other) ? knit_slope_contacts(own, other) : 0;
            meets |= p->is[kind][id] != 0;
        }
    }
    knit_relation *known = p->relations.items;
    for (size_t i = 0; drawn && meets && i < p->relations.count; i++) {
        if (has_same_classes(p, &known[i])) {
            for (uint32_t id = 0; id < p->b.compiler->id_count; id++) {
                p->seeks[id] |= knit_byte_for(known[i].seeks, id);
            }
            return knit_keep_table(p->b.compiler, p->seeks, &known[i].seeks);
        }
    }
    return !drawn || !meets || keep_relation(p, true);
}

static bool relate(cell_pass *p)
{
    const knit_compiler *compiler = p->b.compiler;
    /* Fills read no key, and slopes bring many of them. */
    size_t count = p->count;
    while (compiler->has_forms && count > 1 && p->sets[count - 1].family == TKN_FAMILY_FILL) {
        count--;
    }
    unsigned shapes = 1U << TKN_SLOPE_NONE;
    bool ok = true;
    for (size_t first = 0; ok && first < count; first += KNIT_CLASSES_PER_RELATION) {
        clear_classes(p);
        for (size_t bit = 0; bit < KNIT_CLASSES_PER_RELATION && first + bit < count; bit++) {
            classify_for(p, &p->sets[first + bit], bit);
        }
        for (size_t id = 0; compiler->has_forms && id < compiler->id_count; id++) {
            shapes |= 1U << slope_of(p, id);
            for (int kind = 0; slope_of(p, id) && kind < KNIT_KEY_KINDS; kind++) {
                p->seeks[id] = p->is[kind][id] = 0;
            }
        }
        ok = keep_relation(p, false);
    }
    for (size_t i = 0; ok && shapes > 1 && i < count; i++) {
        for (tkn_slope own = 0; ok && p->sets[i].family != TKN_FAMILY_FILL && shapes >> own;
             own++) {
            ok = !(shapes >> own & 1) || relate_by_sides(p, &p->sets[i], own);
        }
    }
    p->b.pass.relations = p->relations.items;
    p->b.pass.relation_count = p->relations.count;
    return ok;
}

/* Member 0 is the cells that none of the sets draws, which get the first empty tile there is. */
static bool add_members(cell_pass *p)
{
    const knit_set *background = NULL;
    for (size_t i = p->count; i-- > 0;) {
        const knit_set *set = &p->sets[i];
        background = set->compiled->masks && set->slots && set->slots[KNIT_EMPTY_SLOT].count
                         ? set
                         : background;
    }
    uint16_t slots[KNIT_KEY_COUNT];
    for (int key = 0; key < KNIT_KEY_COUNT; key++) {
        slots[key] = KNIT_EMPTY_SLOT;
    }
    bool ok = knit_add_member(&p->b, 0, background, slots);
    for (size_t i = 0; ok && i < p->count; i++) {
        knit_scheme masks = knit_masks_of(p->sets[i].compiled);
        for (int key = 0; masks.family && key < KNIT_KEY_COUNT; key++) {
            slots[key] = (uint16_t)knit_reduce_mask(masks, key);
        }
        ok = knit_add_member(&p->b, i + 1, &p->sets[i], masks.family ? slots : NULL);
    }
    return ok;
}

static void settle_geometry(cell_pass *p)
{
    knit_pass *pass = &p->b.pass;
    bool has_columns = false;
    for (size_t i = 0; i < p->count; i++) {
        pass->has_rules |= p->sets[i].family == TKN_FAMILY_RULES;
        pass->chain_depth = (int32_t)knit_max(pass->chain_depth, p->sets[i].depth);
        has_columns |= p->sets[i].compiled->match.has_columns;
        pass->has_runs |= p->sets[i].compiled->runs;
    }
    int32_t rings = 1 + pass->chain_depth;
    knit_border *border = &pass->border;
    pass->layer.reach =
        has_columns ? TKN_MAX_COLUMN_HEIGHT + pass->chain_depth : pass->layer.reach * rings;
    border->left *= rings;
    border->top *= rings;
    border->right *= rings;
    border->bottom = has_columns ? pass->layer.reach : border->bottom * rings;
    if (pass->has_runs) {
        pass->layer.reach = border->top = border->bottom = TKN_MAX_COLUMN_HEIGHT;
    }
    if (is_overlapping(p->sets)) {
        const tkn_description *description = &p->b.compiler->description;
        const tkn_sheet *sheet = &description->sheets[p->sets->described->sheet];
        pass->layer.offset_x -= (sheet->tile_width - description->tile_width) / 2;
        pass->lift += (sheet->tile_height - description->tile_height) / 2;
        pass->layer.offset_y += (sheet->tile_height - description->tile_height) / 2;
    }
}

bool knit_build_on_cells(knit_compiler *compiler, knit_set *sets, size_t count)
{
    if (sets->compiled->runs && sets->depth > 0) {
        return KNIT_BAD_INPUT(compiler->error, "nothing can blend into a set with \"runs\"");
    }
    cell_pass *p = KNIT_BORROW(compiler, cell_pass, 1);
    uint8_t *flags = knit_borrow(compiler, 4 + KNIT_KEY_KINDS, compiler->id_count);
    if (!p || !flags) {
        return false;
    }
    uint8_t **arrays[] = {&p->member_of, &p->flags, &p->joined, &p->seeks,
                          &p->is[0],     &p->is[1], &p->is[2]};
    for (size_t i = 0; i < KNIT_COUNT(arrays); i++) {
        *arrays[i] = flags + i * compiler->id_count;
    }
    p->b.compiler = compiler;
    size_t rows = 1;
    for (size_t i = 0; i < count; i++) {
        enrol(p, &sets[i]);
        rows += knit_rows_for(&sets[i]);
    }
    knit_scheme around = {TKN_FAMILY_RULES, sets->shape};
    if (!enrol_guests(p, &rows) ||
        !knit_begin_pass(&p->b, compiler, sets, knit_reading_of(compiler, sets, around), rows,
                         p->count + 1)) {
        return false;
    }
    knit_test_each_direction(&p->b, around, UINT8_MAX);
    settle_geometry(p);
    return relate(p) && add_members(p) &&
           knit_keep_table(compiler, p->member_of, &p->b.pass.member_of) && knit_finish_pass(&p->b);
}
