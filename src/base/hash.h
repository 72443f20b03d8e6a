/* The position hash. Saved maps depend on its exact values, so it can never change. It uses
 * only 32-bit multiplies, shifts and xors, which every vector instruction set has. */
#ifndef KNIT_BASE_HASH_H
#define KNIT_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* The two multipliers are the low-bias pair found by Chris Wellons's hash prospector. */
#define KNIT_MIX_FIRST 0x7FEB352DU
#define KNIT_MIX_SECOND 0x846CA68BU
#define KNIT_HASH_STEP 0x9E3779B1U

static inline uint32_t knit_mix(uint32_t value)
{
    value = (value ^ (value >> 16)) * KNIT_MIX_FIRST;
    value = (value ^ (value >> 15)) * KNIT_MIX_SECOND;
    return value ^ (value >> 16);
}

/* Folds in one more number. A cell's hash is its layer's name, the seed's low and high halves,
 * y and then x, so all but the last step is done once a row. */
static inline uint32_t knit_hash(uint32_t state, uint32_t value)
{
    return knit_mix(state ^ (value * KNIT_HASH_STEP));
}

static inline uint32_t knit_hash_bytes(const void *bytes, size_t count)
{
    uint32_t state = KNIT_HASH_STEP;
    for (size_t i = 0; i < count; i++) {
        state = knit_hash(state, ((const unsigned char *)bytes)[i]);
    }
    return state;
}

#endif
