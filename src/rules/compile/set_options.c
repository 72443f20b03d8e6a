/* Which family a set is of, and whether its options make sense there. */
#include "rules/compile/compiler.h"

static bool find_family(const knit_compiler *compiler, knit_set *set)
{
    const tkn_set *described = set->described;
    tkn_error *error = compiler->error;
    set->family = described->family;
    if (described->layout) {
        set->layout = tkn_layout_find(described->layout, error);
        if (!set->layout) {
            return false;
        }
        if (set->family && set->family != set->layout->family) {
            return KNIT_BAD_INPUT(error, "%s is of the %s family, not %s; leave \"family\" out",
                                  set->layout->name, tkn_family_name(set->layout->family),
                                  tkn_family_name(set->family));
        }
        set->family = set->layout->family;
    }
    if (described->zone_count > 0 &&
        (!set->family || (knit_has_masks(set->family) && set->family != TKN_FAMILY_CORNER))) {
        set->beneath = set->family;
        set->family = TKN_FAMILY_RULES;
    } else if (!set->family) {
        set->family = described->field_count > 0     ? TKN_FAMILY_COMPOUND
                      : described->pattern_count > 0 ? TKN_FAMILY_PATTERNS
                                                     : 0;
    }
    if (!set->family) {
        return KNIT_BAD_INPUT(error, "a set needs a \"layout\", a \"family\" and its \"tiles\", "
                                     "\"rules\", \"fields\" or \"patterns\"");
    }
    return true;
}

/* An option that did nothing would look like a fault in the tiles. */
static bool check_options_apply(const knit_set *set, tkn_error *error)
{
    const tkn_set *d = set->described;
    tkn_family family = set->family;
    bool masks = knit_has_masks(family) || set->beneath;
    bool rules = family == TKN_FAMILY_RULES;
    bool wang = knit_is_wang(family);
    bool corners = family == TKN_FAMILY_CORNER;
    const struct {
        const char *key;
        bool given, applies;
        const char *users;
    } options[] = {
        {"invert", d->invert, corners, "corner sets"},
        {"saddles", d->saddles != 0, corners || family == TKN_FAMILY_WANG_CORNER, "corner sets"},
        {"quarters", d->quarters != NULL, masks && !corners && !set->layout,
         "sets on cells without a layout"},
        {"tiles", d->tile_count > 0, masks || wang, "masks and Wang sets"},
        {"variants", d->variant_count > 0, masks,
         "masks; elsewhere list the variants of each tile"},
        {"variants", d->copy_count > 0, masks || rules || wang, "masks, rules and Wang sets"},
        {"weight", d->weight != 0 && d->weight != 1, masks || d->copy_count > 0,
         "weighing a set against its \"variants\""},
        {"symmetry", d->symmetry != 0, masks || rules || wang, "masks, rules and Wang sets"},
        {"joins", d->joins.count + d->mutual.count > 0, !wang && family != TKN_FAMILY_PATTERNS,
         "masks and rules"},
        {"rules", d->zone_count > 0 || d->list_order, rules,
         "sets on cells; a pattern can decorate any set"},
        {"blends", d->blends.count > 0, rules,
         "sets with \"rules\", or a layout of them such as terraria-blend"},
        {"touches", d->touches.count > 0, rules || d->runs, "sets with \"rules\" or \"runs\""},
        {"runs", d->runs, family == TKN_FAMILY_EDGE, "edge sets without \"rules\""},
        {"reads", d->alias_count > 0, wang, "Wang sets"},
        {"fields", d->field_count > 0, family == TKN_FAMILY_COMPOUND, "compound sets"},
        {"patterns", d->pattern_count > 0, family == TKN_FAMILY_PATTERNS, "sets of patterns"},
        {"opacity", d->opacity != 0, family == TKN_FAMILY_PATTERNS, "sets of patterns"},
        {"dice", d->dice != TKN_DICE_OWN, family == TKN_FAMILY_PATTERNS, "sets of patterns"},
        {"switches", d->switch_count > 0, family == TKN_FAMILY_PATTERNS, "sets of patterns"},
        {"terrain", d->terrains.count > 0, family != TKN_FAMILY_PATTERNS,
         "other sets; a pattern says where it draws with \"match\""},
    };
    for (size_t i = 0; i < KNIT_COUNT(options); i++) {
        if (options[i].given && !options[i].applies) {
            return KNIT_BAD_INPUT(error, "this set is of the %s family, and \"%s\" is for %s",
                                  tkn_family_name(family), options[i].key, options[i].users);
        }
    }
    return true;
}

static bool check_sites(tkn_family family, tkn_sites sites, tkn_error *error)
{
    bool reads_vertices = family == TKN_FAMILY_CORNER || family == TKN_FAMILY_FILL ||
                          family == TKN_FAMILY_WANG_CORNER || family == TKN_FAMILY_COMPOUND;
    if (sites == TKN_SITES_VERTICES && !reads_vertices) {
        return KNIT_BAD_INPUT(
            error,
            "the %s family needs terrain on cells; only corner sets and fills can "
            "read vertices",
            tkn_family_name(family));
    }
    if (sites == TKN_SITES_EDGES && !knit_is_wang(family)) {
        return KNIT_BAD_INPUT(error, "only Wang sets can read terrain on edges, not the %s family",
                              tkn_family_name(family));
    }
    return true;
}

bool knit_settle_family(knit_compiler *compiler, knit_set *set)
{
    const tkn_set *described = set->described;
    const tkn_sheet *sheet = &compiler->description.sheets[described->sheet];
    tkn_error *error = compiler->error;
    if (!find_family(compiler, set) || !check_options_apply(set, error) ||
        !check_sites(set->family, compiler->description.planes[set->layer->plane].sites, error)) {
        return false;
    }
    if (compiler->description.planes[set->layer->plane].cell_size &&
        set->family != TKN_FAMILY_PATTERNS) {
        return KNIT_BAD_INPUT(error, "only patterns can read a plane with a cell size of its own");
    }
    if (set->layout && (set->layout->form == TKN_FORM_SUBTILES) != sheet->subtiles) {
        return KNIT_BAD_INPUT(error,
                              "%s needs a sheet of %s, and \"%s\" is not one; an image that holds "
                              "both can be listed as two sheets",
                              set->layout->name, sheet->subtiles ? "whole tiles" : "subtiles",
                              sheet->name);
    }
    tkn_set_id *id = &set->compiled->id;
    id->family = set->family;
    if (described->terrains.count > 0 && !knit_is_wang(set->family)) {
        id->name = knit_terrain_name(compiler->rules, described->terrains.ids[0]);
    } else {
        id->name = set->family > TKN_FAMILY_RULES ? tkn_family_name(set->family) : "terrain";
    }
    return true;
}
