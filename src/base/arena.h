/* Memory that is freed all at once, so that a failure part-way needs no unwinding. */
#ifndef KNIT_BASE_ARENA_H
#define KNIT_BASE_ARENA_H

#include "tileknit/base.h"

/* Ready to use when zeroed. */
typedef struct knit_arena {
    tkn_allocator allocator;
    struct knit_arena_block *blocks;
} knit_arena;

/* Zeroed memory. Like the functions below, it gives NULL only when memory runs out. */
void *knit_alloc(knit_arena *arena, size_t count, size_t size);
#define KNIT_NEW(arena, type, count) ((type *)knit_alloc(arena, count, sizeof(type)))

void *knit_copy(knit_arena *arena, const void *items, size_t count, size_t size);
char *knit_copy_string(knit_arena *arena, const char *text);
void knit_arena_free(knit_arena *arena);

/* A growing array of one type. Items move when it grows. */
typedef struct knit_list {
    void *items;
    size_t count, capacity;
} knit_list;

/* Adds a zeroed item. */
void *knit_list_add(knit_arena *arena, knit_list *list, size_t size);
#define KNIT_ADD(arena, list, type) ((type *)knit_list_add(arena, list, sizeof(type)))

#endif
