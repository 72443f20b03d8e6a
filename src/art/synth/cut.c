/* A cost is a flow that drains along the links towards the gains. What can still reach a gain at
 * the end is taken. */
#include "art/synth/cut.h"

typedef struct network {
    knit_cut_node *nodes;
    int32_t count, steps[4];
    int32_t *queue;
    int32_t first, waiting;
} network;

static void enqueue(network *n, int32_t index)
{
    int32_t place = n->first + n->waiting++;
    n->queue[place < n->count ? place : place - n->count] = index;
}

static int32_t dequeue(network *n)
{
    int32_t index = n->queue[n->first];
    n->first = n->first + 1 < n->count ? n->first + 1 : 0;
    n->waiting--;
    return index;
}

/* Sets each height to the true distance from a gain, and queues the nodes with flow to pass on. */
static void survey(network *n)
{
    n->first = n->waiting = 0;
    for (int32_t i = 0; i < n->count; i++) {
        knit_cut_node *node = &n->nodes[i];
        node->taken = node->cost < 0;
        node->height = node->taken ? 0 : n->count;
        if (node->taken) {
            enqueue(n, i);
        }
    }
    while (n->waiting > 0) {
        int32_t index = dequeue(n);
        for (int way = 0; way < 4; way++) {
            knit_cut_node *other = &n->nodes[index + n->steps[way]];
            if (!other->taken && other->links[way ^ 2] > 0) {
                other->taken = true;
                other->height = n->nodes[index].height + 1;
                enqueue(n, index + n->steps[way]);
            }
        }
    }
    for (int32_t i = 0; i < n->count; i++) {
        knit_cut_node *node = &n->nodes[i];
        node->waiting = node->taken && node->cost > 0;
        if (node->waiting) {
            enqueue(n, i);
        }
    }
}

static void drain(network *n, int32_t index)
{
    knit_cut_node *node = &n->nodes[index];
    while (node->cost > 0 && node->height < n->count) {
        int32_t lowest = n->count;
        for (int way = 0; way < 4 && node->cost > 0; way++) {
            knit_cut_node *other = node + n->steps[way];
            if (node->links[way] > 0 && other->height < node->height) {
                int32_t flow = node->links[way] < node->cost ? node->links[way] : node->cost;
                node->links[way] -= flow;
                node->cost -= flow;
                other->links[way ^ 2] += flow;
                other->cost += flow;
                if (other->cost > 0 && !other->waiting) {
                    other->waiting = true;
                    enqueue(n, index + n->steps[way]);
                }
            } else if (node->links[way] > 0 && other->height < lowest) {
                lowest = other->height;
            }
        }
        node->height = node->cost > 0 ? lowest + 1 : node->height;
    }
    node->waiting = false;
}

void knit_cut_grid(knit_cut_node *nodes, int32_t width, int32_t height, int32_t *queue)
{
    network n = {nodes, width * height, {1, width, -1, -width}, queue, 0, 0};
    for (survey(&n); n.waiting > 0; survey(&n)) {
        for (int32_t turns = 0; turns < n.count && n.waiting > 0; turns++) {
            drain(&n, dequeue(&n));
        }
    }
}
