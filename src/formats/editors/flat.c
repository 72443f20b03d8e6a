/* Reads the compiled tables back, so that what is written is what the solver would choose. */
#include "formats/editors/flat.h"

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

static bool add_variants(flattening *f, size_t entry, knit_flat_tile marked)
{
    const knit_pass *pass = f->pass;
    uint32_t found = pass->table.entries[entry];
    size_t first = f->tiles.count;
    double greatest = 0;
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
        greatest = marked.weight > greatest ? marked.weight : greatest;
    }
    /* Rolls have 31 bits, so six decimals bring back the weights as they were typed. */
    for (knit_flat_tile *tiles = f->tiles.items; first < f->tiles.count; first++) {
        int64_t millionths = (int64_t)(tiles[first].weight / greatest * 1e6 + 0.5);
        tiles[first].weight = (double)(millionths > 0 ? millionths : 1) / 1e6;
    }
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

/* The simplest family that tells apart all that a set of rules or a compound set does. */
static tkn_family simplest_family(const flattening *f)
{
    static const tkn_family families[] = {TKN_FAMILY_FILL, TKN_FAMILY_HORIZONTAL, TKN_FAMILY_EDGE,
                                          TKN_FAMILY_BLOB};
    const uint32_t *entries = f->pass->table.entries;
    if (f->pass->layer.sites != TKN_SITES_CELLS ||
        f->pass->layer.terrain_sites != TKN_SITES_CELLS) {
        return TKN_FAMILY_CORNER;
    }
    for (size_t i = 0; i < KNIT_COUNT(families); i++) {
        knit_scheme scheme = {families[i], f->flat.shape};
        int mask = 0;
        while (mask < KNIT_MASK_COUNT &&
               entries[entry_of(f, mask)] == entries[entry_of(f, knit_reduce_mask(scheme, mask))]) {
            mask++;
        }
        if (mask == KNIT_MASK_COUNT) {
            return families[i];
        }
    }
    return TKN_FAMILY_FULL;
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
        knit_flat_tile marked = {.centre = scheme.family == TKN_FAMILY_CORNER ? TKN_EMPTY
                                                                              : f->flat.terrain};
        for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
            marked.colors[direction] = joined >> direction & 1 ? f->flat.terrain : TKN_EMPTY;
        }
        ok = add_variants(f, entry, marked);
    }
    const knit_member *background = f->pass->members;
    bool draws_background =
        !f->pass->stacked && background != f->member && background->set == f->member->set;
    return ok &&
           (!draws_background || add_variants(f, background->first_entry, (knit_flat_tile){0}));
}

static bool list_colors(flattening *f)
{
    const knit_wang *wang = &f->member->set->wang;
    bool ok = true;
    for (size_t i = 0; ok && i < wang->code_count; i++) {
        knit_flat_tile marked = {0};
        for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
            if (f->flat.directions >> direction & 1) {
                marked.colors[direction] = wang->terrains[knit_color_at(wang->codes[i], direction)];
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
    if (set->alias_count > 0 && !tables) {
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
        lose(f, "all its tiles, since it is made of patterns");
        return true;
    }
    if (set && f->writer->rules->quarters) {
        lose(f, "its terrain marks, which quarter tiles cannot carry");
        return true;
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
    *sets = f.sets.items;
    *count = f.sets.count;
    return ok && (!(keeps & KNIT_KEEPS_COLORS) ||
                  knit_merge_by_colors(&writer->outputs.arena, sets, count) ||
                  KNIT_NO_MEMORY(writer->error));
}
