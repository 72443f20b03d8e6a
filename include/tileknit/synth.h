/* Part of libtileknit-tools: making a whole set from one painted sample, or from two textures. */
#ifndef TILEKNIT_SYNTH_H
#define TILEKNIT_SYNTH_H

#include "tileknit/tools.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The names are the options of `tileknit synth`, and pictures are the paths of PNG files. Give
 * either `sample` or `fill`. */
typedef struct tkn_synth_options {
    uint32_t struct_size;
    const char *layout;
    int32_t tile_width, tile_height; /* 8 to 256; default: the size of `fill` */

    const char *sample;    /* a terrain meeting its background */
    const char *guide;     /* white on the terrain; default: wherever the sample is opaque */
    tkn_symmetry symmetry; /* how the sample may be turned; default: only if it must be */

    const char *fill;
    const char *background; /* default: clear */
    const char *edge;       /* a strip of the terrain's top edge, centred on the outline */
    const char *outline;    /* a colour, such as "#203020" */
    int32_t outline_width;  /* default 1 */

    /* The outline's shape, in pixels. */
    int32_t inset;            /* from a tile's side; default: room for the painted edge */
    const int32_t *radius;    /* of its corners; default: half a tile */
    const int32_t *roughness; /* how far it wanders; default: at most a 16th of a tile */

    int32_t variants; /* copies of the set, one below another; default 1, at most 64 */
    uint64_t seed;
    tkn_jobs jobs; /* they do not change the result */
    const tkn_reporter *reporter;
} tkn_synth_options;

/* Writes a sheet and, unless `ruleset_path` is NULL, a ruleset for it: both or neither. */
tkn_status tkn_synth_write(const tkn_synth_options *options, const char *sheet_path,
                           const char *ruleset_path, tkn_error *error);

#ifdef __cplusplus
}
#endif

#endif
