/* Each set on corners has a pass of its own, since their tiles stack. */
#include "rules/compile/pass_builder.h"

#include <string.h>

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
        if (other->shape != set->shape && compiler->description.grid == TKN_GRID_MESH) {
            continue;
        }
        b->pass.stacked |= other > set && has_terrain;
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
        is[id] = is[id] ? KNIT_COVERED | KNIT_PRESENT : above[id] * (KNIT_COVERED | KNIT_ABOVE);
    }
    b->pass.relations = relation;
    b->pass.relation_count = 1;
    return knit_keep_table(compiler, is, &relation->is[KNIT_MATCHES]);
}

/* On a mesh each shape has its own lowest set. */
static bool is_lowest(const knit_compiler *compiler, const knit_set *set)
{
    bool lowest = true;
    for (const knit_set *other = set - set->compiled->id.set; other < set; other++) {
        lowest &= other->shape != set->shape && compiler->description.grid == TKN_GRID_MESH;
    }
    return lowest;
}

bool knit_build_on_corners(knit_compiler *compiler, knit_set *set)
{
    knit_scheme scheme = knit_masks_of(set->compiled);
    knit_builder b;
    if (!knit_begin_pass(&b, compiler, set, knit_reading_of(compiler, set, scheme), 2, 2) ||
        !relate(&b, set)) {
        return false;
    }
    knit_test_each_direction(&b, scheme, KNIT_COVERED);
    uint16_t absent[KNIT_KEY_COUNT];
    uint16_t present[KNIT_KEY_COUNT];
    bool lowest = is_lowest(compiler, set);
    for (int key = 0; key < KNIT_KEY_COUNT; key++) {
        int covered = knit_reduce_mask(scheme, key);
        int bare = covered & knit_pose_bit(scheme);
        /* Only the lowest set draws its background, and only where that can be seen. */
        absent[key] =
            lowest && covered != knit_opposite_mask(scheme, bare) ? (uint16_t)bare : KNIT_NO_SLOT;
        present[key] = covered == bare ? absent[key] : (uint16_t)covered;
    }
    b.pass.row_count = b.pass.member_count = 1U + b.pass.stacked;
    return (!b.pass.stacked || knit_add_member(&b, 0, set, absent)) &&
           knit_add_member(&b, b.pass.stacked, set, present) && knit_finish_pass(&b);
}
