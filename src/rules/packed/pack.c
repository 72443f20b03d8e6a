#include "base/error.h"
#include "rules/packed/schema.h"

#include <string.h>

static uint64_t unsigned_at(const void *item, size_t size)
{
    return size == 1   ? *(const uint8_t *)item
           : size == 2 ? *(const uint16_t *)item
                       : *(const uint32_t *)item;
}

static const char *items_of(const knit_field *field, const void *owner)
{
    const char *items = (const char *)owner + field->offset;
    if (field->form != KNIT_INLINE) {
        memcpy((void *)&items, items, sizeof(void *));
    }
    return items;
}

/* The types nest to a fixed depth. */
// NOLINTBEGIN(misc-no-recursion)

/* Fields that have their default, which is zero, are left out. */
static bool is_given(const knit_field *field, const void *owner)
{
    const knit_type *type = field->type;
    const char *items = items_of(field, owner);
    size_t count = items ? knit_field_length(field, owner) : 0;
    bool given = count > 0 && field->form != KNIT_INLINE;
    for (size_t i = 0; !given && i < count; i++) {
        const char *item = items + i * type->size;
        for (size_t byte = 0; type->kind != KNIT_TYPE_STRUCT && byte < type->size; byte++) {
            given |= item[byte] != 0;
        }
        for (size_t inner = 0; inner < type->field_count; inner++) {
            given |= is_given(&type->fields[inner], item);
        }
    }
    return given;
}

static void encode_item(knit_encoder *encoder, const knit_type *type, const void *item)
{
    uint64_t bits = 0;
    switch (type->kind) {
    case KNIT_TYPE_SIGNED:
        knit_encode_signed(encoder, *(const int32_t *)item);
        return;
    case KNIT_TYPE_UNSIGNED:
        knit_encode(encoder, unsigned_at(item, type->size));
        return;
    case KNIT_TYPE_FLAG:
        knit_encode(encoder, *(const bool *)item);
        return;
    case KNIT_TYPE_REAL:
        memcpy(&bits, item, sizeof bits);
        knit_encode(encoder, bits >> 32);
        knit_encode(encoder, bits & UINT32_MAX);
        return;
    case KNIT_TYPE_TEXT:
        knit_encode_text(encoder, *(const char *const *)item);
        return;
    case KNIT_TYPE_STRUCT:
        break;
    }
    for (size_t tag = 1; tag <= type->field_count; tag++) {
        const knit_field *field = &type->fields[tag - 1];
        if (!is_given(field, item)) {
            continue;
        }
        size_t count = knit_field_length(field, item);
        knit_encode(encoder, tag);
        if (field->form == KNIT_LIST) {
            knit_encode(encoder, count);
        }
        for (size_t i = 0; i < count; i++) {
            encode_item(encoder, field->type, items_of(field, item) + i * field->type->size);
        }
    }
    knit_encode(encoder, 0);
}

// NOLINTEND(misc-no-recursion)

void knit_encode_struct(knit_encoder *encoder, const knit_type *type, const void *item)
{
    encode_item(encoder, type, item);
}

tkn_status tkn_rules_pack(const tkn_description *description, const tkn_allocator *allocator,
                          void *bytes, size_t capacity, size_t *size, tkn_error *error)
{
    tkn_error unwanted;
    error = error ? error : &unwanted;
    tkn_rules *rules = size || KNIT_BAD_ARGUMENT(error, "`size` is NULL")
                           ? tkn_rules_compile(description, allocator, error)
                           : NULL;
    if (!rules) {
        return error->status;
    }
    tkn_rules_free(rules);
    knit_encoder encoder = knit_begin_encoding(&knit_packed_kind, bytes, capacity);
    encode_item(&encoder, &knit_description_type, description);
    *size = knit_finish_encoding(&encoder);
    return TKN_OK;
}
