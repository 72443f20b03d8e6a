/* One run of tkn_synth_write: its options, its pictures and its files. */
#ifndef KNIT_FORMATS_SYNTH_SYNTHESIS_H
#define KNIT_FORMATS_SYNTH_SYNTHESIS_H

#include "art/synth/plan.h"
#include "formats/io/outputs.h"
#include "tileknit/synth.h"

typedef struct knit_synthesis {
    tkn_synth_options options;
    knit_synth_plan plan;
    knit_synth_work work;
    knit_outputs outputs;
    knit_image sheet;
    tkn_error *error;
} knit_synthesis;

/* pictures.c: each reads its pictures, completes the plan and draws the sheet. */
bool knit_synth_from_sample(knit_synthesis *s);
bool knit_synth_from_textures(knit_synthesis *s);

/* settings.c */
bool knit_check_synth_options(const tkn_synth_options *options, tkn_error *error);
/* Takes the layout, the tile size and all that follows from them into the plan. */
bool knit_settle_tiles(knit_synthesis *s, int32_t width, int32_t height);
int32_t knit_outline_width(const knit_synthesis *s);
/* Plans the pieces and makes a clear sheet. `fringe` is how far the art reaches outside the
 * outline. */
bool knit_settle_sheet(knit_synthesis *s, int32_t fringe, bool has_background);

#endif
