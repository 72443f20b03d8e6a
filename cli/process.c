/* Signals and the standard streams. */
#include "cli.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <tileknit/editing.h>
#include <unistd.h>

static volatile sig_atomic_t writing, interrupted_by;
static int output_failure;

/* Dying by the signal is what tells a shell loop or make to stop too. */
static void die_by(int number)
{
    signal(number, SIG_DFL);
    raise(number);
}

static void interrupt(int number)
{
    static const char message[] = "tileknit: stopped; nothing was written\n";
    interrupted_by = number;
    if (!writing) {
        (void)!write(STDERR_FILENO, message, sizeof message - 1);
        die_by(number);
    }
}

void begin_writing(void)
{
    writing = true;
    /* These then come back from write as errors, which tidy up like any other. */
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
}

static bool may_write(void *user, const char *path, tkn_error *error)
{
    (void)user;
    (void)path;
    (void)error;
    begin_writing();
    return true;
}

void guard_process(void)
{
    /* A file would otherwise take the number of a closed stream, and receive its messages. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0) {
            (void)open("/dev/null", O_RDONLY);
        }
    }
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT(signals); i++) {
        struct sigaction action = {0};
        sigaction(signals[i], NULL, &action);
        if (action.sa_handler != SIG_IGN) {
            action = (struct sigaction){.sa_handler = interrupt, .sa_flags = SA_RESTART};
            sigaction(signals[i], &action, NULL);
        }
    }
    static const tkn_file_access access = {.may_write = may_write};
    tkn_set_file_access(&access);
}

bool was_interrupted(void)
{
    return interrupted_by != 0;
}

void flush_output(void)
{
    if ((fflush(stdout) != 0 || ferror(stdout)) && !output_failure) {
        output_failure = errno ? errno : EIO;
    }
}

int end_process(int status)
{
    flush_output();
    if (output_failure) {
        fprintf(stderr, "tileknit: cannot write to standard output: %s\n",
                strerror(output_failure));
    }
    if (interrupted_by) {
        if (status == EXIT_DONE) {
            fprintf(stderr, "tileknit: stopped, but every file was already written\n");
        }
        die_by(interrupted_by);
    }
    return output_failure ? EXIT_BAD_INPUT : status;
}
