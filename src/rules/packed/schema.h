/* Packed rules are a description, written field by field from these tables and compiled on loading.
 * So the format does not depend on how the solver's tables are laid out, and the compiler's own
 * checks are all that loading needs. */
#ifndef KNIT_RULES_PACKED_SCHEMA_H
#define KNIT_RULES_PACKED_SCHEMA_H

#include "base/bytes.h"
#include "tileknit/pack.h"

typedef enum {
    KNIT_TYPE_SIGNED, /* 32 bits */
    KNIT_TYPE_UNSIGNED,
    KNIT_TYPE_FLAG,
    KNIT_TYPE_REAL,
    KNIT_TYPE_TEXT,
    KNIT_TYPE_STRUCT
} knit_type_kind;

typedef struct knit_type {
    knit_type_kind kind;
    size_t size;
    /* A field's tag is its place here, from 1. So a new field goes last, and none is ever removed.
     */
    const struct knit_field *fields;
    size_t field_count;
} knit_type;

typedef enum {
    KNIT_INLINE,  /* `count` items in place */
    KNIT_POINTER, /* NULL, or a pointer to `count` items */
    KNIT_LIST,    /* a pointer to as many as the size_t at the offset `count` says */
    KNIT_PER_TILE /* NULL, or a pointer to an item for each tile of the sheet that it is in */
} knit_field_form;

typedef struct knit_field {
    knit_field_form form;
    const knit_type *type;
    size_t offset, count;
} knit_field;

extern const knit_file_kind knit_packed_kind;
extern const knit_type knit_description_type, knit_terrain_id_type;

/* How many items a field of a struct has, if it is not NULL. */
size_t knit_field_length(const knit_field *field, const void *owner);

/* One struct of any type that has a table. Its arrays and text go in the arena. */
void knit_encode_struct(knit_encoder *encoder, const knit_type *type, const void *item);
void knit_decode_struct(knit_decoder *decoder, knit_arena *arena, const knit_type *type,
                        void *item);

/* The description's arrays and text live in the arena. */
bool knit_unpack_description(const void *bytes, size_t size, knit_arena *arena,
                             tkn_description *description, tkn_error *error);

#endif
