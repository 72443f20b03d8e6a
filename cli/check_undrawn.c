#include "check_undrawn.h"

static void mark_list(tkn_terrain_list list, bool *used)
{
    for (size_t i = 0; i < list.count; i++) {
        used[list.ids[i]] = true;
    }
}

/* To want any terrain beside a cell says nothing of how that terrain is drawn. */
static void mark_tests(const tkn_pattern_test *tests, size_t count, uint32_t plane, bool *used)
{
    for (size_t i = 0; i < count; i++) {
        const tkn_pattern_test *test = &tests[i];
        bool own_cell =
            !test->dx && !test->dy && (!test->other_plane || test->other_plane == plane + 1);
        used[TKN_ANY_TERRAIN] |= own_cell && test->negate;
        for (size_t t = 0; t < test->terrains.count; t++) {
            tkn_terrain_id id = test->terrains.ids[t];
            used[id] |= id != TKN_ANY_TERRAIN || own_cell;
        }
    }
}

static void mark_derivations(const tkn_derivation *list, size_t count, bool *used)
{
    for (size_t i = 0; i < count; i++) {
        mark_tests(list[i].tests, list[i].test_count, list[i].plane, used);
        mark_tests(list[i].nearby, list[i].nearby_count, list[i].plane, used);
    }
}

static void mark_set(const tkn_set *set, uint32_t plane, bool *used)
{
    bool names_its_terrains = set->terrains.count > 0 || set->pattern_count > 0;
    mark_list(set->terrains, used);
    for (size_t i = 0; i < set->tile_count; i++) {
        for (int place = 0; place < TKN_DIRECTION_COUNT; place++) {
            used[set->tiles[i].colors[place]] = true;
            names_its_terrains |= set->tiles[i].colors[place] != TKN_EMPTY;
        }
    }
    for (size_t i = 0; i < set->alias_count; i++) {
        used[set->aliases[i].terrain] = true;
    }
    for (size_t i = 0; i < set->field_count; i++) {
        mark_list(set->fields[i].environments, used);
        mark_list(set->fields[i].of, used);
        names_its_terrains |= set->fields[i].environments.count > 0;
    }
    for (size_t i = 0; i < set->pattern_count; i++) {
        mark_tests(set->patterns[i].tests, set->patterns[i].test_count, plane, used);
    }
    used[TKN_ANY_TERRAIN] |= !names_its_terrains;
}

void mark_used_terrains(const tkn_description *description, bool *used)
{
    mark_derivations(description->derivations, description->derivation_count, used);
    for (size_t i = 0; i < description->layer_count; i++) {
        const tkn_layer *layer = &description->layers[i];
        mark_derivations(layer->derivations, layer->derivation_count, used);
        for (size_t s = 0; s < layer->set_count; s++) {
            mark_set(&layer->sets[s], layer->plane, used);
        }
    }
}
