#ifndef TILEKNIT_TESTS_THREADS_H
#define TILEKNIT_TESTS_THREADS_H

#include "digest.h"

enum { MAX_THREADS = 16 };

/* For tkn_jobs. `user` points to the number of threads, as a size_t. One thread takes the tasks
 * last first, and is all that WebAssembly has. */
void run_on_threads(void *user, tkn_task *task, void *context, size_t count);

#endif
