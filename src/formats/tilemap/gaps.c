/* One warning for each mask that a map needs and the art lacks. */
#include "formats/tilemap/tile_map.h"

/* One missing rule or transition leaves dozens of mixes without art, where a few make the point. */
enum { MOST_WARNINGS = 64, MOST_MIXES = 6 };

typedef struct gap {
    const tkn_set_id *set;
    uint64_t code, count;
    tkn_point first;
} gap;

typedef struct gap_list {
    gap gaps[MOST_WARNINGS];
    size_t count;
    uint64_t unlisted; /* cells */
} gap_list;

static void count_gap(void *user, const tkn_set_id *set, uint64_t code, tkn_point at)
{
    gap_list *list = user;
    size_t i = 0;
    while (i < list->count && (list->gaps[i].code != code || list->gaps[i].set != set)) {
        i++;
    }
    if (i == list->count && i >= (set->family > TKN_FAMILY_FULL ? MOST_MIXES : MOST_WARNINGS)) {
        list->unlisted++;
        return;
    }
    gap *found = &list->gaps[i];
    tkn_point first = found->first;
    if (i == list->count || (at.z != first.z   ? at.z < first.z
                             : at.y != first.y ? at.y < first.y
                                               : at.x < first.x)) {
        *found = (gap){set, code, found->count, at};
    }
    list->count += i == list->count;
    found->count++;
}

static bool may_be_misplaced(const tkn_ruleset *ruleset)
{
    const tkn_layout *layout =
        ruleset->bare ? tkn_layout_find(ruleset->description.layers->sets->layout, NULL) : NULL;
    return layout && layout->form == TKN_FORM_CELLS &&
           (ruleset->sheets->columns > layout->columns || ruleset->sheets->rows > layout->rows);
}

/* As `explain --at` takes it. */
static void name_place(const tkn_ruleset *ruleset, const tkn_request *request, tkn_point at,
                       char *text, size_t size)
{
    tkn_grid_kind kind = ruleset->grid.kind;
    bool vertex =
        kind != TKN_GRID_SQUARE &&
        tkn_rules_tile_layer(ruleset->rules, request->tile_layer)->sites == TKN_SITES_VERTICES;
    if (request->mesh) {
        knit_append(text, size, "%s %d", vertex ? "vertex" : "face",
                    at.x + tkn_mesh_get_info(request->mesh)->first_number);
    } else {
        knit_append(text, size, kind == TKN_GRID_CUBE ? "%s %d,%d,%d" : "%s %d,%d",
                    vertex ? "vertex" : "cell", at.x, at.y, at.z);
    }
}

bool knit_warn_of_gaps(const tkn_ruleset *ruleset, const tkn_request *request, const char *map_name,
                       const tkn_reporter *reporter, tkn_error *error)
{
    gap_list list = {0};
    if (tkn_find_gaps(ruleset->rules, request, count_gap, &list, error) != TKN_OK) {
        return false;
    }
    for (const gap *at = list.gaps; at < list.gaps + list.count; at++) {
        tkn_explanation why = {0};
        if (tkn_explain(ruleset->rules, request, at->first, &why, NULL, NULL, error) != TKN_OK) {
            return false;
        }
        const char *advice = at == list.gaps && may_be_misplaced(ruleset)
                                 ? "the sheet is larger than the layout, so check --origin"
                                 : why.note;
        char place[64] = "";
        name_place(ruleset, request, at->first, place, sizeof place);
        char set[256] = "";
        const char *layer = ruleset->description.layers[why.set.layer].name;
        if (ruleset->editor && layer) {
            knit_append(set, sizeof set, "\"%s\" (%s)", layer, why.set.name);
        } else {
            knit_append(set, sizeof set, "layers[%u].sets[%u] (%s)", why.set.layer, why.set.set,
                        why.set.name);
        }
        knit_warn(reporter,
                  "%s: %s has no art for %s, first needed at %s of %s; the tile for %s "
                  "stands in at %llu cell%s%s%s",
                  ruleset->path, ruleset->bare ? "the sheet" : set, why.seen.words, place, map_name,
                  why.drawn.words, (unsigned long long)at->count, at->count == 1 ? "" : "s",
                  advice[0] ? "; " : "", advice);
    }
    if (list.unlisted > 0) {
        knit_warn(reporter,
                  "%s: %llu more cells of %s lack art; `tileknit check` lists what is missing",
                  ruleset->path, (unsigned long long)list.unlisted, map_name);
    }
    return true;
}
