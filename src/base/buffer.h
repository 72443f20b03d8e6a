/* Memory that is given back piece by piece, for what lives long and changes. */
#ifndef KNIT_BASE_BUFFER_H
#define KNIT_BASE_BUFFER_H

#include "tileknit/base.h"

/* Not zeroed. */
void *knit_allocate(const tkn_allocator *allocator, size_t size);
/* NULL is allowed. */
void knit_release(const tkn_allocator *allocator, void *memory, size_t size);

/* A growing array of one type, ready to use when zeroed. Items move when it grows. */
typedef struct knit_buffer {
    void *items;
    size_t count;
    size_t bytes; /* that there is room for */
} knit_buffer;

bool knit_buffer_grow(const tkn_allocator *allocator, knit_buffer *buffer, size_t more,
                      size_t size);

/* Adds that many items, not zeroed, and gives the first; NULL if memory runs out. */
static inline void *knit_buffer_add(const tkn_allocator *allocator, knit_buffer *buffer,
                                    size_t more, size_t size)
{
    bool fits = buffer->items && more <= buffer->bytes / size - buffer->count;
    if (!fits && !knit_buffer_grow(allocator, buffer, more, size)) {
        return NULL;
    }
    buffer->count += more;
    return (char *)buffer->items + (buffer->count - more) * size;
}
#define KNIT_PUSH(allocator, buffer, type) \
    ((type *)knit_buffer_add(allocator, buffer, 1, sizeof(type)))

void knit_buffer_free(const tkn_allocator *allocator, knit_buffer *buffer);

/* Empties it. It keeps a little room, so that small jobs need no allocation. */
static inline void knit_buffer_clear(const tkn_allocator *allocator, knit_buffer *buffer)
{
    enum { KEPT_BYTES = 2048 };
    buffer->count = 0;
    if (buffer->bytes > KEPT_BYTES) {
        knit_buffer_free(allocator, buffer);
    }
}

/* As qsort, which may allocate behind the caller's allocator. */
void knit_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

#endif
