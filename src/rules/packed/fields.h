/* The words that tables of fields are written in. */
#ifndef KNIT_RULES_PACKED_FIELDS_H
#define KNIT_RULES_PACKED_FIELDS_H

#include "base/error.h"
#include "rules/packed/schema.h"

static const knit_type signed_type = {KNIT_TYPE_SIGNED, sizeof(int32_t), NULL, 0};
static const knit_type unsigned_type = {KNIT_TYPE_UNSIGNED, sizeof(uint32_t), NULL, 0};
static const knit_type short_type = {KNIT_TYPE_UNSIGNED, sizeof(uint16_t), NULL, 0};
static const knit_type byte_type = {KNIT_TYPE_UNSIGNED, sizeof(uint8_t), NULL, 0};
static const knit_type flag_type = {KNIT_TYPE_FLAG, sizeof(bool), NULL, 0};
static const knit_type real_type = {KNIT_TYPE_REAL, sizeof(double), NULL, 0};
static const knit_type text_type = {KNIT_TYPE_TEXT, sizeof(const char *), NULL, 0};

// clang-format off
#define ONE(owner, member, type) {KNIT_INLINE, &(type), offsetof(owner, member), 1}
#define ARRAY(owner, member, type, count) {KNIT_INLINE, &(type), offsetof(owner, member), count}
#define POINTER(owner, member, type, count) {KNIT_POINTER, &(type), offsetof(owner, member), count}
#define LIST(owner, member, type, count) {KNIT_LIST, &(type), offsetof(owner, member), offsetof(owner, count)}
#define PER_TILE(member, type) {KNIT_PER_TILE, &(type), offsetof(tkn_sheet, member), 0}
#define STRUCT(owner, fields) {KNIT_TYPE_STRUCT, sizeof(owner), fields, KNIT_COUNT(fields)}
// clang-format on

#endif
