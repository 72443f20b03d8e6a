/* Covers a small picture with patches of a sample, so that it follows an outline and the seams
 * between patches are hard to see. After Kwatra, Schödl, Essa, Turk and Bobick, "Graphcut
 * Textures" (2003). */
#ifndef KNIT_ART_SYNTH_PATCHWORK_H
#define KNIT_ART_SYNTH_PATCHWORK_H

#include "art/synth/sample.h"

typedef struct knit_stitch {
    int32_t source; /* the pixel of the sample */
    uint8_t level;  /* that it should have */
    uint8_t calm;   /* how much an odd detail costs here, in sixteenths */
    uint8_t smooth; /* likewise a change of colour to the next pixel along `axis` */
    bool fixed;     /* its source is given */
} knit_stitch;

/* No larger than a tile. */
typedef struct knit_patchwork {
    int32_t size[2];
    int32_t origin[2]; /* its top left, from a tile's */
    knit_stitch *stitches;
    int axis;           /* for `smooth` */
    bool keeps_details; /* such as flowers, even where bland texture would hide seams better */
    int64_t cost;       /* of the result */
} knit_patchwork;

/* Chooses every source that is not fixed. False if memory runs out. */
bool knit_sew(const knit_sample *sample, uint32_t seed, knit_patchwork *patchwork);

#endif
