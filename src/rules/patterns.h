/* Wide patterns, compiled for a matcher that holds each class of terrain as rows of bits. */
#ifndef KNIT_RULES_PATTERNS_H
#define KNIT_RULES_PATTERNS_H

#include "grid/stencil.h"
#include "grid/transform.h"
#include "rules/tables.h"

enum {
    KNIT_MAX_PATTERN_CLASSES = 64,
    KNIT_MAX_PATTERN_PLANES = 4,
    KNIT_MAX_EXCLUSIVE = 60,
    KNIT_MAX_PARTS = 4096
};

/* A list of terrains on one plane. */
typedef struct knit_pattern_class {
    uint32_t source; /* an index into knit_patterns.planes */
    knit_terrain_table has;
    const char *words;
} knit_pattern_class;

typedef enum { KNIT_ASK_THE_PLANE, KNIT_PASS_OFF_MAP, KNIT_FAIL_OFF_MAP } knit_off_map;

typedef struct knit_pattern_test {
    knit_site site;
    knit_site odd_site; /* the same place from a cell in an odd row or column of a staggered grid */
    uint8_t class_index;
    bool negate;
    knit_off_map off_map;
    bool needs_witness;
} knit_pattern_test;

/* A pattern as written, or one of its mirrors. */
typedef struct knit_variant {
    uint32_t pattern;
    knit_transform transform;
    const knit_pattern_test *tests;
    size_t test_count;
    tkn_rect footprint; /* of an exclusive one: the cells that it may cover, from its own */
} knit_variant;

typedef struct knit_part {
    tkn_tile tile;
    int32_t dx, dy;
} knit_part;

typedef struct knit_drawing {
    knit_part *parts;
    size_t part_count;
    bool closes;
} knit_drawing;

typedef struct knit_pattern {
    tkn_pattern settings; /* defaults filled in, and no pointer but its name */
    uint32_t salt;
    int32_t witness_radius; /* of its square, if a test needs a witness; otherwise 0 */
    const knit_variant *variants;
    size_t variant_count;
    size_t first_exclusive; /* where those are among the set's */
    knit_drawing *drawings;
    const knit_choice *choices; /* parallel to the drawings */
    size_t drawing_count;
    bool draws_one_tile; /* each drawing has one part, and all or none close the cell */
} knit_pattern;

typedef struct knit_patterns {
    uint32_t planes[KNIT_MAX_PATTERN_PLANES]; /* the layer's own first */
    size_t plane_count;
    const knit_pattern_class *classes;
    size_t class_count;
    knit_pattern *patterns;
    size_t pattern_count;
    const knit_variant **exclusive;
    size_t exclusive_count;
    tkn_dice dice;
    const tkn_switch *switches;
    size_t switch_count;
    bool odd_columns;     /* those, not odd rows, use a test's odd_site */
    int32_t radius;       /* of the tests */
    int32_t rival_radius; /* how far apart two exclusive patterns can be and still overlap */
    int32_t overhang_x, overhang_y; /* pixels by which the sheet's tiles exceed a cell */
} knit_patterns;

#endif
