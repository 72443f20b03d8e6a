/* Reads the compiled tables back, so that what is written is what the solver would choose. */
#include "formats/editors/flat.h"

#include "base/names.h"
#include "rules/compiled.h"

typedef struct flattening {
    knit_writer *writer;
    const char *path;
    unsigned keeps;
    knit_list sets;
    /* The set in hand. */
    const knit_pass *pass;
    const knit_member *member;
    knit_flat_set flat;
    knit_list tiles;
} flattening;

static void lose(const flattening *f, const char *what)
{
    if (!(f->keeps & KNIT_QUIETLY)) {
        knit_warn(f->writer->options->reporter, "%s: \"%s\" in layer \"%s\" loses %s", f->path,
                  f->flat.name, f->pass->layer_name, what);
    }
}

void knit_scale_weights(knit_list *tiles, size_t first)
{
    knit_flat_tile *all = tiles->items;
    double greatest = 1;
    for (size_t i = first; i < tiles->count; i++) {
        greatest = all[i].weight > greatest ? all[i].weight : greatest;
    }
    /* Rolls have 31 bits, so six decimals bring back the weights as they were typed. */
    for (size_t i = first; i < tiles->count; i++) {
        int64_t millionths = (int64_t)(all[i].weight / greatest * 1e6 + 0.5);
        all[i].weight = (double)(millionths > 0 ? millionths : 1) / 1e6;
    }
}

static bool add_variants(flattening *f, size_t entry, knit_flat_tile marked)
{
    const knit_pass *pass = f->pass;
    uint32_t found = pass->table.entries[entry];
    size_t first = f->tiles.count;
    for (int64_t before = -1; before < INT32_MAX; found++) {
        knit_choice choice = pass->choices ? pass->choices[found] : (knit_choice){INT32_MAX, found};
        marked.tile = choice.tile;
        marked.weight = (double)(choice.last - before);
        before = choice.last;
        if (marked.tile == TKN_NO_TILE || marked.weight <= 0) {
            continue;
        }
        knit_flat_tile *added = KNIT_ADD(&f->writer->outputs.arena, &f->tiles, knit_flat_tile);
        if (!added) {
            return KNIT_NO_MEMORY(f->writer->error);
        }
        *added = marked;
    }
    knit_scale_weights(&f->tiles, first);
    return true;
}

/* The table's entry for a cell that joins in those directions and meets nothing in the others. */
static size_t entry_of(const flattening *f, int joined)
{
    const uint16_t *verdicts = f->member->set->match.verdicts;
    size_t key = 0;
    for (int i = KNIT_KEY_BITS; i-- > 0;) {
        knit_test test = f->pass->tests[i];
        key = verdicts ? key * 3 + (joined >> i & 1)
                       : key * 2 + (test.classes && joined >> test.direction & 1);
    }
    return f->member->first_entry + (verdicts ? verdicts[key] : key);
}

static bool has_art(const flattening *f, size_t entry)
{
    uint16_t slot = f->pass->slots[entry];
    return slot != KNIT_NO_SLOT &&
           (f->keeps & KNIT_KEEPS_TABLES || !f->member->set->notes[slot].gap);
}

tkn_family knit_simplest_family(tkn_shape shape, const uint32_t results[256])
{
    static const tkn_family families[] = {TKN_FAMILY_FILL, TKN_FAMILY_HORIZONTAL, TKN_FAMILY_EDGE,
                                          TKN_FAMILY_BLOB};
    for (size_t i = 0; i < KNIT_COUNT(families); i++) {
        int mask = 0;
        while (mask < KNIT_MASK_COUNT &&
               results[mask] ==
                   results[knit_reduce_mask((knit_scheme){families[i], shape}, mask)]) {
            mask++;
        }
        if (mask == KNIT_MASK_COUNT) {
            return families[i];
        }
    }
    return TKN_FAMILY_FULL;
}

/* For a set of rules or a compound set. */
static tkn_family simplest_family(const flattening *f)
{
    uint32_t results[KNIT_MASK_COUNT];
    for (int mask = 0; mask < KNIT_MASK_COUNT; mask++) {
        results[mask] = f->pass->table.entries[entry_of(f, mask)];
    }
    bool on_cells =
        f->pass->layer.sites == TKN_SITES_CELLS && f->pass->layer.terrain_sites == TKN_SITES_CELLS;
    return on_cells ? knit_simplest_family(f->flat.shape, results) : TKN_FAMILY_CORNER;
}

knit_flat_tile knit_mark_mask(const knit_flat_set *set, int mask)
{
    int joined = knit_directions_of_mask((knit_scheme){set->family, set->shape}, mask);
    knit_flat_tile marked = {.centre = set->family == TKN_FAMILY_CORNER ? TKN_EMPTY : set->terrain};
    for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
        marked.colors[direction] = joined >> direction & 1 ? set->terrain : TKN_EMPTY;
    }
    return marked;
}

static bool list_masks(flattening *f)
{
    knit_scheme scheme = {f->flat.family, f->flat.shape};
    bool ok = true;
    for (int mask = 0; ok && mask < KNIT_MASK_COUNT; mask++) {
        int joined = knit_directions_of_mask(scheme, mask);
        /* A fill beneath corner sets is looked up by its corners. */
        size_t entry = entry_of(f, scheme.family == TKN_FAMILY_FILL ? UINT8_MAX : joined);
        if (knit_reduce_mask(scheme, mask) != mask || mask & knit_pose_bit(scheme) ||
            !has_art(f, entry)) {
            continue;
        }
        ok = add_variants(f, entry, knit_mark_mask(&f->flat, mask));
    }
    const knit_member *background = f->pass->members;
    bool draws_background =
        !f->pass->stacked && background != f->member && background->set == f->member->set;
    return ok &&
           (!draws_background || add_variants(f, background->first_entry, (knit_flat_tile){0}));
}

/* Tiled needs a colour for tiles of the background, and that is read back as what empty is. */
static tkn_terrain_id stand_in_for_empty(const flattening *f)
{
    const knit_wang *wang = &f->member->set->wang;
    tkn_terrain_id id =
        wang->terrains ? wang->terrains[knit_byte_for(wang->color_of, TKN_EMPTY)] : TKN_EMPTY;
    return !(f->keeps & KNIT_KEEPS_TABLES) &&
                   knit_same_name(knit_terrain_name(f->writer->rules, id), "empty")
               ? id
               : TKN_EMPTY;
}

static bool list_colors(flattening *f)
{
    tkn_terrain_id empty = stand_in_for_empty(f);
    const knit_wang *wang = &f->member->set->wang;
    bool ok = true;
    for (size_t i = 0; ok && i < wang->code_count; i++) {
        knit_flat_tile marked = {0};
        for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
            if (f->flat.directions >> direction & 1) {
                tkn_terrain_id id = wang->terrains[knit_color_at(wang->codes[i], direction)];
                marked.colors[direction] = id == empty ? TKN_EMPTY : id;
            }
        }
        ok = knit_pose_of_code(wang->scheme, wang->codes[i]) ||
             add_variants(f, f->member->first_entry + i, marked);
    }
    return ok;
}

static bool is_grouped(const tkn_description *description, tkn_terrain_id terrain)
{
    for (size_t i = 0; i < description->group_count; i++) {
        tkn_terrain_list members = description->groups[i].members;
        for (size_t j = 0; members.count > 1 && j < members.count; j++) {
            if (members.ids[j] == terrain) {
                return true;
            }
        }
    }
    return false;
}

static void warn_of_losses(const flattening *f)
{
    const tkn_description *description = &f->writer->ruleset->description;
    const tkn_set *set = f->flat.described;
    bool wang = knit_is_wang(f->flat.family);
    bool any = set->terrains.count == 0 || set->terrains.ids[0] == TKN_ANY_TERRAIN;
    bool joins =
        set->joins.count > 0 || set->mutual.count > 0 || is_grouped(description, f->flat.terrain);
    joins &= !(f->keeps & KNIT_KEEPS_COLORS && knit_names_its_colors(&f->flat));
    bool tables = f->keeps & KNIT_KEEPS_TABLES;
    if (!wang && !tables && (any ? description->terrain_count > 1 : set->terrains.count > 1)) {
        lose(f, "all but the first of the terrains that it draws");
    }
    if (!wang && joins && f->flat.family != TKN_FAMILY_FILL && !(f->keeps & KNIT_KEEPS_JOINS)) {
        lose(f, "its joins: it will join only its own terrain");
    }
    if (f->pass->stacked && !tables && f->flat.family != TKN_FAMILY_FILL) {
        lose(f, "its reach beneath the sets above it: paint it under them too");
    }
    if (set->runs) {
        lose(f, "its borders between columns of different heights");
    } else if (set->blends.count > 0 || set->touches.count > 0) {
        lose(f, "its tiles for blending into other terrain");
    }
    if (f->member->set->match.has_columns) {
        lose(f, "its rules for arms: every cell counts as a trunk");
    }
    if (set->alias_count > (stand_in_for_empty(f) != TKN_EMPTY) && !tables) {
        lose(f, "the terrains that it reads as others");
    }
    for (size_t i = 0; i < set->field_count; i++) {
        if (set->fields[i].mask && set->fields[i].of.count > 0) {
            lose(f, "a mask of other terrain than its own");
        }
    }
}

static tkn_terrain_id terrain_of(const flattening *f)
{
    const tkn_set *set = f->flat.described;
    for (size_t i = 0; i < set->field_count; i++) {
        if (set->fields[i].environments.count > 0) {
            return set->fields[i].environments.ids[f->member - f->pass->members - 1];
        }
    }
    return set->terrains.count > 0 && set->terrains.ids[0] != TKN_ANY_TERRAIN ? set->terrains.ids[0]
                                                                              : 1;
}

/* A set for each terrain that the patterns draw by its neighbours alone. */
static bool add_patterns(flattening *f)
{
    const tkn_rules *rules = f->writer->rules;
    knit_arena *arena = &f->writer->outputs.arena;
    size_t count = f->pass->patterns.pattern_count;
    bool *used = KNIT_NEW(arena, bool, count);
    bool possible = !f->writer->map && rules->info.grid.kind == TKN_GRID_SQUARE &&
                    !rules->quarters && f->pass->layer.terrain_sites == TKN_SITES_CELLS;
    bool ok = used != NULL;
    for (size_t id = 1; ok && possible && id <= rules->info.terrain_count; id++) {
        knit_flat_set set = f->flat;
        set.terrain = (tkn_terrain_id)id;
        set.name = knit_terrain_name(rules, set.terrain);
        ok = knit_masks_of_patterns(arena, f->pass, &set, used);
        knit_flat_set *added =
            ok && set.tile_count > 0 ? KNIT_ADD(arena, &f->sets, knit_flat_set) : &set;
        if ((ok = ok && added)) {
            *added = set;
        }
    }
    char lost[512] = "";
    size_t lost_count = 0;
    for (size_t i = 0; ok && i < count; i++) {
        const char *name = f->pass->patterns.patterns[i].settings.name;
        if (!used[i] && ++lost_count <= 5) {
            knit_append(lost, sizeof lost, "%s%s", lost_count > 1 ? ", " : "",
                        name ? name : "pattern");
            knit_append(lost, sizeof lost, name ? "%.0zu" : " %zu", name ? 0 : i + 1);
        }
    }
    char what[768] = "";
    knit_append(what, sizeof what,
                "%zu of its %zu patterns (%s%s): only those carry over that always give a painted "
                "cell one tile, by its eight neighbours",
                lost_count, count, lost, lost_count > 5 ? ", ..." : "");
    if (lost_count > 0) {
        lose(f, possible ? what : "all its tiles, since it is made of patterns");
    }
    if (lost_count < count && rules->info.terrain_count > 1) {
        lose(f, "its joins: each terrain will take any other for empty");
    }
    return ok || KNIT_NO_MEMORY(f->writer->error);
}

static bool add_set(flattening *f, const knit_compiled_set *set)
{
    const tkn_layer *layer = &f->writer->ruleset->description.layers[f->pass->layer.layer];
    tkn_family family = set ? set->id.family : TKN_FAMILY_PATTERNS;
    f->tiles = (knit_list){0};
    f->flat = (knit_flat_set){.name = set ? set->id.name : f->pass->set_name,
                              .layer = &f->pass->layer,
                              .described = &layer->sets[set ? set->id.set : f->pass->layer.set],
                              .family = family,
                              .shape = f->pass->layer.shape};
    if (!set && !(f->keeps & KNIT_KEEPS_PATTERNS)) {
        return add_patterns(f);
    }
    if (set && f->writer->rules->quarters) {
        lose(f, "its terrain marks, which quarter tiles cannot carry");
        return true;
    }
    if (f->pass->derivations->step_count > 0 &&
        f->flat.described == &layer->sets[f->pass->layer.set]) {
        lose(f, "its derived terrain, which must be painted there");
    }
    if (family == TKN_FAMILY_RULES || family == TKN_FAMILY_COMPOUND) {
        f->flat.family = simplest_family(f);
    } else if (family == TKN_FAMILY_FILL && f->keeps & KNIT_KEEPS_TABLES) {
        f->flat.family = set->masks;
    }
    f->flat.directions =
        (uint8_t)knit_pose_directions((knit_scheme){f->flat.family, f->flat.shape}, false);
    if (set) {
        f->flat.terrain = knit_is_wang(family) ? TKN_EMPTY : terrain_of(f);
        if (!(knit_is_wang(family) ? list_colors(f) : list_masks(f))) {
            return false;
        }
        warn_of_losses(f);
    }
    knit_flat_set *added = KNIT_ADD(&f->writer->outputs.arena, &f->sets, knit_flat_set);
    if (added) {
        *added = f->flat;
        added->tiles = f->tiles.items;
        added->tile_count = f->tiles.count;
    }
    return added || KNIT_NO_MEMORY(f->writer->error);
}

/* A pass also lists a background first, and guests that it only listens to. */
static bool draws(const knit_pass *pass, size_t index)
{
    const knit_member *member = &pass->members[index];
    bool any = false;
    for (size_t i = 0; i < KNIT_KEY_COUNT; i++) {
        any |= pass->slots[member->first_entry + i] != KNIT_NO_SLOT;
    }
    return member->set && any && (index > 0 || pass->member_count == 1);
}

bool knit_flatten(knit_writer *writer, const char *path, unsigned keeps, knit_flat_set **sets,
                  size_t *count)
{
    flattening f = {.writer = writer, .path = path, .keeps = keeps};
    bool ok = true;
    for (size_t i = 0; ok && i < writer->rules->info.tile_layer_count; i++) {
        f.pass = &writer->rules->passes[i];
        if (f.pass->matcher == KNIT_BY_PATTERNS) {
            ok = add_set(&f, NULL);
            continue;
        }
        for (size_t member = 0; ok && member < f.pass->member_count; member++) {
            f.member = &f.pass->members[member];
            ok = !draws(f.pass, member) || add_set(&f, f.member->set);
        }
    }
    if (ok && f.sets.count == 0 && !writer->map && !(keeps & KNIT_QUIETLY)) {
        return KNIT_BAD_INPUT(writer->error, "%s: it cannot express any of the rules in %s", path,
                              writer->ruleset->path);
    }
    *sets = f.sets.items;
    *count = f.sets.count;
    return ok && (!(keeps & KNIT_KEEPS_COLORS) ||
                  knit_merge_by_colors(&writer->outputs.arena, sets, count) ||
                  KNIT_NO_MEMORY(writer->error));
}
