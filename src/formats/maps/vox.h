/* MagicaVoxel's .vox files. */
#ifndef KNIT_FORMATS_MAPS_VOX_H
#define KNIT_FORMATS_MAPS_VOX_H

#include "base/arena.h"

enum { KNIT_MAX_VOXELS = 1 << 28 };

/* In map space: x east, y south and z up. MagicaVoxel's y runs north, so it is reversed. */
typedef struct knit_voxels {
    int32_t width, height, depth; /* along x, y and z */
    uint8_t *cells;               /* palette indexes, 0 for empty; x is fastest, then y */
    uint32_t palette[256];        /* 0xRRGGBB by palette index; all 0 unless `has_palette` */
    bool has_palette;
} knit_voxels;

/* Gives the box around the boxes of all models that are not hidden. Where they overlap the later
 * wins, and of an animation the first frame is taken. `cells` lives in the arena. */
bool knit_read_vox(const char *path, knit_arena *arena, knit_voxels *out, tkn_error *error);

#endif
