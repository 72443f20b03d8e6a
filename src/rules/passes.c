/* Turns the sets of one layer into passes. Sets on cells share a pass for as long as they draw
 * different terrains; each set on corners has its own, since their tiles stack. */
#include "base/hash.h"
#include "rules/compiler.h"

#include <string.h>

/* The classes of a pass on corners. Its key has a corner mask for each, COVERED lowest. */
enum { COVERED = 1, PRESENT = 2 };

typedef struct builder {
    knit_compiler *compiler;
    knit_pass pass;
    knit_list choices; /* knit_choice */
    uint32_t *gaps;
    bool has_variants, has_gaps;
    uint8_t *work[3]; /* id_count bytes each */
} builder;

static uint8_t *cleared(builder *b, int index)
{
    return memset(b->work[index], 0, b->compiler->id_count);
}

static bool keep_table(builder *b, const uint8_t *bytes, knit_terrain_table *table)
{
    size_t count = b->compiler->id_count;
    while (count > 1 && bytes[count - 2] == bytes[count - 1]) {
        count--;
    }
    uint8_t *kept = knit_alloc(&b->compiler->rules->arena, count + KNIT_TABLE_PADDING, 1);
    if (!kept) {
        return KNIT_NO_MEMORY(b->compiler->error);
    }
    *table = (knit_terrain_table){memcpy(kept, bytes, count), (uint32_t)count};
    return true;
}

static bool add_choices(builder *b, const knit_slot *slot, uint32_t *start)
{
    *start = slot->count > 0 ? (uint32_t)b->choices.count : 0;
    b->has_variants |= slot->count > 1;
    double total = 0;
    for (size_t i = 0; i < slot->count; i++) {
        total += slot->candidates[i].weight;
    }
    double sum = 0;
    for (size_t i = 0; i < slot->count; i++) {
        knit_choice *choice = KNIT_ADD(&b->compiler->scratch, &b->choices, knit_choice);
        if (!choice) {
            return KNIT_NO_MEMORY(b->compiler->error);
        }
        /* Sums, one division and a power of two: nothing that a compiler may fuse. */
        sum += slot->candidates[i].weight;
        int64_t end = i + 1 == slot->count ? 1LL << 31 : (int64_t)(sum / total * 2147483648.0);
        *choice = (knit_choice){(int32_t)(end - 1), slot->candidates[i].handle};
    }
    return true;
}

/* Fills a row of the table, given the slot (or -1 for no tile) that each key draws. */
static bool fill_row(builder *b, size_t row, const knit_set *set, const int *slot_of_key)
{
    uint32_t starts[KNIT_SLOT_COUNT] = {0};
    for (size_t key = 0; key < KNIT_KEY_COUNT; key++) {
        int slot = slot_of_key[key];
        if (slot < 0) {
            continue;
        }
        if (starts[slot] == 0 && !add_choices(b, &set->slots[slot], &starts[slot])) {
            return false;
        }
        b->pass.table.entries[row * KNIT_KEY_COUNT + key] = starts[slot];
        b->gaps[row * KNIT_KEY_COUNT + key] = set->slots[slot].gap;
        b->has_gaps |= set->slots[slot].gap != 0;
    }
    return true;
}

static knit_relation *begin_pass(builder *b, const knit_set *first, const knit_stencil *stencil,
                                 size_t rows, size_t relation_count)
{
    knit_compiler *compiler = b->compiler;
    const tkn_description *description = &compiler->description;
    const tkn_layer *layer = &description->layers[first->layer];
    knit_relation *relations = KNIT_NEW(&compiler->rules->arena, knit_relation, relation_count);
    b->pass = (knit_pass){
        .layer = {.name = first->name,
                  .layer = first->layer,
                  .plane = layer->plane,
                  .extra = stencil->extra,
                  .reach = 1,
                  .offset_x = layer->offset_x + stencil->shift * (description->tile_width / 2),
                  .offset_y = layer->offset_y + stencil->shift * (description->tile_height / 2)},
        .salt = knit_hash_bytes(layer->name, strlen(layer->name)),
        .relations = relations,
        .relation_count = relation_count,
        .row_count = rows,
        .table = {KNIT_NEW(&compiler->rules->arena, uint32_t, (rows * KNIT_KEY_COUNT)), NULL},
    };
    b->gaps = KNIT_NEW(&compiler->scratch, uint32_t, (rows * KNIT_KEY_COUNT));
    b->has_variants = b->has_gaps = false;
    b->choices.count = 0;
    /* List 0 is "no tile", which is what a zeroed table then gives. */
    knit_choice *none = KNIT_ADD(&compiler->scratch, &b->choices, knit_choice);
    if (!relations || !b->pass.table.entries || !b->gaps || !none) {
        (void)KNIT_NO_MEMORY(compiler->error);
        return NULL;
    }
    none->last = INT32_MAX;
    return relations;
}

static bool finish_pass(builder *b)
{
    knit_arena *arena = &b->compiler->rules->arena;
    knit_pass *pass = &b->pass;
    size_t entries = pass->row_count * KNIT_KEY_COUNT;
    const knit_choice *choices = b->choices.items;
    if (b->has_variants) {
        pass->choices = knit_copy(arena, choices, b->choices.count, sizeof *choices);
        pass->choice_count = b->choices.count;
    }
    for (size_t i = 0; !b->has_variants && i < entries; i++) {
        pass->table.entries[i] = choices[pass->table.entries[i]].tile;
    }
    if (b->has_gaps) {
        pass->gaps.entries = knit_copy(arena, b->gaps, entries, sizeof *b->gaps);
    }
    knit_pass *added = KNIT_ADD(&b->compiler->scratch, &b->compiler->passes, knit_pass);
    if (!added || (b->has_variants && !pass->choices) || (b->has_gaps && !pass->gaps.entries)) {
        return KNIT_NO_MEMORY(b->compiler->error);
    }
    *added = *pass;
    return true;
}

/* Gives each of up to eight sets a class: the terrains that it joins. */
static bool relate_cells(builder *b, const knit_set *sets, size_t count, knit_relation *relation)
{
    uint8_t *is = cleared(b, 0);
    uint8_t *seeks = cleared(b, 1);
    for (size_t i = 0; i < count && i < KNIT_CLASSES_PER_RELATION; i++) {
        uint8_t *flags = cleared(b, 2);
        knit_mark_drawn(b->compiler, sets[i].described, flags);
        for (size_t id = 0; id < b->compiler->id_count; id++) {
            seeks[id] |= (uint8_t)(flags[id] << i);
        }
        knit_mark_joined(b->compiler, &sets[i], flags);
        for (size_t id = 0; id < b->compiler->id_count; id++) {
            is[id] |= (uint8_t)(flags[id] << i);
        }
    }
    return keep_table(b, is, &relation->is) && keep_table(b, seeks, &relation->seeks);
}

/* Row 0 is for cells that none of the sets draws; each set has the row after its index. */
static bool fill_cell_rows(builder *b, const knit_set *sets, size_t count)
{
    uint8_t *row_of = cleared(b, 0);
    bool has_empty = false;
    int slots[KNIT_KEY_COUNT];
    for (size_t i = 0; i < count; i++) {
        uint8_t *drawn = cleared(b, 1);
        knit_mark_drawn(b->compiler, sets[i].described, drawn);
        for (size_t id = 0; id < b->compiler->id_count; id++) {
            row_of[id] = drawn[id] ? (uint8_t)(i + 1) : row_of[id];
        }
        for (int key = 0; key < KNIT_KEY_COUNT; key++) {
            slots[key] = knit_reduce_mask(sets[i].family, key);
        }
        if (!fill_row(b, i + 1, &sets[i], slots)) {
            return false;
        }
        if (!has_empty && sets[i].slots[KNIT_EMPTY_SLOT].count > 0) {
            has_empty = true;
            for (int key = 0; key < KNIT_KEY_COUNT; key++) {
                slots[key] = KNIT_EMPTY_SLOT;
            }
            if (!fill_row(b, 0, &sets[i], slots)) {
                return false;
            }
        }
    }
    return keep_table(b, row_of, &b->pass.row_of);
}

static bool build_on_cells(builder *b, const knit_set *sets, size_t count)
{
    const knit_stencil *stencil = &knit_square_neighbours;
    size_t relation_count = (count + KNIT_CLASSES_PER_RELATION - 1) / KNIT_CLASSES_PER_RELATION;
    knit_relation *relations = begin_pass(b, sets, stencil, count + 1, relation_count);
    if (!relations) {
        return false;
    }
    for (size_t i = 0; i < stencil->count; i++) {
        b->pass.tests[i] = (knit_test){stencil->sites[i], UINT8_MAX};
    }
    for (size_t i = 0; i < relation_count; i++) {
        size_t first = i * KNIT_CLASSES_PER_RELATION;
        if (!relate_cells(b, sets + first, count - first, &relations[i])) {
            return false;
        }
    }
    return fill_cell_rows(b, sets, count) && finish_pass(b);
}

/* A set covers the corners of the sets above it too, which leaves no hole between them, but it
 * is drawn only where it is present. It never joins a set below, whose cells it would hide. */
static bool relate_corners(builder *b, const knit_set *sets, size_t count, size_t index,
                           knit_relation *relation)
{
    const knit_compiler *compiler = b->compiler;
    uint8_t *is = cleared(b, 0);
    uint8_t *below = cleared(b, 1);
    uint8_t *above = cleared(b, 2);
    for (size_t i = 0; i < count; i++) {
        if (i > index || (i < index && sets[i].on_corners)) {
            knit_mark_drawn(compiler, sets[i].described, i > index ? above : below);
        }
    }
    knit_mark_joined(compiler, &sets[index], is);
    for (size_t id = 0; id < compiler->id_count; id++) {
        is[id] &= !below[id];
    }
    knit_mark_drawn(compiler, sets[index].described, is);
    for (size_t id = 0; id < compiler->id_count; id++) {
        is[id] = is[id] ? COVERED | PRESENT : above[id] * COVERED;
    }
    return keep_table(b, is, &relation->is) &&
           keep_table(b, memset(above, UINT8_MAX, compiler->id_count), &relation->seeks) &&
           keep_table(b, cleared(b, 1), &b->pass.row_of);
}

static bool build_on_corners(builder *b, const knit_set *sets, size_t count, size_t index)
{
    const tkn_description *description = &b->compiler->description;
    tkn_sites sites = description->planes[description->layers[sets->layer].plane].sites;
    const knit_stencil *stencil =
        sites == TKN_SITES_VERTICES ? &knit_square_vertices : &knit_square_dual;
    knit_relation *relation = begin_pass(b, &sets[index], stencil, 1, 1);
    if (!relation) {
        return false;
    }
    for (size_t i = 0; i < stencil->count; i++) {
        b->pass.tests[i] = (knit_test){stencil->sites[i], COVERED};
        b->pass.tests[stencil->count + i] = (knit_test){stencil->sites[i], PRESENT};
    }
    int slots[KNIT_KEY_COUNT];
    for (int key = 0; key < KNIT_KEY_COUNT; key++) {
        int covered = key & KNIT_ALL_CORNERS;
        /* Only the lowest set draws its background, and only where that can be seen. */
        int background = index == 0 && covered != KNIT_ALL_CORNERS ? 0 : -1;
        slots[key] = key >> stencil->count ? covered : background;
    }
    return relate_corners(b, sets, count, index, relation) && fill_row(b, 0, &sets[index], slots) &&
           finish_pass(b);
}

/* How many sets from the first can share one pass on cells. */
static size_t count_sharing(builder *b, const knit_set *sets, size_t count)
{
    uint8_t *taken = cleared(b, 0);
    size_t sharing = 0;
    for (; sharing < count && sharing < KNIT_MAX_TABLE_ROWS - 1; sharing++) {
        if (sets[sharing].on_corners) {
            break;
        }
        uint8_t *drawn = cleared(b, 1);
        knit_mark_drawn(b->compiler, sets[sharing].described, drawn);
        for (size_t id = 0; id < b->compiler->id_count; id++) {
            if (drawn[id] && taken[id]) {
                return sharing;
            }
            taken[id] |= drawn[id];
        }
    }
    return sharing;
}

bool knit_build_passes(knit_compiler *compiler, const knit_set *sets, size_t count)
{
    builder b = {.compiler = compiler};
    for (size_t i = 0; i < KNIT_COUNT(b.work); i++) {
        b.work[i] = knit_alloc(&compiler->scratch, compiler->id_count, 1);
        if (!b.work[i]) {
            return KNIT_NO_MEMORY(compiler->error);
        }
    }
    for (size_t first = 0; first < count;) {
        size_t sharing = count_sharing(&b, sets + first, count - first);
        if (sharing > 0 ? !build_on_cells(&b, sets + first, sharing)
                        : !build_on_corners(&b, sets, count, first)) {
            return false;
        }
        first += sharing > 0 ? sharing : 1;
    }
    return true;
}
