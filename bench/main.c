/* Runs the cases that are named, or all; docs/performance.md gives the method. */
#include "bench.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { LEAST_ROUNDS = 3 };

static const double seconds_per_row = 0.5;

static const struct {
    const char *name;
    bool (*run)(bool json);
} others[] = {
    {"patterns", run_patterns}, {"chunk", run_chunks},     {"threads", run_threads},
    {"area", run_areas},        {"compile", run_compiles}, {"edit", run_edits},
    {"world", run_worlds},      {"command", run_commands}, {"picture", run_pictures},
};

static double read_clock(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

double now(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

double processor_time(void)
{
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

bool wants_round(int round, double start)
{
    return round < LEAST_ROUNDS || now() < start + seconds_per_row;
}

void keep_least_time(double *least, double seconds)
{
    *least = *least == 0 || seconds < *least ? seconds : *least;
}

void begin_record(const char *name, int32_t size)
{
    static bool started;
    printf("%s\n {\"case\": \"%s\", \"size\": %d", started ? "," : "", name, size);
    started = true;
}

static size_t count_schemes(void)
{
    size_t count = 0;
    while (scheme_at(count)) {
        count++;
    }
    return count;
}

/* The schemes, then the others; NULL past the last. */
static const char *case_name(size_t index)
{
    size_t other = index - count_schemes();
    return scheme_at(index)                         ? scheme_at(index)->name
           : other < sizeof others / sizeof *others ? others[other].name
                                                    : NULL;
}

static int count_word(char **words, const char *word)
{
    int count = 0;
    for (; *words; words++) {
        count += strcmp(*words, word) == 0;
    }
    return count;
}

int main(int count, char **words)
{
    int json = count_word(words + 1, "--json");
    int named = 0;
    for (size_t i = 0; case_name(i); i++) {
        named += count_word(words + 1, case_name(i));
    }
    if (1 + json + named != count) {
        fprintf(stderr, "Usage: tileknit-bench [--json] [CASE...]\nCases:");
        for (size_t i = 0; case_name(i); i++) {
            fprintf(stderr, " %s", case_name(i));
        }
        fprintf(stderr, "\n");
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("%s", json ? "[" : "");
    bool ok = true;
    for (size_t i = 0; ok && case_name(i); i++) {
        if (named == 0 || count_word(words + 1, case_name(i)) > 0) {
            ok = scheme_at(i) ? run_scheme(scheme_at(i), json)
                              : others[i - count_schemes()].run(json);
        }
    }
    printf("%s", json ? "\n]\n" : "");
    return ok ? 0 : 1;
}
