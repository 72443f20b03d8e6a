/* The row primitives that every scheme shares, once for each instruction set. */
#ifndef KNIT_SOLVE_KERNELS_H
#define KNIT_SOLVE_KERNELS_H

#include "rules/compiled.h"
#include "tileknit/solve.h"

/* Byte arrays may be read, and byte results written, this far past `count`. Tiles never are. */
enum { KNIT_KERNEL_SLACK = 64 };

/* Rows of `count` cells in one slice of the world, ready to be looked up. */
typedef struct knit_run {
    const knit_table *table;
    const uint8_t *rows, *keys; /* of that table */
    size_t count, height;
    size_t pitch; /* from one row of cells to the next, in each of the arrays here */
    tkn_point at;
    /* What the cells saw, for explaining: colours, or the keys of a pass with rules. */
    const uint64_t *codes;
    const uint8_t *matches, *blends, *parts;
    const uint8_t *hoped; /* the matches before any guest closed its side */
} knit_run;

typedef struct knit_kernels {
    const char *name;
    void (*classify)(knit_terrain_table table, const uint8_t *terrain, size_t count,
                     uint8_t *classes);
    /* The lowest or the highest in each column of some rows. `to` may be the first of them. */
    void (*prefer)(const uint8_t *const *rows, size_t row_count, bool highest, size_t count,
                   uint8_t *to);
    /* Or-s each test's bit into the keys, or replaces them if this is the `first` relation.
     * `around` has a row of classes for each direction. Without `seeks`, every class is sought. */
    void (*key)(const knit_test *tests, const uint8_t *const *around, const uint8_t *seeks,
                size_t count, bool first, uint8_t *keys);
    /* Reads a row for each place, highest first, as numbers that fit a byte. A digit that is too
     * large counts as the largest. */
    void (*number)(const uint8_t *const *digits, size_t places, uint8_t base, size_t count,
                   uint8_t *numbers);
    /* Looks up each cell's situation in the one of knit_decisions' tables that `which` names, and
     * gives both bytes of what is there. */
    void (*decide)(const uint16_t *tables, const uint8_t *which, const uint8_t *matches,
                   const uint8_t *blends, size_t count, uint8_t *low, uint8_t *high);
    /* Looks up and picks, into rows `stride` tiles apart. `hash` lacks only y and x. */
    void (*choose)(const knit_run *run, uint32_t hash, tkn_tile *tiles, size_t stride);
    /* 64 bytes, each 0 or 1, as the bits of a word. */
    uint64_t (*pack)(const uint8_t *flags);
} knit_kernels;

/* The reference that the others must equal. */
extern const knit_kernels knit_scalar_kernels;

/* NULL where the build or the processor lacks it. */
const knit_kernels *knit_avx2_kernels(void);
const knit_kernels *knit_avx512_kernels(void);
const knit_kernels *knit_vbmi_kernels(void);
const knit_kernels *knit_neon_kernels(void);
const knit_kernels *knit_wasm_kernels(void);
const knit_kernels *knit_choose_kernels(tkn_isa isa);

#endif
