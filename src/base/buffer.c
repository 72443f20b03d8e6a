#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>

void *knit_allocate(const tkn_allocator *allocator, size_t size)
{
    return allocator->allocate ? allocator->allocate(allocator->user, size) : malloc(size);
}

void knit_release(const tkn_allocator *allocator, void *memory, size_t size)
{
    if (memory && allocator->release) {
        allocator->release(allocator->user, memory, size);
    } else {
        free(memory);
    }
}

bool knit_buffer_grow(const tkn_allocator *allocator, knit_buffer *buffer, size_t more, size_t size)
{
    if (more > SIZE_MAX / 4 / size - buffer->count) {
        return false;
    }
    size_t bytes = buffer->bytes ? buffer->bytes * 2 : 256;
    bytes = bytes > (buffer->count + more) * size ? bytes : (buffer->count + more) * size;
    void *items = knit_allocate(allocator, bytes);
    if (!items) {
        return false;
    }
    if (buffer->items) {
        memcpy(items, buffer->items, buffer->count * size);
    }
    knit_release(allocator, buffer->items, buffer->bytes);
    buffer->items = items;
    buffer->bytes = bytes;
    return true;
}

void knit_buffer_free(const tkn_allocator *allocator, knit_buffer *buffer)
{
    knit_release(allocator, buffer->items, buffer->bytes);
    *buffer = (knit_buffer){0};
}

static void exchange(unsigned char *restrict a, unsigned char *restrict b, size_t size)
{
    size_t i = 0;
    for (uint64_t word = 0; i + sizeof word <= size; i += sizeof word) {
        memcpy(&word, a + i, sizeof word);
        memcpy(a + i, b + i, sizeof word);
        memcpy(b + i, &word, sizeof word);
    }
    for (; i < size; i++) {
        unsigned char byte = a[i];
        a[i] = b[i];
        b[i] = byte;
    }
}

static void sift_down(unsigned char *heap, size_t at, size_t count, size_t size,
                      int (*compare)(const void *, const void *))
{
    for (size_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && compare(heap + child * size, heap + (child + 1) * size) < 0;
        if (compare(heap + at * size, heap + child * size) >= 0) {
            return;
        }
        exchange(heap + at * size, heap + child * size, size);
    }
}

void knit_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    for (size_t i = count / 2; i-- > 0;) {
        sift_down(items, i, count, size, compare);
    }
    while (count-- > 1) {
        exchange(items, (unsigned char *)items + count * size, size);
        sift_down(items, 0, count, size, compare);
    }
}
