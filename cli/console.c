#include "cli.h"

#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const double progress_delay = 0.3;
static const double progress_interval = 0.1;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void clear_progress(console *opened)
{
    if (opened->showing_progress) {
        fprintf(stderr, "\r\033[K");
        opened->showing_progress = false;
    }
}

/* Messages quote users' files, which must not be able to drive the terminal. */
static void print_plainly(const char *text, FILE *to)
{
    for (; *text; text++) {
        fputc((unsigned char)*text < ' ' ? '?' : *text, to);
    }
}

static void say(console *opened, const char *label, const char *message)
{
    clear_progress(opened);
    fprintf(stderr, "tileknit: %s", label);
    print_plainly(message, stderr);
    fprintf(stderr, "\n");
}

static void warn(void *user, const char *message)
{
    console *opened = user;
    opened->warnings++;
    say(opened, "warning: ", message);
}

static void note(void *user, const char *message)
{
    console *opened = user;
    if (!opened->quiet) {
        clear_progress(opened);
        print_plainly(message, stdout);
        printf("\n");
        flush_output();
    }
}

static bool fails_strict(const console *opened)
{
    return opened->strict && opened->warnings > 0;
}

static bool progress(void *user, const char *task, uint64_t done, uint64_t total)
{
    console *opened = user;
    if (opened->on_terminal && !opened->quiet && total > 0 && now() >= opened->next_progress) {
        enum { LONGEST = 60 };
        opened->next_progress = now() + progress_interval;
        opened->showing_progress = true;
        fprintf(stderr, "\r%3d%% ", (int)(done * 100 / total));
        print_plainly(strlen(task) > LONGEST ? task + strlen(task) - LONGEST : task, stderr);
        fprintf(stderr, "\033[K");
        fflush(stderr);
    }
    /* The last report comes before any file takes its name. */
    return !was_interrupted() && !(done == total && fails_strict(opened));
}

void open_console(console *opened, const arguments *given)
{
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    *opened = (console){
        .reporter = {warn, note, progress, opened},
        .quiet = option_text(given, &quiet_option) || option_text(given, &json_option),
        .strict = option_text(given, &strict_option) != NULL,
        .on_terminal = isatty(STDERR_FILENO),
        .next_progress = now() + progress_delay,
    };
}

int close_console(console *opened, const tkn_error *error)
{
    clear_progress(opened);
    if (error->status == TKN_OK) {
        return fails_strict(opened) ? EXIT_BAD_INPUT : EXIT_DONE;
    }
    bool refused = error->status == TKN_ERROR_CANCELED && !was_interrupted();
    say(opened, "", refused ? "--strict was given, so nothing was written" : error->message);
    return error->status == TKN_ERROR_ARGUMENT ? EXIT_USAGE : EXIT_BAD_INPUT;
}
