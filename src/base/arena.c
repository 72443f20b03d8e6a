#include "base/arena.h"

#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>

/* AddressSanitizer sees only whole blocks, unless it is told of the gaps between their items. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define KNIT_ITEM_GAP 16
#define KNIT_FORBID ASAN_POISON_MEMORY_REGION
#define KNIT_PERMIT ASAN_UNPOISON_MEMORY_REGION
#else
#define KNIT_ITEM_GAP 0
#define KNIT_FORBID(memory, size) ((void)0)
#define KNIT_PERMIT(memory, size) ((void)0)
#endif

enum { SHARED_BLOCK_SIZE = 8192, ALIGNMENT = 16 };

typedef struct knit_arena_block {
    struct knit_arena_block *next;
    size_t size, used;
    bool zeroed;
} knit_arena_block;

static size_t aligned(size_t size)
{
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static knit_arena_block *add_block(knit_arena *arena, size_t bytes)
{
    size_t header = aligned(sizeof(knit_arena_block));
    bool alone = bytes > SHARED_BLOCK_SIZE / 4;
    size_t size = alone ? header + bytes : SHARED_BLOCK_SIZE;
    /* The pages of a large item then cost nothing until they are written. */
    bool zeroed = alone && !arena->allocator.allocate;
    knit_arena_block *block = zeroed ? calloc(1, size) : knit_allocate(&arena->allocator, size);
    if (!block) {
        return NULL;
    }
    /* A large item goes behind the first block, whose free space stays in use. */
    knit_arena_block **link = alone && arena->blocks ? &arena->blocks->next : &arena->blocks;
    *block = (knit_arena_block){.next = *link, .size = size, .used = header, .zeroed = zeroed};
    *link = block;
    KNIT_FORBID((char *)block + header, size - header);
    return block;
}

void *knit_alloc(knit_arena *arena, size_t count, size_t size)
{
    if (size != 0 && count > SIZE_MAX / 2 / size) {
        return NULL;
    }
    size_t bytes = aligned(count * size + KNIT_ITEM_GAP);
    knit_arena_block *block = arena->blocks;
    if (!block || block->size - block->used < bytes) {
        block = add_block(arena, bytes);
    }
    if (!block) {
        return NULL;
    }
    void *memory = (char *)block + block->used;
    block->used += bytes;
    KNIT_PERMIT(memory, count * size);
    return block->zeroed ? memory : memset(memory, 0, count * size);
}

void *knit_copy(knit_arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = knit_alloc(arena, count, size);
    if (copy && count > 0) {
        memcpy(copy, items, count * size);
    }
    return copy;
}

char *knit_copy_string(knit_arena *arena, const char *text)
{
    return knit_copy(arena, text, strlen(text) + 1, 1);
}

void knit_arena_free(knit_arena *arena)
{
    /* The arena itself may live in one of its blocks. */
    knit_arena copy = *arena;
    arena->blocks = NULL;
    while (copy.blocks) {
        knit_arena_block *block = copy.blocks;
        copy.blocks = block->next;
        KNIT_PERMIT(block, block->size);
        knit_release(&copy.allocator, block, block->size);
    }
}

void *knit_list_add(knit_arena *arena, knit_list *list, size_t size)
{
    if (list->count == list->capacity) {
        size_t capacity = list->capacity ? list->capacity * 2 : 16;
        void *items = knit_alloc(arena, capacity, size);
        if (!items) {
            return NULL;
        }
        if (list->count > 0) {
            memcpy(items, list->items, list->count * size);
        }
        list->items = items;
        list->capacity = capacity;
    }
    return memset((char *)list->items + size * list->count++, 0, size);
}
