/* Threads for the libraries' jobs. A job is large, so each starts its own and joins them. */
#include "cli.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

enum { MAX_THREADS = 256 };

typedef struct job {
    tkn_task *task;
    void *context;
    size_t count;
    atomic_size_t next;
} job;

static void *work(void *argument)
{
    job *shared = argument;
    for (size_t index = 0; (index = atomic_fetch_add(&shared->next, 1)) < shared->count;) {
        shared->task(shared->context, index);
    }
    return NULL;
}

static void run_job(void *user, tkn_task *task, void *context, size_t count)
{
    size_t wanted = (size_t) * (const int32_t *)user;
    job shared = {task, context, count, 0};
    pthread_t threads[MAX_THREADS];
    size_t started = 0;
    /* The caller works too, so a thread that cannot be started only makes the job slower. */
    while (started + 1 < wanted && started + 1 < count &&
           pthread_create(&threads[started], NULL, work, &shared) == 0) {
        started++;
    }
    work(&shared);
    while (started > 0) {
        pthread_join(threads[--started], NULL);
    }
}

bool parse_threads(const arguments *given, int32_t *count, tkn_jobs *jobs)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    *count = cores < 1 ? 1 : cores > MAX_THREADS ? MAX_THREADS : (int32_t)cores;
    bool ok = option_numbers(given, &threads_option, 1, 1, MAX_THREADS, count);
    *jobs = (tkn_jobs){*count > 1 ? run_job : NULL, count};
    return ok;
}
