/* Each set on corners has a pass of its own, since their tiles stack. */
#include "rules/compile/pass_builder.h"

#include <string.h>

/* The key has a corner mask for each of two classes, COVERED lowest. ABOVE is never tested: it
 * puts a terrain's byte in stacking order, for vertices that take the lowest or the highest. */
enum { COVERED = 1, PRESENT = 2, ABOVE = 4 };

/* A set covers the corners of the sets above it too, which leaves no hole between them, but it
 * is drawn only where it is present. It never joins a set below, whose cells it would hide. */
static bool relate(knit_builder *b, const knit_set *set)
{
    knit_compiler *compiler = b->compiler;
    knit_relation *relation = KNIT_KEEP(compiler, knit_relation, 1);
    uint8_t *is = knit_borrow(compiler, 3, compiler->id_count);
    if (!relation || !is) {
        return false;
    }
    uint8_t *below = is + compiler->id_count;
    uint8_t *above = below + compiler->id_count;
    const knit_set *first = set - set->compiled->id.set;
    for (const knit_set *other = first; other < first + set->layer->set_count; other++) {
        bool has_terrain = other->family != TKN_FAMILY_PATTERNS && !knit_is_wang(other->family);
        if (other > set ? has_terrain : other < set && other->on_corners) {
            knit_mark_drawn(compiler, other, other > set ? above : below);
        }
    }
    knit_mark_joined(compiler, set, is);
    for (size_t id = 0; id < compiler->id_count; id++) {
        is[id] &= !below[id];
    }
    knit_mark_drawn(compiler, set, is);
    for (size_t id = 0; id < compiler->id_count; id++) {
        is[id] = is[id] ? COVERED | PRESENT : above[id] * (COVERED | ABOVE);
    }
    b->pass.relations = relation;
    b->pass.relation_count = 1;
    return knit_keep_table(compiler, is, &relation->is[KNIT_MATCHES]) &&
           knit_keep_table(compiler, memset(above, UINT8_MAX, compiler->id_count),
                           &relation->seeks) &&
           knit_keep_table(compiler, memset(below, 0, compiler->id_count), &b->pass.member_of);
}

bool knit_build_on_corners(knit_compiler *compiler, knit_set *set)
{
    const knit_stencil *stencil = knit_corner_stencil(compiler, set);
    knit_builder b;
    if (!knit_begin_pass(&b, compiler, set, 1, 1)) {
        return false;
    }
    knit_use_stencil(&b, stencil);
    for (size_t i = 0; i < stencil->count; i++) {
        b.pass.tests[i] = (knit_test){stencil->sites[i], COVERED};
        b.pass.tests[stencil->count + i] = (knit_test){stencil->sites[i], PRESENT};
    }
    uint16_t slots[KNIT_KEY_COUNT];
    for (int key = 0; key < KNIT_KEY_COUNT; key++) {
        int covered = key & KNIT_ALL_CORNERS;
        /* Only the lowest set draws its background, and only where that can be seen. */
        int background =
            set->compiled->id.set == 0 && covered != KNIT_ALL_CORNERS ? 0 : KNIT_NO_SLOT;
        slots[key] = (uint16_t)(key >> stencil->count ? covered : background);
    }
    return relate(&b, set) && knit_add_member(&b, 0, set, slots) && knit_finish_pass(&b);
}
