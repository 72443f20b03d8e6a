/* Cells waiting by priority, lowest first, in constant time each. */
#ifndef KNIT_WORLD_QUEUE_H
#define KNIT_WORLD_QUEUE_H

#include "world/stages.h"

/* The priorities that wait at one time must differ by less than the span. */
enum { KNIT_QUEUE_SPAN = 1 << 14, KNIT_QUEUE_BATCH = 30 };

/* Some of the cells of one priority. */
typedef struct knit_queue_batch {
    uint32_t next; /* an index plus one */
    uint32_t count;
    uint16_t cells[KNIT_QUEUE_BATCH][2];
} knit_queue_batch;

typedef struct knit_queue {
    tkn_world *world;
    uint32_t *firsts; /* for each priority, round and round: a batch's index plus one */
    knit_buffer batches;
    uint32_t spare, lowest;
    size_t count; /* of batches in use */
    bool failed;
} knit_queue;

bool knit_queue_open(knit_queue *queue, tkn_world *world);
/* False, with the error set, if memory ran out at any time. */
bool knit_queue_close(knit_queue *queue);

void knit_queue_add(knit_queue *queue, tkn_point at, uint32_t priority);

/* Takes some cells of the lowest priority, which is then in `lowest`. They lie all over the map, so
 * a caller can ask for the memory of them all before it waits for any. */
bool knit_queue_take(knit_queue *queue, knit_queue_batch *taken);

static inline tkn_point knit_queue_cell(const knit_queue_batch *batch, size_t index)
{
    return (tkn_point){batch->cells[index][0], batch->cells[index][1], 0};
}

/* Starts to load a cell of an array, and those above and below it. */
static inline void knit_prefetch_around(const tkn_world *world, const void *cells, size_t size,
                                        tkn_point at)
{
#ifdef __GNUC__
    for (int32_t y = at.y - (at.y > 0); y <= at.y + (at.y + 1 < world->height); y++) {
        __builtin_prefetch((const char *)cells +
                           knit_index_of(world, (tkn_point){at.x, y, 0}) * size);
    }
#else
    (void)world, (void)cells, (void)size, (void)at;
#endif
}

#endif
