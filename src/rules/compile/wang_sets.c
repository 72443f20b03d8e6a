/* Compiles tiles that are marked with colours into a hashed list of codes. */
#include "rules/compile/pass_builder.h"

typedef struct gathering {
    knit_compiler *compiler;
    knit_set *set;
    knit_wang *wang;
    uint8_t *color_of;
} gathering;

static bool pose_of(const gathering *g, const tkn_art *art)
{
    return art->pose && knit_pose_bit(g->wang->scheme);
}

static bool add_color(gathering *g, tkn_terrain_id *terrains, tkn_terrain_id terrain)
{
    if (terrain == TKN_ANY_TERRAIN) {
        return KNIT_BAD_INPUT(g->compiler->error, "a Wang colour is one terrain, not \"any\"");
    }
    if (terrain == TKN_EMPTY || g->color_of[terrain]) {
        return true;
    }
    if (g->wang->color_count == KNIT_MAX_COLORS) {
        return KNIT_BAD_INPUT(g->compiler->error, "a Wang set can have at most %d colours",
                              KNIT_MAX_COLORS - 1);
    }
    terrains[g->wang->color_count] = terrain;
    g->color_of[terrain] = (uint8_t)g->wang->color_count++;
    return true;
}

/* The set's own list orders its colours; any others on its tiles follow by number. */
static bool number_colors(gathering *g)
{
    const tkn_set *described = g->set->described;
    tkn_terrain_id *terrains = KNIT_KEEP(g->compiler, tkn_terrain_id, KNIT_MAX_COLORS);
    bool *used = KNIT_BORROW(g->compiler, bool, g->compiler->id_count);
    g->color_of = KNIT_BORROW(g->compiler, uint8_t, g->compiler->id_count);
    g->wang->terrains = terrains;
    g->wang->color_count = 1;
    bool ok = terrains && used && g->color_of;
    for (size_t i = 0; ok && i < described->terrains.count; i++) {
        ok = add_color(g, terrains, described->terrains.ids[i]);
    }
    for (size_t i = 0; ok && i < described->tile_count * TKN_DIRECTION_COUNT; i++) {
        const tkn_art *art = &described->tiles[i / 8];
        used[art->colors[i % 8]] |=
            knit_pose_directions(g->wang->scheme, pose_of(g, art)) >> i % 8 & 1;
    }
    for (size_t id = 1; ok && id < g->compiler->id_count; id++) {
        ok = !used[id] || add_color(g, terrains, (tkn_terrain_id)id);
    }
    return ok;
}

static int slot_of_code(gathering *g, uint64_t code)
{
    knit_wang *wang = g->wang;
    uint16_t *bucket = knit_wang_bucket(wang, code);
    if (!*bucket) {
        if (wang->code_count == KNIT_MAX_WANG_CODES) {
            (void)KNIT_BAD_INPUT(g->compiler->error,
                                 "a Wang set can have at most %d different mixes of colours",
                                 KNIT_MAX_WANG_CODES);
            return -1;
        }
        wang->codes[wang->code_count++] = code;
        *bucket = (uint16_t)wang->code_count;
    }
    return *bucket - 1;
}

/* Room for that many codes, with the empty ones first. */
static bool begin_codes(gathering *g, knit_arena *arena, size_t most)
{
    knit_wang *wang = g->wang;
    size_t buckets = 4;
    while (buckets < 2 * most) {
        buckets *= 2;
    }
    wang->codes = KNIT_NEW(arena, uint64_t, most);
    wang->buckets = KNIT_NEW(arena, uint16_t, buckets);
    wang->bucket_mask = (uint32_t)buckets - 1;
    wang->code_count = 0;
    if (!wang->codes || !wang->buckets) {
        return KNIT_NO_MEMORY(g->compiler->error);
    }
    return slot_of_code(g, 0) >= 0 && slot_of_code(g, knit_empty_code(wang->scheme, true)) >= 0;
}

static bool add_tiles(gathering *g)
{
    const tkn_set *described = g->set->described;
    for (size_t n = 0; n < (described->copy_count + 1) * described->tile_count; n++) {
        const tkn_art *art = &described->tiles[n % described->tile_count];
        uint64_t code = knit_empty_code(g->wang->scheme, pose_of(g, art));
        int directions = knit_code_directions(g->wang->scheme, code);
        for (int direction = 0; direction < TKN_DIRECTION_COUNT; direction++) {
            if (directions >> direction & 1) {
                code |= (uint64_t)g->color_of[art->colors[direction]] << 8 * direction;
            }
        }
        knit_candidate candidate = knit_candidate_of(
            g->set, art, knit_copy_of(g->set, n / described->tile_count), slot_of_code(g, code));
        if (candidate.slot < 0 || !knit_add_candidate(g->compiler, g->set, &candidate)) {
            return false;
        }
    }
    return true;
}

static int move_code(void *user, int slot, knit_transform transform)
{
    gathering *g = user;
    return slot_of_code(g, knit_move_code(g->wang->scheme, transform, g->wang->codes[slot]));
}

/* Each pair of colours is a corner set of the higher over the lower, and gets saddles as one. */
static bool compose_saddles(gathering *g)
{
    static const int corners[4] = {TKN_TOP_LEFT, TKN_TOP_RIGHT, TKN_BOTTOM_LEFT, TKN_BOTTOM_RIGHT};
    for (size_t i = 0, drawn = g->wang->code_count; i < drawn; i++) {
        uint64_t code = g->wang->codes[i];
        uint64_t higher = knit_color_at(code, TKN_TOP_LEFT);
        uint64_t lower = knit_color_at(code, TKN_TOP_RIGHT);
        if (higher <= lower || knit_color_at(code, TKN_BOTTOM_LEFT) != lower ||
            knit_color_at(code, TKN_BOTTOM_RIGHT) != lower) {
            continue;
        }
        int slots[16];
        for (int mask = 0; mask < 16; mask++) {
            code = 0;
            for (int corner = 0; corner < 4; corner++) {
                code |= (mask >> corner & 1 ? higher : lower) << 8 * corners[corner];
            }
            bool saddle = mask == 6 || mask == 9;
            slots[mask] = saddle ? slot_of_code(g, code) : *knit_wang_bucket(g->wang, code) - 1;
            if (saddle && slots[mask] < 0) {
                return false;
            }
        }
        if (!knit_settle_saddles(g->compiler, g->set, slots)) {
            return false;
        }
    }
    return true;
}

/* Moves the codes that ended up with art into a table of just their size. */
static bool keep_codes(gathering *g)
{
    const uint64_t *codes = g->wang->codes;
    knit_candidate *all = g->set->candidates.items;
    if (!begin_codes(g, &g->compiler->rules->arena, g->wang->code_count)) {
        return false;
    }
    bool has_terrain[2] = {false, false};
    for (size_t i = 0; i < g->set->candidates.count; i++) {
        uint64_t code = codes[all[i].slot];
        bool pose = knit_pose_of_code(g->wang->scheme, code);
        bool empty = code == knit_empty_code(g->wang->scheme, pose);
        all[i].slot = slot_of_code(g, code);
        g->wang->draws_empty[pose] |= empty;
        has_terrain[pose] |= !empty;
    }
    if (!has_terrain[0] && !has_terrain[1]) {
        return KNIT_BAD_INPUT(g->compiler->error,
                              "a Wang set needs \"tiles\" with terrain on them");
    }
    return knit_check_poses(g->compiler, g->set, has_terrain);
}

static bool is_color(const gathering *g, tkn_terrain_id terrain)
{
    const knit_wang *wang = g->wang;
    bool found = terrain != TKN_EMPTY && wang->terrains[g->color_of[terrain]] == terrain;
    size_t empties = knit_pose_bit(wang->scheme) ? 2 : 1;
    for (size_t i = empties * 8; terrain == TKN_EMPTY && i < wang->code_count * 8; i++) {
        uint64_t code = wang->codes[i / 8];
        found |= (knit_code_directions(wang->scheme, code) >> i % 8 & 1) &&
                 knit_color_at(code, (int)(i % 8)) == 0;
    }
    return found;
}

static bool apply_aliases(gathering *g)
{
    const tkn_rules *rules = g->compiler->rules;
    for (size_t i = 0; i < g->set->described->alias_count; i++) {
        tkn_alias alias = g->set->described->aliases[i];
        bool taken = is_color(g, alias.terrain);
        if (taken || (alias.as != TKN_EMPTY && !is_color(g, alias.as))) {
            return KNIT_BAD_INPUT(g->compiler->error, "%s cannot be read as %s, since %s",
                                  knit_terrain_name(rules, alias.terrain),
                                  knit_terrain_name(rules, alias.as),
                                  taken ? "it is a colour of the set itself"
                                        : "that is not one of the set's colours");
        }
        g->color_of[alias.terrain] = g->color_of[alias.as];
    }
    return true;
}

bool knit_gather_wang(knit_compiler *compiler, knit_set *set)
{
    const tkn_set *described = set->described;
    gathering g = {.compiler = compiler, .set = set, .wang = &set->compiled->wang};
    g.wang->scheme = knit_scheme_of(set);
    /* Each turn of a tile may call for two saddles. */
    size_t most = described->tile_count * TKN_MAX_TRANSFORMS * 3 + 2;
    bool has_saddles = set->family == TKN_FAMILY_WANG_CORNER && knit_has_four_sides(set->shape);
    if (!number_colors(&g) ||
        !begin_codes(&g, &compiler->scratch,
                     most < KNIT_MAX_WANG_CODES ? most : KNIT_MAX_WANG_CODES) ||
        !add_tiles(&g) || !knit_apply_symmetry(compiler, set, move_code, &g) ||
        (has_saddles && !compose_saddles(&g)) || !keep_codes(&g) ||
        !knit_fill_slots(compiler, set, g.wang->code_count * 2)) {
        return false;
    }
    for (size_t i = 0; i < g.wang->code_count; i++) {
        knit_substitute(set, g.wang->code_count + i, i);
    }
    return apply_aliases(&g) && knit_keep_table(compiler, g.color_of, &g.wang->color_of);
}

bool knit_build_wang(knit_compiler *compiler, knit_set *set)
{
    knit_reading reading = knit_reading_of(compiler, set, knit_scheme_of(set));
    if (reading.values == TKN_SITES_CELLS && reading.places == KNIT_NEIGHBOURS) {
        reading.from_cells =
            set->layer->from_cells ? set->layer->from_cells : TKN_FROM_CELLS_LOWEST;
    }
    knit_builder b;
    if (!knit_begin_pass(&b, compiler, set, reading, knit_rows_for(set), 1)) {
        return false;
    }
    b.pass.matcher = KNIT_BY_COLORS;
    set->compiled->wang.from_cells = reading.from_cells;
    return knit_add_member(&b, 0, set, NULL) && knit_finish_pass(&b);
}
