#ifndef TILEKNIT_BENCH_H
#define TILEKNIT_BENCH_H

#include "schemes.h"

#include <stdio.h>

/* floor.c: reads one byte and writes four for each cell, and does nothing else. */
void run_floor(const scene *map);

/* godot.c: cells a second that Godot 3 autotiles the map at or, given a number of edits to make,
 * edits a second. 0 if it could not be run. */
double time_godot(const scene *map, const char *layout, int edits);

/* solves.c: a whole map, beside the floor and the textbook loop. */
bool run_scheme(const scheme *chosen, bool json);
/* Of the tiles, which it leaves clear. */
uint64_t take_checksum(const scene *map);
/* Seconds of processor time. */
double time_solve(const tkn_rules *rules, const tkn_request *request);

/* patterns.c: a list of sprites, beside the textbook loop. */
bool run_patterns(bool json);

/* scaling.c: small windows, two threads, ten times the area, and the time to compile. */
bool run_chunks(bool json);
bool run_threads(bool json);
bool run_areas(bool json);
bool run_compiles(bool json);

/* edits.c: single edits of a living map, and its memory. */
bool run_edits(bool json);

/* world.c */
bool run_worlds(bool json);

/* command.c: the command itself, beside the libraries that it needs and beside Tiled's renderer. */
bool run_commands(bool json);
bool run_pictures(bool json);

/* programs.c: other programs, run in a folder that is made for them. */
typedef struct folder {
    char path[32];
    int descriptor;
} folder;

typedef struct program_cost {
    double seconds; /* of processor time: the least so far */
    double megabytes;
} program_cost;

bool open_folder(folder *made);
void remove_folder(const folder *made);
FILE *open_in(const folder *place, const char *name, bool write);
/* Whether it ran and succeeded. What it prints is dropped. */
bool run_program(const folder *place, char *const *words, program_cost *cost);

/* main.c */
double now(void);
/* This thread's, which leaves out the time that other programs take. */
double processor_time(void);
/* Whether to time another round, of some that began at `start`. */
bool wants_round(int round, double start);
/* Lowers `least`, or sets it if it is 0. */
void keep_least_time(double *least, double seconds);
/* Opens the next object of the JSON list. */
void begin_record(const char *name, int32_t size);

#endif
