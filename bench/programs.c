/* For wait4, which POSIX lacks. */
#define _DEFAULT_SOURCE /* NOLINT(clang-diagnostic-reserved-macro-identifier) */
#include "bench.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

bool open_folder(folder *made)
{
    *made = (folder){"/tmp/tileknit-bench-XXXXXX", -1};
    made->descriptor = mkdtemp(made->path) ? open(made->path, O_RDONLY | O_DIRECTORY) : -1;
    return made->descriptor >= 0;
}

void remove_folder(const folder *made)
{
    DIR *listing = fdopendir(made->descriptor);
    for (struct dirent *entry = NULL; listing && (entry = readdir(listing));) {
        unlinkat(made->descriptor, entry->d_name, 0);
    }
    if (listing) {
        closedir(listing);
    }
    rmdir(made->path);
}

FILE *open_in(const folder *place, const char *name, bool write)
{
    int file =
        openat(place->descriptor, name, write ? O_WRONLY | O_CREAT | O_TRUNC : O_RDONLY, 0600);
    return file < 0 ? NULL : fdopen(file, write ? "wb" : "rb");
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

/* A forked child is charged with the memory that we hold, and a spawned one with the most that we
 * ever held. */
bool run_program(const folder *place, char *const *words, program_cost *cost)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
    pid_t child = fork();
    if (child == 0) {
        int nowhere = open("/dev/null", O_WRONLY);
        if (fchdir(place->descriptor) == 0 && dup2(nowhere, STDOUT_FILENO) >= 0 &&
            dup2(nowhere, STDERR_FILENO) >= 0) {
            execvp(words[0], words);
        }
        _exit(EXIT_FAILURE);
    }
    int status = 0;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0) {
        return false;
    }
    keep_least_time(&cost->seconds, seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime));
    cost->megabytes = (double)usage.ru_maxrss * 1024 / 1e6;
    return true;
}
