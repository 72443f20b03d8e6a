/* Patterns of the kind in LDtk's platformer sample: as many, as wide, and with the same gates. */
#ifndef TILEKNIT_BENCH_PLATFORMER_H
#define TILEKNIT_BENCH_PLATFORMER_H

#include "schemes.h"

enum { EARTH = 1, ROCK, LADDER, PLATFORMER_RULES = 28, MOST_TESTS = 49, HILL_SIZE = 8 };
enum { MOST_DRAWINGS = 3, MOST_PARTS = 2, PART_HEIGHT = 16 };

typedef struct plain_test {
    int dx, dy;
    unsigned terrains; /* a bit for each that passes */
} plain_test;

/* Drawing d has the tiles from MOST_PARTS * d on, in the sheet's row for the rule. */
typedef struct plain_pattern {
    const char *name, *picture;
    bool flip_x, flip_y, keep_going, on_hills;
    double chance;
    int modulo_x, drawings, parts;
    int test_count;
    plain_test tests[MOST_TESTS];
} plain_pattern;

/* platformer.c */
void read_platformer(plain_pattern patterns[PLATFORMER_RULES]);
tkn_rules *compile_platformer(const plain_pattern patterns[PLATFORMER_RULES]);

/* textbook_patterns.c: tries each rule at each cell. It lists the sprites cell by cell, and so is
 * spared putting them in drawing order. Gives how many. */
size_t run_textbook_patterns(const plain_pattern patterns[PLATFORMER_RULES], const scene *map,
                             tkn_sprite *sprites);

#endif
