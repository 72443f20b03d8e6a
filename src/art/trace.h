#ifndef KNIT_ART_TRACE_H
#define KNIT_ART_TRACE_H

#include "art/image.h"
#include "rules/tile_data.h"

/* Adds the outlines of what is at least half opaque in a part of a cell, with holes filled and
 * steps of a pixel smoothed. `cell` is in the image, and `part` and the result count from it. */
void knit_trace_alpha(knit_data_builder *builder, const knit_image *image, tkn_rect cell,
                      tkn_rect part);

#endif
