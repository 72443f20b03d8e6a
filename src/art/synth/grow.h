#ifndef KNIT_ART_SYNTH_GROW_H
#define KNIT_ART_SYNTH_GROW_H

#include "art/synth/sample.h"

/* How many pixels along each side of a piece it shares with every piece that has such a side. */
int32_t knit_shared_band(const knit_synth_plan *plan);

/* Draws the plan's pieces on a sheet of its size, from the sample's own pixels. */
bool knit_grow_pieces(knit_synth_work *work, const knit_synth_plan *plan, const knit_sample *sample,
                      knit_image *sheet);

#endif
