/* How the speed of each scheme holds up for small windows, two threads and a far larger map. */
#include "bench.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

enum { CHUNK = 32, SMALL = 1024, LARGE = 4096, LARGE_CUBE = 256 };
/* Ten times the cells. */
enum { HUGE = 12953, HUGE_CUBE = 552 };

typedef struct trial {
    const scheme *chosen;
    scene map;
    tkn_rules *rules;
    tkn_plane plane;
    tkn_request request;
} trial;

static bool open_trial(trial *t, const scheme *chosen, int32_t size)
{
    t->chosen = chosen;
    t->rules = open_scene(chosen, size, &t->map) ? chosen->compile(&t->map) : NULL;
    t->request = request_for(&t->map, &t->plane);
    if (!t->rules) {
        fprintf(stderr, "out of memory\n");
    }
    return t->rules != NULL;
}

static void close_trial(trial *t)
{
    tkn_rules_free(t->rules);
    close_scene(&t->map);
}

static double cells_of(const trial *t)
{
    return (double)t->map.size * t->map.size * t->map.depth;
}

/* Prints a speed beside the one that it is judged by, which JSON gives under `key`. */
static void report(const char *name, const trial *t, int32_t size, double speed, const char *key,
                   double usual, bool json)
{
    if (json) {
        begin_record(name, size);
        printf(", \"scheme\": \"%s\", \"isa\": \"%s\", \"cells_per_s\": %.0f, \"%s\": %.0f}",
               t->chosen->name, tkn_isa_name(TKN_ISA_BEST), speed, key, usual);
    } else {
        printf("%-9s %5d %-9s %9.0f %12.0f %6.2fx\n", name, size, t->chosen->name, speed / 1e6,
               usual / 1e6, speed / usual);
    }
}

static void print_heading(const char *usual, bool json)
{
    if (!json) {
        printf("\ncase       size scheme    M cells/s %12s   ratio\n", usual);
    }
}

/* Solves the map a chunk at a time into one small buffer, as a game would. Gives whether each,
 * if it is `checking`, is that part of the whole. */
static bool solve_chunks(const trial *t, bool checking)
{
    _Alignas(64) tkn_tile tiles[CHUNK * CHUNK];
    tkn_request request = t->request;
    request.tiles = tiles;
    request.capacity = sizeof tiles / sizeof *tiles;
    size_t stride = (size_t)tkn_solve_extent(t->rules, &request).width;
    bool same = true;
    for (int32_t y = 0; y < SMALL; y += CHUNK) {
        for (int32_t x = 0; x < SMALL; x += CHUNK) {
            request.window = (tkn_box){x, y, CHUNK, CHUNK, 0, 1};
            same &= tkn_solve(t->rules, &request, NULL) == TKN_OK;
            for (size_t row = 0; checking && row < CHUNK; row++) {
                same &= memcmp(tiles + row * CHUNK, t->map.tiles + ((size_t)y + row) * stride + x,
                               CHUNK * sizeof *tiles) == 0;
            }
        }
    }
    return same;
}

static bool measure_chunks(const trial *t, bool json)
{
    t->chosen->textbook(&t->map);
    if (!solve_chunks(t, true)) {
        fprintf(stderr, "%s: a chunk differs from the textbook loop's\n", t->chosen->name);
        return false;
    }
    double whole = 0;
    double chunks = 0;
    double start = now();
    for (int round = 0; wants_round(round, start); round++) {
        keep_least_time(&whole, time_solve(t->rules, &t->request));
        double before = processor_time();
        solve_chunks(t, false);
        keep_least_time(&chunks, processor_time() - before);
    }
    report("chunk", t, CHUNK, cells_of(t) / chunks, "whole_cells_per_s", cells_of(t) / whole, json);
    return true;
}

bool run_chunks(bool json)
{
    print_heading("1024 a side", json);
    bool ok = true;
    for (size_t i = 0; ok && scheme_at(i); i++) {
        if (!scheme_at(i)->cubes) {
            trial t;
            ok = open_trial(&t, scheme_at(i), SMALL) && measure_chunks(&t, json);
            close_trial(&t);
        }
    }
    return ok;
}

typedef struct shared_job {
    tkn_task *task;
    void *context;
    size_t count;
    atomic_size_t next;
} shared_job;

static void *take_tasks(void *argument)
{
    shared_job *job = argument;
    for (size_t index = 0; (index = atomic_fetch_add(&job->next, 1)) < job->count;) {
        job->task(job->context, index);
    }
    return NULL;
}

static void run_on_two(void *user, tkn_task *task, void *context, size_t count)
{
    (void)user;
    shared_job job = {task, context, count, 0};
    pthread_t other;
    bool started = pthread_create(&other, NULL, take_tasks, &job) == 0;
    take_tasks(&job);
    if (started) {
        pthread_join(other, NULL);
    }
}

/* Times `first` in turn with `second`. Threads go by the clock on the wall. */
static void compare(const char *name, const trial *first, const trial *second, const char *key,
                    bool json)
{
    double seconds[2] = {0};
    double start = now();
    for (int round = 0; wants_round(round, start); round++) {
        double before = now();
        double used = time_solve(first->rules, &first->request);
        keep_least_time(&seconds[0], first->request.jobs.run ? now() - before : used);
        keep_least_time(&seconds[1], time_solve(second->rules, &second->request));
    }
    report(name, first, first->map.size, cells_of(first) / seconds[0], key,
           cells_of(second) / seconds[1], json);
}

static uint64_t checksum_of(const trial *t)
{
    take_checksum(&t->map);
    return tkn_solve(t->rules, &t->request, NULL) == TKN_OK ? take_checksum(&t->map) : 0;
}

bool run_threads(bool json)
{
    print_heading("one thread", json);
    bool ok = true;
    for (size_t i = 0; ok && scheme_at(i); i++) {
        trial one;
        ok = open_trial(&one, scheme_at(i), scheme_at(i)->cubes ? LARGE_CUBE : LARGE);
        trial two = one;
        two.request.jobs.run = run_on_two;
        if (ok && checksum_of(&one) != checksum_of(&two)) {
            fprintf(stderr, "%s: two threads chose other tiles than one\n", one.chosen->name);
            ok = false;
        }
        if (ok) {
            compare("threads", &two, &one, "one_thread_cells_per_s", json);
        }
        close_trial(&one);
    }
    return ok;
}

bool run_areas(bool json)
{
    print_heading("a tenth", json);
    bool ok = true;
    for (size_t i = 0; ok && scheme_at(i); i++) {
        trial large;
        trial huge = {0};
        ok = open_trial(&large, scheme_at(i), scheme_at(i)->cubes ? LARGE_CUBE : LARGE) &&
             open_trial(&huge, scheme_at(i), scheme_at(i)->cubes ? HUGE_CUBE : HUGE) &&
             tkn_solve(huge.rules, &huge.request, NULL) == TKN_OK;
        if (ok) {
            compare("area", &huge, &large, "tenth_cells_per_s", json);
        }
        close_trial(&large);
        close_trial(&huge);
    }
    return ok;
}

bool run_compiles(bool json)
{
    printf("%s", json ? "" : "\ncase      scheme    milliseconds\n");
    bool ok = true;
    for (size_t i = 0; ok && scheme_at(i); i++) {
        scene map = {0};
        double least = 0;
        double start = now();
        for (int round = 0; ok && wants_round(round, start); round++) {
            double before = processor_time();
            tkn_rules *rules = scheme_at(i)->compile(&map);
            keep_least_time(&least, processor_time() - before);
            ok = rules != NULL;
            tkn_rules_free(rules);
        }
        if (json) {
            begin_record("compile", 0);
            printf(", \"scheme\": \"%s\", \"seconds\": %.6f}", scheme_at(i)->name, least);
        } else {
            printf("compile   %-9s %12.2f\n", scheme_at(i)->name, least * 1e3);
        }
    }
    return ok;
}
