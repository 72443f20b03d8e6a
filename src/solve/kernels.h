/* The row primitives that every scheme shares, once for each instruction set. */
#ifndef KNIT_SOLVE_KERNELS_H
#define KNIT_SOLVE_KERNELS_H

#include "rules/compiled.h"
#include "tileknit/solve.h"

/* Byte arrays may be read, and byte results written, this far past `count`. Tiles never are. */
enum { KNIT_KERNEL_SLACK = 32 };

/* A run of cells in one row of the world, ready to be looked up. */
typedef struct knit_run {
    const uint8_t *rows, *keys;
    size_t count;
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
    /* Or-s each test's bit into the keys, or replaces them if this is the `first` relation.
     * `around` has a row of classes for each direction. Without `seeks`, every class is sought. */
    void (*key)(const knit_test *tests, const uint8_t *const *around, const uint8_t *seeks,
                size_t count, bool first, uint8_t *keys);
    void (*look_up)(const knit_table *table, const knit_run *run, uint32_t *entries);
    /* Replaces the start of each list of choices with a tile, hashing from column `x` on. */
    void (*pick)(const knit_choice *choices, uint32_t row_hash, uint32_t x, size_t count,
                 uint32_t *entries);
    /* 64 bytes, each 0 or 1, as the bits of a word. */
    uint64_t (*pack)(const uint8_t *flags);
} knit_kernels;

/* The reference that the others must equal. */
extern const knit_kernels knit_scalar_kernels;

/* NULL where the build or the processor lacks it. */
const knit_kernels *knit_avx2_kernels(void);
const knit_kernels *knit_choose_kernels(tkn_isa isa);

#endif
