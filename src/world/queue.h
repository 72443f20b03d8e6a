/* Cells waiting by priority, lowest first, in constant time each. */
#ifndef KNIT_WORLD_QUEUE_H
#define KNIT_WORLD_QUEUE_H

#include "world/stages.h"

/* The priorities that wait at one time must differ by less than this. */
enum { KNIT_QUEUE_SPAN = 1 << 14 };

typedef struct knit_queue_item {
    uint16_t x, y;
    uint32_t next; /* an index plus one */
} knit_queue_item;

typedef struct knit_queue {
    tkn_world *world;
    uint32_t *firsts; /* for each priority, round and round */
    knit_buffer items;
    uint32_t spare, lowest;
    size_t count;
    bool failed;
} knit_queue;

static inline bool knit_queue_open(knit_queue *queue, tkn_world *world)
{
    *queue = (knit_queue){.world = world, .firsts = KNIT_PASSING(world, uint32_t, KNIT_QUEUE_SPAN)};
    return queue->firsts != NULL;
}

/* False, with the error set, if memory ran out at any time. */
static inline bool knit_queue_close(knit_queue *queue)
{
    knit_buffer_free(&queue->world->arena.allocator, &queue->items);
    return !queue->failed || KNIT_NO_MEMORY(queue->world->error);
}

static inline void knit_queue_add(knit_queue *queue, tkn_point at, uint32_t priority)
{
    uint32_t index = queue->spare;
    if (index) {
        queue->spare = ((knit_queue_item *)queue->items.items)[index - 1].next;
    } else if (KNIT_PUSH(&queue->world->arena.allocator, &queue->items, knit_queue_item)) {
        index = (uint32_t)queue->items.count;
    } else {
        queue->failed = true;
        return;
    }
    uint32_t *first = &queue->firsts[priority % KNIT_QUEUE_SPAN];
    ((knit_queue_item *)queue->items.items)[index - 1] =
        (knit_queue_item){(uint16_t)at.x, (uint16_t)at.y, *first};
    *first = index;
    queue->lowest = queue->count++ == 0 || priority < queue->lowest ? priority : queue->lowest;
}

/* Afterwards `lowest` is the cell's priority. */
static inline bool knit_queue_take(knit_queue *queue, tkn_point *at)
{
    if (queue->count == 0 || queue->failed) {
        return false;
    }
    while (!queue->firsts[queue->lowest % KNIT_QUEUE_SPAN]) {
        queue->lowest++;
    }
    uint32_t *first = &queue->firsts[queue->lowest % KNIT_QUEUE_SPAN];
    uint32_t index = *first;
    knit_queue_item *item = (knit_queue_item *)queue->items.items + index - 1;
    *at = (tkn_point){item->x, item->y, 0};
    *first = item->next;
    item->next = queue->spare;
    queue->spare = index;
    queue->count--;
    return true;
}

#endif
