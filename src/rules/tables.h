/* Small tables that every matcher uses. */
#ifndef KNIT_RULES_TABLES_H
#define KNIT_RULES_TABLES_H

#include "tileknit/base.h"

enum { KNIT_TABLE_PADDING = 64 };

/* A byte for each terrain. Ids past the end read the last entry, and the storage is padded by
 * KNIT_TABLE_PADDING for vector loads. */
typedef struct knit_terrain_table {
    const uint8_t *bytes;
    uint32_t count;
} knit_terrain_table;

static inline uint8_t knit_byte_for(knit_terrain_table table, uint32_t terrain)
{
    return table.bytes[terrain < table.count ? terrain : table.count - 1];
}

/* A list of variants: the first whose `last` is not below a 31-bit roll is chosen. */
typedef struct knit_choice {
    int32_t last;
    tkn_tile tile;
} knit_choice;

static inline const knit_choice *knit_choose(const knit_choice *list, uint32_t hash)
{
    while ((int32_t)(hash >> 1) > list->last) {
        list++;
    }
    return list;
}

/* The last roll of the variants whose weights add up to `sum`. One division and a power of two
 * leave nothing that a compiler may fuse, so this is the same on every platform. */
static inline int32_t knit_last_roll(double sum, double total)
{
    return sum >= total ? INT32_MAX : (int32_t)((int64_t)(sum / total * 2147483648.0) - 1);
}

#endif
