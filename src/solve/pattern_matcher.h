/* Wide patterns on bit planes. A block holds each class of terrain as one 64-bit word a row, so a
 * test is a shift and an and for a whole row of cells. */
#ifndef KNIT_SOLVE_PATTERN_MATCHER_H
#define KNIT_SOLVE_PATTERN_MATCHER_H

#include "solve/derive.h"

enum { KNIT_PATTERN_WORDS = 5376, KNIT_CLASS_WORDS = KNIT_PATTERN_WORDS - sizeof(knit_patch) / 8 };

_Static_assert(KNIT_PATTERN_WORDS / (KNIT_MAX_PATTERN_CLASSES + KNIT_MAX_EXCLUSIVE) >
                   2 * (TKN_PATTERN_RADIUS + 1 + 2 * TKN_STAMP_RADIUS),
               "the largest set must have room for a row of cells inside its border");

/* Rows and bits count from the top left of `area`. */
typedef struct knit_pattern_block {
    const knit_job *job;
    const knit_patterns *set;
    knit_area area;
    /* A column of words for each class, then one for where each exclusive variant is a candidate.
     */
    union {
        uint64_t words[KNIT_PATTERN_WORDS];
        /* Terrain is derived beyond the classes, before there are any candidates. */
        struct {
            uint64_t classes[KNIT_CLASS_WORDS];
            knit_patch patch;
        } deriving;
    };
} knit_pattern_block;

void knit_load_pattern_block(knit_pattern_block *block, const knit_job *job, tkn_box cells);

uint64_t knit_test_bits(const knit_pattern_block *block, const knit_pattern_test *test,
                        int64_t row);

/* Of the cells in some rows of bits, keeps those where a variant fits and passes its gates. Its
 * pattern must be switched on. */
void knit_keep_firing(const knit_pattern_block *block, const knit_variant *variant,
                      int64_t first_row, size_t rows, uint64_t *cells);

/* Each roll at a cell has its own number, so that none is tied to another. */
enum {
    KNIT_ROLL_CHANCE,
    KNIT_ROLL_RANK,
    KNIT_ROLL_DRAWING,
    KNIT_ROLL_JITTER_X,
    KNIT_ROLL_JITTER_Y,
    KNIT_ROLL_COUNT
};

/* One of those rolls, as a number below `count`. */
uint32_t knit_roll_below(const knit_job *job, const knit_variant *variant, int which, int64_t x,
                         int64_t y, uint32_t count);
const knit_drawing *knit_roll_drawing(const knit_job *job, const knit_variant *variant, int64_t x,
                                      int64_t y);

/* What a variant draws at a cell. Its pattern must have a drawing. */
static inline const knit_drawing *
knit_pick_drawing(const knit_job *job, const knit_variant *variant, int64_t x, int64_t y)
{
    const knit_pattern *pattern = &job->pass->patterns.patterns[variant->pattern];
    return pattern->drawing_count == 1 ? pattern->drawings : knit_roll_drawing(job, variant, x, y);
}

static inline bool knit_is_switched_off(const knit_job *job, const knit_pattern *pattern)
{
    uint32_t number = pattern->settings.switch_number;
    return number > 0 && job->switched_off[(number - 1) / 64] >> (number - 1) % 64 & 1;
}

/* The cells of a row that the context masks out. */
uint64_t knit_masked_bits(const knit_pattern_block *block, int64_t row);

typedef enum {
    KNIT_PASSED,
    KNIT_SWITCHED_OFF,
    KNIT_NO_WITNESS,
    KNIT_OFF_MODULO,
    KNIT_OFF_NOISE,
    KNIT_OFF_THE_MAP,
    KNIT_OUTRANKED,
    KNIT_UNLUCKY
} knit_gate;

/* What, if anything, stops a variant that fits at a cell. */
knit_gate knit_try_gates(const knit_pattern_block *block, const knit_variant *variant, int64_t x,
                         int64_t y);

#endif
