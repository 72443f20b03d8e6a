#include "world/queue.h"

bool knit_queue_open(knit_queue *queue, tkn_world *world)
{
    *queue = (knit_queue){.world = world, .firsts = KNIT_PASSING(world, uint32_t, KNIT_QUEUE_SPAN)};
    return queue->firsts != NULL;
}

bool knit_queue_close(knit_queue *queue)
{
    knit_buffer_free(&queue->world->arena.allocator, &queue->batches);
    return !queue->failed || KNIT_NO_MEMORY(queue->world->error);
}

static knit_queue_batch *batch_at(const knit_queue *queue, uint32_t number)
{
    return (knit_queue_batch *)queue->batches.items + number - 1;
}

static bool start_batch(knit_queue *queue, uint32_t *first, uint32_t priority)
{
    uint32_t number = queue->spare;
    if (number) {
        queue->spare = batch_at(queue, number)->next;
    } else if (KNIT_PUSH(&queue->world->arena.allocator, &queue->batches, knit_queue_batch)) {
        number = (uint32_t)queue->batches.count;
    } else {
        queue->failed = true;
        return false;
    }
    batch_at(queue, number)->next = *first;
    batch_at(queue, number)->count = 0;
    *first = number;
    queue->lowest = queue->count++ == 0 || priority < queue->lowest ? priority : queue->lowest;
    return true;
}

void knit_queue_add(knit_queue *queue, tkn_point at, uint32_t priority)
{
    uint32_t *first = &queue->firsts[priority % KNIT_QUEUE_SPAN];
    if ((*first && batch_at(queue, *first)->count < KNIT_QUEUE_BATCH) ||
        start_batch(queue, first, priority)) {
        knit_queue_batch *batch = batch_at(queue, *first);
        batch->cells[batch->count][0] = (uint16_t)at.x;
        batch->cells[batch->count++][1] = (uint16_t)at.y;
    }
}

bool knit_queue_take(knit_queue *queue, knit_queue_batch *taken)
{
    if (queue->count == 0 || queue->failed) {
        return false;
    }
    while (!queue->firsts[queue->lowest % KNIT_QUEUE_SPAN]) {
        queue->lowest++;
    }
    uint32_t *first = &queue->firsts[queue->lowest % KNIT_QUEUE_SPAN];
    uint32_t number = *first;
    *taken = *batch_at(queue, number);
    *first = taken->next;
    batch_at(queue, number)->next = queue->spare;
    queue->spare = number;
    queue->count--;
    return true;
}
