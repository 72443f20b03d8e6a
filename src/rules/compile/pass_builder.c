#include "rules/compile/pass_builder.h"

#include "base/hash.h"
#include "base/rect.h"

#include <string.h>

tkn_sites knit_sites_of(const knit_compiler *compiler, const knit_set *set)
{
    return compiler->description.planes[set->layer->plane].sites;
}

knit_reading knit_reading_of(const knit_compiler *compiler, const knit_set *set, knit_scheme scheme)
{
    knit_places places = knit_places_of(scheme.family);
    tkn_sites values = knit_sites_of(compiler, set);
    return (knit_reading){
        .values = values,
        .tiles = knit_tile_sites(compiler, set, places),
        .shape = scheme.shape,
        .places = places,
        .directions = (uint8_t)knit_scheme_directions(scheme),
        .from_cells =
            values == TKN_SITES_CELLS && places == KNIT_CORNERS ? set->layer->from_cells : 0,
    };
}

size_t knit_rows_for(const knit_set *set)
{
    return set->compiled->masks ? 1
                                : (set->compiled->slot_count + KNIT_KEY_COUNT - 1) / KNIT_KEY_COUNT;
}

static void use_stencil(knit_pass *pass, const tkn_grid *grid, knit_reading reading)
{
    knit_make_stencil(grid, reading, &pass->stencil);
    knit_border *border = &pass->border;
    int32_t *before[] = {&border->left, &border->top, &border->below};
    int32_t *after[] = {&border->right, &border->bottom, &border->above};
    for (int axis = 0; axis < 3; axis++) {
        const knit_stride *stride = &pass->stencil.strides[axis];
        *before[axis] = (int32_t)knit_max(0, -knit_min(stride->low[0], stride->low[1]));
        *after[axis] = (int32_t)knit_max(0, knit_max(stride->high[0], stride->high[1]));
        pass->layer.reach =
            (int32_t)knit_max(pass->layer.reach, knit_max(*before[axis], *after[axis]));
    }
    if (grid->kind == TKN_GRID_SQUARE && reading.tiles == TKN_SITES_VERTICES) {
        pass->layer.offset_x -= grid->cell_width / 2;
        pass->layer.offset_y -= grid->cell_height / 2;
    }
}

bool knit_begin_pass(knit_builder *b, knit_compiler *compiler, const knit_set *first,
                     knit_reading reading, size_t rows, size_t members)
{
    const tkn_layer *layer = first->layer;
    size_t entries = rows * KNIT_KEY_COUNT;
    const tkn_description *description = &compiler->description;
    int32_t own_size = description->planes[layer->plane].cell_size;
    *b = (knit_builder){
        .compiler = compiler,
        .pass = {.layer = {.name = first->compiled->id.name,
                           .layer = first->compiled->id.layer,
                           .set = first->compiled->id.set,
                           .plane = layer->plane,
                           .terrain_sites = reading.values,
                           .sites = reading.tiles,
                           .shape = reading.shape,
                           .reach = 1,
                           .offset_x = layer->offset_x,
                           .offset_y = layer->offset_y,
                           .y_sort = layer->y_sort,
                           .cell_width = own_size ? own_size : description->tile_width,
                           .cell_height = own_size ? own_size : description->tile_height},
                 .lift = layer->offset_y,
                 .salt = knit_hash_bytes(layer->name, strlen(layer->name)),
                 .member_count = members,
                 .members = KNIT_KEEP(compiler, knit_member, members),
                 .row_count = rows,
                 .table = {.entries = KNIT_KEEP(compiler, uint32_t, entries)},
                 .member_of_row = KNIT_KEEP(compiler, uint8_t, rows),
                 .slots = KNIT_KEEP(compiler, uint16_t, entries)},
    };
    use_stencil(&b->pass, &compiler->rules->info.grid, reading);
    /* List 0 is "no tile", which is what a zeroed table then gives. */
    knit_choice *none = KNIT_ADD(&compiler->scratch, &b->choices, knit_choice);
    if (!b->pass.members || !b->pass.table.entries || !b->pass.member_of_row || !b->pass.slots ||
        !none) {
        return KNIT_NO_MEMORY(compiler->error);
    }
    memset(b->pass.slots, 0xFF, entries * sizeof *b->pass.slots);
    none->last = INT32_MAX;
    return true;
}

void knit_test_each_direction(knit_builder *b, knit_scheme scheme, uint8_t classes)
{
    for (uint8_t direction = 0; direction < (uint8_t)TKN_DIRECTION_COUNT; direction++) {
        uint64_t bit =
            (uint64_t)(knit_mask_bit(scheme, direction) | (knit_pose_bit(scheme) & 1 << direction));
        if (bit) {
            b->pass.tests[knit_take_bit(&bit)] = (knit_test){direction, classes};
        }
    }
}

static bool add_choices(knit_builder *b, const knit_slot *slot, uint32_t *start)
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
        sum += slot->candidates[i].weight;
        *choice = (knit_choice){i + 1 == slot->count ? INT32_MAX : knit_last_roll(sum, total),
                                slot->candidates[i].handle};
    }
    return true;
}

bool knit_add_member(knit_builder *b, size_t index, const knit_set *set,
                     const uint16_t *slot_of_key)
{
    knit_pass *pass = &b->pass;
    size_t rows = !set || slot_of_key ? 1 : knit_rows_for(set);
    size_t first = b->rows_used * KNIT_KEY_COUNT;
    pass->members[index] = (knit_member){set ? set->compiled : NULL, (uint32_t)first};
    memset(pass->member_of_row + b->rows_used, (int)index, rows);
    b->rows_used += rows;
    if (!set || !set->slots) {
        return true;
    }
    const knit_compiled_set *compiled = set->compiled;
    uint32_t *starts = KNIT_BORROW(b->compiler, uint32_t, compiled->slot_count);
    for (size_t key = 0; starts && key < (slot_of_key ? KNIT_KEY_COUNT : compiled->slot_count);
         key++) {
        uint16_t slot = slot_of_key ? slot_of_key[key] : (uint16_t)key;
        if (slot == KNIT_NO_SLOT) {
            continue;
        }
        uint16_t source = compiled->notes[slot].source;
        if (starts[source] == 0 && !add_choices(b, &set->slots[source], &starts[source])) {
            return false;
        }
        pass->table.entries[first + key] = starts[source];
        pass->slots[first + key] = slot;
        pass->has_gaps |= compiled->notes[slot].gap;
    }
    return starts != NULL;
}

bool knit_finish_pass(knit_builder *b)
{
    knit_pass *pass = &b->pass;
    const knit_choice *choices = b->choices.items;
    if (b->has_variants) {
        pass->choices =
            knit_copy(&b->compiler->rules->arena, choices, b->choices.count, sizeof *choices);
        pass->choice_count = b->choices.count;
    }
    for (size_t i = 0; !b->has_variants && i < pass->row_count * KNIT_KEY_COUNT; i++) {
        pass->table.entries[i] = choices[pass->table.entries[i]].tile;
    }
    knit_pass *added = KNIT_ADD(&b->compiler->scratch, &b->compiler->passes, knit_pass);
    if (!added || (b->has_variants && !pass->choices)) {
        return KNIT_NO_MEMORY(b->compiler->error);
    }
    *added = *pass;
    return true;
}
