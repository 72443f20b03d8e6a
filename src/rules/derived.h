/* Derivations, compiled into steps that work on rows of bits as patterns do. */
#ifndef KNIT_RULES_DERIVED_H
#define KNIT_RULES_DERIVED_H

#include "rules/patterns.h"

/* A step holds a word for each of its classes in each row that it looks at. */
enum { KNIT_STEP_WORDS = 16 * (2 * TKN_PATTERN_RADIUS + 1) };

/* How far something looks each way. */
typedef struct knit_margin {
    int32_t left, top, right, bottom;
} knit_margin;

/* A derivation as written, or one of its mirrors. */
typedef struct knit_case {
    const char *layer; /* whose own it is, or NULL */
    const char *name;
    uint32_t number; /* from 1, in its list */
    knit_transform transform;
    const knit_pattern_test *tests; /* those that must all pass, then those of which one must */
    size_t test_count, nearby_count;
    uint64_t needs; /* a bit for each class that it cannot fit without */
    tkn_terrain_id becomes;
    bool unused;                /* nothing draws what it makes, or asks for it */
    tkn_terrain_id comes_later; /* what it needs, if only a later step makes that */
} knit_case;

/* Its cases all see the same terrain, and a cell goes to the first that fits. */
typedef struct knit_step {
    uint32_t plane;
    const knit_case *cases;
    size_t case_count;
    const knit_pattern_class *classes;
    size_t class_count;
    knit_terrain_table octets[KNIT_MAX_PATTERN_CLASSES / 8]; /* those again, eight to a byte */
    knit_margin margin;
} knit_step;

/* The steps through which a pass sees one plane. */
typedef struct knit_derivation {
    const knit_step **steps;
    size_t step_count;
    knit_margin margin; /* theirs added up */
    tkn_terrain_id highest;
} knit_derivation;

#endif
