#include "base/error.h"
#include "rules/packed/schema.h"

#include <string.h>

typedef struct unpacking {
    knit_decoder decoder;
    knit_arena *arena;
} unpacking;

static void decode_unsigned(knit_decoder *decoder, void *item, size_t size)
{
    uint64_t number = knit_decode(decoder, (1ULL << 8 * size) - 1);
    if (size == 1) {
        *(uint8_t *)item = (uint8_t)number;
    } else if (size == 2) {
        *(uint16_t *)item = (uint16_t)number;
    } else {
        *(uint32_t *)item = (uint32_t)number;
    }
}

/* Gives where a field's items go, and how many there are. */
static char *make_room(unpacking *u, const knit_field *field, char *owner, size_t *count)
{
    if (field->form == KNIT_LIST) {
        *count = knit_decode_count(&u->decoder);
        memcpy(owner + field->count, count, sizeof *count);
    }
    *count = knit_field_length(field, owner);
    if (field->form == KNIT_INLINE) {
        return owner + field->offset;
    }
    if (*count == 0 || *count > u->decoder.end - u->decoder.at) {
        knit_refuse(&u->decoder, "a list is empty, or longer than what is left");
    }
    char *items = knit_decoder_alloc(&u->decoder, u->arena, *count, field->type->size);
    memcpy(owner + field->offset, (const void *)&items, sizeof items);
    return items;
}

/* The types nest to a fixed depth. */
// NOLINTNEXTLINE(misc-no-recursion)
static void decode_item(unpacking *u, const knit_type *type, void *item)
{
    knit_decoder *decoder = &u->decoder;
    uint64_t bits = 0;
    switch (type->kind) {
    case KNIT_TYPE_SIGNED:
        *(int32_t *)item = knit_decode_signed(decoder);
        return;
    case KNIT_TYPE_UNSIGNED:
        decode_unsigned(decoder, item, type->size);
        return;
    case KNIT_TYPE_FLAG:
        *(bool *)item = knit_decode(decoder, 1);
        return;
    case KNIT_TYPE_REAL:
        bits = knit_decode(decoder, UINT32_MAX) << 32;
        bits |= knit_decode(decoder, UINT32_MAX);
        memcpy(item, &bits, sizeof bits);
        return;
    case KNIT_TYPE_TEXT:
        *(const char **)item = knit_decode_text(decoder, u->arena);
        return;
    case KNIT_TYPE_STRUCT:
        break;
    }
    /* Tags rise, so a sheet's size cannot change once a list has been made for it. */
    for (uint64_t last = 0, tag = 0; (tag = knit_decode(decoder, UINT32_MAX)) != 0; last = tag) {
        if (tag <= last || tag > type->field_count) {
            knit_refuse(decoder, tag <= last
                                     ? "its fields are out of order"
                                     : "it uses something that this tileknit lacks; upgrade");
            return;
        }
        const knit_field *field = &type->fields[tag - 1];
        size_t count = 0;
        char *items = make_room(u, field, item, &count);
        for (size_t i = 0; items && !decoder->failed && i < count; i++) {
            decode_item(u, field->type, items + i * field->type->size);
        }
    }
}

void knit_decode_struct(knit_decoder *decoder, knit_arena *arena, const knit_type *type, void *item)
{
    unpacking u = {*decoder, arena};
    decode_item(&u, type, item);
    *decoder = u.decoder;
}

bool knit_unpack_description(const void *bytes, size_t size, knit_arena *arena,
                             tkn_description *description, tkn_error *error)
{
    unpacking u = {.arena = arena};
    *description = (tkn_description){.struct_size = sizeof *description};
    if (!knit_begin_decoding(&u.decoder, &knit_packed_kind, bytes, size, error)) {
        return false;
    }
    decode_item(&u, &knit_description_type, description);
    return knit_finish_decoding(&u.decoder);
}

/* A pack leaves out empty lists, so art that was traced and found clear comes back as untraced. */
static void count_as_traced(const tkn_description *description)
{
    static const tkn_cell_data nothing;
    tkn_sheet *sheets = (tkn_sheet *)description->sheets;
    for (size_t i = 0; i < description->sheet_count; i++) {
        sheets[i].traced = sheets[i].traced ? sheets[i].traced : &nothing;
    }
}

tkn_rules *tkn_rules_unpack(const void *bytes, size_t size, const tkn_allocator *allocator,
                            tkn_error *error)
{
    knit_arena arena = {0};
    tkn_description description;
    bool ok = knit_read_allocator(allocator, &arena.allocator, error) &&
              knit_unpack_description(bytes, size, &arena, &description, error);
    if (ok) {
        count_as_traced(&description);
    }
    tkn_rules *rules = ok ? tkn_rules_compile(&description, allocator, error) : NULL;
    if (ok && !rules && error && error->status == TKN_ERROR_ARGUMENT) {
        error->status = TKN_ERROR_INPUT;
    }
    knit_arena_free(&arena);
    return rules;
}
