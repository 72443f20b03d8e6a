/* A compound number needs no matcher: its masks are the key, its environment is the table's row,
 * and its random bits are variants. */
#include "rules/compile/pass_builder.h"

#include <string.h>

enum { MAX_NUMBER_BITS = 16 };

typedef struct compound {
    knit_compiler *compiler;
    knit_set *set;
    knit_test tests[KNIT_KEY_BITS];
    int key_places[KNIT_KEY_BITS]; /* where each bit of the key goes in the number */
    int key_bits;
    int random_places[MAX_NUMBER_BITS];
    int random_bits;
    tkn_terrain_list environments;
    int environment_place;
    int number_bits;
    tkn_family reads; /* CORNER or FULL */
    uint8_t *is, *flags;
} compound;

static bool add_mask(compound *c, const tkn_field *field)
{
    knit_compiler *compiler = c->compiler;
    knit_scheme scheme = knit_on_squares(field->mask);
    tkn_family reads = field->mask == TKN_FAMILY_CORNER ? TKN_FAMILY_CORNER : TKN_FAMILY_FULL;
    int directions = knit_scheme_directions(scheme);
    if (!knit_check_bits(scheme, &field->bits, compiler->error)) {
        return false;
    }
    if ((c->reads && c->reads != reads) ||
        c->key_bits + knit_bit_count((unsigned)directions) > KNIT_KEY_BITS) {
        return KNIT_BAD_INPUT(compiler->error, "the masks must all be of corners or all of "
                                               "neighbours, and have at most 8 bits between them");
    }
    c->reads = reads;
    memset(c->flags, 0, compiler->id_count);
    if (field->of.count > 0) {
        knit_mark_list(compiler, field->of, c->flags);
    } else {
        knit_mark_joined(compiler, c->set, c->flags);
    }
    uint8_t class_bit = (uint8_t)(1 << c->key_bits);
    for (size_t id = 0; id < compiler->id_count; id++) {
        c->is[id] |= c->flags[id] ? class_bit : 0;
    }
    int all = knit_reduce_mask(scheme, KNIT_MASK_COUNT - 1);
    int32_t every_value = knit_number_of_mask(scheme, &field->bits, all);
    for (uint8_t direction = 0; direction < (uint8_t)TKN_DIRECTION_COUNT; direction++) {
        if (directions >> direction & 1) {
            int32_t value =
                knit_number_of_mask(scheme, &field->bits, knit_mask_bit(scheme, direction));
            c->tests[c->key_bits] = (knit_test){direction, class_bit};
            c->key_places[c->key_bits++] =
                c->number_bits + knit_bit_count((uint64_t)(every_value & (value - 1)));
        }
    }
    c->number_bits += knit_bit_count((unsigned)directions);
    return true;
}

static bool add_field(compound *c, const tkn_field *field)
{
    tkn_error *error = c->compiler->error;
    if ((field->random_bits > 0) + (field->environments.count > 0) + (field->mask != 0) != 1 ||
        field->mask == TKN_FAMILY_FILL || field->mask == TKN_FAMILY_BLOB ||
        (field->environments.count > 0 && c->environments.count > 0)) {
        return KNIT_BAD_INPUT(error, "a field is random bits, the one environment, or a corner, "
                                     "edge, horizontal or full mask");
    }
    if (field->mask && !add_mask(c, field)) {
        return false;
    }
    for (int i = 0; i < field->random_bits && c->number_bits++ < MAX_NUMBER_BITS; i++) {
        c->random_places[c->random_bits++] = c->number_bits - 1;
    }
    if (field->environments.count > 0) {
        c->environments = field->environments;
        c->environment_place = c->number_bits;
        for (size_t room = 1; room < field->environments.count; room *= 2) {
            c->number_bits++;
        }
    }
    return c->number_bits <= MAX_NUMBER_BITS ||
           KNIT_BAD_INPUT(error, "a compound number can have at most %d bits", MAX_NUMBER_BITS);
}

static int32_t scatter(int32_t value, const int *places, int count)
{
    int32_t number = 0;
    for (int bit = 0; bit < count; bit++) {
        number |= (value >> bit & 1) << places[bit];
    }
    return number;
}

/* A slot is the number with its random bits clear. */
static bool fill_slots(compound *c, size_t environments)
{
    const tkn_set *described = c->set->described;
    const tkn_sheet *sheet = &c->compiler->description.sheets[described->sheet];
    int32_t columns =
        described->columns ? described->columns : sheet->columns - described->origin.column;
    columns = columns > 0 ? columns : 16;
    for (int32_t i = 0; i < (int32_t)environments << (c->key_bits + c->random_bits); i++) {
        int32_t key = i >> c->random_bits;
        int32_t slot =
            key >> c->key_bits << c->environment_place | scatter(key, c->key_places, c->key_bits);
        int32_t number = slot | scatter(i, c->random_places, c->random_bits);
        tkn_art art = {.cell = {number % columns, number / columns}};
        knit_candidate candidate = knit_candidate_of(c->set, &art, knit_copy_of(c->set, 0), slot);
        if (slot == KNIT_NO_SLOT) {
            return KNIT_BAD_INPUT(c->compiler->error, "a compound set can have at most %d tiles",
                                  KNIT_NO_SLOT);
        }
        if (!knit_add_candidate(c->compiler, c->set, &candidate)) {
            return false;
        }
    }
    return knit_fill_slots(c->compiler, c->set, (size_t)1 << c->number_bits);
}

static bool build(compound *c, size_t environments)
{
    knit_compiler *compiler = c->compiler;
    bool on_cells = c->reads == TKN_FAMILY_FULL;
    knit_reading reading = knit_reading_of(compiler, c->set, knit_on_squares(c->reads));
    knit_relation *relation = KNIT_KEEP(compiler, knit_relation, 1);
    knit_builder b;
    if (!relation ||
        !knit_begin_pass(&b, compiler, c->set, reading, environments + 1, environments + 1) ||
        !knit_add_member(&b, 0, NULL, NULL)) {
        return false;
    }
    memcpy(b.pass.tests, c->tests, sizeof c->tests);
    b.pass.relations = relation;
    b.pass.relation_count = 1;
    for (size_t row = 0; row < environments; row++) {
        uint16_t slots[KNIT_KEY_COUNT];
        for (int key = 0; key < KNIT_KEY_COUNT; key++) {
            slots[key] = (uint16_t)((int32_t)row << c->environment_place |
                                    scatter(key, c->key_places, c->key_bits));
        }
        if (!knit_add_member(&b, row + 1, c->set, slots)) {
            return false;
        }
    }
    memset(c->flags, !on_cells, compiler->id_count);
    if (c->environments.count == 0) {
        knit_mark_drawn(compiler, c->set, c->flags);
    }
    for (size_t i = 0; i < c->environments.count; i++) {
        c->flags[c->environments.ids[i]] = (uint8_t)(i + 1);
    }
    return knit_keep_table(compiler, c->flags, &b.pass.member_of) &&
           knit_keep_table(compiler, c->is, &relation->is[KNIT_MATCHES]) &&
           knit_keep_table(compiler, memset(c->flags, UINT8_MAX, compiler->id_count),
                           &relation->seeks) &&
           knit_finish_pass(&b);
}

bool knit_build_compound(knit_compiler *compiler, knit_set *set)
{
    compound c = {.compiler = compiler,
                  .set = set,
                  .is = KNIT_BORROW(compiler, uint8_t, compiler->id_count),
                  .flags = KNIT_BORROW(compiler, uint8_t, compiler->id_count)};
    if (!c.is || !c.flags) {
        return false;
    }
    for (size_t i = set->described->field_count; i-- > 0;) {
        if (!add_field(&c, &set->described->fields[i])) {
            knit_error_prefix(compiler->error, "fields[%zu]", i);
            return false;
        }
    }
    c.reads = c.reads ? c.reads : TKN_FAMILY_FULL;
    if (c.reads == TKN_FAMILY_FULL ? knit_sites_of(compiler, set) != TKN_SITES_CELLS
                                   : c.environments.count > 0) {
        return KNIT_BAD_INPUT(compiler->error, "an environment, or a mask of neighbours, needs "
                                               "terrain on cells and no corner mask beside it");
    }
    for (size_t i = 0; i < c.environments.count; i++) {
        if (c.environments.ids[i] == TKN_ANY_TERRAIN || i + 1 >= KNIT_MAX_TABLE_ROWS) {
            return KNIT_BAD_INPUT(compiler->error, "environments are up to 255 single terrains");
        }
    }
    size_t environments = c.environments.count > 0 ? c.environments.count : 1;
    return fill_slots(&c, environments) && build(&c, environments);
}
