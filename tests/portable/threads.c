#include "threads.h"

#ifndef __wasm__
#include <pthread.h>
#endif

typedef struct share {
    tkn_task *task;
    void *context;
    size_t count, first, step;
} share;

/* Nothing here orders the tasks of two threads, so ThreadSanitizer sees any race between them. */
static void *work(void *user)
{
    const share *own = user;
    for (size_t i = own->first; i < own->count; i += own->step) {
        own->task(own->context, own->count - 1 - i);
    }
    return NULL;
}

void run_on_threads(void *user, tkn_task *task, void *context, size_t count)
{
    size_t wanted = *(const size_t *)user;
    if (wanted == 1) {
        work(&(share){task, context, count, 0, 1});
        return;
    }
#ifdef __wasm__
    require(false, "there are no threads here");
#else
    share shares[MAX_THREADS];
    pthread_t threads[MAX_THREADS];
    for (size_t i = 0; i < wanted; i++) {
        shares[i] = (share){task, context, count, i, wanted};
        require(pthread_create(&threads[i], NULL, work, &shares[i]) == 0, "cannot start a thread");
    }
    for (size_t i = 0; i < wanted; i++) {
        pthread_join(threads[i], NULL);
    }
#endif
}
