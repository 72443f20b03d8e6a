/* Which terrains a set draws, and which it connects to. */
#include "rules/compiler.h"

#include <string.h>

/* A set without terrains draws any. */
static tkn_terrain_list drawn_by(const tkn_set *set)
{
    static const tkn_terrain_id any = TKN_ANY_TERRAIN;
    return set->terrains.count > 0 ? set->terrains : (tkn_terrain_list){&any, 1};
}

static void mark(const knit_compiler *compiler, tkn_terrain_list list, uint8_t *flags)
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
                mark(compiler, members, flags);
                grew |= count_marked(compiler, members, flags) > before;
            }
        }
    }
}

void knit_mark_drawn(const knit_compiler *compiler, const tkn_set *set, uint8_t *flags)
{
    mark(compiler, drawn_by(set), flags);
}

void knit_mark_joined(const knit_compiler *compiler, const knit_set *set, uint8_t *flags)
{
    const tkn_description *description = &compiler->description;
    uint8_t *own = compiler->spare_flags;
    memset(own, 0, compiler->id_count);
    knit_mark_drawn(compiler, set->described, own);
    mark_groups(compiler, own);

    knit_mark_drawn(compiler, set->described, flags);
    mark(compiler, set->described->joins, flags);
    mark(compiler, set->described->mutual, flags);
    for (size_t i = 0; i < description->layer_count; i++) {
        const tkn_layer *layer = &description->layers[i];
        for (size_t j = 0; j < layer->set_count; j++) {
            if (layer->plane == description->layers[set->layer].plane &&
                count_marked(compiler, layer->sets[j].mutual, own) > 0) {
                knit_mark_drawn(compiler, &layer->sets[j], flags);
            }
        }
    }
    mark_groups(compiler, flags);
}
